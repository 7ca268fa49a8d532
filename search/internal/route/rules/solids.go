package rules

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Solids shows a world to the graph.
type Solids struct {
	*world.World
	// Harmless says that lava and slime are like water.
	Harmless bool
}

// Columns surveys an area.
func (s Solids) Columns(area physics.Box) func(x, y float32) []world.Span {
	return s.Survey(world.Ducked, area).Column
}

// Supports reports whether a floor lies just beneath a point of rest.
func (s Solids) Supports(p physics.Vec3) bool {
	var hit world.Hit
	above := p.Add(physics.Vec3{Z: 1})
	return s.Sweep(world.Ducked, above, above.Sub(physics.Vec3{Z: 2}), &hit) && !hit.StartSolid
}

// Swimmable leaves out the sky, which counts as wet but lies behind walls.
func (s Solids) Swimmable(p physics.Vec3) bool {
	if !s.HasWater() {
		return false
	}
	c := s.Contents(p)
	return c.Wet() && c != world.Sky && (s.Harmless || !c.Hurts())
}

// Hurts reports whether a point is in lava or slime that does.
func (s Solids) Hurts(p physics.Vec3) bool {
	return s.HasWater() && !s.Harmless && s.Contents(p).Hurts()
}
