package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Options say where and how a batch runs.
type Options struct {
	Folder string
	Shard  Shard
	// Workers is the number of jobs at a time, or 0 for one per core.
	Workers int
	// Progress, if set, is called after each job, from one goroutine at a time,
	// with the job's error if it failed.
	Progress func(Tally, error)
	// Draw, if set, gets what the folder holds of the file's jobs, those of other
	// shards too, at the end of a run that was not interrupted.
	Draw func(*report.Sweeps) error
	// Install, if set, gets the result file of each route that arrives, in the order of the jobs, at the end of such a run.
	Install func(paths []string) error
}

// Tally counts the jobs of a run.
type Tally struct {
	// Jobs is the size of the run's shard.
	Jobs int `json:"jobs"`
	// Done counts what the run computed, and Skipped what the folder already held.
	Done    int `json:"done"`
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`
	// Outcomes counts the jobs by what they came to, such as "route: arrives" or "check: easy".
	Outcomes map[string]int `json:"outcomes,omitempty"`
	// Table is the path of results.csv, if the run wrote it.
	Table string `json:"table,omitempty"`
	// EditedTable is where the table before it is kept, if that had been edited.
	EditedTable string `json:"edited_table,omitempty"`
	// Warnings are those of the job file.
	Warnings []string `json:"warnings,omitempty"`
}

// Tally returns the count of a shard before any job is done.
func (f *File) Tally(shard Shard) Tally {
	return Tally{Jobs: shard.Share(f.jobs), Warnings: f.warnings}
}

// MakeFolder makes the folder for a batch's results, if it is not there.
func MakeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fault.BadInput("cannot make the folder for the results: %w", err)
	}
	return nil
}

// run is a batch at work. It keeps eight bytes for each job, and nothing of its answer.
type run struct {
	*File
	Options
	// working lets a job that the file asks twice be computed once.
	working singleflight.Group

	lock     sync.Mutex
	tally    Tally
	ids      []uint64
	failures map[int]error
	columns  figureColumns
	// arrivals holds the result file of each route that arrives.
	arrivals map[int]string
}

// Run does those jobs of a checked file that the folder does not hold. A job
// that fails does not stop the others, and makes the error at the end. When ctx
// ends, the jobs in hand are dropped.
func (f *File) Run(ctx context.Context, options Options) (Tally, error) {
	r := &run{File: f, Options: options, tally: f.Tally(options.Shard), failures: map[int]error{}, columns: figureColumns{}, arrivals: map[int]string{}}
	r.Workers, r.ids = pool.Size(r.Workers), make([]uint64, r.tally.Jobs)
	if err := fault.First(MakeFolder(r.Folder), r.checkFolder(), r.checkOutputs()); err != nil {
		return r.tally, err
	}
	// A younger temporary file may be another shard's.
	textfile.RemoveLeftovers(r.Folder, 10*time.Minute)
	_ = pool.RunUntil(ctx, r.Workers, r.tally.Jobs, func(_, n int) { r.do(ctx, n) })
	if left := r.tally.Jobs - r.tally.Done - r.tally.Skipped - r.tally.Failed; left > 0 {
		return r.tally, fmt.Errorf("interrupted with %d of %d jobs left: run it again to go on", left, r.tally.Jobs)
	}
	var err error
	if r.Shard == (Shard{}) {
		err = r.saveTable()
	}
	return r.tally, fault.First(err, r.draw(), r.install(), r.verdict())
}

// checkFolder finds out before any work whether the results can be kept.
func (r *run) checkFolder() error {
	if r.Shard != (Shard{}) {
		// A shard leaves the table alone, and only adds files.
		return textfile.CheckWritable(filepath.Join(r.Folder, "*.json"))
	}
	return r.checkTable()
}

func (r *run) checkTable() error {
	table := filepath.Join(r.Folder, tableName)
	if err := textfile.CheckWritable(table, r.Inputs()...); err != nil {
		return err
	}
	return checkOwnTable(table)
}

// saveTable checks again, since the old table may have been edited or opened meanwhile.
func (r *run) saveTable() error {
	table, err := filepath.Join(r.Folder, tableName), r.checkTable()
	if err == nil {
		r.tally.EditedTable, err = keepIfEdited(table)
	}
	if err == nil {
		err = textfile.Write(table, r.writeTable)
	}
	if err != nil {
		return fmt.Errorf("%w. The results are saved, so another run need only write the table", err)
	}
	r.tally.Table = table
	return nil
}

func (r *run) draw() error {
	if r.Draw == nil {
		return nil
	}
	sweeps, err := sweepsOf(r.Folder, r.rows(), "")
	if err != nil {
		return err
	}
	sweeps.Warnings = append(sweeps.Warnings, r.warnings...)
	return r.Draw(sweeps)
}

func (r *run) install() error {
	if r.Install == nil {
		return nil
	}
	var paths []string
	for _, n := range slices.Sorted(maps.Keys(r.arrivals)) {
		paths = append(paths, filepath.Join(r.Folder, r.arrivals[n]))
	}
	return r.Install(paths)
}

// rows lists every job of the file, as the table does.
func (r *run) rows() []row {
	rows, own := make([]row, r.jobs), 0
	for index := range rows {
		j, id, err := r.job(index), uint64(0), error(nil)
		if own < len(r.ids) && r.Shard.job(own) == index {
			id, err = r.ids[own], r.failures[own]
			own++
		} else {
			var task *question.Prepared
			if task, err = j.prepare(1); err == nil {
				id, err = j.identify(task)
			}
		}
		rows[index] = row{report.Setback{Command: j.question.Name, Options: j.cells()}, j.fileName(id)}
		if err != nil {
			rows[index].Reason, rows[index].file = err.Error(), ""
		}
	}
	return rows
}

// verdict matches search.ErrNoPlan if that is why every failed job failed.
func (r *run) verdict() error {
	if len(r.failures) == 0 {
		return nil
	}
	summary := fmt.Sprintf("%d of %d jobs failed", r.tally.Failed, r.tally.Jobs)
	for _, err := range r.failures {
		if !errors.Is(err, search.ErrNoPlan) {
			return errors.New(summary)
		}
	}
	return fmt.Errorf("%s: %w", summary, search.ErrNoPlan)
}

func (r *run) do(ctx context.Context, n int) {
	j := r.job(r.Shard.job(n))
	saved, computed, err := r.obtain(ctx, j, n)
	if err != nil && ctx.Err() != nil {
		return
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	r.count(j, n, saved, err)
	switch {
	case err != nil:
		r.tally.Failed++
		r.failures[n] = err
		err = fmt.Errorf("line %d: %v: %w", j.line, j, err)
	case computed:
		r.tally.Done++
	default:
		r.tally.Skipped++
	}
	if err == nil {
		r.columns.add(n, saved.Figures)
	}
	if r.Progress != nil {
		r.Progress(r.tally, err)
	}
}

// count notes the outcome of a job on a map.
func (r *run) count(j job, n int, saved *report.Job, err error) {
	var outcome report.Outcome
	if err != nil {
		outcome = report.Setback{Command: j.question.Name, Reason: err.Error()}.Outcome()
	} else if outcome = saved.Outcome(); outcome == report.Arrives && r.Install != nil {
		r.arrivals[n] = saved.File
	}
	if outcome == "" {
		return
	}
	if r.tally.Outcomes == nil {
		r.tally.Outcomes = map[string]int{}
	}
	r.tally.Outcomes[outcome.Of(j.question.Name)]++
}

// obtain returns a job's result from the folder, or else computes and saves it.
func (r *run) obtain(ctx context.Context, j job, n int) (saved *report.Job, computed bool, err error) {
	// The last jobs spread over the cores that the others have left.
	task, err := j.prepare(max(r.Workers/(r.tally.Jobs-n), 1))
	if err != nil {
		return nil, false, err
	}
	if r.ids[n], err = j.identify(task); err != nil {
		return nil, false, err
	}
	name := j.fileName(r.ids[n])
	found, err, _ := r.working.Do(name, func() (any, error) {
		saved, err := report.ReadJob(filepath.Join(r.Folder, name))
		if err == nil && !r.lacksOutput(task) || errors.Is(err, report.ErrNewerFormat) {
			return saved, err
		}
		computed = true
		answer, err := compute(ctx, task)
		// What an interruption cut short is not the answer.
		if err := fault.First(ctx.Err(), err); err != nil {
			return nil, err
		}
		if err := r.saveOutput(task, answer); err != nil {
			return nil, err
		}
		return report.SaveJob(r.Folder, name, j.cells(), answer)
	})
	saved, _ = found.(*report.Job)
	return saved, computed, err
}

// compute keeps a bug in one search from ending the others.
func compute(ctx context.Context, task *question.Prepared) (answer report.Answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			first, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
			err = fmt.Errorf("the search crashed, which is a bug: %s", first)
		}
	}()
	return task.Run(ctx, nil)
}
