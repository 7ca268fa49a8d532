package pilot_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

func TestAPersonsHopLandsNearItsTargetAtEitherFOG(t *testing.T) {
	r := routetest.ByLuck(t, objectives.Pro, routetest.Goal(3000), routetest.Floor)
	p, dice := pilot.New(r), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		from := pilot.Stop{Runner: routetest.Standing(t, r, 0, 240+25*dice.Float32())}
		landed, _, _ := p.Record(&from, pilot.Move{Action: pilot.Jump, Timing: pilot.OnWheel, Target: physics.Vec3{X: 400, Z: cs16.RestHeight}, MostSpeed: 295}, nil)
		target := landed.At().AddScaled(140+25*dice.Float32(), geom.Heading(dice.Float32()-0.5))
		hop := pilot.Move{Action: pilot.Jump, Timing: pilot.OnWheel, Wait: uint16(dice.IntN(2)), Style: pilot.Brake, Aimed: true, Target: target.At(cs16.RestHeight)}
		if to, _, ok := p.Record(&landed, hop, nil); !ok || to.At().Sub(target).Length() > 20 {
			t.Fatalf("%+v ends at %v", hop, to.Origin)
		}
	}
}

func TestAPersonsLongJumpIsALittleShortOfTheSkillsBest(t *testing.T) {
	for skill, best := range map[objectives.Skill]float32{objectives.New: 228.8, objectives.Pro: 248.1, objectives.God: 255.9} {
		r := routetest.ByLuck(t, skill, routetest.Goal(3000), routetest.Floor)
		from := pilot.Stop{Runner: routetest.Standing(t, r, -200, 0)}
		jump := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Brink: geom.XY{X: 1}, Veers: true, Duck: true, Target: physics.Vec3{X: 300, Z: cs16.DuckDrop}}
		to, _, ok := pilot.New(r).Record(&from, jump, nil)
		if distance := to.Origin.X + objectives.HullWidth; !ok || distance > best || distance < best-14 {
			t.Errorf("%s jumps %v", skill, distance)
		}
	}
}

func TestAPersonDoesNotBrakeBeforeReacting(t *testing.T) {
	r := routetest.ByLuck(t, objectives.Pro, routetest.Goal(3000), routetest.Floor)
	from := pilot.Stop{Runner: routetest.Standing(t, r, 0, 290)}
	hop := pilot.Move{Action: pilot.Jump, Timing: pilot.OnWheel, Style: pilot.Brake, Aimed: true, Target: physics.Vec3{X: 100, Y: 10, Z: cs16.RestHeight}}
	_, tape, _ := pilot.New(r).Record(&from, hop, []physics.Input{})
	if first := slices.IndexFunc(tape, func(in physics.Input) bool { return in.Forward < 0 }); first < r.Frames(tuned.ReactionTime) {
		t.Errorf("the back key goes down in frame %d", first)
	}
}
