package flat

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

func rules(name objectives.ProfileName) Conditions {
	return Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func hopping(speed float32) *Course {
	return &Course{Conditions: rules(objectives.TAS), Speed: speed, Stages: []Stage{{Kinds: []Kind{Jump}}}}
}

func TestAScriptTakesOffAndLandsAsTheExactStepDoes(t *testing.T) {
	hops := []Hop{{Kind: Jump, FOG: 3}, {Kind: StandupJump, FOG: 1}, {Kind: Tap, FOG: 3}, {Kind: StandupTap, FOG: 4}}
	script := hopping(200).Script(hops, DistanceGoal)
	p := &plan.Plan{Settings: script.PlanSettings(), Start: script.Start}
	for _, frame := range script.Frames {
		p.Inputs = append(p.Inputs, physics.Input{Msec: 10, Jump: frame.Jump, Duck: frame.Duck})
	}
	trace := testkit.Must(OnFloor(p))(t)
	flights := objectives.Flights(trace)
	for i, hop := range hops {
		ducked := hop.Kind == StandupJump || hop.Kind == StandupTap
		if f := flights[i]; f.TakeOff != script.TakeOffs[i] || f.FOG != hop.FOG || trace.States[f.Landing].Ducked != ducked {
			t.Errorf("hop %d flies as %+v", i, f)
		}
	}
	if end := script.Path(p)[len(p.Inputs)-1].End; !trace.End().OnGround || float32(end.X) != trace.End().Origin.X {
		t.Errorf("the path ends at %v, and the replay at %v", end, trace.End().Origin)
	}
}

// The bound rests on this.
func TestAFasterPlayerIsNeverSlowerAFrameLater(t *testing.T) {
	script := hopping(0).Script([]Hop{{Kind: StandupJump, FOG: 2}, {Kind: Tap, FOG: 3}}, DistanceGoal)
	model := NewModel(script.Conditions, Perfect)
	for i := range script.Frames {
		last := 0.0
		for speed := 0.0; speed < 600; speed += 0.37 {
			after, _ := model.Through(speed, &script.Frames[i])
			if after < last {
				t.Fatalf("frame %d: %v leads to %v, and a slower player to %v", i, speed, after, last)
			}
			last = after
		}
	}
}

func TestAnAirFrameAdds875ToTheSpeedSquared(t *testing.T) {
	if got := NewModel(rules(objectives.TAS), Perfect).Fastest(300, new(cs16.Events)); math.Abs(got*got-90875) > 0.1 {
		t.Errorf("300 becomes %v", got)
	}
}

func TestEdgeFrictionBeginsAtADropOf70(t *testing.T) {
	if HasEdgeFriction(69.9) || !HasEdgeFriction(70) {
		t.Error("it begins elsewhere")
	}
}
