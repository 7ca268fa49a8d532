package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/splits"
	"github.com/hopsolve/hopsolve/search/internal/way"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// CompareResult says where the first of two runs wins and loses time against the second.
type CompareResult struct {
	// Timed says that both are counted on a timer. Otherwise all of each is.
	Timed bool `json:"timed"`
	recorded.Splits
	// StartsApart and EndsApart are the distances between the runs' first places, and between their last.
	StartsApart float64 `json:"starts_apart"`
	EndsApart   float64 `json:"ends_apart"`
}

// SamePlace is how far apart two runs without a timer may start or end, and still be of one stretch.
const SamePlace = 128

// Compare cuts two runs into the sections of the faster, and explains the difference in each from the runs themselves.
// They may take different ways. Its work is in proportion to their frames.
func Compare(a, b *Run) (*CompareResult, error) {
	if len(a.States) == 0 || len(b.States) == 0 {
		return nil, fault.BadInput("a run has no frames to compare")
	}
	r := &CompareResult{Timed: a.Timer != nil && b.Timer != nil}
	first, second := a.counted(r.Timed), b.counted(r.Timed)
	r.StartsApart, r.EndsApart = apart(first, second)
	var shared float64
	r.Splits, shared = splits.Compare(first, second, commonMsec(a.Inputs, b.Inputs))
	// Two ways between the same ends may have nothing else in common.
	const leastShared, near = 0.05, 512
	if shared < leastShared && max(r.StartsApart, r.EndsApart) > near {
		return nil, fault.BadInput("the runs have no stretch in common: they start %.0f units apart, and end %.0f apart", r.StartsApart, r.EndsApart)
	}
	return r, nil
}

func (r *Run) counted(timed bool) splits.Run {
	if timed {
		return splits.Run{Trace: r.Trace, TimedRun: *r.Timer}
	}
	return splits.Run{Trace: r.Trace, TimedRun: plan.TimedRun{Start: -1, Stop: len(r.States) - 1}}
}

func apart(a, b splits.Run) (starts, ends float64) {
	distance := func(i, j int) float64 {
		return math.Round(float64(a.Before(i + 1).Origin.Sub(b.Before(j + 1).Origin).Length()))
	}
	return distance(a.Start, b.Start), distance(a.Stop, b.Stop)
}

// usualMsec returns the median length of some frames.
func usualMsec(inputs []physics.Input) int {
	sorted := slices.SortedFunc(slices.Values(inputs), func(a, b physics.Input) int { return cmp.Compare(a.Msec, b.Msec) })
	return int(sorted[len(sorted)/2].Msec)
}

func commonMsec(a, b []physics.Input) int {
	if own := usualMsec(a); own == usualMsec(b) {
		return own
	}
	return plan.CS16.DefaultMsec()
}

// MaxMerged limits the runs of a merge.
const MaxMerged = 16

// NewMergeOptions returns the options with which [Improve] joins the best stretches of some runs, and the index of the
// fastest. That one is improved, so the result is never slower than any of them.
func NewMergeOptions(profile objectives.Profile, runs []*Run) (o ImproveOptions, fastest int, err error) {
	if err := fault.Range("the number of runs to merge", len(runs), 2, MaxMerged); err != nil {
		return o, 0, err
	}
	timed := !slices.ContainsFunc(runs, func(r *Run) bool { return r.Timer == nil })
	time := func(r *Run) int { return r.Msec(r.counted(timed).TimedRun) }
	fastest = slices.Index(runs, slices.MinFunc(runs, func(a, b *Run) int { return cmp.Or(time(a)-time(b), min(a.DepartsAt, 1)-min(b.DepartsAt, 1)) }))
	if o, err = NewImproveOptions(profile, runs[fastest].Trace); err != nil {
		return o, 0, err
	}
	for i, run := range runs {
		if starts, ends := apart(run.counted(timed), runs[fastest].counted(timed)); !timed && max(starts, ends) > 2*SamePlace {
			return o, 0, fault.BadInput("runs %d and %d are not both on a timer, and not of one stretch: they start %.0f units apart, and end %.0f apart", fastest+1, i+1, starts, ends)
		}
		if i != fastest {
			o.Others = append(o.Others, run.Trace)
		}
	}
	return o, fastest, nil
}

// NewRivalOptions returns those of a route between the ends of a run, on its server: the map's timer, or else its start and its last floor.
func NewRivalOptions(profile objectives.Profile, run *Run) (RouteOptions, error) {
	own, err := NewImproveOptions(profile, run.Trace)
	o := own.RouteOptions
	if _, timed := run.TimedRun(); timed || err != nil {
		return o, err
	}
	end, _ := way.End(run.Body(), run.States[:cmp.Or(way.TakeOff(run.States), len(run.States))])
	o.Course.Start, o.Course.To = new(run.StartFrom(0)), &end
	return o, nil
}
