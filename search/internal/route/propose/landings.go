package propose

import (
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// option is a landing, and the corners on the way to it.
type option struct {
	terrain.Landing
	corners pilot.Corners
}

// findLandings looks along some straight lines, and along the guide's own way.
func (p *Proposer) findLandings(arc terrain.Arc, runUp float32, lines int) {
	p.landings = p.landings[:0]
	heading := p.from.LevelVelocity().Unit()
	p.outline.Begin(arc)
	for i := range lines {
		along := p.aim
		if i > 0 {
			along = p.stray(along, float32(1+i)/float32(lines))
		}
		if l, ok := p.guide.Scan(p.ahead, p.rest, along, &p.outline, runUp-p.pace.TurnLoss(arc.Speed, heading.Dot(along))); ok {
			p.landings = append(p.landings, option{Landing: l})
		}
	}
	if goal := &p.Checkpoints[p.from.Leg].Place; p.ahead.Time < 1.5 || !p.ahead.Joined {
		edge := goal.Nearest(p.from.Origin)
		inward := goal.Centre().Sub(edge)
		at := edge.AddScaled(min(4/max(inward.Length(), 1), 1), inward)
		if len(p.path) > 0 {
			at.Z = p.path[len(p.path)-1].At.Z
		} else {
			at.Z = p.rest.Z
		}
		if l, ok := p.guide.Land(arc, p.rest.Z, geom.Level(at).Sub(p.from.At()).Length()-runUp, at); ok && l.Spare > -4 {
			p.landings = append(p.landings, option{Landing: l})
		}
	}
	p.followPath(arc, runUp)
}

// straighten cuts the guide's way short between its corners.
func (p *Proposer) straighten() {
	p.sights = p.sights[:0]
	var bends pilot.Corners
	from, last, before := p.rest, p.rest, float32(0)
	back := false
	for _, point := range p.path {
		if back || !p.guide.InSight(from, point.At) && last != from {
			if bends.Count == terrain.MaxCorners {
				return
			}
			before += geom.Level(last.Sub(from)).Length()
			bends.At[bends.Count], bends.Back[bends.Count], from = geom.Level(last), back, last
			bends.Count++
		}
		if last, back = point.At, point.Back; !point.InAir {
			p.sights = append(p.sights, sight{point, before + geom.Level(last.Sub(from)).Length(), bends})
		}
	}
}

// sight is a spot on the guide's way, and the shortest flight to it.
type sight struct {
	terrain.Waypoint
	length  float32
	corners pilot.Corners
}

// followPath adds the best landing on the guide's way, which may lie around a corner.
func (p *Proposer) followPath(arc terrain.Arc, runUp float32) {
	best := option{Landing: terrain.Landing{Time: strafe.Unlimited}}
	for _, to := range p.sights {
		if l, ok := p.guide.Land(arc, p.rest.Z, to.length-runUp, to.At); ok && to.length > runUp && l.Time+to.Time < best.Time {
			l.Time, l.Plain = l.Time+to.Time, to.Plain
			best = option{l, to.corners}
		}
	}
	if best.Time < strafe.Unlimited {
		p.landings = append(p.landings, best)
	}
}
