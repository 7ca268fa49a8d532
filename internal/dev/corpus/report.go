//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// summary is one side's runs of a task. Frames are of those that arrive.
type summary struct {
	arrived int
	// spread is the share by which the slowest seed is over the fastest.
	median, spread        float64
	cpuSeconds, megabytes float64
}

func summarize(runs []run) (s summary) {
	var frames []float64
	for _, r := range runs {
		if r.Reached {
			frames = append(frames, r.frames())
		}
		s.cpuSeconds += r.CPUSeconds / float64(len(runs))
		s.megabytes = max(s.megabytes, r.Megabytes)
	}
	if s.arrived = len(frames); s.arrived > 0 {
		slices.Sort(frames)
		s.median, s.spread = stat.Quantile(0.5, stat.Empirical, frames, nil), frames[s.arrived-1]/frames[0]-1
	}
	return s
}

func (s summary) cells(seeds int) string {
	return fmt.Sprintf("%d/%d\t%.0f\t%.1f%%\t%.1f\t%.0f\t", s.arrived, seeds, s.median, 100*s.spread, s.cpuSeconds, s.megabytes)
}

// passes reports whether the new side does what the table asks, if that asks anything.
func (r row) passes(tolerance float64) bool {
	s := summarize(r.new)
	return r.released == 0 || s.arrived == len(r.new) && s.median <= float64(r.released)*(1+tolerance)
}

// change returns the mean logarithms of new over old, for the seeds with which both arrive.
func (r row) change() (frames, cpu float64, paired bool) {
	pairs := 0.0
	for seed, old := range r.old {
		if now := r.new[seed]; old.Reached && now.Reached {
			frames, cpu = frames+math.Log(now.frames()/old.frames()), cpu+math.Log(now.CPUSeconds/old.CPUSeconds)
			pairs++
		}
	}
	return frames / pairs, cpu / pairs, pairs > 0
}

func report(out io.Writer, rows []row) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	const columns = "arrive\tframes\tspread\tCPU s\tMB\t"
	compares := slices.ContainsFunc(rows, func(r row) bool { return r.old != nil })
	fmt.Fprint(table, "task\tset\treleased\t", columns)
	if compares {
		fmt.Fprint(table, "old: ", columns, "frames\tCPU\t")
	}
	for _, r := range rows {
		fmt.Fprintf(table, "\n%s\t%s\t%d\t%s", r.name, r.set, r.released, summarize(r.new).cells(len(r.new)))
		if compares {
			frames, cpu, _ := r.change()
			fmt.Fprintf(table, "%s%+.2f%%\t×%.2f\t", summarize(r.old).cells(len(r.old)), percent(frames), math.Exp(cpu))
		}
	}
	fmt.Fprint(table, "\n\n")
	_ = table.Flush()
	reportStages(table, rows)
	_ = table.Flush()
	for _, set := range []mapSet{tuningMaps, heldOutMaps, allMaps} {
		reportChange(out, set, rows)
	}
}

func percent(logarithm float64) float64 { return 100 * math.Expm1(logarithm) }

// reportStages sums the new side's counters over all its runs.
func reportStages(out io.Writer, rows []row) {
	var sums []stage
	for _, row := range rows {
		for _, r := range row.new {
			for _, s := range r.Stages {
				at := slices.IndexFunc(sums, func(sum stage) bool { return sum.Name == s.Name })
				if at < 0 {
					at, sums = len(sums), append(sums, stage{Name: s.Name})
				}
				sum := sums[at]
				sums[at] = stage{s.Name, sum.Generated + s.Generated, sum.Evaluated + s.Evaluated, sum.Expanded + s.Expanded, sum.Simulated + s.Simulated, sum.Saved + s.Saved}
			}
		}
	}
	if sums == nil {
		return
	}
	fmt.Fprintln(out, "stage\tgenerated\tevaluated\texpanded\tframes simulated\tframes saved\t")
	for _, s := range sums {
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%d\t\n", s.Name, s.Generated, s.Evaluated, s.Expanded, s.Simulated, s.Saved)
	}
	fmt.Fprintln(out)
}

// reportChange prints geometric means over the maps of a set. A map is the unit, since the claim is about other maps.
func reportChange(out io.Writer, set mapSet, rows []row) {
	var frames, cpu []float64
	for _, r := range rows {
		if f, c, paired := r.change(); paired && (set == allMaps || set == r.set) {
			frames, cpu = append(frames, f), append(cpu, c)
		}
	}
	if frames == nil {
		return
	}
	f, c := estimate(frames), estimate(cpu)
	fmt.Fprintf(out, "%s, %d maps: frames %+.2f%% (95%%: %+.2f to %+.2f), CPU ×%.2f (%.2f to %.2f)\n", set, len(frames),
		percent(f.mean), percent(f.low), percent(f.high), math.Exp(c.mean), math.Exp(c.low), math.Exp(c.high))
}

// interval is a mean with Student's 95% interval, which one value leaves unbounded.
type interval struct{ low, mean, high float64 }

func estimate(values []float64) interval {
	mean, deviation := stat.MeanStdDev(values, nil)
	count := float64(len(values))
	if count < 2 {
		return interval{math.Inf(-1), mean, math.Inf(1)}
	}
	half := distuv.StudentsT{Sigma: 1, Nu: count - 1}.Quantile(0.975) * stat.StdErr(deviation, count)
	return interval{mean - half, mean, mean + half}
}
