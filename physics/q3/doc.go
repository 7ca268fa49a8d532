// Package q3 is the movement of Quake III Arena (VQ3), to the last bit: one
// step, and the brushes that it collides with, from boxes or from a map.
//
// Overbounce has no code of its own. It follows from a ground probe that
// reaches further than a fall may come, and from a walk that turns the velocity
// into the floor without shortening it.
package q3
