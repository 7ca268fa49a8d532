package server

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

func readMap(t *testing.T, path string) *world.Map {
	return testkit.Must(world.ParseMap(testkit.Must(os.ReadFile(path))(t)))(t)
}

const labMap = "../../results/testdata/maps/live_lab.bsp"

// wander returns input that keeps its keys for a while.
func wander(random *rand.Rand, frames int) []physics.Input {
	inputs, in := make([]physics.Input, frames), physics.Input{}
	for i := range inputs {
		if i == 0 || random.IntN(25) == 0 {
			in = physics.Input{Yaw: physics.Angle(random.Uint32()), Forward: int16(random.IntN(2) * 250), Duck: random.IntN(6) == 0}
			in.Msec = []uint16{10, 10, 10, 4, 70}[random.IntN(5)]
		}
		in.Jump, in.Use = random.IntN(30) == 0, random.IntN(9) == 0
		inputs[i] = in
	}
	return inputs
}

// plainLevel is the level without its short cuts: every mover is stepped in the
// state itself, and no query leaves one out.
func plainLevel(t *testing.T, m *world.Map) *Level {
	l := testkit.Must(NewLevel(Setup{Map: m, Live: &Live{}}))(t)
	s := l.newStage()
	s.stage.load(&l.start)
	everywhere := physics.Box{}.Widen(cube(1e5))
	var parts []world.Part
	for _, a := range l.actors {
		if s.stage.edit(a); a.feature != nil {
			parts = append(parts, world.Part{Feature: a.Feature, Range: &everywhere, Sweep: &everywhere})
		}
		a.slot, a.reach = -1, everywhere
	}
	s.stage.timetable = nil
	s.stage.save(&l.start)
	l.world = world.Live(m, parts, nil)
	return l
}

// checkShortCuts plays from beside each feature that acts. One server takes turns
// with a second state, as in a search.
func checkShortCuts(t *testing.T, m *world.Map, frames int) {
	fast, plain := testkit.Must(NewLevel(Setup{Map: m, Live: &Live{}}))(t), plainLevel(t, m)
	shared, alone := fast.NewServer(cs16.Defaults()), plain.NewServer(cs16.Defaults())
	random, met := rand.New(rand.NewPCG(12, 1)), 0
	for i := range m.Features {
		f := &m.Features[i]
		player := cs16.Player{Origin: f.Bounds.Centre()}
		player.Origin.Z = f.Bounds.Max.Z + 40
		if f.Acts == "" || fast.world.Inside(world.Standing, player.Origin) {
			continue
		}
		got, decoy, want := fast.Start(player), fast.Start(player), plain.Start(player)
		for frame, in := range wander(random, frames) {
			shared.Frame(&decoy, physics.Input{Msec: 10, Side: 250, Use: frame%2 == 0})
			shared.Frame(&got, in)
			if alone.Frame(&want, in); got.Player != want.Player || got.Health != want.Health || got.Forces != want.Forces {
				t.Fatalf("from %v, frame %d is %+v, want %+v", f, frame, got.Player, want.Player)
			}
			if shared.Events.Mover != nil {
				met++
			}
		}
	}
	if met == 0 {
		t.Error("no run met a mover")
	}
}

func TestShortCutsChangeNoBit(t *testing.T) { checkShortCuts(t, readMap(t, labMap), 500) }

func TestShortCutsChangeNoBitOnRealMaps(t *testing.T) {
	for _, name := range []string{"bhop_m_lab", "bkz_goldbhop"} {
		checkShortCuts(t, readMap(t, testkit.Shared(t, "maps/"+name+".bsp")), 120)
	}
}

func TestAWallClockNeverRuns(t *testing.T) {
	level := testkit.Must(NewLevel(Setup{Map: readMap(t, testkit.Shared(t, "maps/bkz_goldbhop.bsp")), Live: &Live{Blocks: StillBlocks}}))(t)
	s, st := level.NewServer(cs16.Defaults()), level.Start(cs16.Player{Origin: physics.Vec3{X: -3500, Y: -3400, Z: cs16.RestHeight}})
	s.Frame(&st, physics.Input{Msec: 10, Yaw: physics.FullTurn / 2, Use: true})
	if awake := st.bodies.list(); !st.timerStarted || len(awake) != 1 || level.punctual != nil {
		t.Errorf("after the start button, %+v are awake", awake)
	}
	for _, a := range level.actors {
		if a.kind == train {
			t.Errorf("the train *%d is cast", a.Model)
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	level := testkit.Must(NewLevel(Setup{Map: readMap(t, labMap), Live: &Live{}}))(t)
	s := level.NewServer(cs16.Defaults())
	// The player walks into a door, which opens and closes, while a train runs.
	run := func() {
		st := level.Start(cs16.Player{Origin: physics.Vec3{X: 940, Y: -2000, Z: cs16.RestHeight}})
		for range 400 {
			s.Frame(&st, physics.Input{Msec: 10, Forward: 250})
		}
	}
	if allocations := testing.AllocsPerRun(3, run); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// No entity text makes a level panic or hang.
func FuzzEntities(f *testing.F) {
	f.Add("classname func_train target a speed 1e9", "classname path_corner targetname a target a message a wait 0.01")
	f.Add("classname func_door targetname a spawnflags 288 dmg -5 speed -1", "classname multi_manager targetname a a 0 spawnflags 1")
	f.Add("classname func_rotating spawnflags 9 speed 1e30", "classname func_plat height -1")
	f.Add("classname trigger_multiple target a killtarget a delay -9", "classname multisource targetname a")
	f.Fuzz(func(t *testing.T, first, second string) {
		m, err := world.ParseMap(testkit.GoldSrcMap(testkit.Box(-99, -99, -9, 99, 99, 0), around(first), brush(second, 20, -9, 0, 60, 9, 50), ahead("target a")))
		if err != nil {
			return
		}
		level := testkit.Must(NewLevel(Setup{Map: m, Live: &Live{}}))(t)
		s, st := level.NewServer(cs16.Defaults()), level.Start(cs16.Player{Origin: physics.Vec3{Z: 137}})
		for _, in := range wander(rand.New(rand.NewPCG(1, 1)), 100) {
			if s.Frame(&st, in); st.Origin != st.Origin.Scale(1) {
				t.Fatalf("the player is at %v", st.Origin)
			}
		}
	})
}
