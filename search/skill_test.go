package search_test

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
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

func TestAPresentDistanceGetsTheChangesAndThePlanOfTheTarget(t *testing.T) {
	for _, jump := range [][2]float64{{236, 243}, {245, 256}} {
		r := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Technique: objectives.LongJump, Present: jump[0], Target: jump[1]}))(t)
		trace := testkit.Must(r.Practice.Jump.Trace.Replay())(t)
		flights := objectives.Flights(trace)
		if played := flights[len(flights)-1].Measure(trace).Distance; math.Abs(r.Distance-jump[0]) > 1 || played < jump[1] || played != r.Practice.Distance {
			t.Errorf("%v: from %v to %v with %+v", jump, r.Distance, played, r.Practice.Changes)
		}
	}
}
