package report_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// midFlight is a frame in the first jump of demokit.Hops.
const midFlight = 50

func twoHops(tb testing.TB) *plan.Trace { return testkit.Must(demokit.Hops(1, 2).Replay())(tb) }

func reviewDemo(tb testing.TB, data []byte) (*report.Review, error) {
	return reviewFile(tb, saveBytes(tb, "test.dem", data), false)
}

// frameAt returns where a trace's frame is in its demo.
func frameAt(frame int) int { return demokit.DemoPlay + (frame+1)*demokit.DemoFrame }

func TestADemoGivesItsFiguresAndNoName(t *testing.T) {
	review := testkit.Must(reviewFile(t, saveBytes(t, "Somebody.dem", demokit.Demo(twoHops(t))), false))(t)
	if techniquesOf(review) != "lj bj bj" || !slices.Equal(review.Run.FOGOdds, []float64{0.5, 0.5}) || review.Run.UnexplainedSteps > 0 {
		t.Errorf("%q in %+v", techniquesOf(review), review.Run)
	}
	for _, write := range []func(io.Writer, report.Answer) error{report.WriteText, report.WriteJSON, func(w io.Writer, a report.Answer) error { return report.WriteHTML(w, a) }} {
		var out strings.Builder
		if err := write(&out, review); err != nil || strings.Contains(out.String(), "Somebody") || strings.Contains(out.String(), "STEAM_") {
			t.Errorf("error %v, or a name in:\n%s", err, out.String())
		}
	}
}

func TestWhatIsNoFirstPersonDemoIsNamed(t *testing.T) {
	put := func(at int, value uint32) func([]byte) []byte {
		return func(data []byte) []byte { binary.LittleEndian.PutUint32(data[at:], value); return data }
	}
	text := func(at int, value string) func([]byte) []byte {
		return func(data []byte) []byte { copy(data[at:], value); return data }
	}
	for want, change := range map[string]func([]byte) []byte{
		"Source game":              text(0, "HL2DEMO"),
		"not a CS 1.6 demo":        text(0, "PK"),
		`another game, "valve"`:    text(276, "valve\x00"),
		"has protocol 4":           put(8, 4),
		"within its header":        func(data []byte) []byte { return data[:100] },
		"before play began":        func(data []byte) []byte { return data[:demokit.DemoPlay+20] },
		"directory is said to be":  put(540, 12),
		"entries":                  put(540, demokit.DemoPlay+9),
		"no frame of kind 77":      text(frameAt(9), "M"),
		"cannot be -1 bytes long":  put(frameAt(9)+9+464, math.MaxUint32),
		"is not a number in range": put(frameAt(9)+9+104, math.Float32bits(float32(math.NaN()))),
		"sv_gravity must be":       put(frameAt(9)+9+288, math.Float32bits(-1)),
		"HLTV": func(data []byte) []byte {
			for at := frameAt(-1); at+demokit.DemoFrame < len(data); at += demokit.DemoFrame {
				clear(data[at+9 : at+9+436])
			}
			return data
		},
	} {
		if _, err := reviewDemo(t, change(demokit.Demo(twoHops(t)))); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

func TestADemoOfAServerWithNoLimitsIsRead(t *testing.T) {
	const maxSpeedAt, maxVelocityAt = 9 + 288 + 4*2, 9 + 288 + 4*13
	data := demokit.Demo(twoHops(t))
	for _, at := range []int{maxSpeedAt, maxVelocityAt} {
		binary.LittleEndian.PutUint32(data[frameAt(9)+at:], math.Float32bits(9999999))
	}
	if got := techniquesOf(testkit.Must(reviewDemo(t, data))(t)); got != "lj bj bj" {
		t.Errorf("got %q", got)
	}
}

func TestACrashedDemoIsReadAsFarAsItGoes(t *testing.T) {
	whole := demokit.Demo(twoHops(t))
	noDirectory := slices.Clone(whole[:frameAt(120)+33])
	clear(noDirectory[540:544])
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"with no directory":       {noDirectory, "lj"},
		"copied in part":          {whole[:frameAt(120)+33], "lj"},
		"within its directory":    {whole[:len(whole)-50], "lj bj bj"},
		"with rubbish at its end": {append(slices.Clone(noDirectory[:frameAt(120)]), bytes.Repeat([]byte{0xcd}, 99)...), "lj"},
	} {
		review := testkit.Must(reviewDemo(t, c.data))(t)
		if techniquesOf(review) != c.want || len(review.Warnings) == 0 {
			t.Errorf("cut off %s: %q, warnings %q", name, techniquesOf(review), review.Warnings)
		}
	}
}

func TestABrokenFlightHasNoDistance(t *testing.T) {
	shift := func(by physics.Vec3) func([]plan.State) {
		return func(states []plan.State) {
			for i := midFlight; i < len(states); i++ {
				states[i].Origin = states[i].Origin.Add(by)
			}
		}
	}
	for name, change := range map[string]func([]plan.State){
		"a far teleport":   shift(physics.Vec3{X: 500}),
		"a short teleport": shift(physics.Vec3{X: -2}),
		"a teleport up":    shift(physics.Vec3{Z: 10}),
		"a ladder": func(states []plan.State) {
			states[midFlight].Velocity, states[midFlight].Climbing = physics.Vec3{Z: 200}, true
		},
		"water": func(states []plan.State) { states[midFlight].Water = 2 },
	} {
		trace := testkit.Must(demokit.Hops().Replay())(t)
		change(trace.States)
		var text bytes.Buffer
		if err := results.WriteTrace(&text, trace); err != nil {
			t.Fatal(err)
		}
		for file, data := range map[string][]byte{"a.dem": demokit.Demo(trace), "a.csv": text.Bytes()} {
			want := 1
			if name == "a ladder" && file == "a.csv" {
				want = 2 // Only a trace shows the ladder, and so a second flight from it.
			}
			if review := testkit.Must(reviewFile(t, saveBytes(t, file, data), false))(t); len(review.Jumps) > 0 || review.Run.UncountedJumps != want {
				t.Errorf("%s in %s: %q, uncounted %v", name, file, techniquesOf(review), review.Run.Uncounted)
			}
		}
	}
	dead := demokit.Demo(testkit.Must(demokit.Hops().Replay())(t))
	dead[frameAt(midFlight)+demokit.DemoHealth] = 0
	if review := testkit.Must(reviewDemo(t, dead))(t); len(review.Jumps) > 0 || review.Run.Uncounted[0].Reason != "death" {
		t.Errorf("a death: %q, uncounted %v", techniquesOf(review), review.Run.Uncounted)
	}
}

func TestADemoShowsItsSettings(t *testing.T) {
	p := demokit.Hops(1, 1)
	p.Start.Velocity.X, p.Settings.CS16.AirAccelerate, p.Settings.CS16.EnableBunnyHopping = 900, 100, 1
	review := testkit.Must(reviewDemo(t, demokit.Demo(testkit.Must(p.Replay())(t))))(t)
	var names []string
	for _, setting := range review.Run.IllegalSettings {
		names = append(names, setting.Name)
	}
	if !slices.Equal(names, []string{"sv_airaccelerate", "sv_enablebunnyhopping"}) || review.Run.UnexplainedSteps > 0 || review.Run.CappedHops > 0 {
		t.Errorf("%+v", review.Run)
	}
}

func TestSpeedFromNowhereIsNoted(t *testing.T) {
	trace := twoHops(t)
	trace.States[midFlight].Velocity.X += 5
	run := testkit.Must(reviewDemo(t, demokit.Demo(trace)))(t).Run
	if len(run.Unexplained) != 1 || run.Unexplained[0].What != "speed" || run.Unexplained[0].FirstFrame != midFlight+1 {
		t.Errorf("unexplained: %+v", run.Unexplained)
	}
}

func TestATraceNeedsNoMap(t *testing.T) {
	trace := twoHops(t)
	var tape, states strings.Builder
	if err := errors.Join(results.WriteTape(&tape, trace.Plan), results.WriteTrace(&states, trace)); err != nil {
		t.Fatal(err)
	}
	const absent = "# map = absent.bsp\n"
	review := testkit.Must(reviewFile(t, saveBytes(t, "trace.csv", []byte(absent+states.String())), false))(t)
	if techniquesOf(review) != "lj bj bj" || review.Source != plan.FromTrace {
		t.Errorf("%q from a %s", techniquesOf(review), review.Source)
	}
	spoilt := strings.TrimSuffix(states.String(), "0\n") + "n/a\n"
	if review := testkit.Must(reviewFile(t, saveBytes(t, "spoilt.csv", []byte(spoilt)), false))(t); len(review.Jumps) != 3 || len(review.Warnings) != 1 {
		t.Errorf("with a spoilt state: %q, warnings %q", techniquesOf(review), review.Warnings)
	}
	if _, err := reviewFile(t, saveBytes(t, "tape.csv", []byte(absent+tape.String())), false); err == nil || !strings.Contains(err.Error(), "absent.bsp") {
		t.Errorf("a tape without its map gave %v", err)
	}
}

// shortJump keeps the fuzzers' seeds small.
func shortJump(tb testing.TB) *plan.Trace {
	p := demokit.Hops()
	p.Settings.CS16.Gravity, p.Inputs = 4000, p.Inputs[18:36]
	return testkit.Must(p.Replay())(tb)
}

func fuzzReview(f *testing.F, name string) {
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, data []byte) {
		review, err := reviewFile(t, overwrite(t, path, data), false)
		if err == nil {
			err = errors.Join(report.WriteJSON(io.Discard, review), report.WriteText(io.Discard, review))
		}
		if err != nil && !errors.Is(err, search.ErrBadInput) {
			t.Fatal(err)
		}
	})
}

func FuzzDemo(f *testing.F) {
	whole := demokit.Demo(shortJump(f))
	f.Add(whole)
	f.Add(whole[:frameAt(16)+40])
	fuzzReview(f, "fuzz.dem")
}

func FuzzRecordedTrace(f *testing.F) {
	var text bytes.Buffer
	if err := results.WriteTrace(&text, shortJump(f)); err != nil {
		f.Fatal(err)
	}
	f.Add(text.Bytes())
	f.Add(bytes.Replace(text.Bytes(), []byte("# box"), []byte("# no box"), 1))
	fuzzReview(f, "fuzz.csv")
}
