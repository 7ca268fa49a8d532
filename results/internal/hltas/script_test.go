package hltas_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/hltas"
)

// play takes a script in which a bulk may leave out its actions, keys and buttons, and its frame time and view.
func play(text string) (*hltas.Run, error) {
	text = strings.NewReplacer("idle ", "----------|------|------|0.010000001|0|0|", "jump ", "----------|------|j-----|0.010000001|0|0|",
		"run ", "----------|f-----|------|0.010000001|0|0|").Replace(text)
	if !strings.Contains(text, "frames\n") {
		text = "frames\n" + text
	}
	return hltas.Play("version 1\n"+text, hltas.Setting{
		Scene: plan.Plan{Boxes: []physics.Box{plan.Floor(0), testkit.Box(-900, -900, 0, -800, -800, 30)}}, From: &physics.Vec3{Z: cs16.RestHeight},
		Adjust: func(*plan.Settings) error { return nil },
	})
}

func TestEachCommandActsWhenItComes(t *testing.T) {
	for _, c := range []struct {
		script string
		x, y   float32
		// noTape is a part of why no tape holds it.
		noTape string
	}{
		{"jump 1|bxt_ch_set_vel 250 0 0\nidle 149", 180.42, 0, ""},
		{"load_command sv_cheats 1;sv_gravity 400\nframes\njump 1|bxt_ch_set_vel 250 0 0\nidle 199", 386, 0, ""},
		{"idle 1|bxt_bhopcap 0\njump 1|bxt_ch_set_vel 400 0 0\nidle 149", 289.54, 0, ""},
		{"jump 1|bxt_ch_set_vel_angles 0 90 250\nidle 149", 0, 180.42, ""},
		{"jump 1|bxt_ch_set_vel_angles 250\nidle 149", 180.42, 0, ""},
		{"jump 1|bxt_ch_set_vel 250 0 0;bxt_ch_set_pos_offset 0 300 0\nidle 149", 180.42, 300, ""},
		{"idle 1|bxt_ch_set_vel 250 0 0;+jump\nidle 1|-jump\nidle 148", 180.42, 0, ""},
		{"idle 1|bxt_ch_set_vel 250 0 0;+jump;-jump\nidle 149", 180.42, 0, ""},
		{"jump 1|bxt_ch_set_vel 250 0 0\nidle 149\nidle 50|sv_gravity 400", 180.42, 0, ""},
		{"run 100|echo \"a;b\";sensitivity 0;// r_norefresh 1", 212.8, 0, ""},
		{"idle 5\nidle 1|bxt_setpos 50 60 36.03125;bxt_resetplayer\nrun 100\nidle 1|pause;host_framerate 0", 265.2, 60, ""},
		{"idle 1|bxt_remove_stamina 1\njump 1|bxt_ch_set_vel 250 0 0\nrun 149", 375, 0, "line 3: bxt_remove_stamina"},
		{"run 100\nidle 1|bxt_ch_set_pos 7 8 36.03125;bxt_ch_set_vel 0 0 0", 7, 8, "line 4: bxt_ch_set_pos changes the run in frame 101"},
		{"jump 1|bxt_ch_set_vel 250 0 0\nidle 19\nidle 130|sv_gravity 0", 375, 0, "line 5: sv_gravity changes the run in frame 21"},
	} {
		run, err := play(c.script)
		if err != nil {
			t.Fatalf("%q: %v", c.script, err)
		}
		end := run.Trace.End().Origin
		if end.Sub(physics.Vec3{X: c.x, Y: c.y}).Horizontal() > 0.01 || (run.NoTape == nil) != (c.noTape == "") || c.noTape != "" && !strings.Contains(run.NoTape.Error(), c.noTape) {
			t.Errorf("%q ends at %v, with %v", c.script, end, run.NoTape)
		}
	}
}

func TestKeysSendWhatTheClientDoes(t *testing.T) {
	run := testkit.Must(play("run 1|cl_forwardspeed 100\nrun 1\nidle 1\nrun 2|cl_forwardspeed 100\nidle 2|+moveleft\n----------|fl----|-d----|0.01|-|-|2|-moveleft;+duck"))(t)
	for frame, want := range []physics.Input{{Forward: 75}, {Forward: 250}, {}, {Forward: 50}, {Forward: 100}, {Side: -200}, {Side: -250}} {
		if want.Msec = 10; run.Trace.Inputs[frame] != want {
			t.Errorf("frame %d sends %+v, want %+v", frame+1, run.Trace.Inputs[frame], want)
		}
	}
}

func TestAFrameTimeIsCutAndItsRestCarried(t *testing.T) {
	run := testkit.Must(play("----------|------|------|0.01|0|0|2\n----------|------|------|0.0025|0|0|4"))(t)
	for frame, want := range []uint16{9, 10, 3, 2, 3, 2} {
		if got := run.Trace.Inputs[frame].Msec; got != want {
			t.Errorf("frame %d lasts %d ms, want %d", frame+1, got, want)
		}
	}
}

func TestTheTimerRunsFromCommandToCommand(t *testing.T) {
	if run := testkit.Must(play("run 9\nrun 30|bxt_timer_start\nrun 1|bxt_timer_stop\nrun 5"))(t); *run.Timer != (plan.TimedRun{Start: 9, Stop: 39}) {
		t.Errorf("it is %+v", run.Timer)
	}
}

var refused = map[string]string{
	"run 1|exec kz.cfg":                                              `line 3: the command "exec" cannot be played`,
	"run 1|+speed":                                                   `"+speed"`,
	"run 1|bxt_force_duck 1":                                         `"bxt_force_duck"`,
	"run 1|sv_gravity much":                                          "line 3: sv_gravity must be a finite number",
	"run 9\nrun 1|sv_restart 1":                                      `line 4: the command "sv_restart"`,
	"run 1|pause\nrun 1":                                             "line 4: pause on line 3",
	"save mid\nframes\nrun 1":                                        "line 2: save cannot be played",
	"frametime0ms 1e-7\nframes\nrun 1":                               "line 2: frametime0ms",
	"hlstrafe_version 6\nframes\nrun 1":                              "line 2: hlstrafe_version",
	"reset 0":                                                        "line 3: reset",
	"target_yaw look_at entity 3":                                    "line 3: look_at entity",
	"turn left":                                                      `line 3: "turn"`,
	"s03l-D----|------|------|0.01|0|-|9":                            "line 3: the action D",
	"s03l------|------|------|0.01|0|-|9":                            "needs j or d",
	"s03-------|------|------|0.01|-|-|9":                            "line 3: the yaw field",
	"----------|F-----|------|0.01|0|0|9":                            "flrbud",
	"----------|------|---1--|0.01|0|0|9":                            "the attack key",
	"----------|f-----|------|0.01|0|9":                              "needs 7 fields",
	"----------|f-----|------|0.06|0|0|9":                            "the frame time",
	"run 4000000000":                                                 "the count",
	"idle 1|bxt_ch_set_pos -850 -850 36.03125":                       "inside a solid",
	"idle 1|sv_airaccelerate 0\ns03-------|------|------|0.01|0|-|9": "line 4: a strafe",
}

func TestWhatCannotBePlayedIsRefusedByNameAndLine(t *testing.T) {
	for script, want := range refused {
		if _, err := play(script); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", script, err, want)
		}
	}
}

func FuzzScript(f *testing.F) {
	for script := range refused {
		f.Add(script)
	}
	f.Add("hlstrafe_version 3\nframes\nstrafing vectorial\ntarget_yaw velocity_lock +-1\nchange target_yaw to 9 over 0.1 s\ns03lj--cgw|------|------|0.01|30|-|40\n" +
		"buttons 1 2 3 4\ntarget_yaw look_at 1 2 3\npitch_override 1 2\ns54--d2b---|fl----|jd----|0.004|3 4 0 1 0.1|5|40|bxt_ch_set_vel 9 9 9\nstrafing yaw\ns36-j-----|------|------|0.05|3|-|9")
	f.Fuzz(func(t *testing.T, script string) {
		if strings.Count(script, "|") > 200 || longCount.MatchString(script) {
			return
		}
		run, err := play(script)
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatal(err)
			}
			return
		}
		if end := run.Trace.End(); len(run.Trace.States) != len(run.Trace.Inputs) || !(end.Origin.Length()+end.Velocity.Length() >= 0) {
			t.Fatalf("%d inputs and %d states end as %+v", len(run.Trace.Inputs), len(run.Trace.States), end)
		}
	})
}

// longCount keeps the fuzzer from spending its time on long, valid scripts.
var longCount = regexp.MustCompile(`(?m)[| ]\s*(\d{4,6}|\de\d)\s*(\||$)`)
