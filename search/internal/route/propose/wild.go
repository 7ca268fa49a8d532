package propose

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Wild offers moves that owe little to the guide, for finding what it does not know.
func (p *Proposer) Wild(from *pilot.Stop, seed uint64, player Player) {
	p.begin(from, evaluate.Mix(seed), player)
	p.wild(tuned.WildMoves)
}

func (p *Proposer) wild(count int) {
	from := p.from
	for range count {
		m := pilot.Move{Target: p.wildTarget(), Style: pilot.Style(p.pick(4)), Plunges: p.chance(0.5)}
		if p.chance(0.4) {
			m.Style = pilot.Overshoot
		}
		if p.chance(0.25) {
			m.Corners.Count, m.Corners.At[0] = 1, from.At().AddScaled(p.between(tuned.Near, tuned.WildReach/3), p.heading())
		}
		switch from.Footing {
		case pilot.Ground:
			p.wildFromGround(&m)
		case pilot.Held:
			m.Action, m.Keys, m.Crouch = pilot.Hold+pilot.Action(p.pick(2)), heldKeys[p.pick(len(heldKeys))], p.chance(0.2)
			m.Yaw, m.Pitch = p.heading().Angle(), physics.AngleFromDegrees(float64(p.between(-steepest, steepest)))
			m.Wait = p.frames(p.mostlyLow(p.Tau, 1))
		default:
			m.Action, m.Wait = pilot.Glide, p.frames(p.mostlyLow(0.05, 1))
		}
		p.player.Try(m)
	}
}

func (p *Proposer) wildFromGround(m *pilot.Move) {
	const longestRun, longestWait = 1, 2
	m.Early, m.Crouch = p.chance(0.5), p.from.Ducked && p.chance(0.3)
	if p.chance(0.5) {
		m.Wait = p.frames(p.mostlyLow(p.Tau, longestRun))
	}
	switch choice := p.share(); {
	case choice < 0.45 && p.pace.Jumps:
		m.Action = pilot.Jump
	case choice < 0.6 && p.DuckTap:
		m.Action, m.Crouch = pilot.Tap, false
	case choice < 0.75:
		// Standing waits for a door, rides a lift, and runs the stamina timer down.
		m.Action, m.Wait = pilot.Halt+pilot.Action(p.pick(2)), p.frames(p.mostlyLow(0.1, longestWait))
		m.Target, m.Corners = p.from.Origin.Add(p.offset(p.mostlyLow(0, tuned.FloorAhead)).At(0)), pilot.Corners{}
	case choice < 0.8:
		m.Action, m.Wait, m.Early = pilot.Crawl, p.frames(p.between(0.5, 1.5)), false
	default:
		m.Action, m.Wait = pilot.Run, p.frames(p.between(0.05, longestRun))
	}
}

// wildTarget picks a point on something that may carry a player, ahead, or anywhere.
func (p *Proposer) wildTarget() physics.Vec3 {
	const highest, lowest = 60, -120
	reach := max(tuned.WildReach, p.from.LevelVelocity().Length())
	if first := p.pick(len(p.aids)); p.chance(0.4) {
		for i := range p.aids {
			aid := &p.aids[(first+i)%len(p.aids)]
			if nearest := aid.Nearest(p.from.Origin); nearest.Sub(p.from.Origin).Length() < reach {
				at := aid.Nearest(nearest.Add(p.offset(tuned.FloorAhead).At(0)))
				return geom.Level(at).At(min(aid.Max.Z+p.pace.Shape.Feet(world.Standing)+p.pace.Shape.Clearance, p.from.Origin.Z+highest*p.share()))
			}
		}
	}
	if len(p.path.points) > 0 && p.chance(0.35) {
		// The way's own spots, though the pace may not believe that they are in reach.
		return p.path.points[len(p.path.points)-1-p.pick(min(len(p.path.points), 8))].At.Add(p.offset(2 * tuned.Near).At(0))
	}
	along := p.heading()
	switch choice := p.share(); {
	case choice < 0.3:
		along = p.stray(p.aim, 1)
	case choice < 0.6:
		along = p.stray(p.from.LevelVelocity().Unit(), 1.5)
	}
	return p.far(along, p.between(2*tuned.Near, reach), -p.between(lowest, highest))
}
