package terrain

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

const (
	rayCount = 48
	// longestRay is the farthest leap that the graph knows.
	longestRay = 1200
	// MaxCorners is how often a leap can bend. Twice gets around a pillar.
	MaxCorners = 2
	// lastCorner is how far into a leap it can still bend.
	lastCorner = 280
	// cornerCost is about how much longer a flight gets in a right-angled turn.
	cornerCost = 6
	// turnBackTime is the seconds that a turn back costs, beyond the fall.
	turnBackTime = 0.3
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

// ray is a straight part of a flight from a node.
type ray struct {
	node      int32
	from      *spot
	start     geom.XY
	direction int
	// flown is the length before start, and corners are the bends in it.
	flown   float32
	corners corners
	// over is the spot below, and lid the lowest ceiling so far.
	over *spot
	lid  float32
	// brink is the length from which it is no higher than a fall off an edge there.
	brink float32
	// hurdle is what it takes to clear the floors passed, and delay its cost.
	hurdle effort
	delay  float32
}

// castRay follows a line over an edge, and joins the node to the floors that
// it finds. Where a wall beside it ends, it also bends around that.
func (f *Field) castRay(r ray) {
	arc, along := f.pace.utmost(r.from.footing == ramp), directions[r.direction]
	if f.crawls(r.from) {
		arc = Arc{Speed: f.pace.crawl()}
	}
	var walled [2]bool
	mayTurn := f.pace.TurnsBack && r.corners.count == 0
	for distance := float32(0); r.flown+distance < longestRay; distance += f.spacing {
		top := f.top(&r, arc, r.flown+distance)
		if top < r.over.clear || top < f.lowest {
			return
		}
		at := r.start.AddScaled(distance, along)
		if c := f.columnAt(at); c.first == c.end || f.spots[c.first].column != r.over.column {
			f.joinFloors(&r, c, top, distance)
			if r.over = f.onward(r.over, c, top); r.over == nil {
				return
			}
			r.lid = min(r.lid, r.over.ceiling)
			if standing := r.over.ceiling - 2*cs16.DuckDrop; f.pace.Duck == 0 && !r.from.low() && standing < r.from.z {
				r.lid = min(r.lid, standing)
				f.sink(&r, standing, r.flown+distance)
			}
			f.pass(&r, r.flown+distance)
			if mayTurn {
				f.turnBack(r, distance)
				mayTurn = false
			}
		}
		if r.corners.count == MaxCorners || r.corners.back || r.flown+distance > lastCorner || top < r.from.z-2*holdGap {
			continue
		}
		for i, side := range [...]int{1, -1} {
			beside := at.AddScaled(f.spacing*float32(side), geom.XY{X: -along.Y, Y: along.X})
			free := f.onward(r.over, f.columnAt(beside), top)
			wall := free == nil || free.ceiling < min(top, r.from.z)
			// Over a floor that can be walked on, a straight leap does as well.
			if walled[i] && !wall && (!f.holds(r.over) || r.over.z < r.from.z-f.pace.StepSize) {
				f.bend(r, distance, side)
			}
			walled[i] = wall
		}
	}
}

// sink notes that a ray has had to fall to get under a ceiling, and so goes on falling.
func (f *Field) sink(r *ray, ceiling, flown float32) {
	r.brink = min(r.brink, flown+f.slack()/2-f.pace.Run*f.pace.fallTime(r.from.z-ceiling))
}

// top returns the greatest height of a ray at some length.
func (f *Field) top(r *ray, arc Arc, flown float32) float32 {
	top := min(r.from.z+f.pace.Top(arc, max(flown-f.slack(), 0)), r.lid)
	if flown > r.brink {
		time := (flown - r.brink) / f.pace.Run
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
	if time, kind, _ := f.pace.rate(flown, height, f.slack(), r.from.footing == ramp); kind > inStride {
		r.hurdle, r.delay = max(r.hurdle, kind), max(r.delay, time-flown/f.pace.Hop)
	}
}

// slack is how much shorter than between two spots a gap may really be.
func (f *Field) slack() float32 { return 1.6 * f.spacing }

func (f *Field) bend(r ray, distance float32, side int) {
	r.start = r.start.AddScaled(distance, directions[r.direction])
	r.corners.at[r.corners.count] = r.start
	r.corners.count++
	straight, flown, stride := r.direction, r.flown+distance, 2*int(r.corners.count)
	for turn := stride; turn <= rayCount/4; turn += stride {
		r.direction, r.flown = (straight+side*turn+rayCount)%rayCount, flown+cornerCost*float32(turn)/(rayCount/4)
		f.castRay(r)
	}
}

// turnBack reverses a ray that has just passed its edge, if there is room
// beneath the take-off and a way down to it.
func (f *Field) turnBack(r ray, distance float32) {
	id := f.nodes[r.node].spot
	if r.from.afloat() || id == f.columns[r.from.column].first {
		return
	}
	if r.lid = min(r.lid, f.spots[id-1].ceiling); r.lid <= r.over.clear {
		return
	}
	r.start = r.start.AddScaled(distance, directions[r.direction])
	r.corners = corners{count: 1, back: true, at: [MaxCorners]geom.XY{r.start}}
	r.direction, r.flown = (r.direction+rayCount/2)%rayCount, distance
	f.sink(&r, r.lid, distance)
	f.castRay(r)
}

// joinFloors joins a ray's node to the spots of a column where a new floor
// begins. After a drop it joins some later ones too, as the time of the fall
// carries the player on.
func (f *Field) joinFloors(r *ray, c column, top, distance float32) {
	for id := c.first; id < c.end; id++ {
		to := &f.spots[id]
		if !f.holds(to) || to.z > top || to.z >= r.over.ceiling || to.ceiling <= r.over.clear {
			continue
		}
		if to.afloat() && id+1 < c.end && f.spots[id+1].ceiling == to.ceiling && f.spots[id+1].z <= top {
			continue
		}
		// A player who may not duck in the air gets into a low place only on foot.
		if f.crawls(to) && !f.crawls(r.from) && to.footing != teleport {
			continue
		}
		height := to.z - r.from.z
		sparse := min(3+int(max(-height, 0)/128), 12)
		goesOn := f.holds(r.over) && geom.Abs(to.z-r.over.z) <= f.stepLimit(r.over, to) && !to.afloat()
		if goesOn && (r.corners.back || height > -f.pace.StepSize || int(distance/f.spacing)%sparse != 0 || to.footing == teleport) {
			continue
		}
		length := r.flown + to.at.Sub(r.start).Length()
		if time, kind, ok := f.pace.rate(length, height, f.slack(), r.from.footing == ramp); ok {
			if r.hurdle > kind {
				time, kind = max(time, length/f.pace.Hop+r.delay), r.hurdle
			}
			if r.corners.back {
				time, kind = time+turnBackTime, max(kind, capped)
			}
			f.join(id, airEdge{from: r.node, time: time, effort: kind, corners: r.corners})
		}
	}
}
