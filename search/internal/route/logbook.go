package route

import (
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// StageName is a part of the search.
type StageName string

const (
	runUpStage   StageName = "run-up"
	findStage    StageName = "find"
	exploreStage StageName = "explore"
	gapStage     StageName = "flat search"
	refineStage  StageName = "refine"
	mendStage    StageName = "mend"
	measureStage StageName = "measure"
)

// Stage is the work of one part of the search.
type Stage struct {
	Name StageName
	beam.Counts
	// Simulated counts the frames stepped, and Saved those by which the route became shorter.
	Simulated, Saved int64
}

// logbook is what a task keeps from one graph to the next.
type logbook struct {
	stages []Stage
	// searches counts those begun, each of which has its own seed.
	searches uint64
	// work is in frames, or what costs as much. Unlike time, it is the same on any machine.
	work     int64
	progress progress
}

func (l *logbook) stage(name StageName) *Stage {
	at := slices.IndexFunc(l.stages, func(s Stage) bool { return s.Name == name })
	if at < 0 {
		at, l.stages = len(l.stages), append(l.stages, Stage{Name: name})
	}
	return &l.stages[at]
}

// add enters the stages of another logbook.
func (l *logbook) add(other *logbook) {
	for _, more := range other.stages {
		stage := l.stage(more.Name)
		stage.Counts, stage.Simulated = stage.Plus(more.Counts), stage.Simulated+more.Simulated
	}
}

// book charges a stage with what the workers have done since the last call.
func (s *searcher) book(name StageName) {
	stage, counts := s.log.stage(name), s.crew.Counts
	stage.Counts = stage.Plus(counts)
	s.crew.Counts, s.log.work = beam.Counts{}, s.log.work+tuned.ExpansionWork*counts.Expanded
	for _, w := range s.workers {
		stage.Simulated += w.pilot.Simulated
		s.log.work += w.pilot.Simulated + tuned.LookWork*w.looks
		w.pilot.Simulated, w.looks = 0, 0
	}
}
