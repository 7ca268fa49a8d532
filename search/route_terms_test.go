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

func TestARouteKeepsToACallersConstraintOnEveryFrame(t *testing.T) {
	t.Parallel()
	for _, profile := range []objectives.ProfileName{objectives.TAS, objectives.Human} {
		allow := func(m *search.Moment) bool { return !m.Ducked && m.Velocity.Horizontal() < 290 }
		o := search.RouteOptions{Rules: search.Rules{Profile: objectives.Profile{Name: profile}}, Course: roundThePit(400), Quick: true, Allow: allow}
		for frame, state := range testkit.Must(search.Route(t.Context(), o))(t).Trace.States {
			if !allow(&search.Moment{State: state}) {
				t.Fatalf("%s, frame %d: %+v", profile, frame, state)
			}
		}
	}
}

func TestARouteGoesRoundWhatACallerBarsOrMakesDear(t *testing.T) {
	t.Parallel()
	for price, wantRound := range map[float64]bool{0: false, 0.5: false, 30: true, math.Inf(1): true} {
		o := search.RouteOptions{Course: roundThePit(200), Quick: true, Cost: func(m search.Move) float64 {
			if m.From.X < 100 && m.To.X > 100 && m.From.Y < 600 {
				return price
			}
			return 0
		}}
		r := testkit.Must(search.Route(t.Context(), o))(t)
		if round := slices.ContainsFunc(r.Trace.States, func(s plan.State) bool { return s.Origin.Y > 580 }); round != wantRound {
			t.Errorf("at a price of %v it goes round: %v", price, round)
		}
	}
}

func TestACostIsRefusedWhereItWouldBeIgnored(t *testing.T) {
	o := search.RouteOptions{Course: roundThePit(200), Cost: func(search.Move) float64 { return 0 }}
	for _, err := range []error{o.PlayedBy(objectives.Pro).Validate(), search.CheckOptions{RouteOptions: o}.Validate()} {
		if !errors.Is(err, search.ErrBadInput) {
			t.Error(err)
		}
	}
}
