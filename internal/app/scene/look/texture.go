package look

import (
	"bytes"
	"strings"

	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Texture is a picture of up to 256 colours, or for Quake 3 a JPEG file, whose Width and Height are 1.
type Texture struct {
	// Name is in lower case.
	Name          string
	Width, Height int
	// Pixels index the Palette's 256 RGB colours. Both are nil if the picture is in a .wad file.
	Pixels, Palette []byte
	JPEG            []byte
	// Sheer says that it can be seen through, and CutOut that its last colour is a hole.
	Liquid, Sheer, CutOut bool
}

// HasPicture reports false for one that needs a plain colour.
func (t *Texture) HasPicture() bool { return t.Pixels != nil || t.JPEG != nil }

const (
	maxTextures      = 1 << 14
	mostTexelsAcross = 2048
	textureHeader    = 40
	paletteBytes     = 3 * 256
)

func readTextures(lump bsp.Table) ([]Texture, error) {
	if !lump.Has(0, 4) {
		return nil, nil
	}
	count := lump.Data.Int32(0)
	if count < 0 || count > maxTextures || !lump.Has(4, 4*count) {
		return nil, bsp.Corrupt("it is said to have %d textures", count)
	}
	textures, texels := make([]Texture, count), 0
	for i := range textures {
		// A compiler leaves -1 for a texture that it did not find.
		if at := lump.Data.Int32(4 + 4*i); lump.Has(at, textureHeader) {
			textures[i] = readTexture(bsp.Table{Lump: lump.Lump, Data: lump.Data[at:]})
		}
		if texels += len(textures[i].Pixels); texels > maxTexels {
			return nil, fault.BadInput("the map's textures have more pixels than the limit of %d", maxTexels)
		}
	}
	return textures, nil
}

// readTexture takes one whose pixels are damaged for one in a .wad file.
func readTexture(from bsp.Table) Texture {
	name, _, _ := bytes.Cut(from.Data[:16], []byte{0})
	t := Texture{Name: strings.ToLower(string(name))}
	t.CutOut = strings.HasPrefix(t.Name, "{")
	t.Liquid = strings.HasPrefix(t.Name, "!") || strings.HasPrefix(t.Name, "*") || strings.HasPrefix(t.Name, "water")
	width, height := from.Data.Int32(16), from.Data.Int32(20)
	if !isDrawable(width, height) {
		return t
	}
	t.Width, t.Height = width, height
	// The palette follows the smallest of four sizes, and the number of its colours.
	full, palette := from.Data.Int32(24), from.Data.Int32(36)+width/8*(height/8)+2
	if full > 0 && from.Has(full, width*height) && from.Has(palette, paletteBytes) {
		t.Pixels, t.Palette = from.Data[full:][:width*height], from.Data[palette:][:paletteBytes]
	}
	return t
}
