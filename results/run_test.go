package results_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func readRun(tb testing.TB, name, content string, in *plan.Plan) (*plan.Recording, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return results.ReadRun(path, results.RunSetting{World: in})
}

func mapOf(tb testing.TB, entities ...testkit.Entity) *plan.Map {
	return &plan.Map{Path: "test_floor.bsp", CS16: testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-2000, -2000, -64, 4000, 2000, 0), entities...)))(tb)}
}

func hopsOn(tb testing.TB, m *plan.Map) *plan.Trace {
	p := demokit.Hops(1, 2, 2, 1, 3)
	p.Map, p.Boxes, p.Live = m, nil, new(server.Live)
	return testkit.Must(p.Replay())(tb)
}

func navOf(tb testing.TB, run *plan.Trace) string {
	var data bytes.Buffer
	if err := results.WriteNav(&data, run); err != nil {
		tb.Fatal(err)
	}
	return data.String()
}

func TestAWrittenScriptIsReadAsItsPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 12 {
		p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}, Start: plan.Start{Origin: physics.Vec3{X: 3, Z: cs16.RestHeight}}}
		p.Settings.CS16.AirAccelerate, p.Settings.CS16.WeaponSpeed, p.Settings.CS16.EnableBunnyHopping = 100, []float32{250, 260, 221}[round%3], float32(round%2)
		if p.Start.Velocity.X, p.Start.Stamina = 310*float32(round%2), search.LandingStamina*float32(round/6); round%4 == 0 {
			p.Start.Ducked, p.Start.Origin.Z = true, cs16.RestHeight-cs16.DuckDrop
		}
		for range 300 {
			in := physics.Input{Msec: uint16(10 - round/8*6), Yaw: physics.Angle(random.Uint32()), Pitch: physics.Angle(random.IntN(9000) - 4500), Jump: random.IntN(9) == 0, Duck: random.IntN(5) == 0}
			in.Forward, in.Side = 176*int16(random.IntN(3)-1), 2047*int16(random.IntN(3)-1)
			p.Inputs = append(p.Inputs, in)
		}
		var script strings.Builder
		if err := results.WriteHLTAS(&script, p, p.Start.Origin); err != nil {
			t.Fatal(err)
		}
		read := testkit.Must(readRun(t, "run.hltas", script.String(), p))(t)
		if got := read.Played; read.NoTape != nil || got.Start != p.Start || got.Settings != p.Settings || !slices.Equal(got.Inputs, p.Inputs) {
			t.Errorf("round %d comes back with %d frames from %+v under %+v: %v", round, len(got.Inputs), got.Start, got.Settings.CS16, read.NoTape)
		}
	}
}

func TestAScriptOfTheLastReleaseKeepsWhatItsCommentsAsk(t *testing.T) {
	glass := mapOf(t, testkit.Entity{Keys: `"classname" "func_breakable" "health" "10"`, Brush: testkit.Box(50, -99, 0, 60, 99, 200)})
	const script = "version 1\nhlstrafe_version 5\nframes\n// Spawn, wait out the freeze time, and hold a weapon of maxspeed 260.\n" +
		"// Break or remove the entities with the models *1 first.\n// the plan\n----------|f-----|------|0.010000001|0|0|1|bxt_ch_set_pos 0 0 36.03125\n" +
		"----------|f-----|------|0.010000001|0|0|99\n"
	run := testkit.Must(readRun(t, "old.hltas", script, &plan.Plan{Map: glass}))(t)
	if end := run.Played.End(); end.Origin.X < 200 || end.Velocity.X != 260 {
		t.Errorf("it ends at %v with %v", end.Origin, end.Velocity)
	}
}

func TestEasedOriginsArePutBack(t *testing.T) {
	for name, m := range map[string]*plan.Map{
		"landings": mapOf(t),
		"a teleport": mapOf(t, testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "on"`, Brush: testkit.Box(300, -900, 0, 340, 900, 200)},
			testkit.Entity{Keys: `"classname" "info_teleport_destination" "targetname" "on" "origin" "2000 500 0"`}),
		"a wall and a step": mapOf(t, testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(30, -900, 0, 900, 900, 8)},
			testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(520, -900, 0, 560, 900, 300)}),
		"a conveyor": mapOf(t, testkit.Entity{Keys: `"classname" "func_conveyor" "speed" "400"`, Brush: testkit.Box(30, -900, 0, 3000, 900, 4)}),
	} {
		whole := hopsOn(t, m)
		for _, stored := range []*plan.Trace{whole, demokit.Eased(whole)} {
			if name == "a conveyor" && stored != whole {
				// No velocity tells where something carries the player.
				continue
			}
			for file, content := range map[string]string{"a.dem": string(demokit.Demo(stored)), "a.nav": demokit.TextNav(stored, true)} {
				// No velocity tells of the drop after a teleport, or of the part of a frame before a wall.
				frames := 0
				for frame, err := range testkit.Must(readRun(t, file, content, nil))(t).Frames {
					if miss := frame.State.Origin.Sub(whole.Before(frames).Origin).Length(); err != nil || miss > 1.1 || miss > 0.05 && (name == "landings" || stored == whole) {
						t.Fatalf("%s in %s, eased %v: frame %d is off by %v", name, file, stored != whole, frames, miss)
					}
					frames++
				}
				if frames != len(whole.States)+1 {
					t.Errorf("%s in %s has %d frames", name, file, frames)
				}
			}
		}
	}
}

func distances(tb testing.TB, recording *plan.Recording) (all []float64) {
	for _, jump := range testkit.Must(search.Review(tb.Context(), search.ReviewOptions{Recording: recording, NoSearch: true}))(tb).Jumps {
		all = append(all, jump.Distance)
	}
	return all
}

func areNear(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 0.05 })
}

func TestEachKindOfFileGivesTheSameJumps(t *testing.T) {
	run := hopsOn(t, mapOf(t))
	run.Inputs = append(run.Inputs, physics.Input{Msec: 10})
	run = testkit.Must(run.Replay())(t)
	want, text := distances(t, &plan.Recording{Source: plan.FromTape, Frames: run.Frames}), demokit.TextNav(demokit.Eased(run), true)
	for name, content := range map[string]string{
		"eased.dem": string(demokit.Demo(demokit.Eased(run))), "binary.nav": navOf(t, run), "plugin.nav": demokit.TextNav(run, false), "numbered.nav": text,
		"windows.txt":  "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n"),
		"commas.nav":   strings.ReplaceAll(text, ".", ","),
		"repeated.nav": regexp.MustCompile(`(?m)^\d*7\|.*\n`).ReplaceAllString(text, "$0$0"),
		"scores.nav":   strings.ReplaceAll(text, "ASD|512|", "ASD|-32256|"),
	} {
		if got := distances(t, testkit.Must(readRun(t, name, content, nil))(t)); len(want) != 6 || !areNear(got, want) {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
}

func TestTheSharedRunsGiveTheirJumps(t *testing.T) {
	want := []float64{210.07, 220.29, 211.27, 200.17, 211.03}
	for name, jumps := range map[string]int{"eased-hops.dem": 5, "hops-text.nav": 5, "hops-binary.nav": 4} {
		if got := distances(t, testkit.Must(results.ReadRun(testkit.Shared(t, "cases/runs/"+name), results.RunSetting{}))(t)); !areNear(got, want[:jumps]) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestABadBotFileIsRefusedByItsPlace(t *testing.T) {
	nav := navOf(t, hopsOn(t, mapOf(t)))
	for content, want := range map[string]string{
		nav[:len(nav)-3]:                         "records of 25 bytes",
		nav[:25]:                                 "the number of records",
		nav[:50] + "\xff\xff\xff\xff" + nav[54:]: "record 3, at byte 50",
		"ASD|0|0|0|1|2|3|0|0|0\nASD|0|0|0|1|2\n": "line 2: ASD needs 9 or 11 numbers",
		"ASD|0|0|0|1|2|3|0|0|0\nhello\n":         "line 2",
		"ASD|0|0|0|1|two|3|0|0|0\n":              "line 1: y must be a finite number",
		"\xce\xfa\xed\xfe\x05\x00\x00\x00":       "navigation mesh",
	} {
		if _, err := readRun(t, "bad.nav", content, nil); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzBotFile(f *testing.F) {
	scene := &plan.Plan{Map: mapOf(f, testkit.Entity{Keys: `"classname" "func_button" "target" "counter_start"`, Brush: testkit.Box(0, 30, 20, 10, 40, 60)},
		testkit.Entity{Keys: `"classname" "func_button" "target" "counter_off"`, Brush: testkit.Box(60, 30, 20, 70, 40, 60)})}
	run := demokit.Eased(hopsOn(f, scene.Map))
	f.Add(navOf(f, run)[:25*30])
	f.Add(strings.Join(strings.SplitAfter(demokit.TextNav(run, true), "\n")[80:110], ""))
	f.Fuzz(func(t *testing.T, content string) {
		recording, err := readRun(t, "fuzz.nav", content, scene)
		var whole *search.Run
		if err == nil {
			distances(t, recording)
			whole, err = search.NewRun(recording)
		}
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatal(err)
			}
			return
		}
		if r, err := search.Compare(whole, whole); err == nil && r.Difference != 0 {
			t.Fatalf("it differs from itself by %d", r.Difference)
		} else if _, err := json.Marshal(r); err != nil {
			t.Fatal(err)
		}
	})
}
