// Package q3 is the movement of Quake III Arena and of DeFRaG, to the last bit: one
// step, the brushes, patches and liquids that it meets, and the triggers of a map.
//
// [Sim.Step] moves a [Player] among boxes or in a [Level]. [Sim.Frame] adds what the
// game then does, over a [State]. Movers and weapons are left out.
//
// Overbounce has no code of its own. It follows from a ground probe that
// reaches further than a fall may come, and from a walk that turns the velocity
// into the floor without shortening it.
package q3
