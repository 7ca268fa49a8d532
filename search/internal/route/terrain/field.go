// Package terrain turns a world into a graph of the places where a player can
// rest, joined by walks and leaps, and estimates from it the time to a goal.
//
// Heights are those of a ducked player's origin, since a ducked player fits
// wherever a standing one does.
package terrain

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Solids is a game's world as a ducked player meets it. It must be safe for concurrent use.
type Solids interface {
	// Columns returns a function that lists the free stretches over a point of an area, from the bottom up.
	Columns(area physics.Box) func(x, y float32) []world.Span
	// Supports reports whether a floor lies just beneath a point of rest.
	Supports(physics.Vec3) bool
	// Swimmable and Hurts tell of the liquid at a point.
	Swimmable(physics.Vec3) bool
	Hurts(physics.Vec3) bool
	// Forget frees what has been cached.
	Forget()
}

// Site is a world, and what in it matters to a way.
type Site struct {
	Solids
	// Area is the part to survey.
	Area physics.Box
	// Corridor, if set, is all of it that matters.
	Corridor *geom.Corridor
	Ladders  []*world.Feature
	// Avoid are boxes that the player must not touch.
	Avoid []physics.Box
	Aids  []Aid
	// Healers hold the things that heal a player.
	Healers []physics.Box
	// Teleports says that teleports are followed. Otherwise they are failures.
	Teleports bool
	// Landings, if set, returns where a pad or a teleport throws a player who touches it at a point.
	Landings func(at physics.Vec3) []Link
}

// Aid is something that may carry a player.
type Aid struct {
	physics.Box
	// Solid says that it can be stood on. Otherwise Lift is the upward acceleration in it.
	Solid bool
	Lift  float32
}

// footing is what holds a player at a spot.
type footing uint8

const (
	// void is a floor that is missing or deadly.
	void footing = iota
	floor
	slope
	ramp
	teleport
	ladder
	water
)

// spot is a free stretch of a column. A ladder or water adds further spots
// within the stretch.
type spot struct {
	at geom.XY
	// z is where the player rests, and clear the lowest height to fly over it at.
	z, clear, ceiling float32
	// boost is how much higher than z an upward push can throw a player, and carried
	// the height to which any aid can.
	boost, carried float32
	column         int32
	footing        footing
	// overhung says that a standing player would touch a box to avoid.
	overhung bool
	// low says that there is no room to stand.
	low bool
	// wet says that water breaks a fall here, and heals that a healer is touched.
	wet, heals bool
	// aided says that something in the stretch may carry a player.
	aided bool
}

func (s *spot) afloat() bool { return s.footing >= ladder }

// holds reports whether a way can lead over the spot.
func (s *spot) holds() bool { return s.footing != void }

// plain reports that a landing at the spot is just that.
func (s *spot) plain() bool { return s.footing <= slope && !s.wet && !s.aided && !s.heals }

func (s *spot) position() physics.Vec3 { return s.at.At(s.z) }

// crawls reports that a player must be ducked at a spot, and may not duck in the air.
func (f *Field) crawls(s *spot) bool {
	return f.pace.Duck == 0 && (s.low || s.overhung && !s.afloat())
}

// spotID indexes Field.spots.
type spotID int32

const nowhere spotID = -1

// column lists its spots from the bottom up.
type column struct{ first, end spotID }

// Field is a world sampled in vertical columns.
type Field struct {
	pace    *Pace
	spacing float32
	// corner is the first column, and width and depth count them.
	corner       geom.XY
	width, depth int
	columns      []column
	spots        []spot
	// exits are the feet of a player who has come through a teleport spot. For a pad they are where on it the spot is, roughly.
	exits    map[spotID]physics.Vec3
	landings func(physics.Vec3) []Link
	lowest   float32
	rims     rims

	graph
}

const (
	// tileSize is the side, in columns, of the areas that are surveyed apart.
	tileSize = 16
	// maxColumns and maxHeight limit the size of a field.
	maxColumns, maxHeight = 1 << 21, 1 << 16
	// headroom is the air above the highest solid that belongs to a field.
	headroom = 4096
	// holdGap is the height between the spots of a ladder or of water.
	holdGap = 32
)

// Fits reports whether a field of an area, with columns so far apart, is of a
// size that can be afforded.
func Fits(area physics.Box, spacing float32) bool {
	size := area.Max.Sub(area.Min)
	return (size.X/spacing+3*tileSize)*(size.Y/spacing+3*tileSize) <= maxColumns && size.Z <= maxHeight
}

// Size returns the number of spots.
func (f *Field) Size() int { return len(f.spots) }

// Footholds returns the number of spots that can hold a player.
func (f *Field) Footholds() (count int) {
	for i := range f.spots {
		if f.spots[i].holds() {
			count++
		}
	}
	return count
}

// NewField surveys a site and joins up its spots. If ctx ends first, the field has holes.
func NewField(ctx context.Context, site Site, pace *Pace, spacing float32, workers int) *Field {
	bounds := site.Area.Widen(physics.Vec3{X: tileSize * spacing / 2, Y: tileSize * spacing / 2, Z: 64})
	bounds.Max.Z += headroom
	// Maps are drawn on a grid, so columns keep off it.
	snap := func(x float32) float32 { return (float32(math.Floor(float64(x/spacing))) + 0.5) * spacing }
	f := &Field{pace: pace, spacing: spacing, corner: geom.XY{X: snap(bounds.Min.X), Y: snap(bounds.Min.Y)}, exits: map[spotID]physics.Vec3{}, landings: site.Landings}
	across, along := int((bounds.Max.X-f.corner.X)/spacing)/tileSize+1, int((bounds.Max.Y-f.corner.Y)/spacing)/tileSize+1
	f.width, f.depth, f.lowest = across*tileSize, along*tileSize, bounds.Min.Z
	// A column's spots are added from the bottom up, and a map lists its ladders in any order.
	site.Ladders = slices.SortedStableFunc(slices.Values(site.Ladders), func(a, b *world.Feature) int {
		return cmp.Compare(a.Bounds.Min.Z, b.Bounds.Min.Z)
	})
	tiles := make([]tile, across*along)
	_ = pool.RunUntil(ctx, workers, len(tiles), func(_, i int) {
		tiles[i].survey(f, &site, i%across*tileSize, i/across*tileSize, bounds)
	})
	count := 0
	for i := range tiles {
		count += len(tiles[i].spots)
	}
	if count > tuned.MostForFine {
		// A route visits little of a large map.
		site.Forget()
	}
	f.columns, f.spots = make([]column, f.width*f.depth), make([]spot, 0, count)
	for i := range tiles {
		for index, exit := range tiles[i].exits {
			f.exits[spotID(len(f.spots)+index)] = exit
		}
		for _, s := range tiles[i].spots {
			c, id := &f.columns[s.column], spotID(len(f.spots))
			if c.end != id || c.first == c.end {
				c.first = id
			}
			c.end, f.spots = id+1, append(f.spots, s)
		}
	}
	f.rims = rims{site.Solids, make([]atomic.Uint32, len(f.spots))}
	f.connect(ctx, workers)
	f.landings = nil
	return f
}

// columnAt returns the column nearest to a point, which is empty off the field.
func (f *Field) columnAt(p geom.XY) column {
	p = p.Sub(f.corner).Scale(1 / f.spacing)
	return f.column(int(p.X+1.5)-1, int(p.Y+1.5)-1)
}

// beside returns the column that one step across the grid leads to.
func (f *Field) beside(s *spot, step [2]int) column {
	return f.column(int(s.column)%f.width+step[0], int(s.column)/f.width+step[1])
}

func (f *Field) column(x, y int) column {
	if uint(x) >= uint(f.width) || uint(y) >= uint(f.depth) {
		return column{}
	}
	return f.columns[y*f.width+x]
}

// around calls visit for the spots of the columns that are at most reach
// columns beyond the four around a point.
func (f *Field) around(p geom.XY, reach int, visit func(spotID, *spot)) {
	p = p.Sub(f.corner).Scale(1 / f.spacing)
	left, bottom := int(p.X+1)-1, int(p.Y+1)-1
	for y := bottom - reach; y <= bottom+1+reach; y++ {
		for x := left - reach; x <= left+1+reach; x++ {
			c := f.column(x, y)
			for id := c.first; id < c.end; id++ {
				visit(id, &f.spots[id])
			}
		}
	}
}

// below returns the spot that a player at p stands on or falls to.
func (f *Field) below(p physics.Vec3) spotID {
	best, least := nowhere, float32(math.MaxFloat32)
	f.around(geom.Level(p), 1, func(id spotID, s *spot) {
		if !s.holds() || s.z > p.Z+f.spacing*1.5 || s.ceiling < p.Z-f.spacing {
			return
		}
		if distance := s.at.At(s.z).Sub(p).Length(); distance < least {
			best, least = id, distance
		}
	})
	return best
}

// stretchAt returns the nearest stretch that holds a point in the air, or nowhere.
func (f *Field) stretchAt(p physics.Vec3) spotID {
	best, least := nowhere, float32(never)
	f.around(geom.Level(p), 0, func(id spotID, s *spot) {
		if distance := s.at.Sub(geom.Level(p)).Length() + 2*max(s.z-p.Z, p.Z-s.ceiling, 0); !s.afloat() && distance < least {
			best, least = id, distance
		}
	})
	if least > 2*holdGap {
		return nowhere
	}
	return best
}

// onward returns the highest spot of a column that a player over from can pass
// into without rising above top.
func (f *Field) onward(from *spot, c column, top float32) *spot {
	for id := c.end - 1; id >= c.first; id-- {
		if s := &f.spots[id]; !s.afloat() && s.clear <= top && s.clear < s.ceiling && s.clear < from.ceiling && s.ceiling > from.clear {
			return s
		}
	}
	return nil
}
