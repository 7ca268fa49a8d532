package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
)

// Outline is an arc, with the greatest height that it has at each whole number of columns.
type Outline struct {
	hop.Arc
	tops []float32
}

// Begin makes the outline that of an arc.
func (o *Outline) Begin(arc hop.Arc) { o.Arc, o.tops = arc, o.tops[:0] }

func (g *Guide) topOf(o *Outline, distance float32) float32 {
	at := num.Larger(distance/g.spacing, 0)
	cell := int(at)
	for len(o.tops) <= cell+1 {
		o.tops = append(o.tops, g.pace.Top(o.Arc, float32(len(o.tops))*g.spacing))
	}
	return o.tops[cell] + (at-float32(cell))*(o.tops[cell+1]-o.tops[cell])
}

// Ledge is a run of columns along a line on which a flight may end.
type Ledge struct {
	// Near and Far are the distances at which it begins and ends.
	Near, Far, Z float32
	// Time is the cost-to-go at its better end.
	Time float32
	// Plain says that it is a floor, and that nothing more happens there.
	Plain bool
	// GoesOn says that a slope joins it to the next.
	GoesOn bool

	// first and spot are those of its ends.
	first, spot spotID
}

// Ledges appends those in reach along a straight line: each plain floor, and the best of the rest. The flight
// begins after some distance on the ground, which is negative if it is lost in a turn.
func (g *Guide) Ledges(from Prospect, p physics.Vec3, along geom.XY, arc *Outline, runUp float32, ledges []Ledge) []Ledge {
	known := len(ledges)
	over, last, other, least := &g.spots[from.over], (*Ledge)(nil), Ledge{}, float32(never)
	for distance := g.spacing; distance < longestRay; distance += g.spacing {
		top, c := p.Z+g.topOf(arc, distance-runUp-g.spacing), g.columnAt(geom.Level(p).AddScaled(distance, along))
		if top < g.lowest {
			break
		}
		for id := c.first; id < c.end && distance >= runUp; id++ {
			to := &g.spots[id]
			if to.z > top || to.z >= over.ceiling || to.ceiling <= over.clear || !to.holds() {
				continue
			}
			switch joins := last != nil && last.Far+g.spacing == distance; {
			case !to.plain():
				time, _ := g.pace.Airtime(arc.Arc, to.z-p.Z-g.pace.Duck)
				if time += g.ways.at(id).time; time < least {
					other, least = Ledge{Near: distance, Far: distance, Z: to.z, Time: g.ways.at(id).time, spot: id}, time
				}
			case joins && geom.Abs(to.z-last.Z) < 1:
				last.Far, last.spot = distance, id
			default:
				if joins {
					last.GoesOn = to.footing == slope && geom.Abs(to.z-last.Z) < g.spacing
				}
				ledges = append(ledges, Ledge{Near: distance, Far: distance, Z: to.z, Plain: true, first: id, spot: id})
				last = &ledges[len(ledges)-1]
			}
		}
		if next := g.onward(over, c, top); next != nil {
			over = next
		} else if distance > g.spacing {
			// The first column may be the wall that the player is beside.
			break
		}
	}
	for i := known; i < len(ledges); i++ {
		l := &ledges[i]
		l.Time = min(g.ways.at(l.first).time, g.ways.at(l.spot).time)
		behind, _ := g.extent(l.first, geom.Level(p).AddScaled(l.Near, along), along)
		_, ahead := g.extent(l.spot, geom.Level(p).AddScaled(l.Far, along), along)
		l.Near, l.Far = l.Near+behind, l.Far+ahead
	}
	if least < never {
		ledges = append(ledges, other)
	}
	return ledges
}

// LookFrom returns the prospect from a point on a ledge, or false if the ledge has no floor or no way there.
func (g *Guide) LookFrom(l *Ledge, at geom.XY) (Prospect, bool) {
	if !l.Plain {
		return g.prospect(l.spot), true
	}
	nearest := l.spot
	if first := l.first; g.spots[first].at.Sub(at).Length() < g.spots[nearest].at.Sub(at).Length() {
		nearest = first
	}
	c := g.columnAt(at)
	for id := c.first; id < c.end; id++ {
		if s := &g.spots[id]; s.plain() && s.holds() && geom.Abs(s.z-l.Z) < 1 {
			nearest = id
		}
	}
	return g.lookNear(nearest, at.At(l.Z)), g.ways.at(nearest).time < never
}

// Brink is where the ground ends along a line.
type Brink struct {
	Distance float32
	// Drops says that it ends in a drop and not at a wall, and Deep that edge friction acts before it.
	Drops, Deep bool
}

// Brink returns the first within some distance, or else that distance.
func (g *Guide) Brink(from Prospect, p physics.Vec3, along geom.XY, limit float32) Brink {
	over, z, last := &g.spots[from.over], p.Z, from.over
	for distance := float32(0); distance < limit; distance += g.spacing {
		at := geom.Level(p).AddScaled(distance+g.spacing, along)
		c := g.columnAt(at)
		next := g.onward(over, c, z+g.pace.StepSize)
		if next == nil || !next.holds() || next.footing == teleport || next.z < z-g.pace.StepSize/2 {
			_, ahead := g.extent(last, at.AddScaled(-g.spacing, along), along)
			return Brink{distance + ahead, next != nil, next != nil && next.z < z-g.pace.EdgeDepth-g.pace.Shape.Headroom()}
		}
		for last = c.first; &g.spots[last] != next; {
			last++
		}
		over, z = next, next.z
	}
	return Brink{Distance: limit}
}

// InSight reports whether a straight flight at about the height of its ends
// meets no wall.
func (g *Guide) InSight(p, to physics.Vec3) bool {
	const lowFlight = 36
	over, line := &spot{clear: p.Z, ceiling: p.Z + lowFlight}, geom.Level(to.Sub(p))
	along, length := line.Unit(), line.Length()
	for distance := g.spacing; distance < length && over != nil; distance += g.spacing * 0.75 {
		over = g.onward(over, g.columnAt(geom.Level(p).AddScaled(distance, along)), max(p.Z, to.Z)+lowFlight)
		if over != nil && over.ceiling < min(p.Z, to.Z) {
			return false
		}
	}
	return over != nil
}

// Spacing returns the distance between the field's columns.
func (f *Field) Spacing() float32 { return f.spacing }

// Place returns where a prospect's way begins.
func (g *Guide) Place(from Prospect) (physics.Vec3, Prospect) {
	return g.spots[from.node].position(), g.prospect(from.node)
}
