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

// Way is a way of playing a route.
type Way []Step

// Step is a move, and where it should end.
type Step struct {
	pilot.Move
	// End is a point of rest.
	End     physics.Vec3
	Footing pilot.Footing
	Leg     uint8
	Arrives bool
	// A runner who comes with less than LeastSpeed plays Otherwise instead.
	LeastSpeed float32
	Otherwise  *pilot.Move

	// Once it has been mended, cost is its mean in frames, and velocity the mean at its end.
	cost     float64
	velocity physics.Vec3
}

// NewStep returns the step of a move that has led from one stop to another.
func NewStep(m pilot.Move, from, to *pilot.Stop) Step {
	if rise := to.Origin.Z - from.Origin.Z; m.Action == pilot.Hold && to.Footing == pilot.Held && geom.Abs(rise) > tuned.Near {
		m.Climbs, m.Level = int8(2*num.Bit(rise > 0)-1), to.Origin.Z
	}
	return Step{Move: m, End: to.Rest(), Footing: to.Footing, Leg: to.Leg, Arrives: to.Arrived}
}

// moveAt returns the move for a runner.
func (s *Step) moveAt(at *pilot.Stop) *pilot.Move {
	if at.LevelVelocity().Length() < s.LeastSpeed {
		return s.Otherwise
	}
	return &s.Move
}

func isHop(m *pilot.Move) bool { return m.Timing == pilot.OnWheel && m.Action == pilot.Jump }

// isDone reports whether a runner has done all that the step is for.
func (s *Step) isDone(at *pilot.Stop) bool {
	return at.Arrived || !s.Arrives && at.Leg >= s.Leg && (at.Footing == s.Footing || at.Footing == pilot.Ground && s.Timing == pilot.Chosen && at.Rest().Z > s.End.Z-tuned.Near)
}

// isNear reports whether a runner can go on with the way.
func (s *Step) isNear(at *pilot.Stop) bool {
	off, rise := at.Rest().Sub(s.End), float32(tuned.StrayRise)
	if s.Footing != pilot.Ground {
		rise = tuned.StrayReach
	}
	return at.Arrived || geom.Level(off).Length() < tuned.StrayReach && geom.Abs(off.Z) < rise
}

// Player plays steps. Each worker has its own.
type Player struct {
	*pilot.Pilot
	// Harsh is the fortune that a way is made for, and SpreadSize on how many runs.
	Harsh      Fortune
	SpreadSize int
	// tape, if set, gets the input.
	tape []physics.Input
	// fragile says that some frame since it was cleared has kept no margin.
	fragile bool
}

// play moves a runner on by a step, and reports whether it comes through. Walking, climbing and swimming go on until they are done.
func (p *Player) play(at *pilot.Stop, s *Step, f *Fortune, slip Slip) bool {
	m := f.move(*s.moveAt(at), slip)
	if (m.Action == pilot.Hold || m.Action == pilot.Kick) && at.Footing == pilot.Ground && !s.Arrives {
		// It is off the ladder sooner than the others.
		return s.isNear(at) && at.Rest().Z > s.End.Z-p.Settings.StepSize
	}
	for try := 0; !at.Arrived && (try == 0 || !s.isDone(at)); try++ {
		if try > 0 && m.Timing != pilot.Chosen || try == tuned.MostRepeats || !p.playMove(at, m) {
			return false
		}
		if m.Action == pilot.Run {
			m.Brink = at.At().AddScaled(tuned.Near, m.Point(0).Sub(at.At()).Unit())
		}
	}
	return s.isNear(at)
}

// playMove plays one again that works but has no margin, by a hair's breadth elsewhere. That saves no run, since only a tape needs margins.
func (p *Player) playMove(at *pilot.Stop, m pilot.Move) bool {
	const tries, hair = 6, 0.4
	record := func(m pilot.Move) (to pilot.Stop, ok, fragile bool) {
		p.Fragile = false
		to, _, ok = p.Record(at, m, nil)
		return to, ok, p.Fragile
	}
	to, ok, fragile := record(m)
	for try, other := 1, m; ok && fragile && try <= tries; try++ {
		// The ground frames come before the FOG is known, so they are changed last.
		if other.Nudge = geom.Heading(float32(try)).Scale(hair * float32(try)); try > tries/2 {
			other.Target = m.Target.Add(other.Nudge.At(0))
		}
		if there, works, still := record(other); works && !still {
			m, to, fragile = other, there, false
		}
	}
	if p.fragile = p.fragile || fragile; p.tape != nil {
		if _, p.tape, _ = p.Record(at, m, p.tape); !ok {
			p.tape = p.Attempted(p.tape)
		}
	}
	if ok {
		*at = to
	}
	return ok
}

// Adapt gives a move that has been offered at a stop a person's timing, and moves its target in from the edges by its Room.
// A hop gets the usual FOG, or if it is daring and wants to leave at once, the first.
func (p *Player) Adapt(m pilot.Move, from *pilot.Stop, daring bool) pilot.Move {
	const longestScroll = 2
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
