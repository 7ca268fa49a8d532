package pilot

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// These suit a hop's length, accuracy and landing speed on a flat floor, over seeded distances, turns and FOGs.
const (
	// A flight counts on the share duty of the best gain, and gets straightness of its length toward the target.
	duty, straightness = 0.66, 0.96
	// It is aimed anew every glance frames, and a turn costs turnDoubt times what the model says.
	glance, turnDoubt = 3, 1.35
	// A soft brake has softShare of the push for softFrames, and a hard one all of it for hardFrames and then heldFrames. None begins in the lastFrames.
	softShare, softFrames, hardFrames, heldFrames, lastFrames = 0.65, 3.2, 4, 1.5, 2.5
	// Over the limit by overPushes or more, a flight brakes brakeLead frames before it must. Under it, it keeps limitRoom for steering.
	overPushes, brakeLead, limitRoom = 1.2, 5, 7
	// It coasts up to coasting times the mean speed that it needs, and then counts on the share lateGain of its gain.
	coasting, lateGain = 1.06, 0.44
	// A curve ends straightEnd before the line is fixed. It bends by bendPerRoot of the spare share, up to mostBend and bendPerSecond.
	straightEnd, bendPerRoot, mostBend, bendPerSecond, lengthPerBend = 0.06, 3.1, 0.3, 3.5, 0.32
)

// eye is what a person remembers in a flight.
type eye struct {
	wish strafe.Wish
	// length is that of the way, if it is to be kept to.
	length float32
	// Up to frame idle the keys are let go. rewinds counts the times that it took, and played is the latest frame so far.
	idle, rewinds, played int
}

// flyByEye steers at the target until the runner stops.
func (p *Pilot) flyByEye(r *rules.Runner, f *flight, jumping bool) {
	e := eye{idle: -1}
	f.Target = f.Target.Add(f.Nudge.At(0))
	for most := p.Frames(LongestFlight); f.frame < most && (f.frame == 0 || !f.hasMissed(r)); f.frame++ {
		before := &p.trail[f.frame%trailLength]
		*before = *r
		arc := p.arcOf(r, jumping)
		if jumping {
			arc.Speed = p.AfterCap(arc.Speed)
		}
		if p.look(&e, r, f, arc); p.ducksByEye(r, f, jumping) {
			f.duckAt = min(f.duckAt, f.frame)
		}
		w := e.wish
		w.Duck, w.Limit = f.ducks(), max(w.Limit, arc.Speed)
		p.Shed += num.Bit((w.Limit <= arc.Speed || w.Brake != strafe.Released || f.curves) && e.length < strafe.Unlimited)
		in := p.InAirAt(&before.Runner, &w, arc.Speed, f.Slump)
		if f.frame <= e.idle {
			in = p.Press(&before.Runner, in.Yaw, 0, in.Duck)
		}
		in.Jump, jumping, e.played = jumping, false, max(e.played, f.frame)
		outcome := p.advance(before, r, in)
		if outcome == rules.Failed && p.Overdoes(before, r) && p.rewind(&e, r, f) {
			continue
		}
		if !p.Standup && in.Jump && r.Ducked || !p.fliesOn(f, r, outcome) {
			return
		}
	}
}

// look renews the wish, if it is time. For a reaction time after a hop the player does not know how fast
// that was, and for another before the landing the line stays as it is.
func (p *Pilot) look(e *eye, r *rules.Runner, f *flight, arc hop.Arc) {
	speed, blind, reaction := arc.Speed, f.Timing == OnWheel && f.frame < p.reaction, float32(p.reaction)*p.Tau
	if f.frame == 0 {
		p.TakeOff = speed
	}
	if blind {
		arc.Speed = max(speed+p.expected-p.TakeOff, 1)
	}
	if e.wish.Left -= p.Tau; f.frame%glance != 0 && e.wish.Brake == strafe.Released && (e.wish.Left >= reaction || arc.Speed <= f.limit()) {
		return
	}
	toward := e.wish.Toward
	if e.wish, e.length = p.judge(r, f, arc, blind); f.frame > 0 && e.wish.Left <= reaction {
		e.wish.Toward = toward
	}
	e.wish.Limit = p.limitByEye(f, arc.Speed, e.length, e.wish.Left) + speed - arc.Speed
	e.wish.Brake = p.brakeByEye(r, f, arc.Speed, e.length, e.wish.Left)
}

// rewind is for a frame that has passed a limit of the hands, since a key could not be let go at once. Nobody falls
// for that, so it goes back to let go of the keys sooner, which only loses speed. It reports false if that is no use.
func (p *Pilot) rewind(e *eye, r *rules.Runner, f *flight) bool {
	const frames, mostRewinds = 5, 4
	back := max(f.frame-frames-e.rewinds, e.played-trailLength+1, 1)
	if back > f.frame || e.rewinds == mostRewinds {
		return false
	}
	*r, f.frame, e.idle, e.rewinds = p.trail[back%trailLength], back-1, f.frame-e.rewinds%2*frames/2, e.rewinds+1
	return true
}

// judge aims a flight, and returns the length of its way if that is to be kept to. A jump that looks short will land ducked.
func (p *Pilot) judge(r *rules.Runner, f *flight, arc hop.Arc, blind bool) (w strafe.Wish, length float32) {
	c := f.course()
	c.style, f.curves = Overshoot, false
	w, f.bearing = p.aim(r.Origin, arc, c, f.bearing)
	flown := p.flown(arc.Speed, w.Left, f.limit())
	short := geom.Level(f.Target).Sub(r.At()).Length() > flown+tuned.Near
	if short && f.Aimed && !blind && !f.lost && p.Standup && !f.Duck && f.Action == Jump && w.Left > float32(p.reaction)*p.Tau {
		f.Duck, f.Target.Z = true, f.Target.Z-cs16.DuckDrop
	}
	if f.Style == Overshoot || f.lost {
		return w, strafe.Unlimited
	}
	length = c.length(r.At(), f.rounded) + turnDoubt*p.hop.TurnLoss(arc.Speed, r.LevelVelocity().Unit().Dot(w.Toward))
	if steered := w.Left - float32(p.reaction)*p.Tau - straightEnd; f.Style != Brake && steered > 0 {
		spare := max(1-length/flown, 0) * w.Left / (steered + straightEnd)
		bend := min(bendPerRoot*physics.Sqrt(spare), mostBend, bendPerSecond*steered)
		if f.Style == CurveRight {
			bend = -bend
		}
		w.Toward, length = w.Toward.Turn(roughHeading(bend)).Unit(), length*(1+lengthPerBend*steered*bend*bend/w.Left)
		f.curves = geom.Abs(bend) > mostBend/2
	}
	return w, length
}

func (f *flight) limit() float32 { return cmp.Or(f.MostSpeed, strafe.Unlimited) }

// flown returns how far a flight gets that gains all it can, up to some speed.
func (p *Pilot) flown(speed, seconds, limit float32) float32 {
	gaining := min(max(limit*limit-speed*speed, 0)/(duty*p.gain), seconds)
	return straightness * (gaining*physics.Sqrt(speed*speed+duty*p.gain*gaining/2) + (seconds-gaining)*max(limit, speed))
}

// brakeByEye is for a flight with some length and time left. A key stays down for some frames, so the least brake is a
// large one. It waits until the rest of the flight, with all its gain, is just long enough.
func (p *Pilot) brakeByEye(r *rules.Runner, f *flight, speed, length, left float32) strafe.Brake {
	push, held := p.AirPush(f.ducks()).Gain, r.Grip.Keys&objectives.Back != 0
	reaches := func(rate, frames float32) bool {
		braking := min(frames*p.Tau, left)
		return braking*(speed-rate*frames/2)+p.flown(max(speed-rate*frames, 0), left-braking, f.limit()) >= length
	}
	over := speed - f.limit()
	switch {
	case left < lastFrames*p.Tau && !held:
		return strafe.Released
	case speed > 2*push && (r.Grip.Keys == objectives.Back && reaches(push, heldFrames) || !held && reaches(push, hardFrames)):
		return strafe.Hard
	case !held && reaches(softShare*push, softFrames):
		return strafe.Soft
	case over > 0 && held && left < tuned.ReactionTime, over > overPushes*push && left < (over/(softShare*p.AirPush(f.Duck).Gain)+brakeLead)*p.Tau:
		return strafe.Soft
	}
	return strafe.Released
}

// limitByEye returns the speed not to gain beyond. A flight that will have to brake gains on, so that it can do so early.
func (p *Pilot) limitByEye(f *flight, speed, length, left float32) float32 {
	limit, mean := f.limit(), length/straightness/left
	switch {
	case speed > limit && left > tuned.ReactionTime:
		return max(limit+softFrames*softShare*p.AirPush(false).Gain, speed)
	case speed > coasting*mean:
		return limit
	}
	return max(min(physics.Sqrt(max(mean*mean-lateGain*duty*p.gain*left, 0)), limit-limitRoom), speed)
}

// ducksByEye reports whether it is time: shortly before the feet would meet the floor of the target, or its edge.
func (p *Pilot) ducksByEye(r *rules.Runner, f *flight, jumping bool) bool {
	if !p.Standup || f.frame == 0 || jumping || r.InDuck {
		return false
	}
	lead := tuned.DuckLead + float32(f.Haste)*p.Tau
	low := r.Origin.Z+lead*(r.Velocity.Z-p.hop.Gravity*lead/2) < f.Target.Z+cs16.DuckDrop+hop.GroundReach
	near := r.Velocity.Z < p.hop.Gravity*lead || geom.Level(f.Target).Sub(r.At()).Length() < lead*r.LevelVelocity().Length()+objectives.HullWidth
	return f.Crouch || f.Duck && low && near
}
