package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Line is a known route, frame by frame. A runner who comes near it can be steered
// onto it, and then does all that it did.
type Line struct {
	// first is the frame of the first point.
	first  int32
	points []point
}

// point is one frame of a line.
type point struct {
	// origin and velocity are those before it, and pushed is the velocity that its input gave.
	origin           physics.Vec3
	velocity, pushed xy
	in               physics.Input
	strafe.Traction
	// limit is the most speed that the next jump allows.
	limit float32
	// unused is what it could have added to the square of the speed and did not, and spare
	// the sum of that over the next few frames.
	unused, spare float32
	// steered is false where the input is not a push that can be corrected.
	steered bool
	// onGround and ducked hold after it.
	onGround, ducked bool
}

// Stretch is the part of a line between two of its frames.
type Stretch struct {
	Line     *Line
	From, To int32
	// Verbatim, if set, is played as it is instead, from the one stop that it was made at.
	Verbatim *Script
}

// NewLine plays a route's input from its start.
func (p *Pilot) NewLine(r rules.Runner, inputs []physics.Input) *Line {
	line := &Line{first: r.Frame, points: make([]point, len(inputs))}
	for i, in := range inputs {
		before := r
		if p.Retrace(&before, &r, in); in.Use {
			// The judge presses buttons itself.
			in.Use, in.Pitch = false, 0
		}
		events, velocity := &p.Server.Events.Move, before.LevelVelocity()
		traction := p.TractionOf(events, velocity.Length(), in.Duck || before.Ducked || before.InDuck)
		line.points[i] = point{
			origin: before.Origin, velocity: velocity, pushed: p.Pushed(velocity, traction, in), in: in, Traction: traction,
			steered:  !events.Capped && !before.Held() && !r.Held() && before.Forces.Base == physics.Vec3{},
			onGround: r.OnGround, ducked: r.Ducked,
		}
		line.points[i].unused = p.Unused(velocity, line.points[i].pushed, traction)
	}
	p.lookAhead(line.points)
	return line
}

// lookAhead fills in what each point must know of the later ones.
func (p *Pilot) lookAhead(points []point) {
	toJump := len(points)
	for i := len(points) - 1; i >= 0; i-- {
		// The last frames before a jump may already brake as hard as they can.
		pt := &points[i]
		pt.limit = max(pt.pushed.Length(), p.TakeOffLimit()) + tuned.SpareBraking*p.Tau*float32(max(toJump-2*p.lead, 0))
		for _, next := range points[i+1 : min(i+1+p.Frames(tuned.TrackTime), len(points))] {
			pt.spare += next.unused
		}
		if toJump++; pt.in.Jump {
			toJump = 0
		}
	}
}

// trackPoint returns the input that does what a point of a line did, and brings a runner nearer to it.
func (p *Pilot) trackPoint(r *rules.Runner, pt *point, slowed bool) physics.Input {
	// Nearer than this, a correction would only add its own rounding.
	const samePlace, sameVelocity = 1e-4, 1e-2
	off, slower := geom.Level(pt.origin).Sub(r.At()), pt.velocity.Sub(r.LevelVelocity())
	if !pt.steered || off.Length() < samePlace && slower.Length() < sameVelocity && slowed == pt.Slowed {
		return pt.in
	}
	want, traction := pt.pushed.AddScaled(min(1/tuned.TrackTime, 0.5/p.Tau), off), pt.Traction
	// Speed that is given up is gone, unless the line soon gives up as much.
	surplus := min(max(r.LevelVelocity().Length()-pt.velocity.Length(), 0), tuned.KeptSurplus)
	least := pt.pushed.Length() + surplus
	least = physics.Sqrt(max(least*least-tuned.SpareShare*pt.spare, 0))
	want = want.Unit().Scale(min(max(want.Length(), least), pt.limit))
	traction.Slowed = slowed
	in := p.Track(r.LevelVelocity(), want, traction)
	in.Jump = pt.in.Jump
	return in
}

// follow tracks a stretch of a line. It takes over before the last landing, and gives up
// when the runner strays or does not do as the line did.
func (p *Pilot) follow(from *Stop, m Move) {
	line, r, lead := m.Line, from.Runner, int32(0)
	if from.Landed() && m.From-int32(from.lead) >= line.first {
		r, lead, p.tapeStart = from.approach, int32(from.lead), from.approach.Frame
	}
	f := flight{Move: m, frame: -1, duckAt: never}
	for frame := m.From - lead; frame < m.To; frame++ {
		pt, landing := &line.points[frame-line.first], frame < m.From
		duck := pt.in.Duck
		if landing {
			duck = frame-(m.From-lead) >= int32(from.duckAt)
		}
		before := p.beginFrame(&f, &r, r.OnGround || landing, duck)
		in := p.trackPoint(before, pt, duck || r.Ducked || r.InDuck)
		in.Duck = duck
		outcome := p.advance(before, &r, in)
		switch {
		case outcome == rules.Arrived:
			p.settle(&r, &m, outcome)
			return
		case outcome == rules.Failed || geom.Level(pt.origin).Sub(before.At()).Length() > tuned.Astray,
			!landing && (r.OnGround != pt.onGround || r.Ducked != pt.ducked),
			before.InDuck && r.Ducked && before.OnGround && p.HangsOnDuck(&before.Runner, &r.Runner, p.Played):
			return
		}
	}
	p.endStretch(&f, &r)
}

// beginFrame keeps the trail of a flight whose buttons are given, and returns the runner before the frame.
func (p *Pilot) beginFrame(f *flight, r *rules.Runner, anew, duck bool) *rules.Runner {
	if f.frame++; anew {
		f.frame, f.duckAt = 0, never
	}
	if duck && f.duckAt == never {
		f.duckAt = f.frame
	}
	before := &p.trail[f.frame%trailLength]
	*before = *r
	return before
}

func (p *Pilot) endStretch(f *flight, r *rules.Runner) {
	if r.OnGround && f.frame > 0 {
		p.land(f, r)
	} else {
		p.settle(r, &f.Move, rules.Alive)
	}
}
