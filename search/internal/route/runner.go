package route

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// runner is a player on the way, with all that the rules must remember.
type runner struct {
	server.State
	frame int32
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
	sim *server.Server
	// view is the world as it stands around the state that sim was last given.
	view *world.World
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
	sim, start := r.Level.NewServer(r.Settings), r.Level.Start(cs16.Player{})
	return &pilot{rules: r, sim: sim, view: sim.World(&start)}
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
	p.sim.Frame(&r.State, in)
	p.simulated++
	r.frame++
	if p.human {
		if r.frame > 1 {
			r.rate = int16(in.Yaw - r.yaw)
		}
		r.yaw, r.keys = in.Yaw, objectives.KeysOf(in)
	}
	if !p.keepsRules(r) || p.Profile.Strafes > 0 && !p.countPush(before, r, in) || p.fragile(before, r, in) {
		return failed
	}
	return p.visit(r)
}

// keepsRules judges the latest frame, which left the runner so.
func (p *pilot) keepsRules(r *runner) bool {
	events := &p.sim.Events
	return r.Health > 0 && !events.Move.Stuck && !events.Move.Undefined && !events.Runaway && (p.Teleports || !events.Move.Teleported) &&
		(!events.OnBlock || p.BlockFrames == 0 || int(events.BlockMsec) < p.BlockFrames*p.Msec) && !p.touchesAvoided(r)
}

func (p *pilot) touchesAvoided(r *runner) bool {
	for _, box := range p.Avoid {
		if box.Widen(r.Hull().HalfSize().Add(physics.Vec3{X: margin, Y: margin, Z: 2 * world.Clearance})).Contains(r.Origin) {
			return true
		}
	}
	return false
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
