package evaluate

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Incumbent is the best route so far. A runner who comes to one of its stops sooner, and in much
// the same state, can likely go on as it did: moves steer by position, so they can be played again.
// A nil Incumbent knows nothing.
type Incumbent struct {
	waypoints []Waypoint
	// nearby lists the waypoints around each cell of a coarse grid, the latest first.
	nearby map[uint64][]int32
	pars   []par
}

// Waypoint is a stop of the incumbent, and the move that it went on with.
type Waypoint struct {
	Pose
	Rating
	Move pilot.Move
	// Next is nil if the move arrives.
	Next *Waypoint
}

func gridCell(at physics.Vec3) uint64 { return Hash(at.Scale(1.0 / (2 * tuned.LikeReach))) }

// Follow makes a route the incumbent. moves[i] leads from stops[i] to the next.
func (e *Evaluator) Follow(stops []*pilot.Stop, moves []pilot.Move) {
	e.Incumbent = nil
	in := &Incumbent{waypoints: make([]Waypoint, len(moves)), nearby: map[uint64][]int32{}}
	var next *Waypoint
	left := float32(0)
	for i := len(moves) - 1; i >= 0; i-- {
		rating, _ := e.Rate(stops[i])
		if shown := left + float32(stops[i+1].Frame-stops[i].Frame)*e.Rules.Tau; rating.Left > shown+tuned.Surprise {
			rating = Rating{Left: shown, Score: -float64(float32(stops[i].Clock())*e.Rules.Tau + shown)}
		}
		in.waypoints[i] = Waypoint{PoseOf(stops[i]), rating, moves[i], next}
		next, left = &in.waypoints[i], rating.Left
		for corner := range 8 {
			side := func(bit int) float32 { return float32(corner>>bit&1*2-1) * tuned.LikeReach }
			cell := gridCell(next.At.Add(physics.Vec3{X: side(0), Y: side(1), Z: side(2)}))
			in.nearby[cell] = append(in.nearby[cell], int32(i))
		}
	}
	for i := range in.waypoints {
		w := &in.waypoints[i]
		if w.Started == stops[len(moves)].Started && (in.pars == nil || w.Left < in.pars[len(in.pars)-1].left) {
			in.pars = append(in.pars, par{w.Left, float32(-w.Score), w})
		}
	}
	in.pars = append(in.pars, par{0, float32(stops[len(moves)].Clock()) * e.Rules.Tau, nil})
	e.Incumbent = in
}

// likeness is 1 for the same pose, and 0 or less for one that is not alike at all.
func (w *Waypoint) likeness(p *Pose) float32 {
	if w.Leg != p.Leg || w.Footing != p.Footing {
		return 0
	}
	unlike := w.At.Sub(p.At).Length()/tuned.LikeReach +
		w.Velocity.Sub(p.Velocity).Length()/tuned.LikeSpeed + geom.Abs(w.Stamina-p.Stamina)/tuned.NicheStamina
	if known := w.Velocity.Length(); p.Footing == pilot.Ground {
		unlike += min(max(known-p.Velocity.Length(), 0)/tuned.LikeSlower, 1)
	}
	return 1 - unlike/2
}

// Match returns the waypoint that a pose is like, and how much, or nil. It takes a later one that is
// half as alike, which cuts out any time that the route spent standing about.
func (in *Incumbent) Match(p *Pose) (best *Waypoint, likeness float32) {
	if in == nil {
		return nil, 0
	}
	const dither = 25
	for _, i := range in.nearby[gridCell(p.At)] {
		w := &in.waypoints[i]
		if like := w.likeness(p); like > likeness && (best == nil || like > 2*likeness || best.Frame-w.Frame < dither) {
			best, likeness = w, like
		}
	}
	return best, likeness
}

// Par returns the incumbent's cost where it had some cost-to-go. A stop's cost less that is how far behind it is.
func (in *Incumbent) Par(left float32) float32 {
	if in == nil {
		return 0
	}
	next := in.parAt(left)
	before, after := in.pars[max(next-1, 0)], in.pars[next]
	share := (before.left - left) / max(before.left-after.left, 1e-6)
	return before.cost + min(max(share, 0), 1)*(after.cost-before.cost)
}

// par is the cost of a stop that got nearer to the goal than any before it.
type par struct {
	left, cost float32
	at         *Waypoint
}

// Before returns the last waypoint that is no nearer the goal than some cost-to-go, or else the first.
func (in *Incumbent) Before(left float32) *Waypoint {
	if in == nil {
		return nil
	}
	return in.pars[max(in.parAt(left)-1, 0)].at
}

// parAt returns the index of the first par that is within some cost-to-go, or of the last.
func (in *Incumbent) parAt(left float32) int {
	low, high := 0, len(in.pars)-1
	for low < high {
		if middle := (low + high) / 2; in.pars[middle].left <= left {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
