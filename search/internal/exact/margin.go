package exact

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
)

// Margin is a little more than a plan must keep from an edge, for the rounding of
// far-out coordinates.
const Margin = objectives.EdgeMargin * 1.1

// fragile reports whether the frame might go another way on a real server: from a
// hair's breadth to any side, or with a mover a frame early or late.
func (ref *Referee) fragile(before, r *Runner, in physics.Input) bool {
	if objectives.NearCap(&ref.Settings, before.Velocity, &ref.Server.Events.Move) {
		return true
	}
	nearEdge := before.Frame > 0 && ref.nearEdge(before, r)
	if !nearEdge && ref.Server.Events.Mover == nil {
		return false
	}
	events := ref.Server.Events
	fragile := nearEdge && ref.hangsOnPlace(before, r, in) || events.Mover != nil && ref.hangsOnTiming(before, r, in, &events)
	ref.Server.Events, ref.World = events, ref.Server.World(&r.State)
	return fragile
}

func (ref *Referee) nearEdge(before, r *Runner) bool {
	if ref.Server.Events.Move.Teleported || ref.World.NearEdge(r.Hull(), before.Origin, r.Origin, Margin) {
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

func (ref *Referee) hangsOnTiming(before, r *Runner, in physics.Input, planned *server.Events) bool {
	for _, early := range [...]bool{true, false} {
		other := before.State
		if early {
			ref.Server.Hasten(&other, in.Msec)
		} else {
			ref.Server.Delay(&other, in.Msec)
		}
		thrown := ref.Server.Events.Move.Teleported
		ref.play(&other, in)
		if events := &ref.Server.Events; !sameCourse(&other, r) || events.Move.Stuck || other.Health < min(before.Health, r.Health) ||
			(thrown || events.Move.Teleported) != planned.Move.Teleported {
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
