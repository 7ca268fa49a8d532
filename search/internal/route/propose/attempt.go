package propose

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Attempt is one way to take a hard leap: a place to start from, a run-up and a flight.
// It is a few numbers, so that a search can breed those that come nearest.
type Attempt struct {
	// Back says how many stops before the hold-up it begins.
	Back int
	// rests says that it halts at start first, and taps that a duck tap ends its run-up.
	// With standsUp the tap lands ducked.
	rests, taps, standsUp bool
	// The run-up heads for turn, and then for corner, which the flight passes on its way to target.
	start, turn, corner, target xy
	running, turning            float32
	style                       pilot.Style
}

// NewAttempt returns a random attempt at a step.
func NewAttempt(step terrain.Step, seed uint64) Attempt {
	const longestRun, longestTurn = 0.7, 0.5
	farthest, stops, rests := float32(250), 6, float32(0.7)
	if step.Kind != terrain.Leap {
		// It takes speed, which a rest would lose.
		farthest, stops, rests = 700, 10, 0
	}
	d, from, to := dice(evaluate.Mix(seed)), geom.Level(step.From), geom.Level(step.To)
	way := to.Sub(from)
	return Attempt{
		Back: d.pick(stops), rests: d.chance(rests), taps: d.chance(0.5), standsUp: d.chance(0.5),
		style:   pilot.Style(d.pick(4) * (d.pick(4) / 3)),
		start:   from.AddScaled(-d.between(0, farthest), d.stray(way.Unit(), math.Pi)),
		turn:    from.AddScaled(1, d.offset(farthest/2)),
		corner:  from.AddScaled(d.share(), way).AddScaled(1, d.offset(way.Length()/2)),
		target:  to.AddScaled(d.between(0, 2*tuned.Near), way.Unit()).AddScaled(1, d.offset(2*tuned.Near)),
		running: d.between(0, longestRun), turning: d.between(0, longestTurn),
	}
}

// Vary returns an attempt that differs a little.
func (a Attempt) Vary(seed uint64) Attempt {
	const units, seconds, flip = 40, 0.15, 0.05
	d := dice(evaluate.Mix(seed))
	size := d.mostlyLow(0.05, 1)
	for _, point := range [...]*xy{&a.start, &a.turn, &a.corner, &a.target} {
		*point = point.AddScaled(size, d.offset(units))
	}
	a.running, a.turning = max(a.running+size*seconds*d.around(), 0), max(a.turning+size*seconds*d.around(), 0)
	if a.taps = a.taps != d.chance(flip); d.chance(flip) {
		a.style = pilot.Overshoot
	}
	return a
}

// Moves appends the attempt's moves, for a runner at a stop and a landing at some height.
func (a *Attempt) Moves(moves []pilot.Move, r *rules.Rules, from *pilot.Stop, height float32) []pilot.Move {
	frames, z := func(seconds float32) uint16 { return uint16(r.Frames(seconds)) }, from.Origin.Z
	if from.Footing != pilot.Ground {
		// On a ramp the same points make a line down and up it.
		line := pilot.Corners{Count: 2, At: [...]xy{a.start, a.turn}}
		return append(moves, pilot.Move{Action: pilot.Glide, Corners: line, Target: a.target.At(height), Slides: true, Plunges: true})
	}
	if a.rests {
		const toStop = 0.4
		walk := a.start.Sub(from.At()).Length()/r.Top + toStop
		moves = append(moves, pilot.Move{Action: pilot.Halt, Target: a.start.At(z), Wait: frames(max(walk, from.Stamina/1000-a.running))})
	}
	moves = append(moves, pilot.Move{Action: pilot.Run, Target: a.turn.AddScaled(tuned.FloorAhead, a.turn.Sub(a.start).Unit()).At(z), Wait: frames(a.running)})
	leap := pilot.Move{Action: pilot.Jump, Target: a.target.At(height), Wait: frames(a.turning), Style: a.style}
	leap.Corners.Count, leap.Corners.At[0] = 1, a.corner
	if a.taps && r.DuckTap {
		moves = append(moves, pilot.Move{Action: pilot.Tap, Target: a.corner.At(z), Wait: leap.Wait, Duck: a.standsUp && r.Standup})
		leap.Wait, leap.Early = 0, true
	}
	return append(moves, leap)
}
