package evaluate

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Incumbent is the best routes so far. A runner who comes to one of their stops sooner, and in much
// the same state, can likely go on as that route did: moves steer by position, so they can be played again.
// A nil Incumbent knows nothing.
type Incumbent struct {
	// unlike is the frames that it costs not to be like a waypoint at all.
	unlike float32
	// nearby lists the waypoints around each cell of a coarse grid.
	nearby map[uint64][]*Waypoint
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

// Route is a way to the goal. Moves[i] leads from Stops[i] to the next.
type Route struct {
	Stops []*pilot.Stop
	Moves []pilot.Move
}

func (r Route) end() *pilot.Stop { return r.Stops[len(r.Moves)] }

func (r Route) clock() int32 { return r.end().Clock() + r.end().Toll }

// Follow makes some routes the incumbent, of which the first sets the par. Their clocks are put back
// so that all end with the fastest. Then to be ahead of any waypoint is to be on course for a gain.
func (e *Evaluator) Follow(routes ...Route) {
	e.Incumbent = nil
	in := &Incumbent{nearby: map[uint64][]*Waypoint{}, unlike: e.Tuning.Unlike / e.Rules.Tau}
	fastest := slices.MinFunc(routes, func(a, b Route) int { return cmp.Compare(a.clock(), b.clock()) }).clock()
	for i, route := range routes {
		waypoints := e.waypoints(route, route.clock()-fastest)
		for j := range waypoints {
			in.add(&waypoints[j])
		}
		for j := 0; i == 0 && j < len(waypoints); j++ {
			if w := &waypoints[j]; w.Started == route.end().Started && (in.pars == nil || w.Left < in.pars[len(in.pars)-1].left) {
				in.pars = append(in.pars, par{w.Left, float32(-w.Score), w})
			}
		}
	}
	in.pars = append(in.pars, par{0, float32(fastest) * e.Rules.Tau, nil})
	e.Incumbent = in
}

// waypoints returns those of a route, with its clock put back by some frames.
func (e *Evaluator) waypoints(r Route, behind int32) []Waypoint {
	waypoints := make([]Waypoint, len(r.Moves))
	var next *Waypoint
	left := float32(0)
	for i, stop := range slices.Backward(r.Stops[:len(r.Moves)]) {
		pose := PoseOf(stop)
		rating, _ := e.Rate(stop)
		if shown := left + float32(r.Stops[i+1].Frame-stop.Frame)*e.Rules.Tau; rating.Left > shown+tuned.Surprise {
			rating = Rating{Left: shown, Score: -float64(float32(pose.Clock())*e.Rules.Tau + shown)}
		}
		waypoints[i] = Waypoint{pose, rating, r.Moves[i], next}
		next, left = &waypoints[i], rating.Left
		next.Frame, next.Score = next.Frame-behind, next.Score+float64(float32(behind)*e.Rules.Tau)
	}
	return waypoints
}

func (in *Incumbent) add(w *Waypoint) {
	for corner := range 8 {
		side := func(bit int) float32 { return float32(corner>>bit&1*2-1) * tuned.LikeReach }
		cell := gridCell(w.At.Add(physics.Vec3{X: side(0), Y: side(1), Z: side(2)}))
		in.nearby[cell] = append(in.nearby[cell], w)
	}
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

// Match returns the waypoint that a pose does best to follow, and how like it is, or nil. The later
// a waypoint, the less alike it need be: that cuts out time spent standing about, and crosses to a faster route.
func (in *Incumbent) Match(p *Pose) (best *Waypoint, likeness float32) {
	if in == nil {
		return nil, 0
	}
	most := float32(-math.MaxFloat32)
	for _, w := range in.nearby[gridCell(p.At)] {
		like := w.likeness(p)
		if worth := float32(w.Clock()) + in.unlike*like; like > 0 && worth > most && (w.Started > 0) == (p.Started > 0) {
			best, likeness, most = w, like, worth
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
