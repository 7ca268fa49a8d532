package world_test

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/world"
)

var floor = testkit.Box(-512, -512, -64, 512, 512, 0)

func tinyMap() []byte {
	return testkit.GoldSrcMap(floor,
		testkit.Entity{Keys: `"classname" "info_player_start" "origin" "0 0 80" "texture" "{target"`},
		testkit.Entity{Keys: `"classname" "info_target" "targetname" "back home" "origin" "10 20 0.5"`},
		testkit.Entity{Keys: `"classname" "func_door" "angles" "90 0 0"`, Brush: testkit.Box(100, 0, 0, 164, 64, 16)},
		testkit.Entity{Keys: `"classname" "func_button" "target" "counter_start"`, Brush: testkit.Box(-100, 0, 0, -68, 32, 64)},
		testkit.Entity{Keys: `"classname" "func_ladder"`, Brush: testkit.Box(200, 200, 0, 204, 232, 200)},
		testkit.Entity{Keys: `"classname" "func_illusionary" "skin" "-3"`, Brush: testkit.Box(-300, -300, 0, -200, -200, 100)},
		testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "back home"`, Brush: testkit.Box(300, -100, 0, 400, 0, 16)},
		testkit.Entity{Keys: `"classname" "trigger_push" "targetname" "fan"`, Brush: testkit.Box(300, 300, 0, 400, 400, 16)},
		testkit.Entity{Keys: `"classname" "func_train" "spawnflags" "8"`, Brush: testkit.Box(0, 300, 0, 10, 310, 10)},
	)
}

func at(x, y, z float32) physics.Vec3 { return physics.Vec3{X: x, Y: y, Z: z} }

func TestEntitiesTakeTheirRoles(t *testing.T) {
	m := testkit.Must(world.ParseMap(tinyMap()))(t)
	var roles []world.Role
	for _, f := range m.Features {
		roles = append(roles, f.Role)
	}
	want := []world.Role{world.Block, world.StartButton, world.Ladder, world.Liquid, world.Teleport, world.Trigger}
	if !slices.Equal(roles, want) || !slices.Equal(m.Spawns, []physics.Vec3{at(0, 0, 80)}) {
		t.Fatalf("got roles %v and spawns %v", roles, m.Spawns)
	}
	w := world.Indexed(m, nil)
	if feature, box := w.Support(world.Standing, at(120, 20, 52.5)); feature != 0 || box != -1 {
		t.Errorf("the block's top is held by feature %d and box %d", feature, box)
	}
	if trigger := w.Trigger(world.Standing, at(290, -50, 40)); trigger == nil || *trigger.Destination != at(10, 20, 0.5) {
		t.Errorf("got trigger %v", trigger)
	}
	if got := w.Contents(at(-250, -250, 50)); got != world.Water {
		t.Errorf("the pool holds %d", got)
	}
	ladder := w.Ladder(world.Standing, at(190, 216, 100))
	if normal, ok := ladder.Face(at(190, 216, 100)); !ok || normal != at(-1, 0, 0) {
		t.Errorf("the ladder faces %v", normal)
	}
	if name := m.Features[5].String(); name != `trigger_push *6 "fan"` {
		t.Errorf("the push is named %s", name)
	}
}

func TestBlocksAreToldByThePluginsRule(t *testing.T) {
	square, thin := testkit.Box(0, 0, 0, 64, 64, 16), testkit.Box(0, 0, 0, 8, 64, 100)
	for _, c := range []struct {
		keys  string
		brush physics.Box
		want  bool
	}{
		{`classname func_door angles "90 0 0" targetname named`, square, true},
		{`classname func_door angles "0 90 0" speed 80`, square, true},
		{`classname func_door angles "90 0 0"`, testkit.Box(0, 0, 0, 8, 48, 100), true},
		{`classname func_door angles "90 0 0"`, testkit.Box(0, 0, 0, 21, 49, 100), false},
		{`classname func_door angles "90 0 0"`, testkit.Box(0, 0, 0, 64, 22, 100), true},
		{`classname func_door angles "90 0 0"`, thin, false},
		{`classname func_door angles "90 0 0" speed 79`, square, false},
		{`classname func_door angles "90 0 0" dmg -10`, square, false},
		{`classname func_door angles "90 0 0" stopsnd 3`, square, false},
		{`classname func_door angles "-10 0 0"`, square, false},
		{`classname func_wall_toggle spawnflags 1`, thin, true},
		{`classname func_button spawnflags 256`, square, true},
		{`classname func_button spawnflags 257`, square, false},
		{`classname func_button spawnflags 288`, square, false},
		{`classname func_button spawnflags 256 target counter_start`, square, false},
	} {
		m := testkit.Must(world.ParseMap(testkit.GoldSrcMap(floor, testkit.Entity{Keys: c.keys, Brush: c.brush})))(t)
		if got := m.Features[0].Role; (got == world.Block) != c.want {
			t.Errorf("%s is a %s", c.keys, got)
		}
	}
}

func TestWhatAForeignEntitySetsOffIsNotSimulated(t *testing.T) {
	m := testkit.Must(world.ParseMap(testkit.GoldSrcMap(floor,
		testkit.Entity{Keys: `classname trigger_relay target manager`}, testkit.Entity{Keys: `classname multi_manager targetname manager gate 1 manager 2`},
		testkit.Entity{Keys: `classname func_door targetname gate`, Brush: floor}, testkit.Entity{Keys: `classname func_door targetname other`, Brush: floor},
	)))(t)
	if gate, other := m.Features[0].Unsimulated, m.Features[1].Unsimulated; gate != "is set off by a trigger_relay" || other != "" {
		t.Errorf("got %q and %q", gate, other)
	}
}

func TestDoorsSpawnOpenAndTurned(t *testing.T) {
	w := world.Indexed(testkit.Must(world.ParseMap(testkit.GoldSrcMap(floor,
		testkit.Entity{Keys: `"classname" "func_door" "angles" "0 -1 0" "spawnflags" "1" "lip" "8"`, Brush: testkit.Box(0, 0, 0, 64, 64, 100)},
		testkit.Entity{Keys: `"classname" "func_door_rotating" "origin" "200 0 0" "spawnflags" "1" "distance" "90"`, Brush: testkit.Box(0, -4, 0, 100, 4, 100)},
	)))(t), nil)
	var hit world.Hit
	if !w.Sweep(world.Point, at(32, 32, 10), at(32, 32, 110), &hit) || math.Abs(float64(hit.End.Z)-92) > 0.1 {
		t.Errorf("the raised door begins at %v, want 92", hit.End.Z)
	}
	if !w.Sweep(world.Point, at(150, 50, 50), at(250, 50, 50), &hit) || math.Abs(float64(hit.End.X)-196) > 0.1 || hit.Normal.X > -0.999 {
		t.Errorf("the swung door is met at %v, facing %v", hit.End, hit.Normal)
	}
}

// patched returns the tiny map with bytes replaced within a lump.
func patched(lump, offset int, replacement ...byte) []byte {
	data := tinyMap()
	copy(data[int(binary.LittleEndian.Uint32(data[4+8*lump:]))+offset:], replacement)
	return data
}

func TestBrokenMapsAreRefusedByCause(t *testing.T) {
	for want, data := range map[string][]byte{
		"do not hold even its header": {30, 0, 0, 0},
		"cut off: its":                tinyMap()[:600],
		"BSP version 29":              append([]byte{29}, tinyMap()[1:]...),
		"IBSP":                        []byte("IBSP.\x00\x00\x00"),
		"Blue Shift":                  slices.Concat(tinyMap()[:4], tinyMap()[12:20], tinyMap()[4:12], tinyMap()[20:]),
		"not a map":                   []byte("<html></html>"),
		"clipnodes form a cycle":      patched(testkit.ClipnodeLump, 3*8+4, 0, 0),
		"its nodes form a cycle":      patched(testkit.NodeLump, 4, 0, 0),
		"uses plane":                  patched(testkit.ClipnodeLump, 0, 0xff, 0xff),
		"child that does not exist":   patched(testkit.NodeLump, 4, 0x00, 0x90),
		"is not a plane":              patched(testkit.PlaneLump, 0, 0, 0, 0xc0, 0x7f),
		"leaf 0 has contents":         patched(testkit.LeafLump, 0, 1, 0, 0, 0),
		"no sensible bounds":          patched(testkit.ModelLump, 0, 0, 0, 0x80, 0x7f),
		"line 1 of its entities":      patched(testkit.EntityLump, 0, '}'),
		"uses model 9":                testkit.GoldSrcMap(floor, testkit.Entity{Keys: `"classname" "func_wall" "model" "*9"`}),
	} {
		if _, err := world.ParseMap(data); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

// Nodes whose two children are the same next node make 2ⁿ ways down.
func TestATreeThatUnfoldsWithoutBoundIsRefused(t *testing.T) {
	var nodes []byte
	for i := range byte(60) {
		nodes = append(nodes, 0, 0, 0, 0, i+1, 0, i+1, 0)
	}
	if _, err := world.ParseMap(patched(testkit.ClipnodeLump, 0, nodes...)); err == nil || !strings.Contains(err.Error(), "more planes than the limit") {
		t.Errorf("got %v", err)
	}
}

func sharedMap(tb testing.TB, name string) *world.Map {
	return testkit.Must(world.ParseMap(testkit.Must(os.ReadFile(testkit.Shared(tb, "maps/"+name+".bsp")))(tb)))(tb)
}

func TestRealMapsMatchTheirCensus(t *testing.T) {
	for name, want := range map[string][5]int{
		"bkz_goldbhop": {16, 1, 94, 0, 21}, "kz_cliffez": {26, 1, 0, 0, 0}, "bhop_m_novice": {16, 1, 4, 0, 14},
		"bhop_m_ramp2": {16, 1, 0, 0, 15}, "bhop_m_lab": {16, 1, 0, 4, 13}, "st_bessjumpii": {16, 0, 0, 12, 0},
		"corpus/bhop_platinum": {16, 1, 49, 1, 23}, "surf_ski_2": {18, 0, 0, 6, 10}, "surf_egypt": {54, 0, 0, 2, 3},
	} {
		m := sharedMap(t, name)
		got := [5]int{len(m.Spawns), len(m.With(world.StopButton)), len(m.With(world.Block)), len(m.With(world.Ladder)), len(m.With(world.Teleport))}
		if got != want {
			t.Errorf("%s has %v spawns, stop buttons, blocks, ladders and teleports, want %v", name, got, want)
		}
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add(tinyMap())
	f.Add(testkit.GoldSrcMap(floor, testkit.Entity{Keys: `classname func_rotating angles "10 20 30" // turned`, Brush: floor}))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := world.ParseMap(data)
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		w := world.Indexed(m, nil)
		for _, feature := range m.Features {
			from := feature.Bounds.Centre()
			w.Contents(from)
			w.Trigger(world.Ducked, from)
			var hit world.Hit
			if w.Sweep(world.Standing, from, from.Sub(at(0, 3, 90)), &hit) && !(hit.Fraction >= 0 && hit.Fraction < 1) {
				t.Fatalf("a hit has the fraction %v", hit.Fraction)
			}
		}
	})
}
