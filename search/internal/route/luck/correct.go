package luck

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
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

// miss returns how unlike the step's own end a stop is, in units.
func (s *Step) miss(p *pilot.Pilot, stop *pilot.Stop, ok bool) float32 {
	switch {
	case !ok || !s.reaches(stop):
		return math.MaxFloat32
	case stop.Arrived:
		return 0
	}
	velocity := stop.LevelVelocity()
	return terrain.Rest(&stop.Player).Sub(s.End).Length() + missPerRadian*velocity.Unit().Sub(s.velocity.Unit()).Length() +
		missPerSpeed*max(s.velocity.Length()-velocity.Length(), 0) + missIfGrazing*float32(grazes(p, stop))
}

// correct returns the first way to fly a move that ends near enough to the plan, or else the nearest.
func (s *Step) correct(p *pilot.Pilot, from *pilot.Stop, planned pilot.Move, stop pilot.Stop, ok bool) (pilot.Move, pilot.Stop, bool) {
	best, least, along := planned, s.miss(p, &stop, ok), geom.Level(s.End).Sub(from.At()).Unit()
	for i := 0; i < len(corrections) && least > nearEnough+missPerTry*float32(i); i++ {
		c, m := corrections[i], planned
		m.Style, m.Reverses, m.Duck, m.Nudge = c.style, c.reverses, m.Duck || c.ducks && p.Standup, along.Turn(geom.XY{X: c.ahead, Y: c.left})
		other, lands := p.FlyAgain(m)
		if miss := s.miss(p, &other, lands); miss < least {
			best, least, stop, ok = m, miss, other, true
		}
	}
	return best, stop, ok
}
