package search_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// checkPresses looks at the tape itself, and not through the hands that made it.
func checkPresses(t *testing.T, inputs []physics.Input) {
	t.Helper()
	for _, key := range []objectives.Keys{objectives.Forward, objectives.Back, objectives.Left, objectives.Right} {
		held := 0
		for frame, in := range inputs {
			if objectives.KeysOf(in)&key != 0 {
				held += int(in.Msec)
				continue
			}
			if held > 0 && held < 40 {
				t.Errorf("frame %d: %v was down for %d ms", frame, key, held)
			}
			held = 0
		}
	}
}

func TestEachSkillsLongJumpLiesInItsTier(t *testing.T) {
	for _, skill := range objectives.Skills() {
		profile := skill.Person().Profile
		r := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: rulesOf(profile), Technique: objectives.LongJump}))(t)
		if fits := r.Tier.Name == string(skill) || skill == objectives.New && r.Distance >= 225 && r.Distance <= 235; !fits || r.Prestrafe > profile.Prestrafe {
			t.Errorf("%s jumps %.2f (%s) from %.2f", skill, r.Distance, r.Tier.Name, r.Prestrafe)
		}
		if runUp := r.Trace.States[r.RunUpFrames-1].Origin.Sub(r.Trace.Start.Origin).Horizontal(); runUp > 256-objectives.HullWidth {
			t.Errorf("%s runs up %.0f units", skill, runUp)
		}
		checkPresses(t, r.Trace.Inputs)
	}
}

func TestChangesForATargetReachIt(t *testing.T) {
	o := search.JumpOptions{Rules: rulesOf(objectives.Good.Person().Profile), Technique: objectives.LongJump, Target: 246}
	r := testkit.Must(search.Jump(t.Context(), o))(t)
	if p := r.Practice; r.Distance >= o.Target || p.Distance < o.Target || len(p.Changes) == 0 || len(p.Changes) > 2 {
		t.Errorf("from %.2f: %+v", r.Distance, p)
	}
}

func TestGapNamesTheLowestSkill(t *testing.T) {
	for width, want := range map[float64]objectives.Skill{210: objectives.New, 238: objectives.Good, 254: objectives.God} {
		o := search.GapOptions{Rules: rulesOf(objectives.NewProfile(objectives.Human)), Width: width, Techniques: []objectives.Technique{objectives.LongJump}}
		if got := testkit.Must(search.Gap(t.Context(), o))(t).Lowest; got == nil || got.Skill != want {
			t.Errorf("a gap of %v takes %+v, want %s", width, got, want)
		}
	}
}

func luckyRoute(t *testing.T, draw ...int) search.RouteOptions {
	t.Helper()
	o := search.NewRouteOptions(rulesOf(objectives.Pro.Person().Profile), testkit.Must(results.ReadCourse("../examples/hops.toml"))(t))
	// Without the name it is planned for these hands alone.
	o.Profile.Skill, o.Odds, o.Draw = "", []float64{0.5, 0.5}, draw
	return o
}

// hopsOf returns the jumps of a route that the wheel times.
func hopsOf(r *search.RouteResult) []objectives.Flight {
	return slices.DeleteFunc(objectives.Flights(r.Trace), func(f objectives.Flight) bool {
		return f.FOG > objectives.MaxTechniqueFOG || !r.Trace.States[f.TakeOff].Events.Jumped
	})
}

func TestTwoDrawsGiveTheSameTapeUntilTheyDiffer(t *testing.T) {
	first := testkit.Must(search.Route(t.Context(), luckyRoute(t, 2, 1)))(t)
	other := luckyRoute(t, 2, 2)
	other.Workers = 3
	second := testkit.Must(search.Route(t.Context(), other))(t)
	hops := hopsOf(first)
	if len(hops) < 2 || first.Success < 0.95 || first.Success != second.Success || first.ExpectedFrames != second.ExpectedFrames {
		t.Fatalf("%d hops, with success %v and %v", len(hops), first.Success, second.Success)
	}
	for i, hop := range hops {
		if hop.FOG != 2-i%2 {
			t.Errorf("hop %d has FOG %d", i+1, hop.FOG)
		}
	}
	if at := hops[1].TakeOff; !slices.Equal(first.Trace.Inputs[:at], second.Trace.Inputs[:at]) || second.Trace.Inputs[at].Jump {
		t.Errorf("the tapes do not part in frame %d, with the second hop", at)
	}
	checkPresses(t, first.Trace.Inputs)
}

func TestARunThatFallsIsNoPlan(t *testing.T) {
	r, err := search.Route(t.Context(), luckyRoute(t, 10))
	if !errors.Is(err, search.ErrNoPlan) || r.Reached || r.Blocker != nil || r.Success < 0.95 {
		t.Errorf("got %v, reached %v, with success %v", err, r.Reached, r.Success)
	}
}

func TestADrawNeedsOddsAndRealFOGs(t *testing.T) {
	plain := luckyRoute(t, 1)
	plain.Odds = nil
	for _, o := range []search.RouteOptions{plain, luckyRoute(t, 0), luckyRoute(t, 1, 11)} {
		if err := o.Validate(); !errors.Is(err, search.ErrBadInput) {
			t.Errorf("draw %v with odds %v: %v", o.Draw, o.Odds, err)
		}
	}
}
