// Package route finds the fastest way through a world on the exact CS 1.6 step.
//
// The unit of the search is a move: some frames on the ground, a jump or a duck
// tap, and a flight steered at a point. Moves are played to their end before
// they are judged, so a flight that is doomed never crowds out one that is not.
// Package terrain proposes the points and judges where each move ends.
package route

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/strafe"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// Task is a route to find.
type Task struct {
	Site terrain.Site
	exact.Rules
	// Bhop, Standup and DuckTap are the moves allowed. Without Standup nothing
	// ducks in the air.
	Bhop, Standup, DuckTap bool

	// Starts are those to choose from. The best placed one is used.
	Starts []exact.Runner
	// Places are visited in order, and the last on the ground.
	Places []objectives.Place

	// Improved, if set, is given each better route.
	Improved func(Result)
	// Quick takes the first route found.
	Quick bool
	crew.Crew
}

// Result is a route, or the try that came nearest.
type Result struct {
	// Start indexes the task's.
	Start     int
	Inputs    []physics.Input
	Reached   bool
	Simulated int64
}

type xy = geom.XY

// rules is a task with what follows from it.
type rules struct {
	*Task
	pace terrain.Pace
	*strafe.Controller
	// lead is how many frames before a landing the next move takes over.
	lead int
}

const unlimited = strafe.Unlimited

func newRules(task *Task) *rules {
	settings := task.Settings
	r := &rules{Task: task, Controller: strafe.NewController(&task.Rules)}
	r.lead = min(r.Frames(0.08), trailLength-1)
	r.pace = terrain.Pace{
		Gravity: settings.Gravity, StepSize: settings.StepSize, Run: r.Top, Cap: 2 * r.Top, Gain: r.meanGain() / r.Tau,
		Jumps: task.Bhop || task.Standup, Taps: task.DuckTap,
	}
	if task.Standup {
		r.pace.Duck = cs16.DuckDrop
	}
	if r.JumpCap != unlimited {
		r.pace.Cap = r.JumpCap
	}
	r.setCruise()
	return r
}

// meanGain returns what an air frame adds to the square of the speed.
func (r *rules) meanGain() float32 {
	_, gain := r.AirPush(false).Best()
	if r.Keyed {
		// Each change of side costs a few frames, and slow hands cost more.
		perFrame := min(float32(r.Profile.MaxTurn*math.Pi/180)*r.Top*1.2, cs16.AirWishLimit)
		gain = 0.65 * min(gain, perFrame*(2*cs16.AirWishLimit-perFrame))
	}
	return gain * float32(r.Profile.Efficiency/100)
}

func (r *rules) setCruise() {
	p := &r.pace
	p.Cruise, p.Hop = 1.05*r.Top, 1.05*r.Top
	if p.Jumps {
		time, _ := p.Airtime(terrain.Jump(0, 0.7), 0)
		p.Hop = p.Flown(min(p.Cap, 1.6*r.Top), time) / time
		p.Cruise = max(p.Cruise, p.Hop)
	}
	if p.Taps {
		// Taps level off where one frame's friction takes what a flight gains.
		time, _ := p.Airtime(terrain.Tap(0), 0)
		kept := r.GroundFactor(0)
		steady := physics.Sqrt(p.Gain * time / max(1-kept*kept, 0.01))
		p.Cruise = max(p.Cruise, (p.Cruise+min(steady, 2*r.Top))/2)
	}
}
