package review

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// step is what became of one frame.
type step struct {
	plan.State
	broke recorded.Break
	// blocked says that a wall or ceiling took speed, and unexplained that the
	// player moved in a way that no input and no surface allows.
	blocked, unexplained bool
}

const (
	// speedSlack is twice what a demo's rounding can do to one step.
	speedSlack = 0.5
	// placeSlack is how far from its predicted place a step may end.
	placeSlack = 1
	// leastJump is the share of a full jump's speed that stamina always leaves.
	leastJump = 0.7
)

// follower keeps the exact step beside a recording that has no world.
type follower struct {
	source plan.Source
	at     plan.State
	// stated are the recording's settings. settings adds what its jumps have
	// shown, since a demo stores neither of the bunny-hopping variables.
	stated, settings cs16.Settings
	uncapped, auto   bool
	floor, edge, air *cs16.Sim
}

var (
	bareFloor = world.New([]physics.Box{plan.Floor(0)})
	openAir   = world.New(nil)
)

func (f *follower) configure(stated cs16.Settings) {
	f.stated, f.settings = stated, stated
	if f.uncapped {
		f.settings.EnableBunnyHopping = 1
	}
	if f.auto {
		f.settings.AutoBunnyHopping = 1
	}
	atEdge := f.settings
	atEdge.Friction *= atEdge.EdgeFriction
	f.floor, f.edge, f.air = cs16.NewSim(f.settings, bareFloor), cs16.NewSim(atEdge, bareFloor), cs16.NewSim(f.settings, openAir)
}

// feet returns the height of the floor that the player would be standing on.
func feet(state plan.State) float32 {
	return state.Origin.Z - state.Hull().HalfSize().Z - world.Clearance
}

// try steps the last state on one of the three simulators.
func (f *follower) try(sim *cs16.Sim, in physics.Input) plan.State {
	next, shift := f.at, f.at.Origin
	next.Origin, next.Water, next.WaterJump, next.Climbing = physics.Vec3{}, 0, 0, false
	if sim != f.air {
		next.Origin.Z = next.Hull().HalfSize().Z + world.Clearance
		shift.Z -= next.Origin.Z
	}
	count, msec := cs16.Pieces(in.Msec)
	in.Msec = msec
	for piece := range count {
		if sim.Step(&next.Player, in); piece == 0 {
			next.Events = sim.Events
		}
	}
	next.Origin = next.Origin.Add(shift)
	return next
}

func sameLevelVelocity(a, b plan.State) bool {
	return a.Velocity.Sub(b.Velocity).Horizontal() <= speedSlack
}

// predict returns the step that fits what was seen best.
func (f *follower) predict(in physics.Input, seen plan.State) plan.State {
	if !f.at.OnGround {
		return f.try(f.air, in)
	}
	next := f.try(f.floor, in)
	guessing := !f.source.Exact()
	switch speed := f.at.Velocity.Horizontal(); {
	case next.Events.Jumped && seen.OnGround:
		// A ceiling or the server refused the jump.
		in.Jump = false
		next = f.try(f.floor, in)
		next.JumpHeld = true
	case guessing && !f.auto && in.Jump && f.at.JumpHeld && !seen.Climbing && isJumpSpeed(seen.Velocity.Z):
		return f.suppose(&f.auto, in, seen)
	case guessing && next.Events.Capped && seen.Velocity.Horizontal() > next.Velocity.Horizontal()+speedSlack && speed > f.cap()+speedSlack:
		return f.suppose(&f.uncapped, in, seen)
	case next.Events.Jumped && math.Abs(speed-f.cap()) <= speedSlack:
		// Rounding can put a take-off on the wrong side of the cap.
		if capped := seen.Velocity.Horizontal() < speed*(1+cs16.CapPenalty)/2; capped != next.Events.Capped {
			next.Events.Capped, next.Velocity = capped, seen.Velocity
			next.Origin = seen.Origin
		}
	case next.Events.Walked && !sameLevelVelocity(next, seen):
		// Standing up on a slope can leave the player in the air.
		if lifted := f.try(f.air, in); f.at.Ducked && !lifted.Ducked && sameLevelVelocity(lifted, seen) {
			lifted.Origin.Z += cs16.DuckDrop
			return lifted
		}
		if slowed := f.try(f.edge, in); sameLevelVelocity(slowed, seen) {
			next, next.Events.AtEdge = slowed, true
		}
	}
	return next
}

func (f *follower) cap() float64 {
	limit, _ := f.settings.SpeedCap()
	return float64(limit)
}

// suppose turns a server's variable on, and leaves it on if that explains the frame.
func (f *follower) suppose(variable *bool, in physics.Input, seen plan.State) plan.State {
	*variable = true
	f.configure(f.stated)
	if next := f.try(f.floor, in); sameLevelVelocity(next, seen) {
		return next
	}
	*variable = false
	f.configure(f.stated)
	return f.try(f.floor, in)
}

// isJumpSpeed reports whether a jump frame could end with this vertical speed.
func isJumpSpeed(vz float32) bool {
	const fullJump = cs16.JumpSpeed
	return vz > leastJump*fullJump && vz <= fullJump
}

// follow takes the next frame.
func (f *follower) follow(frame plan.Frame) step {
	if frame.Settings != f.stated {
		f.configure(frame.Settings)
	}
	seen := frame.State
	next := f.predict(frame.Input, seen)
	if frame.HullUnknown {
		if in := frame.Input; f.at.OnGround && f.at.Ducked && !next.Ducked && seen.Origin.Z < next.Origin.Z-cs16.DuckDrop/2 {
			// There was no room to stand up.
			in.Duck = true
			next = f.predict(in, seen)
		}
		seen.Ducked = next.Ducked
	}
	s := f.compare(frame, next, seen)
	if f.source.Exact() {
		s.State, s.unexplained = seen, false
		if seen.Events.Teleported {
			s.broke = recorded.Teleport
		} else if s.broke == recorded.Teleport {
			s.broke = ""
		}
	} else {
		s.State = f.merge(next, seen, s)
	}
	f.at = s.State
	return s
}

// compare compares a frame with its prediction. Surfaces that the follower lacks
// can turn a velocity and shorten a move, but add to neither.
func (f *follower) compare(frame plan.Frame, next, seen plan.State) step {
	seconds := float64(frame.Input.Msec) / 1000
	top := float64(max(next.Velocity.Length(), seen.Velocity.Length(), f.at.Velocity.Length()))
	miss, sameRise := seen.Origin.Sub(next.Origin), math.Abs(float64(seen.Velocity.Z-next.Velocity.Z)) <= speedSlack
	airborne, level := !seen.OnGround && !next.Events.Walked, sameLevelVelocity(next, seen)
	switch {
	case frame.Absent:
		return step{broke: recorded.Death}
	case seen.Origin.Sub(f.at.Origin).Horizontal() > top*seconds+placeSlack,
		math.Abs(float64(miss.Z)) > top*seconds+float64(f.settings.StepSize)+cs16.DuckDrop+placeSlack:
		return step{broke: recorded.Teleport, unexplained: true}
	case seen.Climbing || f.at.Climbing:
		return step{broke: recorded.Ladder}
	case seen.Water >= cs16.WaistDeep || f.at.Water >= cs16.WaistDeep || seen.WaterJump != 0:
		return step{broke: recorded.Water}
	case airborne && !f.at.OnGround && sameRise && level && miss.Length() > placeSlack:
		return step{broke: recorded.Teleport, unexplained: true}
	case !f.at.OnGround && !sameRise && f.at.Ducked && frame.Input.Jump && isJumpSpeed(seen.Velocity.Z) && seen.Velocity.Z > f.at.Velocity.Z:
		return step{broke: recorded.Jumpbug}
	}
	halfGravity := float64(f.settings.Gravity) * seconds / 2
	// A level surface takes all of the vertical speed, and none of the rest.
	stopped := level && math.Abs(float64(seen.Velocity.Z)+halfGravity) <= speedSlack
	if stopped && airborne && !f.at.OnGround && !sameRise && f.at.Velocity.Z < 0 {
		return step{broke: recorded.Edgebug}
	}
	ceiling := next.Velocity.Z > 0 && stopped
	// A recording may begin with the stamina timer running.
	jumped := next.Events.Jumped && isJumpSpeed(seen.Velocity.Z)
	most := next.Velocity.Horizontal()
	if !sameRise {
		most = float64(next.Velocity.Length())
	}
	if airborne && !sameRise && !jumped && !ceiling || !seen.OnGround && next.Events.Walked && seen.Velocity.Z > speedSlack {
		return step{broke: recorded.Deflected, unexplained: float64(seen.Velocity.Length()) > most+2*halfGravity+speedSlack}
	}
	if f.source == plan.FromBot && seen.Velocity.Sub(f.at.Velocity).Horizontal() <= cs16.AirWishLimit {
		// A bot's keys do not say how hard or which way they push.
		return step{blocked: airborne && !sameRise && ceiling}
	}
	faster := seen.Velocity.Horizontal() > most+speedSlack
	return step{unexplained: faster, blocked: !level && !faster || airborne && !sameRise && ceiling}
}

// merge returns what was seen with the prediction's timers and events. Where a
// demo agrees with the prediction, that also restores the digits that it cut.
func (f *follower) merge(next, seen plan.State, s step) plan.State {
	origin, velocity := seen.Origin, seen.Velocity
	if f.source == plan.FromDemo && s.broke == "" {
		origin = refine(origin, next.Origin, plan.DemoOriginStep)
		velocity = refine(velocity, next.Velocity, plan.DemoVelocityStep)
		if seen.OnGround {
			origin.Z, velocity.Z = seen.Origin.Z, 0
		}
	}
	if s.broke == recorded.Jumpbug {
		next.Stamina = cs16.JumpStamina
	}
	next.Events.Collided = s.blocked
	next.Origin, next.Velocity, next.InDuck = origin, velocity, next.InDuck && !seen.Ducked
	next.OnGround, next.Ducked, next.Climbing, next.Water = seen.OnGround, seen.Ducked, seen.Climbing, seen.Water
	return next
}

// refine returns the point nearest to the prediction that is cut to the stored
// one. On an axis where the prediction is well off, the stored value stands.
func refine(stored, predicted physics.Vec3, step float32) physics.Vec3 {
	axis := func(stored, predicted float32) float32 {
		low, high := stored, stored
		if stored <= 0 {
			low -= step
		}
		if stored >= 0 {
			high += step
		}
		if predicted < low-2*step || predicted > high+2*step {
			return stored
		}
		return min(max(predicted, low), high)
	}
	return physics.Vec3{X: axis(stored.X, predicted.X), Y: axis(stored.Y, predicted.Y), Z: axis(stored.Z, predicted.Z)}
}
