//go:build unix

// Command corpus runs route on each task of a table, in a process of its own, and
// prints whether it finished, its frames, and what that cost. It fails if a task
// is not finished, or takes more frames than the table allows.
//
//	go run ./internal/dev/corpus [-match REGEXP] [-program FILE] TASKS.tsv [FLAGS OF ROUTE]
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"
)

func main() {
	match := flag.String("match", "", "run only the tasks whose names match this `regexp`")
	program := flag.String("program", "", "the optimize `file` to run (default: build this checkout's)")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("usage: corpus [-match REGEXP] [-program FILE] TASKS.tsv [FLAGS OF ROUTE]")
	}
	if err := run(os.Stdout, *program, *match, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, program, match, table string, flags []string) error {
	wanted, err := regexp.Compile(match)
	if err != nil {
		return err
	}
	tasks, err := readTasks(table)
	if err != nil {
		return err
	}
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return !wanted.MatchString(t.name) })
	if program == "" {
		folder, err := os.MkdirTemp("", "corpus")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		program = filepath.Join(folder, "optimize")
		if output, err := exec.Command("go", "build", "-o", program, "github.com/hopsolve/hopsolve/cmd/optimize").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
	}
	if len(flags) == 0 {
		flags = []string{"--profile", "tas", "--quick"}
	}
	const layout = "%-20v %-9v %7v %8v %11v %7v %7v %5v\n"
	fmt.Fprintf(out, layout, "task", "result", "frames", "released", "simulated", "wall s", "CPU s", "MB")
	passed := 0
	for _, t := range tasks {
		m, err := measure(program, slices.Concat([]string{"route", "--json"}, t.args, flags))
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		result := m.judge(t)
		if result == finished {
			passed++
		}
		seconds := func(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()) }
		fmt.Fprintf(out, layout, t.name, result, m.frames(), t.released, m.Simulated, seconds(m.wall), seconds(m.cpu), m.memory>>20)
	}
	if passed < len(tasks) {
		return fmt.Errorf("%d of %d tasks fall short", len(tasks)-passed, len(tasks))
	}
	return nil
}

// measurement is the answer of one run, and its cost.
type measurement struct {
	Reached     bool  `json:"reached"`
	Frames      int   `json:"frames"`
	TimerFrames int   `json:"timer_frames"`
	Simulated   int64 `json:"frames_simulated"`

	wall, cpu time.Duration
	// memory is the most bytes that were resident.
	memory int64
}

func (m *measurement) frames() int { return cmp.Or(m.TimerFrames, m.Frames) }

type verdict string

const finished, slower, notFound verdict = "finished", "slower", "not found"

func (m *measurement) judge(t task) verdict {
	switch {
	case !m.Reached:
		return notFound
	case t.released > 0 && m.frames() > t.released:
		return slower
	default:
		return finished
	}
}

func measure(program string, args []string) (m measurement, err error) {
	const noPlan = 3
	command, began := exec.Command(program, args...), time.Now()
	output, err := command.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() != noPlan {
		return m, fmt.Errorf("%w: %s", err, exit.Stderr)
	} else if err != nil && !failed {
		return m, err
	}
	state := command.ProcessState
	m.wall, m.cpu = time.Since(began), state.UserTime()+state.SystemTime()
	if m.memory = state.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS != "darwin" {
		m.memory *= 1024
	}
	return m, json.Unmarshal(output, &m)
}
