package results_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

func readScript(t *testing.T, text string) (*plan.Trace, error) {
	t.Helper()
	testkit.InFolder(t, testkit.Files{"run.hltas": text})
	return results.ReadRun("run.hltas", results.RunSetting{HasWorld: true})
}

func TestAWrittenScriptIsReadAsItsPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}, Start: plan.Start{Origin: physics.Vec3{X: 3, Z: cs16.RestHeight}}}
	p.Settings.CS16.AirAccelerate = 100
	for range 400 {
		in := physics.Input{Msec: 10, Yaw: physics.Angle(random.Uint32()), Jump: random.IntN(9) == 0, Duck: random.IntN(5) == 0}
		in.Forward, in.Side = 176*int16(random.IntN(3)-1), 176*int16(random.IntN(3)-1)
		p.Inputs = append(p.Inputs, in)
	}
	var script strings.Builder
	if err := results.WriteHLTAS(&script, p, p.Start.Origin); err != nil {
		t.Fatal(err)
	}
	read := testkit.Must(readScript(t, script.String()))(t)
	if read.Boxes = p.Boxes; !slices.Equal(testkit.Must(read.Replay())(t).States, testkit.Must(p.Replay())(t).States) {
		t.Errorf("it plays otherwise, with %d frames from %+v", len(read.Inputs), read.Start)
	}
}

func TestWhatOnlyTheGameCanPlayIsRefusedByName(t *testing.T) {
	for line, want := range map[string]string{
		"s03-------|------|------|0.01|0|-|9":          "line 3: the script uses automatic strafing, which only the game can play: record a demo",
		"----j-----|------|------|0.01|0|-|9":          "automatic jumping",
		"target_yaw velocity":                          `the line "target_yaw"`,
		"----------|f-----|------|soon|0|-|9":          "line 3",
		"----------|f-----|------|0.01|0|-|4000000000": "line 3",
	} {
		if _, err := readScript(t, "version 1\nframes\n"+line); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
