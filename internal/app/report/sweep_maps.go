package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/search"
)

// Outcome is what a job on a map has come to. For a check that has an answer it is the map's tier.
// Jobs of other commands have none.
type Outcome string

// The outcomes.
const (
	Arrives  Outcome = "arrives"
	NoWay    Outcome = "no way found"
	NoTimer  Outcome = "no timer"
	Unusable Outcome = "damaged or refused"
)

func isOnMap(command string) bool { return command == "route" || command == "check" }

// Of names it as a row of a summary.
func (o Outcome) Of(command string) string { return command + ": " + string(o) }

// Outcome goes by the job's figures.
func (j *Job) Outcome() Outcome {
	switch {
	case !isOnMap(j.Command):
		return ""
	case j.Figures.Get("reached") == "true":
		return Arrives
	default:
		return cmp.Or(Outcome(j.Figures.Get("tier")), NoWay)
	}
}

// Outcome goes by the reason, which is all that the table keeps of an error.
func (s Setback) Outcome() Outcome {
	switch {
	case !isOnMap(s.Command):
		return ""
	case strings.Contains(s.Reason, search.ErrNoPlan.Error()):
		return NoWay
	case strings.Contains(s.Reason, search.ErrNoGoal.Error()):
		return NoTimer
	default:
		return Unusable
	}
}

func (s *Sweeps) outcomeFacts() (facts []Fact) {
	counts := map[string]int{}
	for _, job := range s.Jobs {
		if outcome := job.Outcome(); outcome != "" {
			counts[outcome.Of(job.Command)]++
		}
	}
	for _, failed := range s.Failed {
		if outcome := failed.Outcome(); outcome != "" {
			counts[outcome.Of(failed.Command)]++
		}
	}
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		facts = append(facts, Fact{label, count(counts[label])})
	}
	return facts
}

// ranksMaps reports whether a sweep is one of maps alone.
func (s *sweep) ranksMaps() bool {
	return isOnMap(s.jobs[0].Command) && len(s.swept) == 1 && s.swept[0].name == "file"
}

// secondsOn returns the time of a route, on the timer if it has one, or of a check's lowest skill.
func secondsOn(job *Job) float64 {
	seconds, known := asNumber(job.Figures.Get("seconds"))
	if !known {
		return math.Inf(1)
	}
	for _, name := range [...]string{"expected_frames", "timer_frames"} {
		if counted, has := asNumber(job.Figures.Get(name)); has {
			frames, _ := asNumber(job.Figures.Get("frames"))
			return seconds * counted / max(frames, 1)
		}
	}
	return seconds
}

// ranking has the easiest map first, and of those alike the shortest.
func (s *sweep) ranking() Table {
	hardness := func(job *Job) int {
		if job.Command == "route" {
			return 0
		}
		return slices.Index(search.MapTiers(), search.MapTier(job.Figures.Get("tier")))
	}
	jobs := slices.SortedStableFunc(slices.Values(s.jobs), func(a, b *Job) int {
		return cmp.Or(hardness(a)-hardness(b), cmp.Compare(secondsOn(a), secondsOn(b)))
	})
	figures, order := []string{"success", "hardest_technique", "hardest_gap"}, ", the shortest first"
	if jobs[0].Command == "check" {
		figures, order = []string{"lowest_skill", "sections", "shortcuts", "traps", "buttons"}, ", the easiest first"
	}
	figures = slices.DeleteFunc(figures, func(name string) bool {
		return !slices.ContainsFunc(jobs, func(job *Job) bool { return job.Figures.Get(name) != "" })
	})
	t := Table{Title: titleOfRows(s.title()+order, len(jobs)), Columns: append([]string{"rank", "map", "outcome", "seconds"}, figures...)}
	for i, job := range jobs[:min(len(jobs), mostSweepRows)] {
		row := []string{count(i + 1), job.Options.Get("file"), string(job.Outcome()), "-"}
		if seconds := secondsOn(job); !math.IsInf(seconds, 1) {
			row[3] = figure(seconds)
		}
		for _, name := range figures {
			row = append(row, cmp.Or(rounded(job.Figures.Get(name)), "-"))
		}
		t.AddRow(row...)
	}
	return t
}
