// Package propose offers the moves that are worth playing from a stop: those that
// the guide advises, those of a known route, and for a scout wild ones. It plays none.
package propose

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

type xy = geom.XY

// Player plays the moves that are offered.
type Player interface {
	Play(pilot.Move)
	// Consider takes a flight to a plain floor, whose worth can be forecast. Its promise is a first guess at that.
	Consider(m pilot.Move, promise float64)
}

// Proposer offers moves. Each worker has its own.
type Proposer struct {
	*rules.Rules
	evaluator *evaluate.Evaluator
	pace      *terrain.Pace
	// lures are the things that a scout is drawn to.
	lures []terrain.Aid

	// The rest is about the stop at hand.
	from   *pilot.Stop
	player Player
	dice
	guide *terrain.Guide
	ahead terrain.Prospect
	// rest is the stop's origin in the guide's terms, and aim the way to set off in.
	rest     physics.Vec3
	aim      xy
	path     []terrain.Waypoint
	sights   []sight
	landings []option
	outline  terrain.Outline
}

// New returns a proposer that is advised by an evaluator's guides.
func New(e *evaluate.Evaluator, lures []terrain.Aid) *Proposer {
	return &Proposer{Rules: e.Rules, evaluator: e, pace: e.Pace, lures: lures}
}

// begin turns to a stop, and reports whether the guide has advice there.
func (p *Proposer) begin(from *pilot.Stop, salt uint64, player Player) (advised bool) {
	p.from, p.player, p.dice = from, player, newDice(&from.Runner, salt)
	p.guide, p.rest, p.path = p.evaluator.Guides[from.Leg], terrain.Rest(&from.Player), p.path[:0]
	if p.ahead, advised = p.evaluator.Look(from); advised {
		p.path = p.guide.Path(p.ahead, tuned.PathAhead, p.path)
	}
	p.aim = geom.Level(p.ahead.Aim).Unit()
	return advised
}

// Advised offers a handful of moves: those that the guide thinks best, and some by
// chance, which the salt varies.
func (p *Proposer) Advised(from *pilot.Stop, salt uint64, player Player) {
	advised := p.begin(from, salt, player)
	p.repeat()
	switch {
	case !advised:
	case from.Footing == pilot.Held:
		p.paddles()
	case from.Footing == pilot.Ground:
		p.straighten()
		p.hops()
		p.dive()
		p.runs()
		p.crawl()
		p.board()
		p.arrive()
	default:
		p.straighten()
		p.glides()
	}
}

// frames returns some seconds as the wait of a move.
func (p *Proposer) frames(seconds float32) uint16 { return uint16(p.Frames(seconds)) }

// far returns a target that only gives a direction, and a depth at which to give up.
func (p *Proposer) far(along xy, length, depth float32) physics.Vec3 {
	return p.from.At().AddScaled(length, along).At(p.from.Origin.Z - depth)
}

// repeat offers the known route's next move, as it was and a little changed.
func (p *Proposer) repeat() {
	if m, ok := p.evaluator.Precedent.Track(p.from); ok {
		p.player.Play(m)
	}
	known, ok := p.evaluator.Precedent.Next(p.from)
	if !ok {
		return
	}
	// These only pick one of a flight's stops, and any may be the best now.
	known.Duck, known.Slides, known.Lands, known.Stretch = false, false, false, pilot.Stretch{}
	if known.Skims {
		known.MostSpeed = 0
	}
	p.player.Play(known)
	for i := 1; i < tuned.Repeats && known.Action != pilot.Recite; i++ {
		const waitScatter = 0.3
		m := known
		if m.Target = m.Target.Add(p.offset(tuned.RepeatScatter).At(0)); m.Wait > 1 {
			m.Wait = uint16(float32(m.Wait)*(1+waitScatter*p.around()) + 0.5)
		}
		if p.evaluator.Precedent.EndsPlainly(p.from) && p.foresees() {
			p.player.Consider(m, Sure)
		} else {
			p.player.Play(m)
		}
	}
}

// Sure is the promise of a move that is worth a forecast in any case.
const Sure = math.MaxFloat32

// foresees is false near a checkpoint, which a forecast knows nothing of.
func (p *Proposer) foresees() bool {
	return p.Checkpoints[p.from.Leg].Place.Distance(p.from.Origin) > tuned.NearCheckpoint*max(p.from.LevelVelocity().Length(), p.Top)
}
