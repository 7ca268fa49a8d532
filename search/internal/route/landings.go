package route

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// findLandings looks along some straight lines, and along the guide's own way.
func (p *pilot) findLandings(o *situation, arc terrain.Arc, runUp float32, lines int) {
	p.landings = p.landings[:0]
	heading := o.LevelVelocity().Unit()
	radius := p.turnRadius(arc.Speed)
	for i := range lines {
		along := o.aim
		if i > 0 {
			along = along.Turn(geom.Heading(o.random.around() * float32(1+i) / float32(lines)))
		}
		bend := 1 - heading.Dot(along)
		if l, ok := o.guide.Scan(o.ahead, o.rest, along, arc, runUp-0.4*radius*bend*physics.Sqrt(max(bend, 0))); ok {
			p.landings = append(p.landings, option{Landing: l})
		}
	}
	if goal := &p.Places[o.leg]; o.ahead.Time < 1.5 || !o.ahead.Joined {
		edge := goal.Nearest(o.Origin)
		inward := goal.Centre().Sub(edge)
		at := edge.AddScaled(min(4/max(inward.Length(), 1), 1), inward)
		if len(p.path) > 0 {
			at.Z = p.path[len(p.path)-1].At.Z
		} else {
			at.Z = o.rest.Z
		}
		if l, ok := o.guide.Land(arc, o.rest.Z, geom.Level(at).Sub(o.At()).Length()-runUp, at); ok && l.Spare > -4 {
			p.landings = append(p.landings, option{Landing: l})
		}
	}
	p.followPath(o, arc, runUp)
}

// straighten cuts the guide's way short between its corners.
func (p *pilot) straighten(o *situation) {
	p.sights = p.sights[:0]
	var bends corners
	from, last, before := o.rest, o.rest, float32(0)
	back := false
	for _, point := range p.path {
		if back || !o.guide.InSight(from, point.At) && last != from {
			if bends.count == terrain.MaxCorners {
				return
			}
			before += geom.Level(last.Sub(from)).Length()
			bends.at[bends.count], bends.back[bends.count], from = geom.Level(last), back, last
			bends.count++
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
	corners corners
}

// followPath adds the best landing on the guide's way, which may lie around a corner.
func (p *pilot) followPath(o *situation, arc terrain.Arc, runUp float32) {
	best := option{Landing: terrain.Landing{Time: unlimited}}
	for _, to := range p.sights {
		if l, ok := o.guide.Land(arc, o.rest.Z, to.length-runUp, to.At); ok && to.length > runUp && l.Time+to.Time < best.Time {
			l.Time += to.Time
			best = option{l, to.corners}
		}
	}
	if best.Time < unlimited {
		p.landings = append(p.landings, best)
	}
}
