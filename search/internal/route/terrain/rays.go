package terrain

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

const (
	rayCount = 48
	// longestRay is the farthest leap that the graph knows.
	longestRay = 4000
	// MaxCorners is how often a leap can bend. Twice gets around a pillar.
	MaxCorners = 2
	// turnBackRays is how many rays there are for each that turns back.
	turnBackRays = 6
)

var directions = func() (all [rayCount]geom.XY) {
	for i := range all {
		all[i] = geom.Heading(2 * math.Pi * float32(i) / rayCount)
	}
	return all
}()

type corners struct {
	count uint8
	// back says that the only corner is a turn back beneath the take-off.
	back bool
	at   [MaxCorners]geom.XY
}

// ray is a straight part of a flight from a spot.
type ray struct {
	source    spotID
	from      *spot
	start     geom.XY
	direction int
	// flown is the length before start, and corners are the bends in it.
	flown   float32
	corners corners
	// over is the spot below, and lid the lowest ceiling so far.
	over *spot
	lid  float32
	// brink is the length from which it is no higher than a fall off an edge there,
	// at a level speed.
	brink, speed float32
	// hurdle is what it takes to clear the floors passed, need the speed for that, and delay its cost.
	hurdle      effort
	need, delay float32
}

func newRay(source spotID, from *spot, direction int) ray {
	return ray{source: source, from: from, start: from.at, over: from, lid: never, brink: never, direction: direction}
}

// castRay follows a line over an edge, and joins its source to the floors that
// it finds. Where a wall beside it ends, it also bends around that.
func (b *batch) castRay(r ray) {
	arc, along := b.pace.utmost(r.from.footing), directions[r.direction]
	if b.crawls(r.from) {
		arc = hop.Arc{Speed: b.pace.Crawl}
	}
	if r.speed = b.pace.Run; b.pace.Duck > 0 && !r.corners.back {
		r.speed = max(arc.Speed, b.pace.Cruise)
	}
	var walled [2]bool
	mayTurn := r.corners.count == 0 && r.direction%turnBackRays == 0 && r.from.footing <= slope
	for distance := float32(0); r.flown+distance < longestRay; distance += b.spacing {
		top := b.top(&r, arc, r.flown+distance)
		if top < r.over.clear || top < b.lowest {
			return
		}
		at := r.start.AddScaled(distance, along)
		if c := b.columnAt(at); c.first == c.end || b.spots[c.first].column != r.over.column {
			b.joinFloors(&r, c, top, distance)
			if r.over = b.onward(r.over, c, top); r.over == nil {
				return
			}
			r.lid = min(r.lid, r.over.ceiling)
			if standing := r.over.ceiling - b.pace.Shape.Headroom(); b.pace.Duck == 0 && !r.from.low && standing < r.from.z {
				r.lid = min(r.lid, standing)
				b.sink(&r, standing, r.flown+distance)
			} else if r.lid < r.from.z && r.from.footing != ramp {
				b.sink(&r, r.lid, r.flown+distance)
			}
			b.pass(&r, r.flown+distance)
			if mayTurn {
				b.turnBack(r, distance)
				mayTurn = false
			}
		}
		if r.corners.count == MaxCorners || r.corners.back || r.flown+distance > tuned.LastCorner || r.from.footing == ramp || top < r.from.z-2*holdGap {
			continue
		}
		for i, side := range [...]int{1, -1} {
			beside := at.AddScaled(b.spacing*float32(side), geom.XY{X: -along.Y, Y: along.X})
			free := b.onward(r.over, b.columnAt(beside), top)
			wall := free == nil || free.ceiling < min(top, r.from.z)
			// Over a floor that can be walked on, a straight leap does as well.
			if walled[i] && !wall && (!r.over.holds() || r.over.footing == teleport || r.over.z < r.from.z-b.pace.StepSize) {
				b.bend(r, distance, side)
			}
			walled[i] = wall
		}
	}
}

// sink notes that a ray has had to fall to get under a ceiling, and so goes on falling.
func (f *Field) sink(r *ray, ceiling, flown float32) {
	r.brink = min(r.brink, flown+f.slack()/2-r.speed*f.pace.FallTime(r.from.z-ceiling))
}

// top returns the greatest height of a ray at some length.
func (f *Field) top(r *ray, arc hop.Arc, flown float32) float32 {
	top := min(r.from.z+f.pace.Top(arc, max(flown-f.slack(), 0)), r.lid)
	if r.from.footing == ramp && f.pace.Launches {
		top = max(top, min(r.from.z+f.pace.launchTop(flown), r.lid))
	}
	if flown > r.brink {
		time := (flown - r.brink) / r.speed
		return min(top, r.from.z-0.5*f.pace.Gravity*time*time)
	}
	return top
}

// pass notes what it takes to fly over the spot below a ray.
func (f *Field) pass(r *ray, flown float32) {
	height := r.over.clear - r.from.z
	if fall := flown / f.pace.Run; height < -0.5*f.pace.Gravity*fall*fall {
		return
	}
	if l, _ := f.pace.rate(flown, height, f.slack(), r.from.footing); l.effort > inStride {
		r.hurdle, r.delay, r.need = max(r.hurdle, l.effort), max(r.delay, l.time+l.risk-flown/f.pace.Hop), max(r.need, l.need)
	}
}

// slack is how much shorter than between two spots a gap may really be.
func (f *Field) slack() float32 { return 1.6 * f.spacing }

func (b *batch) bend(r ray, distance float32, side int) {
	r.start = r.start.AddScaled(distance, directions[r.direction])
	r.corners.at[r.corners.count] = r.start
	r.corners.count++
	straight, flown, stride := r.direction, r.flown+distance, 2*int(r.corners.count)
	for turn := stride; turn <= rayCount/4; turn += stride {
		r.direction, r.flown = (straight+side*turn+rayCount)%rayCount, flown+tuned.CornerLength*float32(turn)/(rayCount/4)
		b.castRay(r)
	}
}

// turnBack reverses a ray that has just passed its edge, if there is room
// beneath the take-off and a way down to it.
func (b *batch) turnBack(r ray, distance float32) {
	id := r.source
	if id == b.columns[r.from.column].first {
		return
	}
	if r.lid = min(r.lid, b.spots[id-1].ceiling); r.lid <= r.over.clear {
		return
	}
	r.start = r.start.AddScaled(distance, directions[r.direction])
	r.corners = corners{count: 1, back: true, at: [MaxCorners]geom.XY{r.start}}
	r.direction, r.flown = (r.direction+rayCount/2)%rayCount, distance
	r.speed = b.pace.Run
	b.sink(&r, r.lid, distance)
	b.castRay(r)
}

// joinFloors joins a ray's source to the spots of a column where a new floor
// begins. After a drop it joins some later ones too, as the time of the fall
// carries the player on.
func (b *batch) joinFloors(r *ray, c column, top, distance float32) {
	for id := c.first; id < c.end; id++ {
		to := &b.spots[id]
		if !to.holds() || to.z > top || to.z >= r.over.ceiling || to.ceiling <= r.over.clear {
			continue
		}
		if to.afloat() && id+1 < c.end && b.spots[id+1].ceiling == to.ceiling && b.spots[id+1].z <= min(top, r.from.z) {
			continue
		}
		// A player who may not duck in the air gets into a low place only on foot.
		if b.crawls(to) && !b.crawls(r.from) && to.footing != teleport {
			continue
		}
		height := max(to.z, min(to.clear, r.from.z, top)) - r.from.z
		if b.liesBeyond(r, to) && (r.corners.back || height > -b.pace.StepSize || to.footing == teleport || !b.isSampled(r, height, distance)) {
			continue
		}
		length := r.flown + to.at.Sub(r.start).Length()
		l, ok := b.pace.rate(length, height, b.slack(), r.from.footing)
		if !ok {
			continue
		}
		if r.hurdle > l.effort {
			l.time, l.effort, l.need = max(l.time, length/b.pace.Hop+r.delay), r.hurdle, r.need
		}
		if r.from.low && length > tuned.LowLeap {
			l.risk += tuned.LowRisk
		}
		if r.corners.back {
			l.risk, l.effort = l.risk+tuned.TurnBackRisk, max(l.effort, capped)
		}
		b.join(r.source, id, l, r.corners)
	}
}

// liesBeyond reports whether a spot goes on from the floor that a ray is over.
func (f *Field) liesBeyond(r *ray, to *spot) bool {
	if to.afloat() {
		return to.footing == water && r.over.wet && r.from.footing != ladder
	}
	return r.over.holds() && geom.Abs(to.z-r.over.z) <= f.stepLimit(r.over, to) &&
		(to.footing == teleport) == (r.over.footing == teleport) && (to.footing == ramp || r.over.footing != ramp)
}

// isSampled picks some landings along a floor, and the fewer the farther they are.
func (f *Field) isSampled(r *ray, height, distance float32) bool {
	const nearest, depthPerColumn, lengthPerColumn = 3, 128, 100
	apart := nearest + int(max(-height, 0)/depthPerColumn+distance/lengthPerColumn)
	return r.corners.count == 0 && (int(distance/f.spacing)+r.direction)%apart == 0
}
