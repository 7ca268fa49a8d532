package look_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
)

var floor = testkit.Box(-40, 0, -8, 24, 32, 0)

func painted() []byte {
	return testkit.PaintedMap(floor,
		testkit.Entity{Keys: `"classname" "func_wall" "origin" "100 0 0" "rendermode" "2" "renderamt" "51"`, Brush: testkit.Box(0, 0, 0, 16, 16, 16)},
		testkit.Entity{Keys: `"classname" "trigger_teleport"`, Brush: testkit.Box(0, 0, 0, 16, 16, 16)})
}

// patched returns that map with some bytes of a lump replaced.
func patched(lump, at int, with ...byte) []byte {
	data := painted()
	copy(data[int(binary.LittleEndian.Uint32(data[4+8*lump:]))+at:], with)
	return data
}

func TestAFaceHasItsCornersTextureAndLight(t *testing.T) {
	seen := testkit.Must(look.Parse(painted()))(t)
	face, texture := seen.Models[0].Faces[0], seen.Textures[0]
	// Its light map begins at the multiple of 16 below -40.
	want := look.Corner{At: physics.Vec3{X: -40, Y: 32}, Texel: [2]float32{-40, 32}, Luxel: [2]float32{0.5, 2}}
	if face.Corners[1] != want || face.Light.Width != 6 || face.Light.Height != 3 || !bytes.Equal(face.Light.Pixels, bytes.Repeat([]byte{200}, 54)) {
		t.Errorf("the floor is %+v", face)
	}
	if texture.Name != "tile" || len(texture.Pixels) != 256 || !bytes.HasPrefix(texture.Palette, []byte{10, 20, 30}) {
		t.Errorf("its texture is %+v", texture)
	}
	if glass, trigger := seen.Models[1], seen.Models[2]; glass.Opacity != 0.2 || glass.Faces[0].Corners[0].At.X != 100 || trigger.Opacity != 0 {
		t.Errorf("the entities are %+v and %+v", glass, trigger)
	}
}

func TestAMissingTextureOrLightMapLeavesTheFace(t *testing.T) {
	for name, data := range map[string][]byte{
		"not found by the compiler": patched(testkit.TextureLump, 4, 255, 255, 255, 255),
		"in a .wad file":            patched(testkit.TextureLump, 8+24, 0, 0, 0, 0),
	} {
		if seen := testkit.Must(look.Parse(data))(t); seen.Textures[0].Pixels != nil || len(seen.Models[0].Faces) != 1 {
			t.Errorf("a texture %s gives %+v", name, seen)
		}
	}
	if face := testkit.Must(look.Parse(patched(testkit.FaceLump, 16, 0, 0, 1, 0)))(t).Models[0].Faces[0]; face.Light.Pixels != nil {
		t.Errorf("light from beyond its lump gives %+v", face.Light)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for want, data := range map[string][]byte{
		"face 0 has edges":     patched(testkit.FaceLump, 4, 0, 1),
		"face 0 has a corner":  patched(testkit.VertexLump, 0, 0, 0, 0xc0, 0x7f),
		"face 1 has a corner":  patched(testkit.FaceEdgeLump, 16, 0, 0, 0, 0x80),
		"model 0 has faces":    patched(testkit.ModelLump, 60, 9),
		"said to have 999 tex": patched(testkit.TextureLump, 0, 0xe7, 3),
	} {
		if _, err := look.Parse(data); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMapWithoutFacesGetsThoseOfItsSolids(t *testing.T) {
	var area float32
	for _, face := range testkit.Must(look.Parse(testkit.GoldSrcMap(floor)))(t).Models[0].Faces {
		for i, first := 2, face.Corners[0].At; i < len(face.Corners); i++ {
			outward := face.Corners[i].At.Sub(first).Cross(face.Corners[i-1].At.Sub(first))
			if area += outward.Length() / 2; outward.Dot(first.Sub(floor.Centre())) < 0 {
				t.Errorf("%v looks inward", face.Corners)
			}
		}
	}
	if want := 2 * (64*32 + 64*8 + 32*8); math.Abs(float64(area)-float64(want)) > 1 {
		t.Errorf("the area is %v, want %v", area, want)
	}
}

// A light map of the wrong size would run into the next one.
func TestTheLightMapsOfRealMapsDoNotOverlap(t *testing.T) {
	for _, path := range testkit.Must(filepath.Glob(testkit.Shared(t, "maps/corpus") + "/*.bsp"))(t) {
		var lights [][]byte
		for _, face := range testkit.Must(look.Parse(testkit.Must(os.ReadFile(path))(t)))(t).Models[0].Faces {
			if face.Light.Pixels != nil {
				lights = append(lights, face.Light.Pixels)
			}
		}
		// They are slices of one file, so a larger capacity is an earlier place.
		slices.SortFunc(lights, func(a, b []byte) int { return cap(b) - cap(a) })
		overlaps := 0
		for i := 1; i < len(lights); i++ {
			if cap(lights[i-1])-len(lights[i-1]) < cap(lights[i]) {
				overlaps++
			}
		}
		if len(lights) < 100 || overlaps > 0 {
			t.Errorf("%s: %d of %d light maps overlap", filepath.Base(path), overlaps, len(lights))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(painted())
	f.Add(testkit.GoldSrcMap(floor))
	f.Fuzz(func(t *testing.T, data []byte) {
		seen, err := look.Parse(data)
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatal(err)
			}
			return
		}
		for _, model := range seen.Models {
			for _, face := range model.Faces {
				unsound := slices.ContainsFunc(face.Corners, func(c look.Corner) bool { return !(c.At.Length() < 1e8) })
				if unsound || face.Texture >= len(seen.Textures) || len(face.Light.Pixels) != 3*face.Light.Width*face.Light.Height {
					t.Fatalf("%+v", face)
				}
			}
		}
	})
}
