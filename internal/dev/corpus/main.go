//go:build unix

// Command corpus is the paired benchmark of the route search. It runs route on each task
// of a table with several seeds, each run in a process of its own, and prints frames, CPU
// time, memory and each stage's counters. Given an old side it runs that too, and prints
// the change with its interval.
//
//	go run ./internal/dev/corpus [OPTIONS] TASKS.tsv
//
// A side is a program and the flags of route, so two builds can be compared, or one build
// under two values of --tune. Every third task is held out: never tune on those.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// experiment is what the command line asks for.
type experiment struct {
	table, match, cache string
	maps                mapSet
	seeds, jobs         int
	// old has no flags if there is nothing to compare with.
	old, new side
	// tolerance is the share by which a task's median may pass the frames in its table.
	tolerance float64
}

func main() {
	const quick = "--profile tas --quick"
	var e experiment
	flag.StringVar(&e.match, "match", "", "run only the tasks whose name or rules match this `regexp`")
	flag.StringVar((*string)(&e.maps), "maps", string(allMaps), "run `all` tasks, or only those for tuning, or those held-out")
	flag.IntVar(&e.seeds, "seeds", 1, "run each task with the seeds 1 to `N`")
	flag.IntVar(&e.jobs, "jobs", 1, "run `N` processes at a time")
	flag.StringVar(&e.cache, "cache", "", "keep each run in this `folder`, and do not repeat it for the same program and flags")
	flag.StringVar(&e.new.program, "new", "", "the optimize `file` to measure (default: build this checkout's)")
	flag.StringVar(&e.old.program, "old", "", "the optimize `file` to compare with (default: the new one)")
	newFlags, oldFlags := flag.String("new-flags", quick, "its `flags` of route"), flag.String("old-flags", "", "its `flags` (default: the new side's)")
	flag.Float64Var(&e.tolerance, "tolerance", 0.02, "fail if a median passes the table's frames by more than this `share`")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatal("usage: corpus [OPTIONS] TASKS.tsv; -help lists the options")
	}
	e.table, e.new.flags, e.old.flags = flag.Arg(0), strings.Fields(*newFlags), strings.Fields(*oldFlags)
	if e.old.program != "" && *oldFlags == "" {
		e.old.flags = e.new.flags
	}
	if err := e.run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func (e experiment) run(out io.Writer) error {
	tasks, err := e.tasks()
	if err != nil {
		return err
	}
	if e.new.program == "" {
		folder, err := os.MkdirTemp("", "corpus")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		e.new.program = filepath.Join(folder, "optimize")
		if output, err := exec.Command("go", "build", "-o", e.new.program, "github.com/hopsolve/hopsolve/cmd/optimize").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
	}
	if e.old.program == "" {
		e.old.program = e.new.program
	}
	rows, err := e.measure(tasks)
	if err != nil {
		return err
	}
	report(out, rows)
	short := slices.DeleteFunc(rows, func(r row) bool { return r.passes(e.tolerance) })
	if len(short) > 0 {
		return fmt.Errorf("%d of %d tasks fall short, the first %s", len(short), len(tasks), short[0].name)
	}
	return nil
}

func (e experiment) tasks() ([]task, error) {
	wanted, err := regexp.Compile(e.match)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]mapSet{allMaps, tuningMaps, heldOutMaps}, e.maps) || e.seeds < 1 || e.jobs < 1 {
		return nil, fmt.Errorf("-maps is %s, %s or %s, and -seeds and -jobs are at least 1", allMaps, tuningMaps, heldOutMaps)
	}
	tasks, err := readTasks(e.table)
	return slices.DeleteFunc(tasks, func(t task) bool {
		return !wanted.MatchString(t.name) && !wanted.MatchString(t.rules) || e.maps != allMaps && e.maps != t.set
	}), err
}
