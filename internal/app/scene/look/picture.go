package look

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	_ "image/png" // For image.Decode.
	"io"
	"path"
	"strings"

	"golang.org/x/image/draw"
)

// A picture's file has at most maxPictureBytes, and is shown with at most shownAcross pixels a side, to keep a page small.
const maxPictureBytes, shownAcross = 32 << 20, 256

// Pictures finds those of Quake 3 textures.
type Pictures struct {
	// Read returns a file of an archive, if it has no more than some bytes.
	Read   func(name string, limit int) ([]byte, error)
	texels int
}

// Paint gives a texture its picture. It stays plain if that is missing, damaged or past a limit.
func (p *Pictures) Paint(t *Texture) {
	for _, extension := range [...]string{".tga", ".jpg", ".png"} {
		if p.texels > maxTexels {
			return
		}
		data, err := p.Read(strings.TrimSuffix(t.Name, path.Ext(t.Name))+extension, maxPictureBytes)
		if err != nil {
			continue
		}
		if whole, err := decode(data, extension); err == nil {
			size := whole.Bounds().Size()
			p.texels += size.X * size.Y
			small := image.NewRGBA(image.Rect(0, 0, min(size.X, shownAcross), min(size.Y, shownAcross)))
			draw.BiLinear.Scale(small, small.Rect, whole, whole.Bounds(), draw.Src, nil)
			var file bytes.Buffer
			if jpeg.Encode(&file, small, nil) == nil {
				t.JPEG = file.Bytes()
				return
			}
		}
	}
}

var errPicture = errors.New("not a picture that is drawn")

func isDrawable(width, height int) bool {
	return min(width, height) >= 1 && max(width, height) <= mostTexelsAcross
}

func decode(data []byte, extension string) (image.Image, error) {
	if extension == ".tga" {
		return decodeTarga(data)
	}
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || !isDrawable(size.Width, size.Height) {
		return nil, errPicture
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

// decodeTarga reads what the game does: 24 or 32 bits, plain or in runs, with the bottom row first whatever the header says.
func decodeTarga(data []byte) (image.Image, error) {
	const header, plain, inRuns, repeats = 18, 2, 10, 0x80
	if len(data) < header {
		return nil, errPicture
	}
	kind, width, height, depth := data[2], int(data[12])|int(data[13])<<8, int(data[14])|int(data[15])<<8, data[16]
	if kind != plain && kind != inRuns || depth != 24 && depth != 32 || !isDrawable(width, height) {
		return nil, errPicture
	}
	rest, pixel := bytes.NewReader(data[min(header+int(data[0]), len(data)):]), make([]byte, depth/8)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for at := 0; at < width*height; {
		var packet byte
		if kind == inRuns {
			// If this fails, so does the pixel.
			packet, _ = rest.ReadByte()
		}
		for i := 0; i <= int(packet&^repeats) && at < width*height; i, at = i+1, at+1 {
			if i == 0 || packet&repeats == 0 {
				if _, err := io.ReadFull(rest, pixel); err != nil {
					return nil, err
				}
			}
			copy(picture.Pix[picture.PixOffset(at%width, height-1-at/width):], []byte{pixel[2], pixel[1], pixel[0], 0xff})
		}
	}
	return picture, nil
}
