package exact

import (
	"github.com/hopsolve/hopsolve/physics"
)

// Path is some frames of a flight that was worked out on lanes, as if the air were open.
// Each frame has its input, and the origin and the velocity after it.
type Path struct {
	Inputs              []physics.Input
	Origins, Velocities []physics.Vec3
}

// Cut returns the frames from one up to another.
func (p Path) Cut(from, to int) Path {
	return Path{p.Inputs[from:to], p.Origins[from:to], p.Velocities[from:to]}
}

// Open returns how many frames of a path would go as it says, and be allowed.
func (ref *Referee) Open(r *Runner, p Path) int {
	open := ref.Server.OpenAir(&r.State, p.Inputs[0], p.Origins, physics.Vec3{X: Margin, Y: Margin, Z: r.Slop})
	strafes, velocity := r.Strafes, r.Velocity
	for i := 0; i < open && (ref.Avoid != nil || ref.Profile.Strafes > 0); i++ {
		if ref.Profile.Strafes > 0 {
			strafes, velocity = strafesAfter(strafes, p.Inputs[i], velocity, p.Velocities[i]), p.Velocities[i]
		}
		if ref.touchesAvoided(r.Hull(), p.Origins[i]) || !ref.hands.Allows(strafes) {
			return i
		}
	}
	return open
}

// Glide is Advance, in place, for a path that is all Open.
func (ref *Referee) Glide(r *Runner, p Path) {
	for i, velocity := 0, r.Velocity; i < len(p.Inputs) && ref.Profile.Strafes > 0; i++ {
		r.Strafes, velocity = strafesAfter(r.Strafes, p.Inputs[i], velocity, p.Velocities[i]), p.Velocities[i]
	}
	last := len(p.Inputs) - 1
	for i := max(last-1, 0); i <= last && ref.hands.Keyed; i++ {
		r.Grip = r.Grip.After(p.Inputs[i])
	}
	ref.Server.Glide(&r.State, p.Inputs[last], len(p.Inputs), p.Origins[last], p.Velocities[last])
	r.Frame += int32(len(p.Inputs))
}
