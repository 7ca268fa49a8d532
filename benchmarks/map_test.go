package benchmarks_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func goldbhopBytes(b *testing.B) []byte {
	return testkit.Must(os.ReadFile(testkit.Shared(b, "maps/bkz_goldbhop.bsp")))(b)
}

// steering returns a frame's input, given the player and what the last frame did.
type steering func(frame int, p *cs16.Player, last *cs16.Events) physics.Input

// onEachSection plays 400 frames from the start of each of bkz_goldbhop's 21
// sections: over its blocks, into its pits and along its walls. It does so with the
// bare step in a still world, and with a running server's whole frame.
func onEachSection(b *testing.B, steer steering) {
	m := testkit.Must(world.ParseMap(goldbhopBytes(b)))(b)
	var starts []cs16.Player
	for _, section := range m.With(world.Teleport) {
		var p cs16.Player
		p.Teleport(section)
		p.Velocity.X = 250
		starts = append(starts, p)
	}
	measure := func(name string, play func(start cs16.Player, first int)) {
		b.Run(name, func(b *testing.B) {
			run := func() {
				for i, start := range starts {
					play(start, i*sectionFrames)
				}
			}
			run()
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.N*len(starts)*sectionFrames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
	sim, p := cs16.NewSim(cs16.Defaults(), world.Indexed(m, nil)), new(cs16.Player)
	measure("step", func(start cs16.Player, first int) {
		*p = start
		for frame := range sectionFrames {
			sim.Step(p, steer(first+frame, p, &sim.Events))
		}
	})
	for _, name := range []string{"still", "live-still", "live-sinking"} {
		setup := server.Setup{Map: m, Teleports: true}
		if blocks, live := strings.CutPrefix(name, "live-"); live {
			setup.Live = &server.Live{Blocks: server.Blocks(blocks), Health: 1e6}
		}
		level := testkit.Must(server.NewLevel(setup))(b)
		s, st := level.NewServer(cs16.Defaults()), new(server.State)
		measure(name, func(start cs16.Player, first int) {
			*st = level.Start(start)
			for frame := range sectionFrames {
				s.Frame(st, steer(first+frame, &st.Player, &s.Events.Move))
			}
		})
	}
}

const sectionFrames = 400

// Hopping includes its steering, as in hop-400: the yaw that gains most, on the
// side of a heading. The heading changes at each wall.
func BenchmarkMapHopping(b *testing.B) {
	const along, leftKey, rebound = 5, physics.FullTurn / 4, physics.FullTurn * 137 / 360
	facings, heading := cs16.Facings(), physics.Angle(0)
	onEachSection(b, func(frame int, p *cs16.Player, last *cs16.Events) physics.Input {
		if frame == 0 {
			heading = 0
		} else if last.Collided && !p.OnGround {
			heading += rebound
		}
		v, toward := p.Velocity, facings[heading]
		yaw := lanes.Aim(v.X, v.Y, along, (v.X*toward.Y-v.Y*toward.X)*1e6) - leftKey
		return physics.Input{Msec: 10, Yaw: yaw, Side: -250, Jump: p.OnGround}
	})
}

// Random input keeps its keys and its turn rate for a few frames, since a player
// who changes them on every frame goes nowhere.
func BenchmarkMapRandomInput(b *testing.B) {
	random, inputs := rand.New(rand.NewPCG(1, 1)), make([]physics.Input, 1<<14)
	in, turn := physics.Input{Msec: 10}, 0
	for i := range inputs {
		if random.IntN(12) == 0 {
			in.Forward, in.Side = int16(random.IntN(751)-250), int16(random.IntN(501)-250)
			in.Duck, turn = random.IntN(4) == 0, random.IntN(1601)-800
		}
		in.Yaw, in.Jump = in.Yaw+physics.Angle(turn), random.IntN(10) == 0
		inputs[i] = in
	}
	onEachSection(b, func(frame int, _ *cs16.Player, _ *cs16.Events) physics.Input { return inputs[frame] })
}

// A route of the whole map keeps several blocks sinking all the time, which is the
// most that a live world costs there. The still world plays a route of its own.
func BenchmarkMapRouteFrames(b *testing.B) {
	for _, blocks := range server.KindsOfBlocks() {
		o := search.RouteOptions{Rules: search.DefaultRules(plan.CS16), Blocks: blocks, AvoidTeleports: true, Quick: true}
		o.Course, o.Profile = testkit.Must(results.ReadCourse(testkit.Shared(b, "maps/bkz_goldbhop.bsp")))(b), objectives.NewProfile(objectives.TAS)
		route := testkit.Must(search.Route(b.Context(), o))(b).Trace
		setups := map[string]*server.Live{"live-" + string(blocks): route.Live}
		if blocks == server.StillBlocks {
			setups["still"] = nil
		}
		for _, name := range slices.Sorted(maps.Keys(setups)) {
			level := testkit.Must(server.NewLevel(server.Setup{Map: o.Course.Map.CS16, Live: setups[name], Teleports: true}))(b)
			s := level.NewServer(cs16.Defaults())
			run := func() {
				st := level.Start(route.Before(0).Player)
				for _, in := range route.Inputs {
					s.Frame(&st, in)
				}
			}
			run()
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(b.N*len(route.Inputs))/b.Elapsed().Seconds(), "frames/s")
			})
		}
	}
}

func BenchmarkParseMap(b *testing.B) {
	data := goldbhopBytes(b)
	b.ReportAllocs()
	for b.Loop() {
		testkit.Must(world.ParseMap(data))(b)
	}
}
