package report

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func TestAdviceOnTheFOGFitsTheLanding(t *testing.T) {
	for _, c := range []struct {
		landing, takeOff float64
		fog              int
		capped           bool
		want             string
	}{
		{349, 295, 2, false, "FOG 2 was right for this landing"},
		{295, 250, 2, false, "jump sooner"},
		{349, 249, 3, false, "jump sooner"},
		{390, 280, 3, false, "FOG 3 was right for this landing"},
		{349, 349, 1, true, "the speed cap cut the take-off"},
		{299.9, 299.9, 1, false, "stamina lowered the jump"},
		{298, 298, 1, false, "stamina lowered the jump"},
	} {
		jump := &search.ReviewedJump{Comparison: &search.Comparison{BestPrestrafe: 299.96, Fix: &recorded.Loss{Cause: recorded.FOGAndCap}}}
		jump.LandingSpeed, jump.Prestrafe, jump.FOG, jump.Capped, jump.SpeedCap = c.landing, c.takeOff, c.fog, c.capped, 299.97
		if got := advice(jump); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}
