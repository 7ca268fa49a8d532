package overbounce

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// floor is a stretch of level brush tops that touch, at one height.
type floor struct {
	bounds physics.Box
	// spots are origins where a player can stand, and ledges places to leave from.
	spots  []physics.Vec3
	ledges []ledge
	// allFlagged says that DeFRaG turns overbounces off at every spot.
	allFlagged bool
}

// ledge is an origin that barely stands on a floor, and the way off it.
type ledge struct{ origin, out physics.Vec3 }

const (
	// A face is sampled this far apart, but at most mostSamples times each way.
	spacing     = 32
	mostSamples = 16
	// foothold is how much of the hull is still over the floor at a ledge.
	foothold = 0.25
)

// findFloors returns the level floors that a player can stand on, lowest first.
func findFloors(m *q3.Level) []*floor {
	var faces []*floor
	for _, face := range m.LevelFaces() {
		if f := sampleFace(m, face); len(f.spots) > 0 {
			faces = append(faces, f)
		}
	}
	slices.SortStableFunc(faces, func(a, b *floor) int {
		return cmp.Or(cmp.Compare(a.height(), b.height()), cmp.Compare(a.bounds.Min.X, b.bounds.Min.X))
	})
	floors := joinTouching(faces)
	for _, f := range floors {
		f.allFlagged = !slices.ContainsFunc(f.spots, func(spot physics.Vec3) bool { return !probe(m, spot).NoOverbounce() })
	}
	return floors
}

func (f *floor) height() float64 { return float64(f.bounds.Max.Z) }

// gap returns how far the floor's bounds are from a box, seen from above.
func (f *floor) gap(b physics.Box) float64 {
	a := f.bounds
	return physics.Vec3{X: max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0), Y: max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0)}.Horizontal()
}

func (f *floor) cover(p physics.Vec3) {
	low, high := &f.bounds.Min, &f.bounds.Max
	low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
}

// joinTouching merges faces, which are sorted by height and then by least X.
func joinTouching(faces []*floor) []*floor {
	leader := make([]int, len(faces))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	for i, a := range faces {
		for j := i + 1; j < len(faces) && faces[j].height() == a.height() && faces[j].bounds.Min.X <= a.bounds.Max.X+1; j++ {
			if x, y := find(i), find(j); a.gap(faces[j].bounds) <= 1 {
				leader[max(x, y)] = min(x, y)
			}
		}
	}
	var floors []*floor
	for i, face := range faces {
		whole := faces[find(i)]
		if whole == face {
			floors = append(floors, face)
			continue
		}
		whole.spots, whole.ledges = append(whole.spots, face.spots...), append(whole.ledges, face.ledges...)
		whole.cover(face.bounds.Min)
		whole.cover(face.bounds.Max)
	}
	return floors
}

func sampleFace(m *q3.Level, face q3.Face) *floor {
	f, up := &floor{bounds: physics.Box{Min: face[0], Max: face[0]}}, physics.Vec3{Z: q3.RestHeight}
	var outs []physics.Vec3
	for i, a := range face {
		f.cover(a)
		edge := face[(i+1)%len(face)].Sub(a)
		out := physics.Vec3{X: edge.Y, Y: -edge.X}.Unit()
		outs = append(outs, out)
		reach := q3.HalfWidth * (max(out.X, -out.X) + max(out.Y, -out.Y))
		for _, t := range samples(edge.Length()) {
			origin := a.AddScaled(t, edge).AddScaled(reach-foothold, out).Add(up)
			if beyond := origin.AddScaled(2*foothold, out); fits(m, beyond) && probe(m, beyond).Fraction == 1 && stands(m, origin) {
				f.spots, f.ledges = append(f.spots, origin), append(f.ledges, ledge{origin, out})
			}
		}
	}
	within := func(p physics.Vec3) bool {
		for i, out := range outs {
			if p.Sub(face[i]).Dot(out) > 0 {
				return false
			}
		}
		return true
	}
	size := f.bounds.Max.Sub(f.bounds.Min)
	for _, x := range samples(size.X) {
		for _, y := range samples(size.Y) {
			if spot := f.bounds.Min.Add(physics.Vec3{X: x * size.X, Y: y * size.Y}).Add(up); within(spot) && stands(m, spot) {
				f.spots = append(f.spots, spot)
			}
		}
	}
	return f
}

// samples returns fractions spread evenly along a length.
func samples(length float32) []float32 {
	fractions := make([]float32, int(min(math.Ceil(float64(length)/spacing), mostSamples)))
	for i := range fractions {
		fractions[i] = (float32(i) + 0.5) / float32(len(fractions))
	}
	return fractions
}

func fits(m *q3.Level, origin physics.Vec3) bool { return !m.Sweep(origin, origin).Trapped }

func probe(m *q3.Level, origin physics.Vec3) q3.Hit {
	return m.Sweep(origin, origin.Sub(physics.Vec3{Z: q3.GroundReach}))
}

func stands(m *q3.Level, origin physics.Vec3) bool {
	return m.Playable(origin) && fits(m, origin) && probe(m, origin).Normal.Z == 1
}
