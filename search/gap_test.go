package search_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func longJumpOver(t *testing.T, options search.GapOptions) (search.GapTechnique, *search.GapResult) {
	t.Helper()
	options.Rules, options.Techniques = tasRules(), []objectives.Technique{objectives.LongJump}
	r := testkit.Must(search.Gap(t.Context(), options))(t)
	return r.Techniques[0], r
}

func TestGapVerdicts(t *testing.T) {
	for _, c := range []struct {
		options    search.GapOptions
		tas, human search.Verdict
	}{
		{search.GapOptions{Width: 20}, search.Possible, search.Possible},
		{search.GapOptions{Width: 274}, search.Possible, search.Impossible},
		{search.GapOptions{Width: 268}, search.Possible, search.Unknown},
		{search.GapOptions{Width: 274.2}, search.Unknown, search.Impossible},
		{search.GapOptions{Width: 275}, search.Impossible, search.Impossible},
		{search.GapOptions{Width: 40, Height: 62}, search.Possible, search.Possible},
		{search.GapOptions{Width: 60, Height: 64}, search.Impossible, search.Impossible},
		{search.GapOptions{Width: 300, Height: -100}, search.Possible, search.Possible},
	} {
		row, r := longJumpOver(t, c.options)
		if row.TAS.Verdict != c.tas || row.Human.Verdict != c.human || row.Verdict != c.tas || (row.Slack >= 0) != (c.tas == search.Possible) {
			t.Errorf("%v by %v: tas %+v, human %+v", c.options.Width, c.options.Height, row.TAS, row.Human)
		}
		if row.Verdict != search.Possible {
			continue
		}
		if wall := slices.IndexFunc(r.Trace.States, func(s plan.State) bool { return s.Events.Collided && !s.OnGround }); wall >= 0 {
			t.Errorf("%v by %v: frame %d runs into a wall", c.options.Width, c.options.Height, wall)
		}
		near, far, end := r.Trace.Boxes[0], r.Trace.Boxes[1], testkit.Must(r.Trace.Replay())(t).End()
		if math.Abs(float64(far.Min.X-near.Max.X)-c.options.Width) > 1e-3 || float64(far.Max.Z) != c.options.Height ||
			!end.OnGround || end.Origin.X < far.Min.X-15.99 || end.Origin.Z != far.Max.Z+18.03125 {
			t.Errorf("%v by %v: ends at %v between %v and %v", c.options.Width, c.options.Height, end.Origin, near, far)
		}
	}
}

func TestGapSaysWhatIsJustEnough(t *testing.T) {
	row, _ := longJumpOver(t, search.GapOptions{Width: 266})
	// On a level floor 4 strafes reach 263.2 and 6 reach 267.2; a block adds 1.
	if *row.FewestStrafes != 5 || math.Abs(*row.LeastPrestrafe-265.9) > 1 || row.Tier.Name != "god" {
		t.Errorf("%+v", row)
	}
}

func TestADiagonalGapPlaysShorter(t *testing.T) {
	straight, _ := longJumpOver(t, search.GapOptions{Width: 240})
	for _, angle := range []float64{45, 5, -120} {
		row, _ := longJumpOver(t, search.GapOptions{Width: 240, Angle: angle})
		sin, cos := math.Sincos(angle * math.Pi / 180)
		gained := 32 * (math.Abs(sin) + math.Abs(cos) - 1)
		if row.Verdict != search.Possible || math.Abs(row.Slack-straight.Slack-gained) > 0.1 || math.Abs(row.FlatDistance-240+gained) > 0.01 {
			t.Errorf("at %v°: %+v, want %v more slack than %v", angle, row, gained, straight.Slack)
		}
	}
}

func TestAShortRunUpStaysOnItsPlatform(t *testing.T) {
	row, r := longJumpOver(t, search.GapOptions{Width: 230, RunUp: 48})
	near := r.Trace.Boxes[0]
	if row.TAS.Verdict != search.Possible || row.Human.Verdict != search.Possible || math.Abs(float64(near.Max.X-near.Min.X)-48) > 1e-3 {
		t.Fatalf("%+v on %v", row, near)
	}
	for frame, state := range r.Trace.States {
		if state.Origin.X < near.Min.X {
			t.Fatalf("frame %d is at %v, behind the platform %v", frame, state.Origin.X, near)
		}
	}
}

func gapRow(t *testing.T, options search.GapOptions, technique objectives.Technique) search.GapTechnique {
	t.Helper()
	options.Techniques = []objectives.Technique{technique}
	return testkit.Must(search.Gap(t.Context(), options))(t).Techniques[0]
}

func TestFewestStrafesAllowForAShortRunUp(t *testing.T) {
	// Two strafes reach 250 with a run-up of any length.
	if row, _ := longJumpOver(t, search.GapOptions{Width: 250, RunUp: 128}); *row.Human.FewestStrafes != 2 {
		t.Errorf("a human needs %d strafes", *row.Human.FewestStrafes)
	}
}

// A run-up along the edge needs no depth.
func TestAShallowPlatformCostsAMachineLittle(t *testing.T) {
	options := search.GapOptions{Rules: tasRules(), Width: 255}
	options.Profile.Strafes = 100
	deep := gapRow(t, options, objectives.StandupCountJump)
	options.RunUp = 32
	if shallow := gapRow(t, options, objectives.StandupCountJump); shallow.Slack < deep.Slack-2 {
		t.Errorf("slack %v, and %v with any run-up", shallow.Slack, deep.Slack)
	}
}

func TestANarrowerGapOntoALedgeIsPossibleToo(t *testing.T) {
	for _, width := range []float64{100, 170} {
		row := gapRow(t, search.GapOptions{Rules: tasRules(), Width: width, Height: 45, RunUp: 1}, objectives.DoubleCountJump)
		if row.TAS.Verdict != search.Possible || row.Human.Verdict != search.Possible {
			t.Errorf("%v wide: tas %+v, human %+v", width, row.TAS, row.Human)
		}
	}
}

func TestAMachineCrossesWhatAHumanDoesAndKeepsItsOwnBound(t *testing.T) {
	limited, sloppy := tasRules(), search.DefaultRules(plan.CS16)
	limited.Profile.Strafes, sloppy.Profile.Efficiency = 1, 70
	for _, rules := range []search.Rules{limited, sloppy} {
		row := gapRow(t, search.GapOptions{Rules: rules, Width: 268}, objectives.LongJump)
		if row.TAS.Slack < row.Human.Slack || 268+row.TAS.Slack > row.TAS.Bound || 268+row.Human.Slack > row.Human.Bound {
			t.Errorf("%+v: tas %+v, human %+v", rules.Profile, row.TAS, row.Human)
		}
	}
}

func TestHopsCrossAWideGapWithoutTheSpeedCap(t *testing.T) {
	o := search.GapOptions{Rules: tasRules(), Width: 380, Height: 10}
	if o.Techniques = []objectives.Technique{objectives.HopRunUp}; !errors.Is(o.Validate(), search.ErrBadInput) {
		t.Error("hops are allowed under the cap")
	}
	o.Settings.CS16.EnableBunnyHopping = 1
	if row := gapRow(t, o, objectives.HopRunUp); row.TAS.Verdict != search.Possible || row.Human.Verdict != search.Possible || row.Hops < 2 {
		t.Errorf("hops: %+v", row)
	}
	// More taps than are searched would go on gathering speed.
	if row := gapRow(t, o, objectives.MultiCountJump); row.Verdict != search.Unknown || row.Tier.Name != "none" {
		t.Errorf("mcj: %+v", row)
	}
	if o.Width = 3000; gapRow(t, o, objectives.HopRunUp).Verdict != search.Impossible {
		t.Error("sv_maxvelocity does not bound the hops")
	}
	if o.Rules, o.Width = tasRules(), 380; gapRow(t, o, objectives.MultiCountJump).Verdict != search.Impossible {
		t.Error("the speed cap does not bound mcj")
	}
}

func TestTheLeastPrestrafeIsFoundOnAShortRunUp(t *testing.T) {
	o := search.GapOptions{Rules: search.DefaultRules(plan.CS16), Width: 204, Height: -83, Angle: 135, RunUp: 72}
	if least := *gapRow(t, o, objectives.DoubleCountJump).LeastPrestrafe; least > 105 {
		t.Errorf("the least prestrafe is %v", least)
	}
}
