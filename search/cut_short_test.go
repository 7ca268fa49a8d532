package search_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search"
)

// cutAfter returns a context and a budget that ends it at that event, or with 0 before the search.
func cutAfter(t *testing.T, events int) (context.Context, search.Budget) {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	if events == 0 {
		cancel()
	}
	return ctx, search.Budget{Workers: 1, Observe: func(search.Event) {
		if events--; events == 0 {
			cancel()
		}
	}}
}

func TestAGapThatIsCutShortSaysOnlyWhatIsProven(t *testing.T) {
	uncapped := tasRules()
	uncapped.Settings.CS16.EnableBunnyHopping = 1
	for _, o := range []search.GapOptions{
		{Width: 240, Techniques: []objectives.Technique{objectives.LongJump}},
		{Width: 200, Height: 55, Techniques: []objectives.Technique{objectives.LongJump, objectives.BhopJump}},
		{Rules: tasRules(), Width: 280, Drop: 64, Techniques: []objectives.Technique{objectives.MultiCountJump, objectives.DropBhopJump}},
		{Rules: uncapped, Width: 330, Techniques: []objectives.Technique{objectives.HopRunUp}},
	} {
		whole := testkit.Must(search.Gap(t.Context(), o))(t)
		for _, events := range []int{0, 2} {
			var ctx context.Context
			ctx, o.Budget = cutAfter(t, events)
			cut := testkit.Must(search.Gap(ctx, o))(t)
			if !cut.Stop.CutShort() || cut.Lowest != nil {
				t.Errorf("gap %v stopped as %s, with the skill %v", o.Width, cut.Stop, cut.Lowest)
			}
			for i, row := range cut.Techniques {
				full := whole.Techniques[i]
				if row.Human.Bound < full.Human.Bound-1e-6 || row.TAS.Bound < full.TAS.Bound-1e-6 || row.FewestStrafes != nil || row.Human.LeastPrestrafe != nil {
					t.Errorf("gap %v cut short claims %+v, and in full %+v", o.Width, row, full)
				}
			}
		}
	}
}

func TestAChainThatIsCutShortComparesNothing(t *testing.T) {
	for _, o := range []search.ChainOptions{{Hops: 3, Speed: 290, Odds: []float64{0.5, 0.5}}, {Hops: 2, Speed: 310, Front: true}} {
		var ctx context.Context
		ctx, o.Budget = cutAfter(t, 6)
		r := testkit.Must(search.Chain(ctx, o))(t)
		if !r.Stop.CutShort() || r.Luck != nil || r.Front != nil || len(r.RunnersUp) > 0 || r.Machine != 0 || r.Value != r.Distance {
			t.Errorf("luck %v, front %v, runners-up %v, machine %v, value %v", r.Luck, r.Front, r.RunnersUp, r.Machine, r.Value)
		}
	}
}

func TestAJumpThatIsCutShortGivesNoAdvice(t *testing.T) {
	o := search.JumpOptions{Rules: search.Rules{Profile: objectives.Profile{Skill: objectives.Pro}}, Technique: objectives.LongJump, Target: 250}
	ctx, _ := cutAfter(t, 0)
	if r := testkit.Must(search.Jump(ctx, o))(t); r.Practice != nil || r.Machine != 0 {
		t.Errorf("practice %+v and machine %v", r.Practice, r.Machine)
	}
	// The first jump is finished by the second event.
	ctx, budget := cutAfter(t, 2)
	for _, r := range testkit.Must(search.AllJumps(ctx, search.JumpOptions{Rules: tasRules(), Budget: budget}))(t) {
		if !r.Stop.CutShort() {
			t.Errorf("%s does not show that the list was cut short", r.Technique)
		}
	}
}

func TestNoPlanIsNotBlamedOnTheQuestionWhenTimeRanOut(t *testing.T) {
	o := search.JumpOptions{Technique: objectives.CountJump, Rules: search.Rules{Msec: 255}}
	if _, err := search.Jump(t.Context(), o); !errors.Is(err, search.ErrNoPlan) || strings.Contains(err.Error(), "cut short") {
		t.Errorf("in full: %v", err)
	}
	ctx, _ := cutAfter(t, 0)
	if _, err := search.Jump(ctx, o); !errors.Is(err, search.ErrNoPlan) || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("cut short: %v", err)
	}
}

func TestOneJumpbugIsNeverCutShort(t *testing.T) {
	ctx, _ := cutAfter(t, 0)
	if r := testkit.Must(search.Jumpbug(ctx, search.JumpbugOptions{Height: 601}))(t); len(r.Rows) == 0 || r.Stop != search.Finished {
		t.Errorf("%d ways work, and it stopped as %s", len(r.Rows), r.Stop)
	}
}

func TestAReviewThatIsCutShortHasNoBest(t *testing.T) {
	jump := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: tasRules(), Technique: objectives.LongJump}))(t)
	ctx, _ := cutAfter(t, 0)
	r := testkit.Must(search.Review(ctx, reviewOptions(t, jump.Trace.Plan)))(t)
	if len(r.Jumps) != 1 || r.Jumps[0].Comparison != nil || r.Focus.Best != nil {
		t.Errorf("the jumps are %+v", r.Jumps)
	}
}
