package search_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func TestMeasuredHandsHaveTheEfficiencyThatMadeTheRun(t *testing.T) {
	check := func(trace *plan.Trace, want float64) {
		t.Helper()
		o := reviewOptions(t, trace.Plan)
		o.NoSearch, o.MeasureHands = true, true
		r := reviewPlan(t, o)
		if got := r.Hands.Profile.Efficiency; math.Abs(got-want) > 1 {
			t.Errorf("the efficiency is %v, want %v", got, want)
		}
	}
	for efficiency, o := range map[float64]search.ChainOptions{
		100: {Hops: 5, Speed: 250},
		80:  {Hops: 5, Speed: 250},
		60:  {Hops: 3, Speed: 310},
		70:  {Hops: 1, Speed: 280, Moves: []objectives.Move{objectives.Standup}},
	} {
		o.Profile.Efficiency = efficiency
		check(testkit.Must(search.Chain(t.Context(), o))(t).Trace, efficiency)
	}
	long := search.JumpOptions{Rules: search.Rules{Profile: objectives.Profile{Efficiency: 80}}, Technique: objectives.LongJump}
	check(testkit.Must(search.Jump(t.Context(), long))(t).Trace, 80)
}

// A key that goes down between two hops cannot come up again before the next.
func TestEverySkillHopsAtAnyFOGs(t *testing.T) {
	for _, skill := range objectives.Skills() {
		for _, fogs := range [][]int{{2, 2}, {1, 2}, {3, 4, 6}} {
			r, err := search.Chain(t.Context(), search.ChainOptions{Rules: search.Rules{Profile: skill.Person().Profile}, FOGs: fogs, Speed: 310})
			if err != nil || !slices.Equal(r.FOGs, fogs) {
				t.Fatalf("%s at %v: %v", skill, fogs, err)
			}
			// A plan with no key down between the hops covers this.
			const known = 337.94
			if skill == objectives.Pro && slices.Equal(fogs, []int{2, 2}) && r.Value < known {
				t.Errorf("a pro covers %v, where %v is known", r.Value, known)
			}
		}
	}
}

func TestNoSkillTakesOffFasterThanItsLimit(t *testing.T) {
	for skill, technique := range map[objectives.Skill]objectives.Technique{
		objectives.New: objectives.WeirdJump, objectives.Holy: objectives.BhopJump, objectives.Leet: objectives.StandupBhopJump,
	} {
		profile := skill.Person().Profile
		r := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: search.Rules{Profile: profile}, Technique: technique}))(t)
		if r.Prestrafe > profile.HopPrestrafe {
			t.Errorf("%s takes off at %.2f in a %s, and its limit is %v", skill, r.Prestrafe, technique, profile.HopPrestrafe)
		}
	}
}
