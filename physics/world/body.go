package world

import "github.com/hopsolve/hopsolve/physics"

// Body is the shape of a game's player: the box of each stance, around the origin.
type Body struct {
	Standing, Ducked physics.Box
	// Clearance is how far above a floor it rests.
	Clearance float32
}

// CS16Body is that of the hulls.
var CS16Body = Body{physics.Box{}.Widen(Standing.HalfSize()), physics.Box{}.Widen(Ducked.HalfSize()), Clearance}

// Box returns that of a hull.
func (b *Body) Box(hull Hull) physics.Box {
	switch hull {
	case Standing:
		return b.Standing
	case Ducked:
		return b.Ducked
	default:
		return physics.Box{}
	}
}

// Touching returns the origins at which a hull touches a box.
func (b *Body) Touching(hull Hull, box physics.Box) physics.Box {
	own := b.Box(hull)
	return physics.Box{Min: box.Min.Sub(own.Max), Max: box.Max.Sub(own.Min)}
}

// Width is the same in both stances.
func (b *Body) Width() float32 { return b.Standing.Max.X - b.Standing.Min.X }

// Feet returns how far they are below the origin.
func (b *Body) Feet(hull Hull) float32 { return -b.Box(hull).Min.Z }

// DuckDrop returns how much lower a ducked player's origin is, over the same feet.
func (b *Body) DuckDrop() float32 { return b.Ducked.Min.Z - b.Standing.Min.Z }

// Headroom returns how much more height it takes to stand.
func (b *Body) Headroom() float32 { return b.Standing.Max.Z - b.Ducked.Max.Z + b.DuckDrop() }

// Lower returns the origin of a ducked player who has the same feet as a hull at some origin.
func (b *Body) Lower(hull Hull, origin physics.Vec3) physics.Vec3 {
	if hull == Standing {
		origin.Z -= b.DuckDrop()
	}
	return origin
}

// Raise is the same for a standing player.
func (b *Body) Raise(hull Hull, origin physics.Vec3) physics.Vec3 {
	if hull == Ducked {
		origin.Z += b.DuckDrop()
	}
	return origin
}
