package luck

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Adapt gives a move that has been offered at a stop a person's timing, and moves its target in from the edges by its Room.
// A hop gets the usual FOG, or if it is daring and wants to leave at once, the first.
func (p *Player) Adapt(m pilot.Move, from *pilot.Stop, daring bool) pilot.Move {
	const longestScroll = 2
	p.lookFrom(from)
	m.Early, m.Slides = false, m.Aimed
	switch {
	case m.Timing != pilot.Chosen || m.Action != pilot.Jump && m.Action != pilot.Tap:
	case from.Stay == 0 && from.Landed() && m.Wait <= longestScroll:
		m.Timing = pilot.OnWheel
	default:
		m.Timing = pilot.OffWheel
	}
	if m.Timing == pilot.OnWheel {
		m.Wait = uint16(p.Harsh.fog(0.5*float64(num.Bit(!daring || m.Wait > 0))) - 1)
	}
	if (m.Timing == pilot.OffWheel || m.Action == pilot.Run) && m.Brink == (geom.XY{}) {
		m.Brink = from.At().AddScaled(float32(m.Wait+1)*p.Tau*max(p.Top*0.8, from.LevelVelocity().Length()), m.Point(0).Sub(from.At()).Unit())
	}
	if m.Room > 0 {
		m.Target, m.Room = p.inward(m.Target, m.Room), 0
	}
	if m.Aimed && m.Style == pilot.Overshoot {
		floor := m.Target.Sub(physics.Vec3{Z: cs16.DuckDrop * float32(num.Bit(!m.Duck))})
		if p.floorAlong(floor, geom.Level(floor).Sub(from.At()).Unit().At(0), tuned.Overrun) < tuned.Overrun {
			m.Style = pilot.Brake
		}
	}
	return m
}

// lookFrom puts the world as a runner finds it. It would otherwise stand as the worker's latest frame has left it.
func (p *Player) lookFrom(at *pilot.Stop) { p.World = p.Server.World(&at.State) }

// inward returns a point that has some room to each side on its floor, or is in the middle.
func (p *Player) inward(target physics.Vec3, room float32) physics.Vec3 {
	var hit world.Hit
	up := physics.Vec3{Z: 2 * cs16.DuckDrop}
	if !p.World.Sweep(world.Ducked, target.Add(up.Scale(0.25)), target.Sub(up), &hit) || hit.StartSolid {
		return target
	}
	for _, axis := range [...]physics.Vec3{{X: 1}, {Y: 1}} {
		ahead, behind := p.floorAlong(hit.End, axis, 2*room), p.floorAlong(hit.End, axis.Scale(-1), 2*room)
		wanted := min(room, (ahead+behind)/2)
		target = target.AddScaled(max(wanted-behind, 0)-max(wanted-ahead, 0), axis)
	}
	return target
}

// floorAlong returns about how far there is no drop and no wall, up to a limit.
func (p *Player) floorAlong(from, along physics.Vec3, most float32) (far float32) {
	const halvings = 5
	if p.hasFloor(from.AddScaled(most, along)) && p.hasFloor(from.AddScaled(most/2, along)) {
		return most
	}
	for range halvings {
		if most /= 2; p.hasFloor(from.AddScaled(far+most, along)) {
			far += most
		}
	}
	return far
}

func (p *Player) hasFloor(at physics.Vec3) bool {
	var hit world.Hit
	leeway := physics.Vec3{Z: p.Settings.StepSize / 2}
	return p.World.Sweep(world.Ducked, at.Add(leeway), at.Sub(leeway), &hit) && !hit.StartSolid
}
