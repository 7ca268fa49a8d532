package question

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/results"
)

func answerOf(t *testing.T, q Question, flags ...string) report.Answer {
	t.Helper()
	form := q.NewForm()
	if err := form.Flags.Parse(flags); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(testkit.Must(form.Prepare())(t).Run(t.Context(), nil))(t)
}

func slab(fromX, toX, top float32) physics.Box {
	return physics.Box{Min: physics.Vec3{X: fromX, Y: -256, Z: top - 16}, Max: physics.Vec3{X: toX, Y: 256, Z: top}}
}

// surveyOf saves a map as m.bsp, and the plan of its first pair as m.csv.
func surveyOf(t *testing.T, m testkit.Q3Map, flags ...string) (answer *report.OverbounceFloors, pairs string) {
	t.Helper()
	testkit.InFolder(t, testkit.Files{"m.bsp": string(m.Bytes()), "a.cfg": "g_gravity 600"})
	answer = answerOf(t, overbounceQuestion, append(flags, "--file=m.bsp")...).(*report.OverbounceFloors)
	for _, pair := range answer.Pairs {
		if pairs += fmt.Sprint(pair.Way, " ", pair.Height); pair.NoOverbounce {
			pairs += " flagged"
		}
	}
	if answer.Tape.Plan != nil {
		if err := results.SaveTape("m.csv", answer.Tape.Plan); err != nil {
			t.Fatal(err)
		}
	}
	return answer, pairs
}

func wantWarning(t *testing.T, answer report.Answer, want string) {
	t.Helper()
	if got := strings.Join(answer.Head().Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("the warnings are %q, want %q", got, want)
	}
}

// replayOf plays m.csv, and reports whether its last frame but one ends in the window.
func replayOf(t *testing.T, flags ...string) (replay *report.Replay, bounces bool) {
	t.Helper()
	replay = answerOf(t, replayQuestion, append(flags, "--file=m.csv")...).(*report.Replay)
	landing := replay.States[len(replay.States)-2]
	return replay, landing.Ground && landing.Velocity.Z < -100
}

func TestAMapsOwnGravityCounts(t *testing.T) {
	atHalf := answerOf(t, overbounceQuestion, "--max-height=300", "--set=g_gravity=400").(*report.OverbounceHeights).Go
	usual := answerOf(t, overbounceQuestion, "--max-height=300").(*report.OverbounceHeights).Go
	height := slices.Max(slices.DeleteFunc(atHalf, func(h int) bool { return slices.Contains(usual, h) }))
	m := testkit.NewQ3Map(slab(-512, 1024, 0), slab(-512, 0, float32(height)))
	m.Worldspawn = `"gravity" "400"`
	answer, pairs := surveyOf(t, m, "--cfg=a.cfg")
	wantWarning(t, answer, "its own g_gravity, 400, which is used in place of 600")
	replay, bounces := replayOf(t)
	if wantWarning(t, replay, ""); !strings.Contains(pairs, fmt.Sprint("go ", height)) || !bounces {
		t.Errorf("got %q, and the tape bounces: %v", pairs, bounces)
	}
	replay, _ = replayOf(t, "--set=g_gravity=800")
	wantWarning(t, replay, "this answer is for 800")

	answer, pairs = surveyOf(t, m, "--set=g_gravity=800")
	if wantWarning(t, answer, "this answer is for 800"); strings.Contains(pairs, "go") {
		t.Errorf("got %q", pairs)
	}
}

func TestAMapsSolidEntitiesCount(t *testing.T) {
	m := testkit.NewQ3Map(slab(-512, 1024, -100), slab(-512, 0, 315))
	m.Entities = []testkit.Q3Entity{{Keys: `"classname" "func_static"`, Box: slab(-512, 1024, 0)}}
	answer, pairs := surveyOf(t, m)
	replay, bounces := replayOf(t)
	if wantWarning(t, replay, ""); pairs != "jump 315" || !bounces {
		t.Fatalf("got %q, and the tape bounces: %v", pairs, bounces)
	}

	// A tape that does not ask for entities goes through them, as it always has.
	answer.Tape.Live = nil
	if err := results.SaveTape("m.csv", answer.Tape.Plan); err != nil {
		t.Fatal(err)
	}
	replay, bounces = replayOf(t)
	if wantWarning(t, replay, fmt.Sprintf("in frame %d the player meets an entity", replay.Frames-1)); bounces {
		t.Error("the tape has changed")
	}

	m = testkit.NewQ3Map(slab(-512, 1024, 0), slab(-512, 0, 315))
	m.Entities = []testkit.Q3Entity{{Keys: `"classname" "func_door"`, Box: slab(-2000, 2000, 100).Widen(physics.Vec3{Y: 2000})}}
	answer, pairs = surveyOf(t, m)
	if wantWarning(t, answer, "func_door *1"); strings.Contains(pairs, "315") {
		t.Errorf("a drop goes through a shut door: %q", pairs)
	}
}

func TestTheNoOverbounceFlagMarksAPair(t *testing.T) {
	m := testkit.NewQ3Map(slab(-512, 0, 315))
	m.Flagged = []physics.Box{slab(-512, 1024, 0)}
	answer, pairs := surveyOf(t, m)
	if wantWarning(t, answer, "no-overbounce flag"); pairs != "jump 315 flagged" || !strings.Contains(fmt.Sprint(answer.Document().Tables), "no overbounce") {
		t.Errorf("got %q", pairs)
	}
	replay, _ := replayOf(t)
	wantWarning(t, replay, "no-overbounce flag")

	// Neither a flagged ledge nor a floor that is flagged in part stops the drop.
	m = testkit.NewQ3Map(slab(400, 1024, 0))
	m.Flagged = []physics.Box{slab(-512, 400, 0), slab(-512, 0, 315)}
	answer, pairs = surveyOf(t, m)
	if wantWarning(t, answer, ""); pairs != "jump 315" {
		t.Errorf("got %q", pairs)
	}
}
