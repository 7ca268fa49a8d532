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
		if to, _, ok := p.Record(&landed, hop, nil); !ok || to.At().Sub(target).Length() > 16 {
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
		if distance := to.Origin.X + objectives.HullWidth; !ok || distance > best || distance < best-7 {
			t.Errorf("%s jumps %v", skill, distance)
		}
	}
}

// hopFrom returns where a hop ends that begins with a landing at some speed, and its input.
func hopFrom(t *testing.T, speed float32, hop pilot.Move) (pilot.Stop, []physics.Input) {
	t.Helper()
	r := routetest.ByLuck(t, objectives.Pro, routetest.Goal(3000), routetest.Floor)
	hop.Action, hop.Timing, hop.Aimed = pilot.Jump, pilot.OnWheel, true
	to, tape, ok := pilot.New(r).Record(&pilot.Stop{Runner: routetest.Standing(t, r, 0, speed)}, hop, []physics.Input{})
	if !ok {
		t.Fatalf("%+v leads nowhere", hop)
	}
	return to, tape
}

func TestAPersonDoesNotBrakeForAFastHopBeforeReacting(t *testing.T) {
	_, tape := hopFrom(t, 295, pilot.Move{Style: pilot.Brake, Target: physics.Vec3{X: 170, Y: 10, Z: cs16.RestHeight}})
	if first := slices.IndexFunc(tape, func(in physics.Input) bool { return in.Forward < 0 }); float32(first) < 100*tuned.ReactionTime {
		t.Errorf("the back key goes down in frame %d", first)
	}
}

func TestAPersonGainsBeyondALimitAndLandsUnderIt(t *testing.T) {
	to, _ := hopFrom(t, 295, pilot.Move{MostSpeed: 296, Duck: true, Target: physics.Vec3{X: 400, Z: cs16.DuckDrop}})
	if speed := to.LevelVelocity().Length(); speed > 299 || speed < 280 || to.Origin.X < 296*0.73 {
		t.Errorf("it lands at %v with %v", to.Origin, speed)
	}
}
