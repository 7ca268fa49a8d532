// Package bounce holds what the questions about Quake 3 overbounces find: the drops that
// work, and what comes of each.
package bounce

import "github.com/hopsolve/hopsolve/physics"

// Way is how a player leaves a ledge.
type Way string

// The ways, as DeFRaG's detector names them.
const (
	Go   Way = "go"
	Jump Way = "jump"
)

// Bounce is a fall that ends in the window.
type Bounce struct {
	Way Way `json:"way"`
	// Height is the drop from floor to floor.
	Height float64 `json:"height"`
	// Frames is the length of the fall, and Impact the speed that it ends at.
	Frames int     `json:"frames"`
	Impact float64 `json:"impact"`
	// Margin is how far the fall ends from the nearer edge of the window.
	Margin float64 `json:"margin"`
}

// Row is a whole height that overbounces, and what comes of it with no key held.
type Row struct {
	Bounce
	// Vertical is the upward speed after a landing at rest, and Horizontal the
	// speed after a landing at the speed that was asked about.
	Vertical   float64 `json:"vertical"`
	Horizontal float64 `json:"horizontal"`
}

// Pair is two level floors of a map, with a drop from one to the other that
// overbounced on the exact step.
type Pair struct {
	Bounce
	// Upper and Lower are the bounds of the floors' surfaces.
	Upper physics.Box `json:"upper"`
	Lower physics.Box `json:"lower"`
	// A player at the origin From with this Velocity lands at the origin To.
	From     physics.Vec3 `json:"from"`
	Velocity physics.Vec3 `json:"velocity"`
	To       physics.Vec3 `json:"to"`
	// Steered says that the fall needs direction keys.
	Steered bool `json:"steered"`
	// NoOverbounce says that the landing has DeFRaG's flag, so that the drop
	// overbounces only in the game itself.
	NoOverbounce bool `json:"no_overbounce,omitempty"`
	// Inputs lead from the take-off through the bounce.
	Inputs []physics.Input `json:"-"`
}

// Findings are those of one map.
type Findings struct {
	// Pairs come highest first.
	Pairs []Pair `json:"pairs"`
	// Floors counts the level floors, and Candidates the drops between them that
	// have the right height and are in range, whether or not anything is in the way.
	Floors     int `json:"floors"`
	Candidates int `json:"candidates"`
}
