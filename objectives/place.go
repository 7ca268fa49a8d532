package objectives

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
)

// Place is where the player's origin must get to: within Radius of a box. A
// point with a radius is a box of no size.
type Place struct {
	physics.Box
	Radius float32 `json:"radius,omitempty"`
}

// Nearest returns the point of the place that is nearest to p.
func (pl Place) Nearest(p physics.Vec3) physics.Vec3 {
	inBox := pl.Box.Nearest(p)
	away := p.Sub(inBox)
	if away.Length() <= pl.Radius {
		return p
	}
	return inBox.AddScaled(pl.Radius, away.Unit())
}

// Distance returns how far p is outside the place, or 0.
func (pl Place) Distance(p physics.Vec3) float32 { return p.Sub(pl.Nearest(p)).Length() }

// Bounds returns the box that holds the place.
func (pl Place) Bounds() physics.Box {
	return pl.Widen(physics.Vec3{X: pl.Radius, Y: pl.Radius, Z: pl.Radius})
}

// Contains reports whether p is in the place.
func (pl Place) Contains(p physics.Vec3) bool { return pl.Bounds().Contains(p) && pl.Nearest(p) == p }

// String describes the place for people.
func (pl Place) String() string {
	text := fmt.Sprintf("%v %v %v", pl.Min.X, pl.Min.Y, pl.Min.Z)
	if pl.Min != pl.Max {
		text = fmt.Sprintf("the box %s, %v %v %v", text, pl.Max.X, pl.Max.Y, pl.Max.Z)
	}
	if pl.Radius > 0 {
		text = fmt.Sprintf("within %v of %s", pl.Radius, text)
	}
	return text
}
