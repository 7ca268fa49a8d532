package terrain

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// tile is the spots of one area.
type tile struct {
	pace  *Pace
	spots []spot
	exits map[int]physics.Vec3
}

func (t *tile) survey(f *Field, site *Site, left, bottom int, bounds physics.Box) {
	position := func(x, y int) geom.XY { return f.corner.AddScaled(f.spacing, geom.XY{X: float32(x), Y: float32(y)}) }
	area := physics.Box{Min: position(left, bottom).At(bounds.Min.Z), Max: position(left+tileSize-1, bottom+tileSize-1).At(bounds.Max.Z)}
	t.pace = f.pace
	spans := site.Columns(area)
	for y := bottom; y < bottom+tileSize; y++ {
		for x := left; x < left+tileSize; x++ {
			at := position(x, y)
			if !site.Corridor.Covers(at) {
				continue
			}
			for _, span := range spans(at.X, at.Y) {
				s := spot{at: at, z: span.Floor, clear: span.Clear, ceiling: span.Ceiling, column: int32(y*f.width + x)}
				s.findAids(site.Aids, f.pace)
				t.addHolds(t.add(s, span, site), site, f.spacing)
			}
		}
	}
}

// findAids notes those that a player in the spot's stretch can touch, or stand on.
func (s *spot) findAids(aids []Aid, pace *Pace) {
	s.carried = s.clear
	for i := range aids {
		box := pace.Shape.Touching(world.Standing, aids[i].Box)
		if box.Min.Z >= s.ceiling || box.Max.Z <= s.clear || !box.Contains(s.at.At(box.Min.Z)) {
			continue
		}
		jump, lift := pace.Top(pace.best(), 0), aids[i].Lift
		if s.aided = true; aids[i].Solid {
			s.carried = max(s.carried, box.Max.Z+jump)
		} else if lift > 0 {
			// What the push adds to the energy is height, once the player is in it.
			bottom := max(box.Min.Z, s.clear)
			thrown := min(bottom+(box.Max.Z-bottom)*lift/pace.Gravity, s.ceiling-1)
			if s.carried = max(s.carried, thrown+jump); lift > pace.Gravity && bottom < s.clear+jump {
				s.boost = max(s.boost, thrown-s.clear)
			}
		}
	}
}

func (t *tile) add(s spot, span world.Span, site *Site) spot {
	switch {
	case span.Trigger != nil && site.Teleports && span.Trigger.Destination != nil:
		t.addExit(&s, *span.Trigger.Destination)
	case span.Trigger != nil && span.Trigger.Role == world.Trigger:
		// A pad throws all alike, so where one lands goes by where one gets on.
		const sameThrow = 32
		t.addExit(&s, physics.Vec3{X: float32(int(s.at.X / sameThrow)), Y: float32(int(s.at.Y / sameThrow)), Z: float32(int(s.z / sameThrow))}.Scale(sameThrow))
	case span.Trigger != nil || span.Level < world.SteepestRamp:
	case !span.Standable():
		s.footing = ramp
	case span.Level > 0.999:
		s.footing = floor
	default:
		s.footing = slope
	}
	s.low = s.ceiling-s.z < t.pace.Shape.Headroom()
	s.wet = site.Swimmable(s.at.At(s.z - t.pace.Shape.Feet(world.Ducked) + 1))
	for s.clear < s.ceiling && site.Hurts(s.at.At(s.clear-t.pace.Shape.Feet(world.Ducked)+1)) {
		s.footing, s.clear = void, min(s.clear+lavaStep, s.ceiling)
	}
	s.heals = slices.ContainsFunc(site.Healers, func(box physics.Box) bool { return t.pace.Shape.Touching(world.Standing, box).Contains(s.position()) })
	for _, box := range site.Avoid {
		s.overhung = s.overhung || t.pace.Shape.Touching(world.Standing, box).Contains(s.at.At(s.z+t.pace.DuckDrop+world.Clearance))
		if box = t.pace.Shape.Touching(world.Ducked, box); box.Contains(s.at.At(s.z + world.Clearance)) {
			s.footing, s.clear = void, max(s.clear, min(box.Max.Z, s.ceiling))
		}
	}
	t.spots = append(t.spots, s)
	return s
}

// addExit makes the next spot a teleport.
func (t *tile) addExit(s *spot, exit physics.Vec3) {
	if t.exits == nil {
		t.exits = map[int]physics.Vec3{}
	}
	s.footing, t.exits[len(t.spots)] = teleport, exit
}

// addHolds adds the spots at which a ladder or water holds the player above a floor.
func (t *tile) addHolds(s spot, site *Site, spacing float32) {
	s.footing, s.wet, s.low, s.z = water, true, false, s.clear
	for s.z+holdGap < s.ceiling && site.Swimmable(s.at.At(s.z+holdGap/2)) {
		s.z += holdGap
		t.addHold(s, site)
	}
	s.footing, s.wet = ladder, false
	for _, l := range site.Ladders {
		// A ladder is touched in a layer thinner than the columns are apart.
		touch := t.pace.Shape.Touching(world.Ducked, l.Bounds).Widen(physics.Vec3{X: spacing * 0.75, Y: spacing * 0.75})
		if !touch.Contains(s.at.At(touch.Min.Z)) {
			continue
		}
		for top := min(touch.Max.Z, s.ceiling-1); s.z < top && touch.Min.Z < top; {
			s.z = min(max(s.z+holdGap, touch.Min.Z), top)
			t.addHold(s, site)
		}
	}
}

func (t *tile) addHold(s spot, site *Site) {
	if !slices.ContainsFunc(site.Avoid, func(box physics.Box) bool { return t.pace.Shape.Touching(world.Ducked, box).Contains(s.position()) }) {
		t.spots = append(t.spots, s)
	}
}

// lavaStep is the height to which the surface of lava is found.
const lavaStep = 4
