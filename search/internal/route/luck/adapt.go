package luck

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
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
		m.Target = p.inward(m.Target, m.Room)
		p.goRoundWall(&m, from, m.Room/2)
		m.Room = 0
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

// goRoundWall bends a straight flight that would meet a wall, so that it passes with some room. A line that
// is free from rim to rim is often not so between the middles of two floors.
func (p *Player) goRoundWall(m *pilot.Move, from *pilot.Stop, room float32) {
	const overhead, stride, farthest = 40, 12, 60
	if m.Corners.Count > 0 || m.Action != pilot.Jump {
		return
	}
	var hit world.Hit
	start, end, height := cmp.Or(m.Brink, from.At()), geom.Level(m.Target), max(from.Rest().Z, m.Target.Z-cs16.DuckDrop)+overhead
	blocked := func(a, b geom.XY) bool { return p.World.Sweep(world.Ducked, a.At(height), b.At(height), &hit) }
	if !blocked(start, end) || hit.StartSolid {
		return
	}
	along := end.Sub(start).Unit()
	wall := geom.Level(hit.End)
	middle, left := wall.AddScaled(min(objectives.HullWidth, end.Sub(wall).Length()/2), along), along.Turn(geom.XY{Y: 1})
	for aside := float32(stride); aside <= farthest; aside += stride {
		for _, side := range [...]float32{1, -1} {
			if corner := middle.AddScaled(side*aside, left); !blocked(start, corner) && !blocked(corner, end) {
				m.Corners.At[0], m.Corners.Count = corner.AddScaled(side*room, left), 1
				return
			}
		}
	}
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
