package jump

import (
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

func rules(name objectives.ProfileName) flat.Conditions {
	return flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func solver() *steer.Solver { return &steer.Solver{Crew: crew.Crew{Workers: 2, Effort: 1}} }

func TestEachSearchedJumpIsNamedAsItsTechnique(t *testing.T) {
	for _, name := range objectives.Techniques() {
		technique := New(rules(objectives.TAS), name, 64, LeastMultiTaps)
		trials, _ := technique.search(t.Context(), solver(), technique.recipes(t.Context())[:1], technique.evaluate)
		bound, _ := technique.Bound(t.Context())
		card := objectives.Card(trials[0].Trace)
		if got := card[len(card)-1].Technique; got != name.Title()+" + duck" || trials[0].Value > bound {
			t.Errorf("%s is called %s, and measures %v of at most %v", name, got, trials[0].Value, bound)
		}
	}
}

func TestAGapIsCrossedUpToTheWidestAndNoFarther(t *testing.T) {
	for width, want := range map[float64]bool{270: true, 280: false} {
		s := Gap{Width: width}.Search(rules(objectives.TAS), objectives.LongJump)
		c := s.Cross(t.Context(), solver())
		if bound, _ := s.WidthBound(t.Context()); c.Crosses != want || c.Crosses != restsAt(c.Trace.End(), 0) || c.Widest.Value > bound {
			t.Errorf("%v: %+v under a bound of %v", width, c, bound)
		}
	}
}
