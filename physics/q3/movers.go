package q3

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// Movers are not simulated. All that is known of one is where it rests, and where it can ever be.

// startsOpen is a door's spawn flag.
const startsOpen = 1

// ends returns the two origins that a door, a lift or a button goes between, that of its rest first.
func (e *spawned) ends() (rest, other physics.Vec3) {
	// lip is how much of it stays out at the end of its travel.
	lip := e.keys.Number("lip", 8)
	switch slid := e.Slid(e.Direction(entity.AxesOf), lip); {
	case e.Class == "func_static":
		return e.Origin, e.Origin
	case e.Class == "func_plat":
		return raised(e.Origin, -cmp.Or(e.Height, e.Size().Z-lip)), e.Origin
	case e.Class == "func_door" && e.Flags&startsOpen != 0:
		return slid, e.Origin
	default:
		return e.Origin, slid
	}
}

// sweepOf returns a box that holds a mover wherever it goes.
func (a *actor) sweepOf() physics.Box {
	// The spawn flags name an axis.
	const bobsX, bobsY, bobbing = 1, 2, 32
	between := func(p, q physics.Vec3) physics.Box { return joined(moved(a.Bounds, p), moved(a.Bounds, q)) }
	switch a.Class {
	case "func_train":
		return a.track()
	case "func_bobbing":
		way := physics.Vec3{Z: 1}
		if a.Flags&bobsX != 0 {
			way = physics.Vec3{X: 1}
		} else if a.Flags&bobsY != 0 {
			way = physics.Vec3{Y: 1}
		}
		way = way.Scale(a.keys.Number("height", bobbing))
		return between(a.Origin.Sub(way), a.Origin.Add(way))
	case "func_rotating", "func_pendulum":
		return moved(a.circle(), a.Origin)
	default:
		return between(a.ends())
	}
}

// track holds a train at each corner of its path.
func (a *actor) track() physics.Box {
	corners := []physics.Vec3{}
	for at, seen := a, map[*actor]bool{}; !seen[at]; {
		next := slices.IndexFunc(at.targets, func(t *actor) bool { return t.Class == "path_corner" })
		if seen[at] = true; next >= 0 {
			at = at.targets[next]
			corners = append(corners, at.Origin)
		}
	}
	if len(corners) == 0 {
		corners = append(corners, a.Origin)
	}
	path := boundsOf(corners)
	return physics.Box{Min: a.Bounds.Min.Add(path.Min), Max: a.Bounds.Max.Add(path.Max)}
}

// circle holds a model that turns about its origin. Only one that turns about the upright keeps its height.
func (a *actor) circle() physics.Box {
	const rolls, pitches = 4, 8
	far := boundsOf([]physics.Vec3{magnitudes(a.Bounds.Min), magnitudes(a.Bounds.Max)}).Max
	if a.Class == "func_pendulum" || a.Flags&(rolls|pitches) != 0 {
		return grown(physics.Box{}, far.Length())
	}
	radius := float32(far.Horizontal())
	return physics.Box{Min: physics.Vec3{X: -radius, Y: -radius, Z: a.Bounds.Min.Z}, Max: physics.Vec3{X: radius, Y: radius, Z: a.Bounds.Max.Z}}
}

// atRest returns the brushes of an entity as [SolidEntities] has them, or nil.
func (a *actor) atRest() *static {
	if !slices.Contains([]string{"func_static", "func_door", "func_plat", "func_button"}, a.Class) {
		return nil
	}
	rest, _ := a.ends()
	s := &static{box: grown(moved(a.Bounds, rest), 1)}
	for _, brush := range a.solid.blockers {
		sides := slices.Clone(brush.sides)
		for i := range sides {
			sides[i].distance += sides[i].normal.Dot(rest)
		}
		if sides != nil {
			s.blockers = append(s.blockers, newBrush(sides, brush.contents))
		}
	}
	return s
}
