package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

func TestEveryNoteOfARouteIsAWarning(t *testing.T) {
	saved := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	result := saved.RouteResult
	result.Trace = saved.replay()
	if warnings := NewRoute(saved.Question, result).Warnings; warnings != nil {
		t.Errorf("a sound route has the warnings %q", warnings)
	}
	result.Reached, result.Stop, result.Jumps[0].FallSpeed = false, search.TimeUp, 510
	result.LowestHealth, result.Injuries = 98, []search.Injury{{Frame: result.Jumps[0].LandingFrame, Damage: 2}}
	result.Unsimulated = []search.Encounter{{Frame: 6, Feature: &world.Feature{Unsimulated: "moves"}}}
	route := NewRoute(saved.Question, result)
	want := []string{"Jump 1 lands at 510 units/s, which does 2 damage", "frame 7", "Cut short"}
	if !slices.EqualFunc(route.Warnings, want, strings.Contains) || !slices.Equal(route.Warnings, route.Document().Notes) {
		t.Errorf("the warnings are %q, and the notes %q", route.Warnings, route.Document().Notes)
	}
}
