package search_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search"
)

func TestRoutesShareASurveyForEachSetOfRulesAndStayTheSame(t *testing.T) {
	atlas := new(search.Atlas)
	for i := range 6 {
		o := quickRoute(objectives.TAS, pitCourse())
		o.Course.From.Y, o.Settings.CS16.Gravity = float32(4*i), []float32{800, 700}[i%2]
		alone := testkit.Must(search.Route(t.Context(), o))(t)
		o.Atlas = atlas
		if shared := testkit.Must(search.Route(t.Context(), o))(t); !slices.Equal(shared.Trace.Inputs, alone.Trace.Inputs) {
			t.Errorf("route %d is another with an atlas", i)
		}
	}
	if atlas.Surveys() != 2 {
		t.Errorf("%d surveys for two sets of rules", atlas.Surveys())
	}
}

func TestOneRoutesPenaltiesDoNotReachTheNext(t *testing.T) {
	o := quickRoute(objectives.TAS, gapCourse(330, 0, 300))
	o.Atlas = new(search.Atlas)
	first, _ := search.Route(t.Context(), o)
	surveys := o.Atlas.Surveys()
	if second, _ := search.Route(t.Context(), o); first.Reached || second.FramesSimulated != first.FramesSimulated || o.Atlas.Surveys() != surveys {
		t.Errorf("the same search simulates %d frames, and then %d", first.FramesSimulated, second.FramesSimulated)
	}
}
