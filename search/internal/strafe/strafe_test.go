package strafe

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

func floorRules(t *testing.T, name objectives.ProfileName, boxes ...physics.Box) *exact.Game {
	level := testkit.Must(server.NewLevel(server.Setup{Boxes: boxes, BhopBoxes: []bool{false, true}, Live: &server.Live{}}))(t)
	return &exact.Game{Level: level, Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

// fly jumps at 250 units/s along +X, steers by a wish, and returns the landing.
func fly(t *testing.T, rules *exact.Game, wish Wish) *plan.Trace {
	p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}}
	p.Start = plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 250}}
	c, ref, r := NewController(rules), rules.NewReferee(), testkit.Must(rules.Start(p.Start))(t)
	for frame := 0; frame == 0 || !r.OnGround; frame++ {
		wish.Left = 0.66 - float32(frame)*c.Tau
		in := c.InAir(&r, &wish)
		in.Msec, in.Jump = 10, frame == 0
		before := r
		ref.Advance(&before, &r, in)
		p.Inputs = append(p.Inputs, in)
	}
	return testkit.Must(p.Replay())(t)
}

func TestAnyWishKeepsToTheHands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		rules := floorRules(t, objectives.ProfileNames()[random.IntN(2)], plan.Floor(0))
		rules.Profile.Strafes, rules.Profile.MaxTurn, rules.Profile.MaxTurnChange = 0, 1+8*random.Float64(), 0.2+2*random.Float64()
		wish := Wish{Toward: geom.Heading(6 * random.Float32()), Limit: 500 * random.Float32()}
		if err := rules.Profile.Check(fly(t, rules, wish)); err != nil {
			t.Fatalf("%+v under %+v: %v", wish, rules.Profile, err)
		}
	}
}

func TestAMachineGainsAllItCanUpToItsLimit(t *testing.T) {
	rules, toward := floorRules(t, objectives.TAS, plan.Floor(0)), geom.Heading(1)
	for limit, want := range map[float32]float64{Unlimited: math.Sqrt(250*250 + 67*875), 280: 280, 100: 100} {
		v := fly(t, rules, Wish{Toward: toward, Limit: limit}).End().Velocity
		if math.Abs(v.Horizontal()-want) > 0.1 || geom.Level(v).Unit().Dot(toward) < 0.96 {
			t.Errorf("a limit of %v ends with %v, want a speed of %v", limit, v, want)
		}
	}
}
