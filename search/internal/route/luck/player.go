package luck

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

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
	// plunges follows a miss down to where it lands. fell says that the latest move has led nowhere.
	plunges, fell bool
}

// play moves a runner on by a step, and reports whether it comes through. Walking, climbing and swimming go on until they are done.
func (p *Player) play(at *pilot.Stop, s *Step, f *Fortune, slip Slip) bool {
	// A run that only plans the way is never shown.
	p.Lax = f == &p.Harsh
	m := f.move(*s.moveAt(at), slip)
	m.Plunges, p.fell = m.Plunges || p.plunges, false
	if (m.Action == pilot.Hold || m.Action == pilot.Kick) && at.Footing == pilot.Ground && !s.Arrives {
		// It is off the ladder sooner than the others, or stands in shallow water before a roof that they have dived under.
		return s.isNear(at) && at.Rest().Z > s.End.Z-p.Settings.StepSize && (p.sees(at, s.End) || p.crawlsTo(at, s.End))
	}
	for try := 0; !at.Arrived && (try == 0 || !s.isDone(at)); try++ {
		if try > 0 && m.Timing != pilot.Chosen || try == tuned.MostRepeats || !p.playMove(at, m) {
			return false
		}
		if m.Action == pilot.Run {
			m.Brink = at.At().AddScaled(tuned.Near, m.Point(0).Sub(at.At()).Unit())
		}
	}
	return s.isNear(at) && (s.Aimed || at.Arrived || p.sees(at, s.End))
}

// crawlsTo moves a runner on toward a point of rest, and reports whether that is then in sight.
func (p *Player) crawlsTo(at *pilot.Stop, end physics.Vec3) bool {
	const longest = 3
	return p.playMove(at, pilot.Move{Action: pilot.Crawl, Target: end, Wait: uint16(p.Frames(longest))}) && p.sees(at, end)
}

// sees reports whether no wall or low roof parts a runner from a point of rest. A walk or a swim that is held up by one is near, but has got nowhere.
func (p *Player) sees(at *pilot.Stop, end physics.Vec3) bool {
	if at.Rest().Sub(end).Length() < objectives.HullWidth {
		return true
	}
	var hit world.Hit
	p.lookFrom(at)
	end = end.Add(at.Origin.Sub(at.Rest()))
	for _, lift := range [...]physics.Vec3{{Z: p.Settings.StepSize}, {}} {
		if !p.World.Sweep(at.Hull(), at.Origin.Add(lift), end.Add(lift), &hit) || hit.End.Sub(end).Length() < objectives.HullWidth {
			return true
		}
	}
	return false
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
	if p.fell = !ok; ok {
		*at = to
	}
	return ok
}
