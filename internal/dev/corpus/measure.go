//go:build unix

package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// side is one of the two things that are compared.
type side struct {
	program string
	flags   []string
}

// run is the answer of one process, and its cost.
type run struct {
	Reached     bool    `json:"reached"`
	Frames      int     `json:"frames"`
	TimerFrames int     `json:"timer_frames"`
	Stages      []stage `json:"stages"`

	CPUSeconds float64 `json:"cpu_seconds"`
	// Megabytes is the most that was resident.
	Megabytes float64 `json:"megabytes"`
}

// stage is the work of one part of the search.
type stage struct {
	Name      string `json:"name"`
	Generated int64  `json:"generated"`
	Evaluated int64  `json:"evaluated"`
	Expanded  int64  `json:"expanded"`
	Simulated int64  `json:"frames_simulated"`
	Saved     int64  `json:"frames_saved"`
}

func (r run) frames() float64 { return float64(cmp.Or(r.TimerFrames, r.Frames)) }

// row holds a task's runs by seed. It has no old ones if there is no old side.
type row struct {
	task
	old, new []run
}

// measure runs the two sides by turns, so that a drift in the machine's speed hits both.
func (e experiment) measure(tasks []task) ([]row, error) {
	var group errgroup.Group
	group.SetLimit(e.jobs)
	start := func(s side, t task, seed int, into *run) {
		group.Go(func() (err error) {
			args := slices.Concat([]string{"route", "--json", "--workers", "1", "--seed", strconv.Itoa(seed)}, t.args, s.flags)
			if *into, err = e.cached(s.program, args); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			return nil
		})
	}
	rows := make([]row, len(tasks))
	for i, t := range tasks {
		rows[i] = row{task: t, new: make([]run, e.seeds)}
		if len(e.old.flags) > 0 {
			rows[i].old = make([]run, e.seeds)
		}
		for seed := range e.seeds {
			if rows[i].old != nil {
				start(e.old, t, seed+1, &rows[i].old[seed])
			}
			start(e.new, t, seed+1, &rows[i].new[seed])
		}
	}
	return rows, group.Wait()
}

func (e experiment) cached(program string, args []string) (r run, err error) {
	if e.cache == "" {
		return execute(program, args)
	}
	// The program is streamed, since a child's peak memory begins at its parent's.
	binary, err := os.Open(program)
	if err != nil {
		return r, err
	}
	defer binary.Close()
	key := sha256.New()
	if _, err := io.Copy(key, io.MultiReader(binary, strings.NewReader(fmt.Sprint(args)))); err != nil {
		return r, err
	}
	path := filepath.Join(e.cache, fmt.Sprintf("%x.json", key.Sum(nil)))
	if text, err := os.ReadFile(path); err == nil {
		return r, json.Unmarshal(text, &r)
	}
	if r, err = execute(program, args); err != nil {
		return r, err
	}
	text, err := json.Marshal(r)
	return r, errors.Join(err, os.MkdirAll(e.cache, 0o777), os.WriteFile(path, text, 0o666))
}

func execute(program string, args []string) (r run, err error) {
	const noPlan = 3
	command := exec.Command(program, args...)
	output, err := command.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case failed && exit.ExitCode() != noPlan:
		return r, fmt.Errorf("%w: %s", err, exit.Stderr)
	case err != nil && !failed:
		return r, err
	}
	state := command.ProcessState
	r.CPUSeconds, r.Megabytes = (state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1e6
	if runtime.GOOS != "darwin" {
		r.Megabytes *= 1024
	}
	return r, json.Unmarshal(output, &r)
}
