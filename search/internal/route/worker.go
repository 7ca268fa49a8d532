package route

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// mode says which moves a worker offers, and what it makes of their ends.
type mode uint8

const (
	race mode = iota
	// laps gather speed near the start button, and runUp ends at the timer's start.
	laps
	runUp
	// explore also offers wild moves, and keeps the stops that are off the graph.
	explore
	// drill offers many tries at the next leap.
	drill
	// greedy plays the best few of a node's moves at once.
	greedy
)

// worker is the game as the stages see it: it puts a proposer, a pilot and the evaluator together.
type worker struct {
	*evaluate.Evaluator
	pilot    *pilot.Pilot
	proposer *propose.Proposer
	// Under luck the player plays a node's spread.
	player *luck.Player
	mode   mode
	// patience is the share of the runs that the proof of a node may lose, before it has to wait for another turn.
	patience float32
	// seed varies the moves from one search to the next.
	seed uint64
	// looks counts the stops in the air that it has rated or expanded, which is dear.
	looks int64

	// from is being expanded into edges.
	from     *node
	follows  bool
	edges    []edge
	rollouts []pilot.Rollout
}

func newWorker(e *evaluate.Evaluator, aids []terrain.Aid) *worker {
	return &worker{Evaluator: e, pilot: pilot.New(e.Rules), proposer: propose.New(e, aids)}
}

func (w *worker) serve(e *evaluate.Evaluator) { w.Evaluator, w.proposer.Evaluator = e, e }

// Expand and Play make it a beam.Game.
func (w *worker) Expand(from *node, follows bool) []*edge {
	if !w.prove(from, w.patience) {
		return nil
	}
	w.from, w.follows, w.edges = from, follows, w.edges[:0]
	if from.Footing >= pilot.Ramp {
		w.looks++
	}
	switch w.mode {
	case laps:
		w.proposer.Laps(&from.stop, w.seed, w)
	case drill:
		w.proposer.Drill(&from.stop, w.seed, w)
		for i := range w.edges {
			w.edges[i].predicted = false
		}
	case explore:
		w.proposer.Advised(&from.stop, w.seed, w)
		w.playBest(0, tuned.AdvisedMoves)
		w.proposer.Wild(&from.stop, w.seed, w)
	case runUp:
		w.proposer.Advised(&from.stop, w.seed, w)
		w.passStart()
	case greedy:
		w.proposer.Advised(&from.stop, w.seed, w)
		w.playBest(0, w.Tuning.Tries)
	default:
		w.proposer.Advised(&from.stop, w.seed, w)
	}
	own, edges := slices.Clone(w.edges), make([]*edge, len(w.edges))
	for i := range own {
		edges[i] = &own[i]
	}
	return edges
}

// passStart offers the best flights onward from near the timer's start, since any of them may pass it.
func (w *worker) passStart() {
	if w.Rules.Checkpoints[0].Place.Distance(w.from.stop.Origin) < tuned.LaunchTime*w.from.Velocity.Length() {
		onward, first := w.from.stop, len(w.edges)
		onward.Leg++
		w.proposer.Advised(&onward, w.seed, w)
		w.playBest(first, tuned.LaunchMoves)
	}
}

// playBest keeps a few of the predicted edges from the first on, to be played in any case.
func (w *worker) playBest(first, count int) {
	offered := w.edges[first:]
	slices.SortStableFunc(offered, func(a, b edge) int { return cmp.Compare(a.label.Cost, b.label.Cost) })
	w.edges = w.edges[:first]
	next := 0
	for i, e := range offered {
		// Neighbours in the order are often near twins, so the ranks that are taken lie ever farther apart.
		if e.predicted && count > 0 && i >= next {
			next = w.nextRank(i, len(offered))
			e.predicted, count = false, count-1
		}
		if !e.predicted {
			w.edges = append(w.edges, e)
		}
	}
}

// nextRank returns the one to take after another. Under luck the best predictions are often the riskiest, so more are taken, by chance.
func (w *worker) nextRank(rank, offered int) int {
	if w.player == nil {
		return 2*rank + 1
	}
	spacing := 1 + rank/2 + rank*offered/(2*w.Tuning.Tries*w.Tuning.Tries)
	return rank + 1 + int(evaluate.Mix(w.seed+uint64(rank))%uint64(spacing))
}

// Try, Consider and Follow make it the proposer's Player.
func (w *worker) Try(m pilot.Move, then ...pilot.Move) {
	w.edges = append(w.edges, edge{from: w.from, move: m, then: then})
}

func (w *worker) Consider(m pilot.Move, pose evaluate.Pose, rating evaluate.Rating) {
	w.edges = append(w.edges, edge{label: w.label(&pose, rating), predicted: true, from: w.from, move: m})
}

func (w *worker) Follow(m pilot.Move, like *evaluate.Waypoint, likeness float32) {
	if w.follows {
		w.Try(m)
		return
	}
	// The runner should stay as far ahead, or behind, as it is.
	pose, rating := like.Next.Pose, like.Next.Rating
	pose.Frame, pose.Started = w.from.Frame+pose.Frame-like.Frame, w.from.Started
	pose.At = pose.At.Add(w.from.At.Sub(like.At)).Add(m.Target.Sub(like.Move.Target))
	rating.Score += w.from.Score - like.Score + w.credit(w.from, like, likeness)
	w.Consider(m, pose, rating)
}

// credit favours a node that is like a waypoint and ahead of it.
func (w *worker) credit(n *node, like *evaluate.Waypoint, likeness float32) float64 {
	if like == nil || n.Score <= like.Score {
		return 0
	}
	return float64(w.Tuning.Credit * likeness)
}

func (w *worker) label(pose *evaluate.Pose, rating evaluate.Rating) beam.Label {
	frames := pose.Clock()
	if w.mode == laps || w.mode == runUp {
		frames = pose.Frame
	}
	return beam.Label{
		Cost: float32(-rating.Score) - w.Incumbent.Par(rating.Left), Round: frames / w.roundFrames(),
		Layer: int32(rating.Left / tuned.RoundTime), Cell: w.Cell(pose), Niche: w.Niche(pose),
	}
}

func (w *worker) roundFrames() int32 { return int32(w.Rules.Frames(tuned.RoundTime)) }

func (w *worker) Play(edges []*edge, nodes [][]*node) {
	if w.player != nil {
		for i, e := range edges {
			if n := w.playRow(e); n != nil {
				nodes[i] = []*node{n}
			}
		}
		return
	}
	w.rollouts = w.rollouts[:0]
	for _, e := range edges {
		w.rollouts = append(w.rollouts, pilot.Rollout{From: &e.from.stop, Move: &e.move})
	}
	w.pilot.PlayAll(w.rollouts, func(i int, s *pilot.Stop, m *pilot.Move) (more bool) {
		if n := newNode(edges[i].from, m, s); w.isOfUse(n) {
			nodes[i] = append(nodes[i], n)
		}
		// A move that was aimed at one landing has no use for a later one.
		return s.Footing != pilot.Ground || !edges[i].move.Aimed
	})
}

// isOfUse also rates and labels a new node.
func (w *worker) isOfUse(n *node) bool {
	rating, known := w.Rate(&n.stop)
	if n.Footing == pilot.Air {
		w.looks++
	}
	switch {
	case n.Leg < n.parent.Leg || !known && w.mode != explore:
		return false
	case !known:
		rating = evaluate.Rating{Left: n.parent.Left + tuned.Unknown, Risk: n.parent.Risk}
	case w.mode == laps:
		if n.Leg > 0 || n.Footing != pilot.Ground || n.Ducked || n.Health < n.parent.Health || w.Rules.Checkpoints[0].Place.Distance(n.At) > tuned.RunUpReach {
			return false
		}
		rating = evaluate.Rating{Score: w.Momentum(&n.Pose)}
	}
	w.place(n, rating)
	return true
}

// place gives a node a rating, and the labels that follow from that.
func (w *worker) place(n *node, rating evaluate.Rating) {
	like, likeness := w.Incumbent.Match(&n.Pose)
	n.Rating, n.label = rating, w.label(&n.Pose, rating)
	if n.move.Action == pilot.Stand {
		// Standing is for the sake of something that moves, so a later moment is news.
		n.label.Cell += uint64(n.label.Round)
	}
	n.label.Cost -= float32(w.credit(n, like, likeness))
	n.leads = like != nil && like.Clock() > n.Clock()
	if n.leads {
		// Each whole lead on each waypoint is a niche, so that some runner with a small lead is left when a great one cannot follow.
		lead := like.Clock() - n.Clock()
		n.follower = beam.Label{Cost: w.Tuning.Unlike*(1-likeness) - float32(lead)*w.Rules.Tau, Cell: n.label.Cell, Niche: uint64(like.Frame)<<32 | uint64(lead)}
	}
}

// extend plays moves on from a node. It returns nil if one leads nowhere.
func (w *worker) extend(n *node, moves ...pilot.Move) *node {
	for _, m := range moves {
		if w.player != nil {
			if n = w.playByLuck(n, m, w.proposer.CountsOnLuck); n == nil || !w.prove(n, tuned.Tolerance) {
				return nil
			}
			continue
		}
		stop, _, ok := w.pilot.Record(&n.stop, m, nil)
		if !ok {
			return nil
		}
		n = newNode(n, &m, &stop)
	}
	return n
}
