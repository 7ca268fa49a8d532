package luck

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// A player sees in the air where a flight will come down, and corrects one that strays. The
// corrections begin with the take-off, so none of them depends on a FOG that is yet to come.

// correction is another way to fly a step. It aims ahead and to the left of the target.
type correction struct {
	style       pilot.Style
	ahead, left float32
	reverses    bool
	// ducks adds a ducked landing to a flight that has none.
	ducks bool
}

var corrections = [...]correction{
	{style: pilot.Brake, reverses: true},
	{style: pilot.Overshoot, ducks: true},
	{style: pilot.Brake, ahead: -12},
	{style: pilot.Brake, ahead: 14, ducks: true},
	{style: pilot.CurveLeft},
	{style: pilot.CurveRight},
	{style: pilot.Overshoot, reverses: true, ducks: true},
	{style: pilot.Brake, left: 14},
	{style: pilot.Brake, left: -14},
}

// rescues are the many more that are tried for a flight that would leave the next step at risk.
var rescues = func() (all []correction) {
	for style := range pilot.CurveRight + 1 {
		for _, aim := range [...]geom.XY{{}, {X: 24}, {X: -20}, {X: 10, Y: 22}, {X: 10, Y: -22}} {
			for kind := range 3 {
				all = append(all, correction{style, aim.X, aim.Y, kind == 1, kind == 2})
			}
		}
	}
	return all
}()

// miss returns how unlike the step's own end a stop is, in units.
func (s *Step) miss(p *pilot.Pilot, stop *pilot.Stop, ok bool) float32 {
	switch {
	case !ok || !s.reaches(stop):
		return math.MaxFloat32
	case stop.Arrived:
		return 0
	}
	velocity := stop.LevelVelocity()
	return stop.Rest().Sub(s.End).Length() + missPerRadian*velocity.Unit().Sub(s.velocity.Unit()).Length() +
		missPerSpeed*max(s.velocity.Length()-velocity.Length(), 0) + missIfGrazing*float32(grazes(p, stop))
}

// flown is one way to fly a move, and how it ends.
type flown struct {
	move pilot.Move
	stop pilot.Stop
	ok   bool
	miss float32
}

// corrected flies the latest move again with a correction.
func (s *Step) corrected(p *pilot.Pilot, from *pilot.Stop, m pilot.Move, c correction) flown {
	along := geom.Level(s.End).Sub(from.At()).Unit()
	m.Style, m.Reverses, m.Duck, m.Nudge = c.style, c.reverses, m.Duck || c.ducks && p.Standup, along.Turn(geom.XY{X: c.ahead, Y: c.left})
	stop, ok := p.FlyAgain(m)
	return flown{m, stop, ok, s.miss(p, &stop, ok)}
}

// correct returns the first way to fly the latest move that ends near enough to the plan, or else the nearest.
func (s *Step) correct(p *pilot.Pilot, from *pilot.Stop, planned flown) flown {
	best := planned
	for i := 0; i < len(corrections) && best.miss > nearEnough+missPerTry*float32(i); i++ {
		if other := s.corrected(p, from, planned.move, corrections[i]); other.miss < best.miss {
			best = other
		}
	}
	return best
}

// provide returns a way to fly a move after which the next step works whatever the wheel does. That is the
// one chosen if it will do, and else the nearest to the plan among those that leave the next step its best chance.
func (s *Step) provide(p *pilot.Pilot, from *pilot.Stop, planned pilot.Move, chosen flown, next *Step, f *Fortune) flown {
	best := chosen.chanceOf(p, s, next, f)
	if best == 1 {
		return chosen
	}
	p.Record(from, planned, nil)
	var others []flown
	for _, c := range rescues {
		others = append(others, s.corrected(p, from, planned, c))
	}
	slices.SortStableFunc(others, func(a, b flown) int { return cmp.Compare(a.miss, b.miss) })
	for i := 0; i < len(others) && best < 1; i++ {
		if chance := others[i].chanceOf(p, s, next, f); chance > best {
			chosen, best = others[i], chance
		}
	}
	return chosen
}

// chanceOf returns the share of the likely FOGs for which the next step works after a flight, for a player who is a little hasty.
func (fl *flown) chanceOf(p *pilot.Pilot, s, next *Step, f *Fortune) float64 {
	if !fl.ok || !s.reaches(&fl.stop) {
		return -1
	}
	chance := 1.0
	for i, odds := range f.Odds {
		if fl.stop.Arrived || next.Timing != pilot.OnWheel && i > 0 || next.Timing == pilot.OnWheel && odds < unlikely {
			continue
		}
		m := next.withFOG(i + 1)
		m.Haste = uint8(f.TimingError)
		if after := next.fly(p, &fl.stop, m); !after.ok || !next.reaches(&after.stop) {
			chance -= max(odds, unlikely)
		}
	}
	return chance
}

// fly plays a move of the step, and corrects its flight.
func (s *Step) fly(p *pilot.Pilot, from *pilot.Stop, m pilot.Move) flown {
	stop, _, ok := p.Record(from, m, nil)
	return s.correct(p, from, flown{m, stop, ok, s.miss(p, &stop, ok)})
}
