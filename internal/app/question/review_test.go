package question

import (
	"errors"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/physics/fault"
)

func TestADemoIsReviewedOnlyOnAMapThatHasItsFloor(t *testing.T) {
	floorAt := func(z float32) string {
		return string(testkit.GoldSrcMap(testkit.Box(-2000, -2000, -200, 2000, 2000, z)))
	}
	testkit.InFolder(t, testkit.Files{
		"run.dem":     string(demokit.Demo(testkit.Must(demokit.Hops(1, 2).Replay())(t))),
		"renamed.bsp": floorAt(0), "lower.bsp": floorAt(-64), "higher.bsp": floorAt(64),
	})
	for name, fits := range map[string]bool{"renamed.bsp": true, "lower.bsp": false, "higher.bsp": false} {
		form := reviewQuestion.NewForm()
		if err := form.Flags.Parse([]string{"--file=run.dem", "--no-search", "--map=" + name}); err != nil {
			t.Fatal(err)
		}
		task, err := form.Prepare()
		if errors.Is(err, fault.ErrBadInput) == fits {
			t.Fatalf("%s gives %v", name, err)
		}
		if fits && testkit.Must(task.Run(t.Context(), nil))(t).Head().Tape.Plan == nil {
			t.Errorf("%s gives no jump", name)
		}
	}
}
