package server

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// In open air a frame is only gravity and a push, which package lanes works out for many
// players at once. These two let a search take its word for that.

// OpenAir returns how many frames of a flight are known to meet nothing, even from a margin
// each way. path holds the origin after each, for input with the buttons of in.
func (s *Server) OpenAir(st *State, in physics.Input, path []physics.Vec3, margin physics.Vec3) int {
	if commands, _ := cs16.Pieces(in.Msec); commands > 1 || s.stage.setup.Live == nil || s.stage.lifts != nil ||
		st.Health <= 0 || st.standing || st.Forces != cs16.NoForces() || in.Use || !st.Glides(in) {
		return 0
	}
	s.load(st)
	hull, from, feet := st.Hull(), st.Origin, st.Feet().Z-st.Origin.Z
	for i, to := range path {
		// Each end of a frame also looks for the ground.
		low := physics.Vec3{X: min(from.X, to.X) - margin.X, Y: min(from.Y, to.Y) - margin.Y, Z: min(from.Z, to.Z) - margin.Z - GroundProbe}
		high := physics.Vec3{X: max(from.X, to.X) + margin.X, Y: max(from.Y, to.Y) + margin.Y, Z: max(from.Z, to.Z) + margin.Z}
		if !s.view.Open(hull, low, high) || s.view.HasWater() && s.view.Contents(physics.Vec3{X: to.X, Y: to.Y, Z: to.Z + feet - margin.Z}).Wet() {
			return i
		}
		from = to
	}
	return len(path)
}

// GroundProbe is how far below a player the ground is looked for, and a little more.
const GroundProbe = 2.0625

// Glide plays frames that OpenAir has passed, given where they end.
func (s *Server) Glide(st *State, in physics.Input, frames int, origin, velocity physics.Vec3) {
	s.Events = Events{}
	st.Glide(in, frames, origin, velocity)
	st.pushed, st.UseHeld, st.submergedMsec = false, false, 0
	for range frames {
		s.load(st)
		s.recover(st, in.Msec)
		if st.block.running {
			s.timeBlock(st, in.Msec)
		}
		s.think(st, origin, float64(cs16.Seconds(in.Msec)))
	}
}
