package bounce_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/search/bounce"
)

func TestAVerdictSaysWhatItIsAndGives(t *testing.T) {
	v := bounce.Verdict{Way: "jump", Sticky: true, Outcomes: []bounce.Outcome{{Kind: bounce.Vertical}, {Kind: bounce.Cancelled}}}
	if v.Name() != "sticky jump" || !v.Gives(bounce.Vertical) || v.Gives(bounce.Horizontal) {
		t.Errorf("%q gives %+v", v.Name(), v.Outcomes)
	}
}
