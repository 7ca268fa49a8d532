package evaluate

import (
	"sort"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Precedent carries what a known route has learnt over to the next pass. A runner who
// comes to one of its stops sooner, and in much the same state, is likely to be
// able to go on as it did: moves steer by position, so they can be played again.
// A nil Precedent knows nothing.
type Precedent struct {
	stages []stage
	// nearby lists the stages around each cell of a coarse grid.
	nearby map[uint64][]int32
	// dither is the frames after which a return to the same state was time wasted.
	dither int32
	credit float64
}

// stage is a stop of the route, and the move that it went on with.
type stage struct {
	stop   *pilot.Stop
	rating Rating
	next   pilot.Move
	// plain says that the move ends in a landing.
	plain bool
}

func precedentCell(at physics.Vec3) uint64 { return Hash(at.Scale(1.0 / (2 * tuned.PrecedentReach))) }

// Follow makes a route the precedent. moves[i] leads from stops[i] to the next, and
// credit is the most seconds by which a runner is favoured for being like it.
func (e *Evaluator) Follow(stops []*pilot.Stop, moves []pilot.Move, credit float64) {
	e.Precedent = nil
	p := &Precedent{credit: credit, stages: make([]stage, len(moves)), nearby: map[uint64][]int32{}, dither: int32(e.Rules.Frames(tuned.Dither))}
	left := float32(0)
	for i := len(moves) - 1; i >= 0; i-- {
		rating, _ := e.Rate(stops[i])
		if shown := left + float32(stops[i+1].Frame-stops[i].Frame)*e.Rules.Tau; rating.Left > shown+tuned.Surprise {
			rating = Rating{Left: shown, Score: -float64(float32(stops[i].Clock())*e.Rules.Tau + shown)}
		}
		p.stages[i], left = stage{stops[i], rating, moves[i], stops[i+1].Landed() && stops[i+1].Footing == pilot.Ground}, rating.Left
		at := terrain.Rest(&stops[i].Player)
		for corner := range 8 {
			side := func(bit int) float32 { return float32(corner>>bit&1*2-1) * tuned.PrecedentReach }
			cell := precedentCell(at.Add(physics.Vec3{X: side(0), Y: side(1), Z: side(2)}))
			p.nearby[cell] = append(p.nearby[cell], int32(i))
		}
	}
	e.Precedent = p
}

// likeness returns how much a stop is like the stage's: 1 if the same, and 0 or less if not at all.
func (st *stage) likeness(s *pilot.Stop) float32 {
	known := st.stop
	if known.Leg != s.Leg || known.Footing != s.Footing {
		return 0
	}
	unlike := terrain.Rest(&known.Player).Sub(terrain.Rest(&s.Player)).Length()/tuned.PrecedentReach +
		known.Velocity.Sub(s.Velocity).Length()/tuned.PrecedentSpeed + geom.Abs(known.Stamina-s.Stamina)/tuned.PrecedentStamina
	return 1 - unlike/2
}

// around returns the indexes of the stages that a stop may be like, the latest first.
func (p *Precedent) around(s *pilot.Stop) []int32 {
	if p == nil {
		return nil
	}
	return p.nearby[precedentCell(terrain.Rest(&s.Player))]
}

// match returns the stage that a stop is most like, and how much.
func (p *Precedent) match(s *pilot.Stop) (best *stage, likeness float32) {
	for _, i := range p.around(s) {
		if like := p.stages[i].likeness(s); like > likeness {
			best, likeness = &p.stages[i], like
		}
	}
	return best, likeness
}

func (p *Precedent) left(s *pilot.Stop) (float32, bool) {
	if known, _ := p.match(s); known != nil {
		return known.rating.Left, true
	}
	return 0, false
}

// Credit returns the seconds by which to favour a stop that is like one of the known
// route and scores better.
func (p *Precedent) Credit(s *pilot.Stop, score float64) float64 {
	switch known, likeness := p.match(s); {
	case likeness > tuned.OnLine && known.canGainOn(s):
		return tuned.OnLineCredit
	case known != nil && score > known.rating.Score:
		return p.credit * float64(likeness)
	default:
		return 0
	}
}

// OnLine reports whether a runner is so near a stop of the route that tracking it should work.
func (p *Precedent) OnLine(s *pilot.Stop) bool {
	_, likeness := p.match(s)
	return likeness > tuned.OnLine
}

// canGainOn reports whether a stop like the stage's would finish sooner by tracking the route.
func (st *stage) canGainOn(s *pilot.Stop) bool {
	return st.next.Line != nil && s.Clock() < st.stop.Clock()
}

// Track returns the move that follows the known route frame by frame, for a runner
// who has come near one of its stops sooner.
func (p *Precedent) Track(s *pilot.Stop) (pilot.Move, bool) {
	if known, likeness := p.match(s); likeness > tuned.NearLine && known.canGainOn(s) {
		return known.next, true
	}
	return pilot.Move{}, false
}

// Next returns the move that the known route made the last time that it was at a stop
// like this one. Taking the last cuts out any time that it spent standing about.
func (p *Precedent) Next(s *pilot.Stop) (pilot.Move, bool) {
	best, likeness := p.match(s)
	if best == nil {
		return pilot.Move{}, false
	}
	for _, i := range p.around(s) {
		if st := &p.stages[i]; st.stop.Frame > best.stop.Frame+p.dither && st.likeness(s) > likeness/2 {
			return st.next, true
		}
	}
	return best.next, true
}

// EndsPlainly reports whether the known route's next move from a stop like this one ends in a landing.
func (p *Precedent) EndsPlainly(s *pilot.Stop) bool {
	known, _ := p.match(s)
	return known != nil && known.plain
}

// Outruns reports whether a stop of some score is too far behind the known route to be worth going on from.
func (p *Precedent) Outruns(s *pilot.Stop, score float64) bool {
	if p == nil {
		return false
	}
	next := sort.Search(len(p.stages), func(i int) bool {
		known := p.stages[i].stop
		return known.Clock() > s.Clock() && (known.Started > 0) == (s.Started > 0)
	})
	least := p.stages[max(next-1, 0)].rating.Score
	if next < len(p.stages) {
		least = min(least, p.stages[next].rating.Score)
	}
	return score < least-tuned.Outrun
}
