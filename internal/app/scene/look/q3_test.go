package look_test

import (
	"bytes"
	"errors"
	"image/jpeg"
	"os"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
)

func TestAQuake3MapWithoutSurfacesShowsItsBrushesAndPatchesFromOutside(t *testing.T) {
	source := testkit.NewQ3Map(testkit.Box(0, 0, -16, 64, 64, 0))
	source.Patches = []physics.Box{testkit.Box(0, 0, 0, 64, 64, 32)}
	faces := testkit.Must(look.ParseQ3(source.Bytes()))(t).Models[0].Faces
	if len(faces) != 7 {
		t.Fatalf("%d faces, want a patch and six sides", len(faces))
	}
	for _, face := range faces {
		order := slices.Concat(face.Triangles, []uint32{0, 1, 2})
		a, b, c := face.Corners[order[0]].At, face.Corners[order[1]].At, face.Corners[order[2]].At
		if c.Sub(a).Cross(b.Sub(a)).Dot(a.Sub(source.Boxes[0].Centre())) <= 0 {
			t.Errorf("the face at %v, %v, %v looks inward", a, b, c)
		}
	}
}

func TestARealQuake3MapIsLit(t *testing.T) {
	seen := testkit.Must(look.ParseQ3(testkit.Must(os.ReadFile(testkit.Shared(t, "defrag/maps/st1.bsp")))(t)))(t)
	if faces := seen.Models[0].Faces; !slices.ContainsFunc(faces, func(f look.Face) bool { return f.Light.Pixels != nil && f.Corners[0].Luxel[0] > 1 }) {
		t.Errorf("none of %d faces is lit", len(faces))
	}
}

func TestTargaPicturesArePaintedAndDamagedOnesStayPlain(t *testing.T) {
	header := func(kind byte) []byte { return []byte{0, 0, kind, 11: 0, 12: 16, 14: 16, 16: 24, 17: 0} }
	red, blue := []byte{0, 0, 255}, []byte{255, 0, 0}
	plain := slices.Concat(header(2), bytes.Repeat(blue, 128), bytes.Repeat(red, 128))
	files := map[string][]byte{"plain.tga": plain, "runs.tga": slices.Concat(header(10), []byte{255}, blue, []byte{127}, bytes.Repeat(red, 128)), "cut.tga": plain[:99]}
	pictures := look.Pictures{Read: func(name string, _ int) ([]byte, error) { return files[name], nil }}
	for name, painted := range map[string]bool{"plain": true, "runs.jpg": true, "cut": false, "missing": false} {
		texture := look.Texture{Name: name}
		if pictures.Paint(&texture); texture.HasPicture() != painted {
			t.Errorf("%s: painted is %v", name, !painted)
		} else if painted {
			if r, _, b, _ := testkit.Must(jpeg.Decode(bytes.NewReader(texture.JPEG)))(t).At(8, 1).RGBA(); r < 4*b {
				t.Errorf("%s: its top is not red", name)
			}
		}
	}
}

func FuzzParseQ3(f *testing.F) {
	source := testkit.NewQ3Map(testkit.Box(0, 0, -16, 64, 64, 0))
	source.Patches, source.Entities = source.Boxes, []testkit.Q3Entity{{Keys: `"classname" "func_static"`, Box: source.Boxes[0]}}
	f.Add(source.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := look.ParseQ3(data); err != nil && !errors.Is(err, fault.ErrBadInput) {
			t.Fatalf("%v is not marked as bad input", err)
		}
	})
}
