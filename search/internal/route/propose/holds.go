package propose

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// steepest is the most pitch, in degrees.
const steepest = 89

var heldKeys = [...]objectives.Keys{
	objectives.Forward, objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Left, objectives.Right,
	objectives.Back,
}

// holds offers ways along and off a ladder, or through water.
func (p *Proposer) holds() {
	if ladder := p.Game.Level.World().Ladder(p.from.Hull(), p.from.Origin); p.from.Climbing && ladder != nil {
		p.climbs(ladder)
		return
	}
	if p.Game.ByLuck {
		p.swims()
	}
	const tries, yawStray, pitchStray = 3, 0.6, 40
	pitch := float32(-math.Asin(float64(min(max(p.ahead.Aim.Z, -1), 1))) * 180 / math.Pi)
	for stray := float32(0); stray < tries; stray++ {
		for _, a := range [...]pilot.Action{pilot.Hold, pilot.Kick} {
			p.hold(a, objectives.Forward, p.stray(p.aim, yawStray*stray), pitch+pitchStray*stray*p.around())
		}
	}
}

// swims offers to swim by eye to some points of the way. Keys that are held for a set time would end wherever the runner's errors lead.
func (p *Proposer) swims() {
	const tries, slowest, scatter = 4, 50, 6
	for i := 0; i < tries && len(p.path.points) > 0; i++ {
		to := &p.path.points[p.pick(len(p.path.points))]
		p.player.Try(pilot.Move{
			Action: pilot.Hold, Swims: true, Keys: objectives.Forward, Target: to.At.Add(p.offset(scatter).At(0)), Style: pilot.Brake,
			Wait: p.frames(to.At.Sub(p.rest).Length()/slowest + tuned.SettingOff), Crouch: p.from.Ducked || to.Low,
		})
	}
}

func (p *Proposer) climbs(ladder *world.Feature) {
	const level, stray, anyWay, tries = 0.7, 0.3, 2, 4
	normal, _ := ladder.Face(p.from.Origin)
	into := geom.Level(normal).Scale(-1).Unit()
	if geom.Abs(normal.Z) > level {
		into = p.aim
	}
	// Looking along the face, forward and a side key both climb.
	along := p.stray(into.Turn(xy{Y: 1}), stray)
	p.hold(pilot.Hold, objectives.Forward|objectives.Right, along, -steepest)
	p.hold(pilot.Hold, objectives.Forward|objectives.Left, along, steepest)
	p.hold(pilot.Hold, objectives.Forward, into, -steepest/2)
	p.hold(pilot.Kick, 0, p.aim, 0)
	if p.Game.ByLuck {
		p.climbOff(into)
	}
	for range tries {
		p.hold(pilot.Hold, heldKeys[p.pick(len(heldKeys))], p.stray(into, anyWay), p.between(-steepest, steepest))
	}
}

// climbOff offers to hold some keys until the ladder ends, and then to fly to the first floor of the way.
func (p *Proposer) climbOff(into xy) {
	const tries, longest, stray = 4, 4, 0.7
	at := slices.IndexFunc(p.path.points, func(point terrain.Waypoint) bool { return point.Plain })
	for i := 0; i < tries && at >= 0; i++ {
		pitch := physics.AngleFromDegrees(float64(p.between(steepest/2, steepest) * float32(2*num.Bit(p.path.points[at].At.Z < p.rest.Z-p.pace.StepSize)-1)))
		p.player.Try(pilot.Move{
			Action: pilot.Hold, Keys: objectives.Forward, Yaw: p.stray(into, stray*float32(i)/tries).Angle(), Pitch: pitch, Wait: p.frames(longest),
			Target: p.path.points[at].At, Room: p.between(tuned.LeastRoom, tuned.MostRoom), Style: pilot.Brake, Duck: p.Standup,
		})
	}
}

// creep offers to hold forward against a ramp until its top, if the way leads up there. That is slow, and takes no skill.
func (p *Proposer) creep() {
	const longest = 8
	at := slices.IndexFunc(p.path.points, func(point terrain.Waypoint) bool { return point.Plain })
	if at < 0 || p.path.points[at].At.Z < p.rest.Z {
		return
	}
	p.player.Try(pilot.Move{
		Action: pilot.Hold, Creeps: true, Keys: objectives.Forward, Wait: p.frames(longest),
		Target: p.path.points[at].At, Room: p.between(tuned.LeastRoom, tuned.MostRoom), Style: pilot.Brake, Duck: p.Standup,
	})
}

// hold offers some keys and a view. If the runner comes free, it flies on along the way.
func (p *Proposer) hold(a pilot.Action, keys objectives.Keys, facing xy, pitch float32) {
	const shortest, longest, waypoints, scatter = 0.04, 0.24, 6, 12
	m := pilot.Move{
		Action: a, Keys: keys, Yaw: facing.Angle(), Pitch: physics.AngleFromDegrees(float64(min(max(pitch, -steepest), steepest))),
		Wait: p.frames(p.between(shortest, longest)), Target: p.rest.AddScaled(tuned.FloorAhead, p.ahead.Aim), Style: pilot.Style(p.pick(2)),
	}
	if p.Game.ByLuck {
		// A person holds keys for longer.
		m.Wait *= uint16(2 + p.pick(4))
	}
	if len(p.path.points) > 0 {
		to := &p.path.points[p.pick(min(len(p.path.points), waypoints))]
		m.Target, m.Crouch = to.At, (p.from.Ducked || to.Low) && p.chance(0.5)
	}
	m.Target = m.Target.Add(p.offset(scatter).At(0))
	p.player.Try(m)
}
