package scene

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func unpack(t *testing.T, s *Scene) (h header, data []byte) {
	t.Helper()
	var packed bytes.Buffer
	if err := s.Write(&packed); err != nil {
		t.Fatal(err)
	}
	data = testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(&packed))(t)))(t)
	end := 4 + binary.LittleEndian.Uint32(data)
	if err := json.Unmarshal(data[4:end], &h); err != nil {
		t.Fatal(err)
	}
	return h, data[end:]
}

func floats(t *testing.T, data []byte, at span) []float32 {
	values := make([]float32, at.Bytes/4)
	testkit.Must(binary.Decode(data[at.At:], binary.LittleEndian, values))(t)
	return values
}

func paintedMap(t *testing.T) *plan.Map {
	brush := testkit.Box(0, 0, 0, 32, 32, 16)
	testkit.InFolder(t, testkit.Files{"a.bsp": string(testkit.PaintedMap(testkit.Box(-64, -64, -8, 64, 64, 0),
		testkit.Entity{Keys: `"classname" "func_ladder"`, Brush: brush}, testkit.Entity{Keys: `"classname" "func_water" "skin" "-3"`, Brush: brush},
		testkit.Entity{Keys: `"classname" "trigger_teleport"`, Brush: brush}, testkit.Entity{Keys: `"classname" "func_buyzone"`, Brush: brush}))})
	return testkit.Must(results.ReadMap("a.bsp", plan.CS16))(t)
}

func TestAMapIsSortedIntoLayersAndItsLightIsWhereItsCornersSay(t *testing.T) {
	h, data := unpack(t, &Scene{Map: paintedMap(t)})
	var layers []layer
	for _, b := range h.World.Batches {
		layers = append(layers, b.Layer)
	}
	if !slices.Equal(layers, []layer{solids, ladders, water, triggers}) || len(h.World.Textures) != 1 || h.World.Batches[0].Count != 6 {
		t.Fatalf("the world is %+v", h.World)
	}
	light := h.World.Light
	for vertex := range slices.Chunk(floats(t, data, h.World.Vertices), 7) {
		x, y := int(vertex[5]*float32(light.Width)), int(vertex[6]*float32(light.Height))
		if got := data[light.Pixels.At+3*(y*light.Width+x)]; got != 200 || vertex[3] != vertex[0]/16 && vertex[2] == 0 {
			t.Errorf("the vertex %v has the light %d", vertex, got)
		}
	}
}

func TestAMapThatCannotBeDrawnSaysWhy(t *testing.T) {
	m := paintedMap(t)
	if err := os.Remove(m.Path); err != nil {
		t.Fatal(err)
	}
	if h, _ := unpack(t, &Scene{Map: m}); !strings.Contains(h.World.Trouble, "cannot be drawn") {
		t.Errorf("the world is %+v", h.World)
	}
}

func TestTheFacesOfABlockLookOutward(t *testing.T) {
	for _, rises := range append(world.Sides(), "") {
		block := search.Block{Box: testkit.Box(0, 0, 0, 10, 20, 30), Rises: rises}
		faces, inside := facesOf(block), physics.Vec3{X: 5, Y: 10, Z: 1}
		if slices.ContainsFunc(faces, func(f look.Face) bool { return normalOf(f).Dot(f.Corners[0].At.Sub(inside)) <= 0 }) || (len(faces) == 6) != (rises == "") {
			t.Errorf("rising to %q it has %v", rises, faces)
		}
	}
}

func TestABlockCastsAShadow(t *testing.T) {
	light, up := newDaylight([]search.Block{{Box: testkit.Box(-20, -20, 0, 20, 20, 200), Kind: search.SolidBlock}}), physics.Vec3{Z: 1}
	level := physics.Vec3{X: toSun.X, Y: toSun.Y}
	sunny, _ := light.lightAt(level.Scale(100).Add(up), up)
	if shaded, _ := light.lightAt(level.Scale(-100).Add(up), up); sunny <= 0 || shaded != 0 {
		t.Errorf("the sun gives %v before it and %v behind", sunny, shaded)
	}
}

func TestARunHasEachFramesKeysAndTheFOGOfItsLatestJump(t *testing.T) {
	p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}, Start: plan.Start{Origin: physics.Vec3{Z: 36.03125}}}
	p.Inputs = []physics.Input{{Msec: 10, Forward: 250}, {Msec: 10}, {Msec: 10, Jump: true}, {Msec: 20, Side: -250}}
	trace := testkit.Must(p.Replay())(t)
	h, data := unpack(t, &Scene{Runs: []Run{RunOf("a", trace)}})
	samples := slices.Collect(slices.Chunk(floats(t, data, h.Runs[0].Samples), len(sample{})))
	const left, leftStrafe = 4, 256
	end := trace.End()
	want := sample{0.05, end.Origin.X, end.Origin.Y, end.Origin.Z, 0, 0, float32(end.Velocity.Horizontal()), 3, 4, left | leftStrafe}
	if h.World != nil || len(samples) != 5 || sample(samples[4]) != want {
		t.Errorf("the samples are %v, and the last should be %v", samples, want)
	}
}
