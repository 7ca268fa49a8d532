// Package luck plans a route for a player whose wheel decides each FOG, and who errs a little.
//
// Such a route is a Way: a fixed list of steps, each steered by where the player is. A step
// sees its FOG only when the jump has come. The planner plays every step on a party of runs
// with different luck, and so prices the share of them that it loses.
package luck

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// Way is a way of playing a route.
type Way []Step

// Step is one move, whose flight may differ by the FOG that began it.
type Step struct {
	pilot.Move
	// Late replaces the move's own style and duck after FOG 2 or more.
	Late Flight
	// End is where the plan has it end, at rest on some footing.
	End     physics.Vec3
	Footing pilot.Footing
	leg     uint8
	// velocity is the one at End. It is nil until the first run has come through.
	velocity *geom.XY
}

// Flight is what a step does in the air.
type Flight struct {
	Style pilot.Style
	Duck  bool
}

// After returns the flight that follows some FOG.
func (s *Step) After(fog int) Flight {
	if s.Timing == pilot.OnWheel && fog > 1 {
		return s.Late
	}
	return Flight{s.Style, s.Duck}
}

// withFOG returns the move as the wheel has it, if it is on the wheel.
func (s *Step) withFOG(fog int) pilot.Move {
	m, flight := s.Move, s.After(fog)
	if m.Timing == pilot.OnWheel {
		m.Wait, m.Style, m.Duck = uint16(fog-1), flight.Style, flight.Duck
	}
	return m
}

// Stop returns a runner who stands at the step's end.
func (s *Step) Stop() (stop pilot.Stop) {
	stop.Origin, stop.Ducked, stop.Footing, stop.Leg = s.End, true, s.Footing, s.leg
	return stop
}

// reaches reports whether a stop is near enough to the step's end for the way to go on.
func (s *Step) reaches(stop *pilot.Stop) bool {
	off := stop.Rest().Sub(s.End)
	reach, rise := float32(strayReach), float32(strayRise)
	if s.Footing != pilot.Ground {
		rise = reach
	}
	return stop.Arrived || stop.Footing == s.Footing && geom.Level(off).Length() < reach && geom.Abs(off.Z) < rise
}

// Fortune is what chance does to a player.
type Fortune struct {
	// Odds holds the chance of each FOG from 1 up. What they lack of 1 is a jump that comes very late.
	Odds []float64
	// AimError is in units, and TimingError in frames.
	AimError, TimingError float32
	// slump is the share of its gain that a bad flight goes without. Only a party has any.
	slump float32
}

// fog returns the one that a share from 0 to 1 falls on.
func (f *Fortune) fog(share float64) int {
	for i, chance := range f.Odds {
		if share -= chance; share < 0 {
			return i + 1
		}
	}
	return objectives.MaxTechniqueFOG
}

// Luck is that of one run.
type Luck struct {
	Seed uint64
	// Draw, if set, holds the FOG of each hop, in order and repeating. Such a run makes no errors.
	Draw []int
}

// share returns a number from 0 to 1 that depends only on the seed, the step and its use.
func (l *Luck) share(step, use int) float64 {
	const uses, bits = 5, 53
	return float64(evaluate.Mix(evaluate.Mix(l.Seed)+uint64(step*uses+use+1))>>(64-bits)) / (1 << bits)
}

// run is one player on a way.
type run struct {
	pilot.Stop
	Luck
	// hops counts those played, and fog is that of the latest step, if it was on the wheel.
	hops, fog int
	// alarm says how near the latest step came to losing the run.
	alarm float64
	// next, if set, is the step after the one to play, which a player who knows the way provides for.
	next *Step
}

// move returns the nth step of a way as a run's luck has it.
func (r *run) move(s *Step, n int, f *Fortune) pilot.Move {
	l := &r.Luck
	const forFOG, forAimX, forAimY, forTiming, forSlump = 0, 1, 2, 3, 4
	m := s.Move
	if r.fog = 0; m.Timing == pilot.OnWheel {
		r.fog = f.fog(l.share(n, forFOG))
		if m.Action == pilot.Jump {
			if l.Draw != nil {
				r.fog = l.Draw[r.hops%len(l.Draw)]
			}
			r.hops++
		}
		m = s.withFOG(r.fog)
	}
	if l.share(n, forSlump) < slumping {
		m.Slump = f.slump
	}
	if l.Draw != nil {
		return m
	}
	m.Target.X += f.AimError * float32(2*l.share(n, forAimX)-1)
	m.Target.Y += f.AimError * float32(2*l.share(n, forAimY)-1)
	if m.Action == pilot.Replay {
		// A run-up that is learnt by heart comes early by beginning too far back.
		m.Spot = m.Spot.AddScaled(-float32(l.share(n, forTiming))*f.TimingError*usualStride, m.Script.Along)
	}
	if m.Timing == pilot.OffWheel {
		m.Haste = uint8(l.share(n, forTiming) * float64(f.TimingError+1))
		m.Wait -= min(m.Wait, uint16(m.Haste))
	}
	return m
}

// play moves a run on by the nth step, and reports false if it leads nowhere. A tape, if given, gets the input.
func (r *run) play(p *pilot.Pilot, s *Step, n int, f *Fortune, tape *[]physics.Input) (ok bool) {
	if r.Arrived {
		return true
	}
	var inputs []physics.Input
	if tape != nil {
		inputs = *tape
	}
	m := r.move(s, n, f)
	stop, _, ok := p.Record(&r.Stop, m, nil)
	if r.alarm = 0; m.Timing != pilot.Chosen && s.velocity != nil {
		if !ok || !s.reaches(&stop) {
			r.alarm = rescueAlarm
		}
		best := s.correct(p, &r.Stop, flown{m, stop, ok, s.miss(p, &stop, ok)})
		if r.next != nil && best.miss > safeMiss {
			best = s.provide(p, &r.Stop, m, best, r.next, f)
		}
		m, stop, ok = best.move, best.stop, best.ok
		r.alarm += float64(min(max(best.miss-nearEnough, 0)/missPerAlarm, rescueAlarm))
	} else if ok {
		r.alarm = grazes(p, &stop)
	}
	if tape != nil {
		_, inputs, _ = p.Record(&r.Stop, m, inputs)
	}
	if ok {
		r.Stop = stop
	}
	if tape != nil {
		*tape = inputs
		if !ok {
			*tape = p.Attempted(inputs)
		}
	}
	return ok
}
