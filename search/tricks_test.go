package search_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func TestALongFallIsSurvivedOnlyByAMoveThatIsAllowed(t *testing.T) {
	for _, bug := range []objectives.Move{objectives.Jumpbug, objectives.Edgebug} {
		o := quickRoute(objectives.TAS, testkit.Must(results.ReadCourse("../examples/fall.toml"))(t))
		if bug == objectives.Edgebug {
			o.Course.Blocks = append(o.Course.Blocks, solid(0, -200, 0, 400, 200, 60))
		}
		if _, err := search.Route(t.Context(), o); !errors.Is(err, search.ErrNoPlan) {
			t.Errorf("without a %s: %v", bug, err)
		}
		o.Moves = []objectives.Move{objectives.Bhop, bug}
		r := testkit.Must(search.Route(t.Context(), o))(t)
		if r.LowestHealth != 100 || !slices.ContainsFunc(r.Jumps, func(j objectives.RouteJump) bool { return j.Technique == string(bug) }) {
			t.Errorf("%s: health %v, by %+v", bug, r.LowestHealth, r.Jumps)
		}
		review := reviewOptions(t, r.Trace.Plan)
		if run := reviewPlan(t, review).Run; !strings.Contains(fmt.Sprint(run.Uncounted, run.Others), string(bug)) {
			t.Errorf("its review does not name the %s: %+v", bug, run)
		}
	}
}

func TestALadderJumpKeepsToItsBoundAndIsReviewedAsOne(t *testing.T) {
	for profile, least := range map[objectives.ProfileName]float64{objectives.Human: 190, objectives.TAS: 226.5} {
		r := bestPlan(t, objectives.LadderJump, profile, objectives.NewProfile(profile).Strafes)
		if r.Distance < least || r.Distance > r.Bound {
			t.Errorf("%s jumps %v, with a bound of %v", profile, r.Distance, r.Bound)
		}
		jumps := reviewPlan(t, reviewOptions(t, r.Trace.Plan)).Jumps
		if len(jumps) != 1 || jumps[0].Technique != objectives.LadderJump || jumps[0].Distance != r.Distance {
			t.Errorf("%s: the review has %+v", profile, jumps)
		}
	}
}
