package benchmarks_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hopsolve/hopsolve/internal/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/world"
)

func goldbhopBytes(b *testing.B) []byte {
	return testkit.Must(os.ReadFile(testkit.Shared(b, "maps/bkz_goldbhop.bsp")))(b)
}

// onEachSection plays 400 frames from the start of each of bkz_goldbhop's 21
// sections: over its blocks, into its pits and along its walls.
func onEachSection(b *testing.B, play func(frame int, p *cs16.Player, last *cs16.Events) physics.Input) {
	level := testkit.Must(world.ParseMap(goldbhopBytes(b)))(b)
	sim, sections := cs16.NewSim(cs16.Defaults(), world.Indexed(level, nil)), level.With(world.Teleport)
	var p cs16.Player
	run := func() (frames int) {
		for _, section := range sections {
			p = cs16.Player{}
			p.Teleport(section)
			p.Velocity.X = 250
			for range 400 {
				if sim.Step(&p, play(frames, &p, &sim.Events)); sim.Events.Stuck {
					b.Fatalf("stuck at %v", p.Origin)
				}
				frames++
			}
		}
		return frames
	}
	run()
	b.ReportAllocs()
	frames := 0
	for b.Loop() {
		frames += run()
	}
	b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
}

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

func BenchmarkParseMap(b *testing.B) {
	data := goldbhopBytes(b)
	b.ReportAllocs()
	for b.Loop() {
		testkit.Must(world.ParseMap(data))(b)
	}
}
