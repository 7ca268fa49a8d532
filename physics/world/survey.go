package world

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// Span is a free stretch of a vertical line, in heights of the hull's centre.
type Span struct {
	Floor, Ceiling float32
	// Level is the Z of the floor's normal: 1 if flat, and 0 if there is no floor.
	Level float32
	// Trigger is the teleport or hazard that lies on the floor, if any. Clear is
	// its top, or else the floor.
	Trigger *Feature
	Clear   float32
}

// Standable reports whether the floor is level enough to stand on.
func (s Span) Standable() bool { return s.Level >= standableLevel }

const standableLevel = 0.7

// SteepestRamp is the least normal Z of a slope that can be surfed.
const SteepestRamp = 0.3

// OnRamp reports whether the hull at p lies on a slope that can be surfed and not stood on.
func (w *World) OnRamp(hull Hull, p physics.Vec3) bool {
	var hit Hit
	return w.Sweep(hull, p, p.Sub(physics.Vec3{Z: 1}), &hit) && hit.Normal.Z >= SteepestRamp && hit.Normal.Z < standableLevel
}

// Bounds returns a box that holds a world that came from Indexed.
func (w *World) Bounds() physics.Box { return w.bounds }

// Extent is Bounds with the map's solid features, where they spawn.
func (w *World) Extent() physics.Box {
	box := w.bounds
	if w.level == nil {
		return box
	}
	for _, f := range slices.Concat(w.level.With(Wall), w.level.With(Block)) {
		box = box.Include(f.Bounds.Min).Include(f.Bounds.Max)
	}
	return box
}

// Survey finds the floors of an area, which is how to draw a floor plan. It
// serves one goroutine at a time.
type Survey struct {
	scene     *scene
	level     *Map
	low, high float32
	filled    []Stretch
	spans     []Span
	// other lists the stretches of a world from Of.
	other    func(x, y float32) []Stretch
	geometry Geometry
}

// Stretch is a part of a vertical line that a solid fills, or else a Trigger. Level is that of its top.
type Stretch struct {
	Low, High, Level float32
	Trigger          *Feature
}

// Survey prepares an area of a world that came from Indexed. The smaller the
// area, the faster its columns are. The point hull meets no triggers.
func (w *World) Survey(hull Hull, area physics.Box) *Survey {
	if w.other != nil {
		return &Survey{other: w.other.Stretches(hull, area), geometry: w.other, low: area.Min.Z, high: area.Max.Z}
	}
	within, _ := w.grids[hull].whole.within(regionOf(area.Min, area.Max))
	return &Survey{scene: within, level: w.level, low: area.Min.Z, high: area.Max.Z}
}

// Column returns the spans above a point of the area, from the bottom up. They
// hold until the next call.
func (s *Survey) Column(x, y float32) []Span {
	if s.filled, s.spans = s.filled[:0], s.spans[:0]; s.other != nil {
		return s.otherColumn(x, y)
	}
	for i := range s.scene.solids {
		if t := &s.scene.solids[i]; s.lasts(t) {
			s.pierce(t, x, y)
		}
	}
	s.findSpans()
	for i := range s.scene.volumes {
		t := &s.scene.volumes[i]
		if f := &s.level.Features[t.owner]; f.endsWalk() && s.lasts(t) {
			s.filled = s.filled[:0]
			s.pierce(t, x, y)
			for _, part := range s.filled {
				s.addTrigger(f, part)
			}
		}
	}
	return s.spans
}

func (s *Survey) otherColumn(x, y float32) []Span {
	all := s.other(x, y)
	for _, part := range all {
		if part.Trigger == nil {
			s.filled = append(s.filled, part)
		}
	}
	s.findSpans()
	// What lies outside such a map's walls is not solid, but its contents say that it is.
	s.spans = slices.DeleteFunc(s.spans, func(span Span) bool {
		return s.geometry.Contents(physics.Vec3{X: x, Y: y, Z: span.Floor + min(1, (span.Ceiling-span.Floor)/2)}) == Solid
	})
	for _, part := range all {
		if part.Trigger != nil {
			s.addTrigger(part.Trigger, part)
		}
	}
	return s.spans
}

// findSpans lists what the solids leave free.
func (s *Survey) findSpans() {
	slices.SortFunc(s.filled, func(a, b Stretch) int { return cmp.Compare(a.Low, b.Low) })
	free := Span{Floor: s.low, Clear: s.low}
	for _, solid := range append(s.filled, Stretch{Low: s.high}) {
		if free.Ceiling = solid.Low; free.Ceiling-free.Floor > Clearance {
			s.spans = append(s.spans, free)
		}
		if solid.High > free.Floor {
			free = Span{Floor: solid.High, Clear: solid.High, Level: solid.Level}
		}
	}
}

// lasts leaves out the parts of a live world that are gone at the start, and
// trains and lifts, which are no lasting floor.
func (s *Survey) lasts(t *tree) bool {
	return t.part == nil || !t.part.Pose.Gone && s.level.Features[t.owner].Role != Mover
}

// addTrigger makes a trigger that hangs in the air the floor of a span of its own.
func (s *Survey) addTrigger(trigger *Feature, part Stretch) {
	for i := 0; i < len(s.spans); i++ {
		span := &s.spans[i]
		switch {
		case part.High <= span.Floor+Clearance || part.Low >= span.Ceiling:
		case part.Low <= span.Clear+Clearance:
			span.Trigger, span.Clear = trigger, max(span.Clear, min(part.High, span.Ceiling))
		default:
			above := Span{Floor: part.Low, Clear: part.Low, Ceiling: span.Ceiling}
			span.Ceiling = part.Low
			s.spans = slices.Insert(s.spans, i+1, above)
		}
	}
}

func (s *Survey) pierce(t *tree, x, y float32) {
	up := physics.Vec3{Z: 1}
	if t.axes != nil {
		up = t.turn(up)
	}
	s.descend(t, t.root, t.local(physics.Vec3{X: x, Y: y}), up, Stretch{Low: s.low, High: s.high})
}

// descend notes the solid parts of a stretch of the line base + z·up, from the
// bottom up.
func (s *Survey) descend(t *tree, at link, base, up physics.Vec3, part Stretch) {
	for at >= 0 {
		n := &t.nodes[at]
		height, rise := n.height(base), up.Dot(n.axis)
		below, above := side(height+rise*part.Low), side(height+rise*part.High)
		if below != above {
			cut := min(max(-height/rise, part.Low), part.High)
			s.descend(t, n.children[below], base, up, Stretch{Low: part.Low, High: cut, Level: abs(rise)})
			part.Low = cut
		}
		at = n.children[above]
	}
	if Contents(at) == Solid {
		s.filled = append(s.filled, part)
	}
}

// FloorAlong returns how far, up to a limit, a ducked player at rest could walk in a
// level direction without a step up or down. It is right to within a hundredth.
func (w *World) FloorAlong(from, along physics.Vec3, most float32) (walked float32) {
	for stride := float32(2); stride > 0.005 && walked < most; {
		next, leeway := from.AddScaled(stride, along), physics.Vec3{Z: stride + 0.5}
		var hit Hit
		if w.Sweep(Ducked, next.Add(leeway), next.Sub(leeway), &hit) && !hit.StartSolid && hit.Normal.Z >= standableLevel {
			from, walked = hit.End, walked+stride
		} else {
			stride /= 2
		}
	}
	return min(walked, most)
}
