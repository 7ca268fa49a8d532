package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"optimize": func() { os.Exit(run()) }})
}

// TestScripts runs the command as a user would, from the files in testdata/script.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "floormap": floorMap, "timermap": timerMap},
	})
}

// exits is the script command "exits STATUS PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// floorMap is the script command "floormap FILE HEIGHT", which compiles a map of one floor.
func floorMap(ts *testscript.TestScript, _ bool, args []string) {
	height, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), testkit.GoldSrcMap(testkit.Box(-200, -200, -64, 200, 200, float32(height))), 0o644))
}

// timerMap is the script command "timermap FILE", which compiles a floor with a spawn and a timer's two buttons.
func timerMap(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), testkit.GoldSrcMap(testkit.Box(-300, -200, -64, 300, 200, 0),
		testkit.Entity{Keys: `"classname" "info_player_start" "origin" "-200 0 40"`},
		testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "counter_start"`, Brush: testkit.Box(-160, 48, 20, -140, 56, 60)},
		testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "counter_off"`, Brush: testkit.Box(200, 48, 20, 220, 56, 60)},
	), 0o644))
}
