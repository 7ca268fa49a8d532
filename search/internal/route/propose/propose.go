// Package propose offers the moves that are worth playing from a stop: those that
// the guide advises, those of the incumbent, and for the explorer wild ones. It plays none, but
// predicts where most of them end.
package propose

import (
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
	// Try takes a move whose end cannot be predicted. Under luck it may be of use only with some that follow.
	Try(m pilot.Move, then ...pilot.Move)
	// Consider takes a flight whose end has been predicted, and need not play it.
	Consider(pilot.Move, evaluate.Pose, evaluate.Rating)
	// Follow takes the incumbent's move from a waypoint that the stop is like.
	Follow(m pilot.Move, from *evaluate.Waypoint, likeness float32)
}

// Proposer offers moves. Each worker has its own.
type Proposer struct {
	*rules.Rules
	Evaluator *evaluate.Evaluator
	pace      *terrain.Pace
	tuning    *tuned.Params
	// CountsOnLuck says that under luck a hop may count on FOG 1.
	CountsOnLuck bool
	// aids are the things that the explorer is drawn to.
	aids []terrain.Aid

	// The rest is about the stop at hand.
	from   *pilot.Stop
	player Player
	random
	guide *terrain.Guide
	ahead terrain.Prospect
	// rest is the stop's origin in the guide's terms, aim the way to set off in, and travel the way that it moves.
	rest        physics.Vec3
	aim, travel xy
	pose        evaluate.Pose
	path        *path
	// best is the highest score that has been predicted.
	best    float64
	ledges  []terrain.Ledge
	leaving takeOff

	// paths are remembered for as long as pathsOf is the first guide.
	paths   [rememberedPaths]path
	pathsOf *terrain.Guide
}

// New returns a proposer that is advised by an evaluator's guides.
func New(e *evaluate.Evaluator, aids []terrain.Aid) *Proposer {
	return &Proposer{Rules: e.Rules, Evaluator: e, pace: e.Pace, tuning: e.Tuning, aids: aids}
}

// begin turns to a stop, and reports whether the guide has advice there.
func (p *Proposer) begin(from *pilot.Stop, seed uint64, player Player) (advised bool) {
	p.from, p.player, p.random = from, player, newRandom(&from.Runner, seed)
	p.best = -evaluate.Certain
	p.guide, p.pose, p.path = p.Evaluator.Guides[from.Leg], evaluate.PoseOf(from), &noPath
	if p.ahead, advised = p.Evaluator.Look(from); advised {
		p.findPath()
	}
	p.rest, p.aim, p.travel = p.pose.At, geom.Level(p.ahead.Aim).Unit(), from.LevelVelocity().Unit()
	return advised
}

// Advised offers the moves that lead on by the guide, with details that the seed varies.
func (p *Proposer) Advised(from *pilot.Stop, seed uint64, player Player) {
	advised := p.begin(from, seed, player)
	p.repeat()
	switch {
	case !advised:
	case from.Footing == pilot.Held:
		p.holds()
	case from.Footing == pilot.Ground:
		if p.Game.ByLuck {
			p.hopsByLuck()
		} else {
			p.hops()
		}
		if p.Q3 != nil && p.pace.Jumps {
			p.circleJumps()
		}
		p.dive()
		p.walks()
		p.launch()
		p.crawl()
		p.board()
		p.arrive()
	default:
		p.glides()
	}
}

// frames returns some seconds as the wait of a move.
func (p *Proposer) frames(seconds float32) uint16 { return uint16(p.Frames(seconds)) }

// far returns a target that only gives a direction, and a depth at which to give up.
func (p *Proposer) far(along xy, length, depth float32) physics.Vec3 {
	return p.from.At().AddScaled(length, along).At(p.from.Origin.Z - depth)
}

var noPath path

// repeat offers the incumbent's next move, as it was and a little changed.
func (p *Proposer) repeat() {
	known, likeness := p.Evaluator.Incumbent.Match(&p.pose)
	if known == nil {
		return
	}
	m := known.Move
	m.Verbatim = nil
	if m.Skims {
		m.MostSpeed = 0
	}
	for i := 0; i < p.tuning.Repeats && (i == 0 || m.Action != pilot.Replay); i++ {
		const waitScatter = 0.3
		m := m
		if i > 0 {
			m.Target = m.Target.Add(p.offset(p.tuning.Mutation).At(0))
		}
		if i > 0 && m.Wait > 1 {
			m.Wait = uint16(float32(m.Wait)*(1+waitScatter*p.around()) + 0.5)
		}
		if known.Next == nil || known.Next.Started != known.Started {
			p.player.Try(m)
			continue
		}
		p.player.Follow(m, known, likeness)
	}
}
