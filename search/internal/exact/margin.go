package exact

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Margin is a little more than a plan must keep from an edge, for the rounding of
// far-out coordinates.
const Margin = objectives.EdgeMargin * 1.1

// A real server's frames are uneven, so a mover is up to jitter seconds ahead or behind, and so
// is its rider. leastSlop is what that makes of a usual sinking block.
const jitter, leastSlop = 0.0015, 0.2

// fragile reports whether the frame might go another way on a real server: from a hair's breadth
// to any side, from a little higher or lower after a mover, or with a mover a frame early or late.
func (ref *Referee) fragile(before, r *Runner, in physics.Input) bool {
	if objectives.NearCap(&ref.Settings, before.Velocity, &ref.Server.Events.Move) {
		return true
	}
	nearEdge := before.Frame > 0 && ref.nearEdge(before, r)
	nearSolid := before.Slop > 0 && !before.OnGround && (in.Use || !ref.isOpen(before, r))
	if !nearEdge && !nearSolid && ref.Server.Events.Mover == nil {
		return false
	}
	events := ref.Server.Events
	fragile := nearEdge && ref.hangsOnPlace(before, r, in) || nearSolid && ref.hangsOnHeight(before, r, in, &events) ||
		events.Mover != nil && ref.hangsOnTiming(before, r, in, &events)
	ref.Server.Events, ref.World = events, ref.Server.World(&r.State)
	return fragile
}

// isOpen reports whether a frame in the air is known to meet nothing, at any height within the slop.
func (ref *Referee) isOpen(before, r *Runner) bool {
	way := physics.Box{Min: before.Origin, Max: before.Origin}.Include(r.Origin).Widen(physics.Vec3{Z: before.Slop})
	way.Min.Z -= server.GroundProbe
	return before.Ducked == r.Ducked && !ref.World.HasWater() && ref.World.Open(r.Hull(), way.Min, way.Max)
}

func (ref *Referee) hangsOnHeight(before, r *Runner, in physics.Input, planned *server.Events) bool {
	for _, shift := range [...]float32{before.Slop, -before.Slop} {
		other := before.State
		other.Origin.Z += shift
		ref.play(&other, in)
		events := &ref.Server.Events
		if events.Move.Stuck {
			// No player is there: one who is against a ramp or a ceiling has no slop that way.
			continue
		}
		if !sameCourse(&other, r) || other.Origin.Sub(r.Origin).Horizontal() > float64(before.Slop) || other.Health < r.Health ||
			events.Used != planned.Used || events.Move.Teleported != planned.Move.Teleported {
			return true
		}
	}
	return false
}

func (ref *Referee) nearEdge(before, r *Runner) bool {
	if ref.Server.Events.Move.Teleported || r.Water != before.Water || ref.World.NearEdge(r.Hull(), before.Origin, r.Origin, Margin) {
		return true
	}
	if !ref.Server.Events.Move.Walked {
		return false
	}
	top := before.At().AddScaled(cs16.EdgeLookahead, before.LevelVelocity().Unit()).At(r.Origin.Z - r.Hull().HalfSize().Z)
	return ref.World.NearEdge(r.Hull(), top, top.Sub(physics.Vec3{Z: 32}), Margin)
}

// sameCourse reports whether a probe goes on as the runner does.
func sameCourse(probe *server.State, r *Runner) bool {
	const speedTolerance = 0.01
	return probe.OnGround == r.OnGround && probe.Ducked == r.Ducked && probe.Climbing == r.Climbing && probe.Water == r.Water &&
		probe.Velocity.Sub(r.Velocity).Length() <= speedTolerance
}

func (ref *Referee) hangsOnPlace(before, r *Runner, in physics.Input) bool {
	const placeTolerance = 0.1
	for _, shift := range [...]physics.Vec3{{X: Margin, Y: Margin}, {X: Margin, Y: -Margin}, {X: -Margin, Y: Margin}, {X: -Margin, Y: -Margin}} {
		other := before.State
		other.Origin = other.Origin.Add(shift)
		ref.play(&other, in)
		if !sameCourse(&other, r) || other.Origin.Sub(r.Origin).Length() > placeTolerance || !other.SameWorld(&r.State) {
			return true
		}
	}
	return false
}

// hangsOnTiming also gives the runner the slop of a mover that it rides.
func (ref *Referee) hangsOnTiming(before, r *Runner, in physics.Input, planned *server.Events) bool {
	differs := func(other server.State, thrown bool) bool {
		ref.play(&other, in)
		events := &ref.Server.Events
		return !sameCourse(&other, r) || events.Move.Stuck || other.Health < min(before.Health, r.Health) ||
			(thrown || events.Move.Teleported) != planned.Move.Teleported
	}
	for _, early := range [...]bool{true, false} {
		other := before.State
		if early {
			ref.Server.Hasten(&other, in.Msec)
		} else {
			ref.Server.Delay(&other, in.Msec)
		}
		carried := other.Origin.Sub(before.Origin)
		if differs(other, ref.Server.Events.Move.Teleported) {
			return true
		}
		if carried.Z != 0 && !planned.Move.Teleported {
			r.Slop = max(r.Slop, leastSlop, geom.Abs(carried.Z)*jitter/cs16.Seconds(in.Msec))
		}
		// A rider who has boarded a train that was early or late stands elsewhere on it.
		other.Origin = before.At().At(other.Origin.Z)
		if geom.Level(carried) != (geom.XY{}) && differs(other, false) {
			return true
		}
	}
	return false
}

// HangsOnDuck reports whether the frame that completed a duck on the ground would
// have gone another way on a build that completes it later.
func (ref *Referee) HangsOnDuck(before, r *Runner, in physics.Input) bool {
	late := *before
	// The timer counts whole milliseconds, so this changes nothing but a tie.
	late.DuckTime += 0.5
	in.Msec = uint16(ref.Msec)
	ref.play(&late.State, in)
	return !late.OnGround || late.At() != r.At() || late.Velocity != r.Velocity ||
		!late.SameWorld(&r.State) || ref.touchesAvoided(late.Hull(), late.Origin) ||
		!late.Ducked && late.At() != before.At() && ref.World.NearEdge(late.Hull(), before.Origin, late.Origin, Margin)
}
