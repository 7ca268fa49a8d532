package search_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func reviewOptions(tb testing.TB, p *plan.Plan) search.ReviewOptions {
	recording := &plan.Recording{Source: plan.FromTape, Scene: p, Frames: testkit.Must(p.Replay())(tb).Frames}
	o := search.ReviewOptions{Recording: recording, Profile: objectives.NewProfile(objectives.Human)}
	o.Profile.Strafes = 0
	return o
}

// reviewPlan also checks that every jump's losses add up.
func reviewPlan(t *testing.T, o search.ReviewOptions) *search.ReviewResult {
	t.Helper()
	result := testkit.Must(search.Review(t.Context(), o))(t)
	for _, jump := range result.Jumps {
		if jump.Comparison == nil {
			continue
		}
		left := jump.BestDistance - jump.Distance
		for _, loss := range jump.Losses {
			left -= loss.Units
		}
		if !(math.Abs(left) < 1e-9) || jump.BestDistance < jump.Distance {
			t.Errorf("jump %d: %v of %+v is not accounted for", jump.Number, left, *jump.Comparison)
		}
	}
	return result
}

func bestPlan(t *testing.T, technique objectives.Technique, profile objectives.ProfileName, strafes int) *search.JumpResult {
	o := search.JumpOptions{Rules: search.DefaultRules(plan.CS16), Technique: technique}
	o.Profile = objectives.NewProfile(profile)
	o.Profile.Strafes = strafes
	return testkit.Must(search.Jump(t.Context(), o))(t)
}

func TestOurOwnPlansHaveNothingToFix(t *testing.T) {
	for _, best := range []*search.JumpResult{
		bestPlan(t, objectives.HighJump, objectives.Human, 3), bestPlan(t, objectives.StandupBhopJump, objectives.Human, 8),
		bestPlan(t, objectives.DropCountJump, objectives.Human, 4), bestPlan(t, objectives.MultiCountJump, objectives.TAS, 0),
		bestPlan(t, objectives.StandupCountJump, objectives.TAS, 6),
	} {
		result := reviewPlan(t, reviewOptions(t, best.Trace.Plan))
		got := result.Focus
		if got.Technique != best.Technique || got.Distance != best.Distance || got.Sync != best.Sync || !slices.Equal(got.StrafeRows, best.StrafeRows) {
			t.Errorf("%s reads as %+v", best.Technique, got.Jump)
		}
		if slices.ContainsFunc(result.Jumps, func(j *search.ReviewedJump) bool { return j.Fix != nil }) || got.TapeError > 0 {
			t.Errorf("%s: %+v, tape off by %v", best.Technique, *got.Comparison, got.TapeError)
		}
	}
}

func TestAMistakeIsChargedToItsCause(t *testing.T) {
	best := bestPlan(t, objectives.LongJump, objectives.Human, 4)
	takeOff, third := best.StrafeRows[0].FirstFrame, best.StrafeRows[2]
	for cause, spoil := range map[recorded.Cause]func(inputs []physics.Input){
		recorded.Prestrafe: func(inputs []physics.Input) {
			inputs[best.RunUpFrames-2].Forward, inputs[best.RunUpFrames-2].Side = 0, 0
		},
		recorded.FirstAir: func(inputs []physics.Input) {
			for frame := takeOff; frame < takeOff+2; frame++ {
				inputs[frame].Forward, inputs[frame].Side = 0, 0
			}
		},
		recorded.Overlap: func(inputs []physics.Input) {
			for frame := third.FirstFrame - 3; frame < third.FirstFrame; frame++ {
				inputs[frame].Side = 0
			}
		},
		recorded.Duck: func(inputs []physics.Input) {
			for frame := range inputs {
				inputs[frame].Duck = false
			}
		},
	} {
		p := *best.Trace.Plan
		p.Inputs = slices.Clone(p.Inputs)
		spoil(p.Inputs)
		// The view turns on as planned, so the frames after a mistake share its cost.
		got := reviewPlan(t, reviewOptions(t, &p)).Focus
		if got.Fix == nil || !slices.ContainsFunc(got.Losses, func(l recorded.Loss) bool { return l.Cause == cause && l.Units > got.Lost/3 }) {
			t.Errorf("spoiling %s gives %+v", cause, *got.Comparison)
		}
	}
}

func TestACappedHopIsChargedToTheCap(t *testing.T) {
	p := demokit.Hops(1)
	p.Inputs, p.Start.Velocity.X = p.Inputs[20:], 299
	result := reviewPlan(t, reviewOptions(t, p))
	if hop := result.Jumps[1]; !hop.Capped || hop.Fix.Cause != recorded.FOGAndCap || result.Run.CappedHops != 1 {
		t.Errorf("%+v, %+v", hop.Jump, *hop.Comparison)
	}
}

// Over a gap the flight is not snapped down, and neither is the best one.
func TestAFailedJumpIsMeasuredAtItsLevel(t *testing.T) {
	best := bestPlan(t, objectives.LongJump, objectives.Human, 4)
	p := *best.Trace.Plan
	near, pit := p.Boxes[0], p.Boxes[0]
	near.Max.X, pit.Max.Z = best.Trace.Before(best.RunUpFrames).Origin.X+100, -40
	p.Boxes, p.Inputs = []physics.Box{near, pit}, append(slices.Clone(p.Inputs), slices.Repeat(p.Inputs[len(p.Inputs)-1:], 20)...)
	got := reviewPlan(t, reviewOptions(t, &p)).Focus
	if gain := got.Distance - best.Distance; got.Landing != recorded.Lower || gain < 0.7 || gain > 0.9 || math.Abs(got.SearchedDistance-got.Distance) > 0.02 {
		t.Errorf("landed %s at %v, against %v on the floor: %+v", got.Landing, got.Distance, best.Distance, *got.Comparison)
	}
}

func TestEqualJumpsAreSearchedOnceAndOnlyIfAskedFor(t *testing.T) {
	o := reviewOptions(t, demokit.Hops(2, 2, 2, 2))
	o.Jumps = []int{5, 4}
	result := reviewPlan(t, o)
	if result.Searches != 1 || result.Focus.Number != 5 || result.Jumps[0].Comparison != nil || result.Jumps[3].Comparison == nil {
		t.Errorf("%d searches for jumps %v", result.Searches, result.Chosen)
	}
}

func TestTheBestChainIsNotToldToDuckOrWait(t *testing.T) {
	chain := testkit.Must(search.Chain(t.Context(), search.ChainOptions{Rules: tasRules(), Hops: 4, Speed: 299}))(t)
	o := reviewOptions(t, chain.Trace.Plan)
	o.Profile.Strafes = 8
	for _, hop := range reviewPlan(t, o).Jumps {
		if hop.Fix != nil && (hop.Fix.Cause == recorded.Duck || hop.Fix.Cause == recorded.FOGAndCap) {
			t.Errorf("hop %d is told to fix %+v", hop.Number, *hop.Fix)
		}
	}
}
