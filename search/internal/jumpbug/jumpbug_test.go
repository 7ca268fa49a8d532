package jumpbug_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/jumpbug"
)

func TestADropWorksJustWhenItsReplayTakesNoDamage(t *testing.T) {
	settings := plan.Defaults(plan.CS16)
	for _, way := range []jumpbug.Way{jumpbug.Go, jumpbug.Jump, jumpbug.DuckTap} {
		works := 0
		for height := float32(400); height < 500; height++ {
			p := plan.Plan{Settings: settings, Live: new(server.Live)}
			try := jumpbug.Drop(settings.CS16, 10, way, height, &p)
			trace, bugs := testkit.Must(p.Replay())(t), 0
			for i, state := range trace.States {
				if objectives.BugOf(trace.Before(i), state) == objectives.Jumpbug {
					bugs++
				}
			}
			if unhurt := trace.LiveStates[len(trace.States)-1].Health == server.FullHealth; unhurt != try.Works || unhurt != (bugs == 1) {
				t.Errorf("%v from %v: %+v, with %d jumpbugs", way, height, try, bugs)
			}
			works += bugs
		}
		// A frame falls about 8.5 units here, and the window is 2.
		if works < 18 || works > 30 {
			t.Errorf("%v works from %d heights of 100", way, works)
		}
	}
}
