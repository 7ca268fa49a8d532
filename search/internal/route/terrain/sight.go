package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// GroundReach is the height from which the game finds the ground.
const GroundReach = 2

// Landing is where a flight could end.
type Landing struct {
	At physics.Vec3
	// Time is that of the flight and all that follows.
	Time float32
	// Spare is how much farther the flight could go at that height.
	Spare float32
	// Ducked says that it takes a duck to get there.
	Ducked bool
	// Plain says that it is on a floor, and that nothing more happens there.
	Plain bool

	spot spotID
}

// Land rates a flight of some length from a height to a point, apart from what
// follows. It returns false if the point is well out of reach.
func (g *Guide) Land(arc Arc, from, length float32, to physics.Vec3) (Landing, bool) {
	return g.land(g.descent(arc, to.Z-from), length, to)
}

// descent is how long and how far an arc flies until it is down to some height, standing and
// ducked. One that never gets so high has a reach of −never.
type descent struct{ height, time, reach, duckedTime, duckedReach float32 }

func (g *Guide) descent(arc Arc, height float32) descent {
	d, ok := descent{height: height, reach: -never, duckedReach: -never}, false
	if d.time, ok = g.pace.Airtime(arc, height+GroundReach); ok {
		d.reach = g.pace.Flown(arc.Speed, d.time)
	}
	if d.duckedTime, ok = g.pace.Airtime(arc, height+GroundReach-cs16.DuckDrop); ok {
		d.duckedReach = g.pace.Flown(arc.Speed, d.duckedTime)
	}
	return d
}

func (g *Guide) land(d descent, length float32, to physics.Vec3) (Landing, bool) {
	l := Landing{At: to, Time: d.time, Spare: d.reach - length}
	if l.Spare < -g.spacing/2 && g.pace.Duck > 0 {
		l.Time, l.Spare, l.Ducked = d.duckedTime, d.duckedReach-length, true
	}
	if l.Spare < 0 {
		// What cannot be flown must be walked.
		l.Time -= l.Spare / g.pace.Cruise
	}
	return l, l.Spare > -g.spacing
}

// Outline is an arc, and what the scans along it have in common.
type Outline struct {
	Arc
	// tops holds the greatest height at each whole number of columns, as far as known.
	tops    []float32
	descent descent
}

// Begin makes the outline that of an arc.
func (o *Outline) Begin(arc Arc) { o.Arc, o.tops, o.descent = arc, o.tops[:0], descent{height: never} }

func (g *Guide) topOf(o *Outline, distance float32) float32 {
	at := num.Larger(distance/g.spacing, 0)
	cell := int(at)
	for len(o.tops) <= cell+1 {
		o.tops = append(o.tops, g.pace.Top(o.Arc, float32(len(o.tops))*g.spacing))
	}
	return o.tops[cell] + (at-float32(cell))*(o.tops[cell+1]-o.tops[cell])
}

// Scan returns the best landing along a straight line. The flight begins after
// some distance on the ground, which is negative if it is lost in a turn.
func (g *Guide) Scan(from Prospect, p physics.Vec3, along geom.XY, arc *Outline, runUp float32) (best Landing, found bool) {
	best.Time = never
	over := &g.spots[from.over]
	for distance := g.spacing; distance < longestRay; distance += g.spacing {
		top := p.Z + g.topOf(arc, distance-runUp-g.spacing)
		at := geom.Level(p).AddScaled(distance, along)
		c := g.columnAt(at)
		if top < g.lowest {
			break
		}
		for id := c.first; id < c.end; id++ {
			to, w := &g.spots[id], g.ways.at(id)
			if w.time == never || to.z > top || to.z >= over.ceiling || to.ceiling <= over.clear || distance < runUp {
				continue
			}
			rest := w.time - geom.Level(w.aim).Dot(at.Sub(to.at))*g.slowness(to)
			if rest >= best.Time {
				continue
			}
			if height := to.z - p.Z; height != arc.descent.height {
				arc.descent = g.descent(arc.Arc, height)
			}
			if l, ok := g.land(arc.descent, distance-runUp, at.At(to.z)); ok && l.Time+rest < best.Time {
				l.Time, l.spot, l.Plain = l.Time+rest, id, to.plain()
				best, found = l, true
			}
		}
		if next := g.onward(over, c, top); next != nil {
			over = next
		} else if distance > g.spacing {
			// The first column may be the wall that the player is beside.
			break
		}
	}
	return best, found
}

// Floor returns how far the ground goes on along a straight line, up to a
// limit, and whether it ends in a drop.
func (g *Guide) Floor(from Prospect, p physics.Vec3, along geom.XY, limit float32) (length float32, drops bool) {
	over, z := &g.spots[from.over], p.Z
	for length = g.spacing; length < limit; length += g.spacing {
		over = g.onward(over, g.columnAt(geom.Level(p).AddScaled(length, along)), z+g.pace.StepSize)
		if over == nil || !over.holds() || over.footing == teleport || over.z < z-g.pace.StepSize/2 {
			return length - g.spacing/2, over != nil
		}
		z = over.z
	}
	return limit, false
}

// InSight reports whether a straight flight at about the height of its ends
// meets no wall.
func (g *Guide) InSight(p, to physics.Vec3) bool {
	over, line := &spot{clear: p.Z, ceiling: p.Z + 2*cs16.DuckDrop}, geom.Level(to.Sub(p))
	along, length := line.Unit(), line.Length()
	for distance := g.spacing; distance < length && over != nil; distance += g.spacing * 0.75 {
		over = g.onward(over, g.columnAt(geom.Level(p).AddScaled(distance, along)), max(p.Z, to.Z)+2*cs16.DuckDrop)
		if over != nil && over.ceiling < min(p.Z, to.Z) {
			return false
		}
	}
	return over != nil
}

// Spacing returns the distance between the field's columns.
func (f *Field) Spacing() float32 { return f.spacing }
