package route

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// rated is a stop in a beam.
type rated struct {
	pilot.Stop
	evaluate.Rating
	// lastOnLine is the last frame in which a runner who rejoins was on the known route's line.
	lastOnLine int32
}

type successor = beam.Successor[rated, pilot.Move]

// phase is the part of a run that a beam searches.
type phase uint8

const (
	race phase = iota
	// laps gather speed near the start button, and runUp ends at the timer's start.
	laps
	runUp
)

// worker puts a proposer, a pilot and the evaluator together to expand stops.
type worker struct {
	pilot     *pilot.Pilot
	proposer  *propose.Proposer
	evaluator *evaluate.Evaluator
	// salt varies the moves from sweep to sweep.
	salt uint64
	// scouting also keeps the stops that are off the graph.
	scouting bool
	phase    phase
	// until, if above 0, is the frame from which a runner who can only rejoins the known route.
	until, leeway int32

	// nearest is the least cost-to-go of any stop since it was reset.
	nearest float32
	// looks counts the stops off the ground that it has rated or expanded.
	looks int64

	from       *rated
	lastOnLine int32
	children   []successor
	best       float64
	receive    pilot.Receiver
	shortlist
}

func newWorker(e *evaluate.Evaluator, lures []terrain.Aid) *worker {
	w := &worker{pilot: pilot.New(e.Rules, e.Pace), proposer: propose.New(e, lures), evaluator: e}
	w.receive, w.foresee = w.add, w.addForecast
	return w
}

// Expand appends the stops that the moves offered lead to.
func (w *worker) Expand(from *rated, children []successor) []successor {
	if from.Arrived || w.phase != race && from.Started > 0 || w.evaluator.Precedent.Outruns(&from.Stop, from.Score) {
		return children
	}
	w.from, w.children, w.best, w.lastOnLine = from, children, math.Inf(-1), from.lastOnLine
	if w.until > 0 && from.Frame >= w.until && w.pilot.Tracks() && w.rejoin() {
		return w.children
	}
	if from.Footing >= pilot.Ramp {
		w.looks++
	}
	if w.phase == laps {
		w.proposer.Laps(&from.Stop, w.salt, w)
	} else if w.proposer.Advised(&from.Stop, w.salt, w); w.scouting {
		w.proposer.Wild(&from.Stop, w.salt, w)
	}
	w.launch()
	w.playOffers()
	return w.children
}

// rejoin tracks the known route, and reports whether that is all that a runner may do. One who
// cannot has the leeway to get onto its line by any move.
func (w *worker) rejoin() bool {
	precedent, from := w.evaluator.Precedent, w.from
	if m, near := precedent.Track(&from.Stop); near && (w.leeway == 0 || precedent.OnLine(&from.Stop)) {
		before := len(w.children)
		w.lastOnLine = from.Frame
		w.pilot.Play(&from.Stop, m, w.receive)
		return len(w.children) > before
	}
	return from.Frame >= max(w.until, w.lastOnLine)+w.leeway
}

func (w *worker) add(s *pilot.Stop, m *pilot.Move) bool {
	rating, known := w.evaluator.Rate(s)
	if s.Footing == pilot.Air {
		w.looks++
	}
	if s.Leg < w.from.Leg || !known && !w.scouting {
		return true
	}
	if w.phase == laps {
		if s.Leg > 0 || s.Footing != pilot.Ground || s.Ducked || s.Health < w.from.Health || w.evaluator.Rules.Checkpoints[0].Place.Distance(s.Origin) > tuned.RunUpReach {
			return true
		}
		rating.Score = w.evaluator.Momentum(s)
	}
	if !known {
		rating = evaluate.Rating{Left: w.from.Left + tuned.Unknown, Risk: w.from.Risk}
	}
	w.children = append(w.children, successor{})
	child := &w.children[len(w.children)-1]
	child.State.Stop, child.State.Rating, child.State.lastOnLine, child.Move = *s, rating, w.lastOnLine, *m
	w.place(child)
	w.best, w.nearest = max(w.best, child.Score), min(w.nearest, rating.Left)
	return !w.standingOnly || s.Footing != pilot.Ground
}

// place says where in a beam a stop competes.
func (w *worker) place(child *successor) {
	s, e := &child.State, w.evaluator
	child.Score, child.Round = s.Score, roundOf(e.Rules, s.Clock())
	if w.phase != race {
		child.Round = roundOf(e.Rules, s.Frame)
	}
	if !s.Arrived {
		child.Score += e.Precedent.Credit(&s.Stop, s.Score)
		child.Cell, child.Niche = evaluate.Cell(&s.Runner), e.Niche(&s.Runner)
	}
}

func roundOf(r *rules.Rules, frames int32) int { return int(frames) / r.Frames(tuned.RoundTime) }

// extend plays moves on from a node. It returns nil if one leads nowhere.
func (w *worker) extend(n *node, moves ...pilot.Move) *node {
	for _, m := range moves {
		stop, _, ok := w.pilot.Record(&n.Stop, m, nil)
		if !ok {
			return nil
		}
		n = &node{Stop: stop, parent: n, move: m}
	}
	return n
}
