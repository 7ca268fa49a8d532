package route

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// fragile reports whether the frame might go another way on a real server: from a
// hair's breadth to any side, or with a mover a frame early or late.
func (p *pilot) fragile(before, r *runner, in physics.Input) bool {
	if in.Jump && terrain.Abs(before.velocity().Length()-p.jumpCap) < 2*objectives.CapMargin {
		return true
	}
	nearEdge := before.frame > 0 && p.nearEdge(before, r)
	if !nearEdge && p.sim.Events.Mover == nil {
		return false
	}
	events := p.sim.Events
	fragile := nearEdge && p.hangsOnPlace(before, r, in) || events.Mover != nil && p.hangsOnTiming(before, r, in, &events)
	p.sim.Events, p.view = events, p.sim.World(&r.State)
	return fragile
}

func (p *pilot) nearEdge(before, r *runner) bool {
	if p.sim.Events.Move.Teleported || p.view.NearEdge(r.Hull(), before.Origin, r.Origin, margin) {
		return true
	}
	if !p.sim.Events.Move.Walked {
		return false
	}
	top := before.at().AddScaled(cs16.EdgeLookahead, before.velocity().Unit()).At(r.Origin.Z - r.Hull().HalfSize().Z)
	return p.view.NearEdge(r.Hull(), top, top.Sub(physics.Vec3{Z: 32}), margin)
}

// probe plays a frame that is no part of the route.
func (p *pilot) probe(st *server.State, in physics.Input) {
	p.sim.Frame(st, in)
	p.simulated++
}

// sameCourse reports whether a probe goes on as the runner does.
func sameCourse(probe *server.State, r *runner) bool {
	const speedTolerance = 0.01
	return probe.OnGround == r.OnGround && probe.Ducked == r.Ducked && probe.Climbing == r.Climbing && probe.Water == r.Water &&
		probe.Velocity.Sub(r.Velocity).Length() <= speedTolerance
}

func (p *pilot) hangsOnPlace(before, r *runner, in physics.Input) bool {
	const placeTolerance = 0.1
	for _, shift := range [...]physics.Vec3{{X: margin, Y: margin}, {X: margin, Y: -margin}, {X: -margin, Y: margin}, {X: -margin, Y: -margin}} {
		other := before.State
		other.Origin = other.Origin.Add(shift)
		p.probe(&other, in)
		if !sameCourse(&other, r) || other.Origin.Sub(r.Origin).Length() > placeTolerance || !other.SameWorld(&r.State) {
			return true
		}
	}
	return false
}

func (p *pilot) hangsOnTiming(before, r *runner, in physics.Input, planned *server.Events) bool {
	for _, early := range [...]bool{true, false} {
		other := before.State
		if early {
			p.sim.Hasten(&other, in.Msec)
		} else {
			p.sim.Delay(&other, in.Msec)
		}
		thrown := p.sim.Events.Move.Teleported
		p.probe(&other, in)
		if events := &p.sim.Events; !sameCourse(&other, r) || events.Move.Stuck || other.Health < min(before.Health, r.Health) ||
			(thrown || events.Move.Teleported) != planned.Move.Teleported {
			return true
		}
	}
	return false
}

// hangsOnDuck reports whether the frame that completed a duck on the ground would
// have gone another way on a build that completes it later.
func (p *pilot) hangsOnDuck(before, r *runner, in physics.Input, fate fate) bool {
	late := *before
	// The timer counts whole milliseconds, so this changes nothing but a tie.
	late.DuckTime += 0.5
	in.Msec = uint16(p.Msec)
	p.probe(&late.State, in)
	return fate == arrived || r.leg != before.leg || !late.OnGround || late.at() != r.at() || late.Velocity != r.Velocity ||
		!late.SameWorld(&r.State) || p.touchesAvoided(&late) ||
		!late.Ducked && late.at() != before.at() && p.view.NearEdge(late.Hull(), before.Origin, late.Origin, margin)
}
