package scene

import (
	"hash/crc32"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics/world"
)

// colour is 0xRRGGBB.
type colour uint32

const (
	stone     colour = 0xb9c2d0
	blockGold colour = 0xf0b24a
	// moverGreen sets a door or a lift without a texture apart from the floor.
	moverGreen colour = 0x8fc2a4
	waterBlue  colour = 0x3f8fd0
)

// volumeOf returns the material of something that the game does not draw.
func volumeOf(role world.Role) material {
	m := material{Layer: triggers, Texture: look.NoTexture, Colour: stone, Opacity: 0.3}
	switch role {
	case world.Ladder:
		m.Layer, m.Colour, m.Opacity = ladders, 0xf2e263, 0.55
	case world.Liquid:
		m.Layer, m.Colour = water, waterBlue
	case world.Block:
		m.Layer, m.Colour = blocks, blockGold
	case world.Teleport:
		m.Colour = 0xc49bff
	case world.Hazard:
		m.Colour = 0xff6b81
	case world.Trigger:
		m.Colour = 0x7ee787
	}
	return m
}

// standIns are the colours for a texture in a .wad file, by the words that its name may hold.
var standIns = []struct {
	words  string
	colour colour
}{
	{"lava red", 0xc4573a}, {"water wtr blue blu", 0x5b93c9}, {"grass grs leaf green bush tree moss", 0x74a05a}, {"snow ice white", 0xe2eaf2},
	{"sand snd dust yellow gold", 0xd2b981}, {"wood wd crate box plank dirt", 0xa47e58}, {"brick brk", 0xb07d68}, {"black", 0x30343c},
}

func standIn(name string) colour {
	for _, s := range standIns {
		for word := range strings.FieldsSeq(s.words) {
			if strings.Contains(name, word) {
				return s.colour
			}
		}
	}
	// Others get shades of grey, a little warm or cold, so that they can be told apart.
	hash := colour(crc32.ChecksumIEEE([]byte(name)))
	return (0x94+hash%0x30)*0x010101 + hash>>8&0x0f000f
}
