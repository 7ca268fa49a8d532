package snap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/snap"
)

func TestPushesDoWhatTheySayAndAlmostNoAngleGainsMore(t *testing.T) {
	for _, rules := range q3.AllRules() {
		settings, random := q3.Defaults().Under(rules), rand.New(rand.NewPCG(2, 8))
		sim, air := q3.NewSim(settings, q3.NewWorld(nil)), &snap.NewThrusts(settings, 8).Air
		var listed, wrong, beaten int
		for range 40 {
			from := q3.Player{Velocity: physics.Vec3{X: float32(350 + random.IntN(900)), Y: float32(random.IntN(1200) - 600)}}
			after := func(push snap.Push) physics.Vec3 {
				p := from
				sim.Step(&p, push.Input(snap.Left, air, 8))
				return p.Velocity
			}
			var aim snap.Aim
			aim.From(air, from.Velocity.X, from.Velocity.Y)
			best := 0.0
			for _, pushes := range []func() []snap.Push{
				func() []snap.Push { return aim.Toward(snap.Left, true) },
				func() []snap.Push { return aim.With(snap.SideAlone, snap.Left) },
				func() []snap.Push { return aim.With(snap.ForwardAlone, snap.Left) },
			} {
				for _, push := range pushes() {
					v := after(push)
					if listed, best = listed+1, max(best, v.Horizontal()); v.X != push.X || v.Y != push.Y {
						wrong++
					}
				}
			}
			for counts := range physics.Angle(physics.FullTurn / 4 / 4) {
				if after(snap.Push{Direction: aim.Heading() + 4*counts, Keys: snap.Both}).Horizontal() > best {
					beaten++
					break
				}
			}
		}
		if wrong > listed/20 || beaten > 2 {
			t.Errorf("%s: %d of %d pushes end elsewhere, and some angle is better from %d velocities", rules, wrong, listed, beaten)
		}
	}
}
