package overbounce

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/internal/crew"
)

func TestTheListTheVerdictsAndTheNeighboursAgree(t *testing.T) {
	rules := Fall{Settings: q3.Defaults(), Msec: 8}
	list := testkit.Must(rules.Heights(t.Context(), 120, 320, crew.Crew{Workers: 2}))(t)
	for height := 1; height <= 120; height += 7 {
		drop := rules.Drop(float64(height), 320)
		for _, verdict := range drop.Verdicts[:len(ways)] {
			listed := slices.ContainsFunc(list.Rows, func(row bounce.Row) bool { return row.Way == verdict.Way && row.Height == float64(height) })
			if listed != verdict.Works || verdict.Works && !verdict.Gives(bounce.Vertical) {
				t.Errorf("%d is listed: %v, with the verdict %+v", height, listed, verdict)
			}
		}
		for _, other := range drop.Alternatives {
			if above := float64(other.Heights.Above); !rules.curve(other.Way, above).verdict(above).Works {
				t.Errorf("%v is offered for %d, and does not work", above, height)
			}
		}
	}
}
