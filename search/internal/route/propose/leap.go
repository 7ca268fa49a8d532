package propose

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Drill offers many tries at the guide's next leap.
func (p *Proposer) Drill(from *pilot.Stop, seed uint64, player Player) {
	if p.begin(from, seed, player) && from.Footing == pilot.Ground && p.pace.Jumps {
		p.leaps(tuned.Drilled)
	}
}

// leaps offers to run at the guide's next one, and to take it alone as a person does a hard jump: stop, back up, run and jump.
func (p *Proposer) leaps(count int) {
	for step := range p.guide.Steps(p.ahead) {
		if step.From.Sub(p.rest).Length() > tuned.PathAhead || geom.Abs(step.From.Z-p.rest.Z) > 2*p.pace.StepSize {
			return
		}
		if step.Kind >= terrain.Leap {
			// Those after the first few look further afield.
			for i := range count {
				p.leap(step, i%2 == 0 || i > tuned.Leaps && p.chance(0.6), min(float32(i)/tuned.Leaps/2, 1))
			}
			return
		}
	}
}

// leap offers one try, which is the less like the guide's own the freer it is, from 0 to 1.
func (p *Proposer) leap(step terrain.Step, rests bool, free float32) {
	const stray, shortest, longest, behind, stopping, early = 0.2, 24, 190, 6, 0.5, 70
	from, to := step.From, step.To
	if p.chance(free / 2) {
		from, to = p.floorNear(from), p.floorNear(to)
	}
	edge, known := p.guide.Look(from)
	beyond, leads := p.guide.Look(to)
	if !known || !leads {
		return
	}
	m := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Aimed: true, Duck: p.Standup, Rests: rests, Style: pilot.Style(p.pick(2)), Crouch: p.Standup && p.chance(free/4)}
	for _, point := range p.guide.Path(step.Ahead, 1, nil) {
		if point.InAir {
			m.Corners.At[m.Corners.Count], m.Corners.Back[m.Corners.Count] = geom.Level(point.At).AddScaled(1+free, p.offset(p.guide.Spacing())), point.Back
			m.Corners.Count++
		}
	}
	// The nearer the limit, the less there is to choose.
	ease := min(2*max(1-geom.Level(to.Sub(from)).Length()/p.pace.Reach(p.pace.Jump(p.Top, 0), to.Z-from.Z), 0), 1)
	m.Target, m.Room = to.Add(p.offset(p.guide.Spacing()*ease).At(0)), p.between(tuned.LeastRoom, tuned.MostRoom)
	along := p.stray(m.Point(0).Sub(geom.Level(from)).Unit(), stray+free*p.share())
	brink := p.guide.Brink(edge, from, along, 2*p.guide.Spacing())
	ahead := brink.Distance + behind/2 - p.mostlyLow(0, early)*max(ease, free*p.share())
	if !brink.Drops {
		ahead = -p.between(0, early)
	} else if brink.Deep && !p.chance(ease) {
		ahead = min(ahead, brink.Distance-cs16.EdgeLookahead+p.between(0, behind))
	}
	m.Brink = geom.Level(from).AddScaled(ahead, along)
	start, seconds := p.from.At(), tuned.SettingOff*p.from.Stamina/1000
	if m.Brief = rests && p.chance(ease+0.2); rests {
		back := min(longest-(longest-shortest)*ease*p.share()-ahead, p.guide.Brink(edge, from, along.Scale(-1), longest).Distance-behind)
		m.Spot = geom.Level(from).AddScaled(-back, along)
		start, seconds = m.Spot, tuned.SettingOff+max(stopping+m.Spot.Sub(start).Length()/p.Top, p.from.Stamina/1000)-stopping*float32(num.Bit(m.Brief))
	}
	runUp := m.Brink.Sub(start)
	if runUp.Dot(along) < runUp.Length()/2 {
		return
	}
	if m.Veers = runUp.Length() > tuned.VeeringRunUp && !p.chance(ease); !m.Duck {
		m.Target.Z += cs16.DuckDrop
	}
	if seconds += runUp.Length() / p.Top; p.Game.ByLuck && p.DuckTap && brink.Drops && ease < tuned.CountJumpEase && p.chance(0.4) {
		p.countJump(m, geom.Level(from).AddScaled(brink.Distance, along), along)
		return
	}
	flight, _ := p.pace.Descend(p.pace.Jump(p.Top, 0), to.Z-from.Z, m.Duck)
	pose := p.pose
	pose.At, pose.Velocity, pose.Ducked, pose.Stamina = to, along.Scale(p.Top).At(0), m.Duck, cs16.JumpStamina-1000*flight.Time
	pose.Frame += int32(p.Frames(seconds + flight.Time))
	p.player.Consider(m, pose, p.Evaluator.RatePose(&pose, &beyond))
}

// floorNear returns some point of about the same floor.
func (p *Proposer) floorNear(at physics.Vec3) physics.Vec3 {
	const radius = 48
	floors := slices.DeleteFunc(p.guide.Floors(at, radius), func(f physics.Vec3) bool { return geom.Abs(f.Z-at.Z) > p.pace.StepSize })
	return append(floors, at)[p.pick(len(floors)+1)]
}

// countJump offers a jump after one or two duck taps that land just before an edge. They gather speed, and pass over the friction there.
func (p *Proposer) countJump(jump pilot.Move, edge, along xy) {
	const nearest, farthest, doubleOdds, slant = 3, 18, 0.4, 1.2
	tap, _ := p.pace.Descend(p.pace.Tap(tuned.Prestrafe*p.Top), 0, false)
	taps := 1 + num.Bit(p.chance(doubleOdds))
	// A tap that comes in at a slant is one long strafe.
	in := p.stray(along, slant*p.share())
	brink := edge.AddScaled(-p.between(nearest, farthest), along).AddScaled(-tap.Reach*float32(taps), in.AddScaled(1, along).Unit())
	first := pilot.Move{Action: pilot.Tap, Timing: pilot.OffWheel, Aimed: true, Rests: jump.Rests, Brink: brink, Veers: p.chance(0.7)}
	first.Target = edge.AddScaled(tuned.FloorAhead, along).At(p.rest.Z + cs16.DuckDrop)
	if first.Rests {
		const longest = 160
		first.Spot = brink.AddScaled(-min(longest, p.roomFrom(brink, in.Scale(-1), longest)), in)
	}
	again := pilot.Move{Action: pilot.Tap, Timing: pilot.OnWheel, Aimed: true, Target: first.Target}
	jump.Timing, jump.Rests, jump.Brief, jump.Brink, jump.Style = pilot.OnWheel, false, false, xy{}, pilot.Overshoot
	p.player.Try(first, append(slices.Repeat([]pilot.Move{again}, taps-1), jump)...)
}

// roomFrom returns how far there is floor to stand on along a line, up to a limit.
func (p *Proposer) roomFrom(at, along xy, limit float32) float32 {
	const inside = 6
	there, known := p.guide.Look(at.At(p.rest.Z))
	if !known {
		return 0
	}
	return p.guide.Brink(there, at.At(p.rest.Z), along, limit).Distance - inside
}
