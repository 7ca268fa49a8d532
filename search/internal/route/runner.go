package route

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// runner is a player on the way, with all that the rules must remember.
type runner struct {
	cs16.Player
	frame int32
	// block is the bhop block last stood on, from the frame blockSince.
	block, blockSince int32
	// yaw and keys are those of the last frame, and rate is how far it turned.
	yaw  physics.Angle
	rate int16
	keys objectives.Keys
	// sway is the side being strafed to: 1 is left and −1 right.
	sway int8
	// pushes counts the flight's strafes, the last of them to pushSide.
	pushes   uint8
	pushSide int8
	// leg counts the places visited.
	leg uint8
}

func (r *runner) at() xy       { return terrain.Level(r.Origin) }
func (r *runner) velocity() xy { return terrain.Level(r.Velocity) }

// held reports whether a ladder or water holds the runner.
func (r *runner) held() bool { return r.Climbing || r.Water >= cs16.WaistDeep && r.WaterJump == 0 }

// ducking reports whether a duck that is held on the ground is incomplete on some build.
func (r *runner) ducking() bool { return !r.Ducked || r.DuckTime >= cs16.DuckTimerDone }

// fate is what a frame comes to.
type fate uint8

const (
	alive fate = iota
	failed
	arrived
)

// pilot plays moves. Each worker has its own.
type pilot struct {
	*rules
	view  *world.World
	sim   *cs16.Sim
	probe *cs16.Sim
	// guides has one for each leg, and salt varies the moves from pass to pass.
	guides []*terrain.Guide
	hints  *hints
	salt   uint64
	// tape, while recording, holds the input of each frame so far.
	tape      []physics.Input
	recording bool
	simulated int64

	// trail holds the runner before each of a flight's latest frames.
	trail    [trailLength]runner
	wish     wish
	children []leap
	path     []terrain.Waypoint
	sights   []sight
	landings []option
}

const trailLength = 16

func newPilot(r *rules) *pilot {
	view := r.World.Local()
	return &pilot{rules: r, view: view, sim: cs16.NewSim(r.Settings, view), probe: cs16.NewSim(r.Settings, view)}
}

// margin is a little more than a plan must keep, for the rounding of far-out
// coordinates.
const margin = objectives.EdgeMargin * 1.1

// advance plays one frame from before into r, under the rules of the route.
func (p *pilot) advance(before, r *runner, in physics.Input) fate {
	in.Msec = uint16(p.Msec)
	if p.recording {
		p.tape = append(p.tape[:before.frame], in)
	}
	*r = *before
	p.sim.Step(&r.Player, in)
	p.simulated++
	r.frame++
	if p.human {
		if r.frame > 1 {
			r.rate = int16(in.Yaw - r.yaw)
		}
		r.yaw, r.keys = in.Yaw, objectives.KeysOf(in)
	}
	if events := &p.sim.Events; events.Stuck || events.Undefined || p.fragile(before, r, in) {
		return failed
	}
	if trigger := p.view.Trigger(r.Hull(), r.Origin); trigger != nil {
		if p.sim.Events.Teleported = p.Teleports && r.Teleport(trigger); !p.sim.Events.Teleported {
			return failed
		}
	}
	if p.touchesAvoided(r) || p.Profile.Strafes > 0 && !p.countPush(before, r, in) || r.OnGround && !p.mayStand(r) {
		return failed
	}
	return p.visit(r)
}

func (p *pilot) touchesAvoided(r *runner) bool {
	for _, box := range p.Avoid {
		if box.Widen(r.Hull().HalfSize().Add(physics.Vec3{X: margin, Y: margin, Z: 2 * world.Clearance})).Contains(r.Origin) {
			return true
		}
	}
	return false
}

// fragile reports whether the frame would have gone another way from a hair's
// breadth to any side, so that it might on another build of the game.
func (p *pilot) fragile(before, r *runner, in physics.Input) bool {
	if in.Jump && terrain.Abs(before.velocity().Length()-p.jumpCap) < 2*objectives.CapMargin {
		return true
	}
	near := p.view.NearEdge(r.Hull(), before.Origin, r.Origin, margin)
	if !near && p.sim.Events.Walked {
		top := before.at().AddScaled(cs16.EdgeLookahead, before.velocity().Unit()).At(r.Origin.Z - r.Hull().HalfSize().Z)
		near = p.view.NearEdge(r.Hull(), top, top.Sub(physics.Vec3{Z: 32}), margin)
	}
	if !near || before.frame == 0 {
		return false
	}
	trigger := p.view.Trigger(r.Hull(), r.Origin)
	for _, shift := range [...]physics.Vec3{{X: margin, Y: margin}, {X: margin, Y: -margin}, {X: -margin, Y: margin}, {X: -margin, Y: -margin}} {
		other := before.Player
		other.Origin = other.Origin.Add(shift)
		p.probe.Step(&other, in)
		p.simulated++
		if other.OnGround != r.OnGround || other.Ducked != r.Ducked || other.Climbing != r.Climbing || other.Water != r.Water ||
			other.Velocity.Sub(r.Velocity).Length() > 0.01 || other.Origin.Sub(r.Origin).Length() > 0.1 ||
			p.view.Trigger(other.Hull(), other.Origin) != trigger {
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
	p.probe.Step(&late.Player, in)
	p.simulated++
	return fate == arrived || r.leg != before.leg || !late.OnGround || late.at() != r.at() || late.Velocity != r.Velocity ||
		p.view.Trigger(late.Hull(), late.Origin) != nil || p.touchesAvoided(&late) ||
		!late.Ducked && late.at() != before.at() && p.view.NearEdge(late.Hull(), before.Origin, late.Origin, margin)
}

// countPush counts strafes as Flight.Pushes does, and reports false past the limit.
func (p *pilot) countPush(before, r *runner, in physics.Input) bool {
	if before.OnGround {
		r.pushes, r.pushSide = 0, 0
	}
	if before.OnGround && r.OnGround {
		return true
	}
	if side := int8(objectives.PushSide(in, before.Velocity, r.Velocity)); side != 0 && side != r.pushSide {
		r.pushes, r.pushSide = r.pushes+1, side
	}
	return int(r.pushes) <= p.Profile.Strafes
}

// blockReset is how long after the first touch a plugin forgets a bhop block.
const blockReset = 1.1

// mayStand keeps the time on a bhop block. As with the plugins, it runs from
// the first touch, so a second hop on the same block comes too late.
func (p *pilot) mayStand(r *runner) bool {
	if p.IsBlock == nil {
		return true
	}
	feature, box := p.view.Support(r.Hull(), r.Origin)
	if !p.IsBlock(feature, box) {
		return true
	}
	since := int(r.frame - r.blockSince)
	if block := int32(feature - box); block != r.block || since > p.BlockFrames+p.frames(blockReset-0.25) {
		r.block, r.blockSince = block, r.frame
		return true
	}
	return since < p.BlockFrames
}

// visit counts the places that the runner is in.
func (p *pilot) visit(r *runner) fate {
	for {
		last := int(r.leg) == len(p.Places)-1
		place := &p.Places[r.leg]
		if last && !r.OnGround || !place.Contains(r.Origin) {
			return alive
		}
		if !wellInside(place, r.Origin) {
			// A goal that is only grazed would end the route on some builds.
			if last {
				return failed
			}
			return alive
		}
		if last {
			return arrived
		}
		r.leg++
	}
}

func wellInside(place *objectives.Place, p physics.Vec3) bool {
	return place.Contains(p.Add(physics.Vec3{X: margin, Y: margin})) && place.Contains(p.Add(physics.Vec3{X: -margin, Y: margin})) &&
		place.Contains(p.Sub(physics.Vec3{X: margin, Y: margin})) && place.Contains(p.Sub(physics.Vec3{X: -margin, Y: margin}))
}
