// Package route finds the fastest way through a world on the exact CS 1.6 step.
//
// The unit of the search is a move: some frames on the ground, a jump or a duck
// tap, and a flight steered at a point. Moves are played to their end before
// they are judged, so a flight that is doomed never crowds out one that is not.
// Package terrain proposes the points and judges where each move ends.
package route

import (
	"math"

	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// Task is a route to find.
type Task struct {
	terrain.Site
	// Level is the running server, whose world the Site is.
	Level    *server.Level
	Settings cs16.Settings
	Msec     int
	Profile  objectives.Profile
	// Bhop, Standup and DuckTap are the moves allowed. Without Standup nothing
	// ducks in the air.
	Bhop, Standup, DuckTap bool

	// Starts are players at rest on the ground. The best placed one is used.
	Starts []cs16.Player
	// Places are visited in order, and the last on the ground.
	Places []objectives.Place
	// BlockFrames limits a stay on a still bhop block. 0 means no limit.
	BlockFrames int

	// Quick takes the first route found.
	Quick bool
	pool.Crew
}

// Result is a route, or the try that came nearest.
type Result struct {
	Start     cs16.Player
	Inputs    []physics.Input
	Reached   bool
	Simulated int64
}

type xy = terrain.XY

// rules is a task with what follows from it.
type rules struct {
	*Task
	pace terrain.Pace
	// tau is the length of a frame in seconds, and top the running speed.
	tau, top float32
	// jumpCap is the level speed at which a jump is slowed, or unlimited.
	jumpCap float32
	// lead is how many frames before a landing the next move takes over.
	lead int
	// turn and turnChange are a human's limits in angle counts.
	human            bool
	turn, turnChange int
	// fullMove is the move value that asks for the top speed.
	fullMove int16
}

const unlimited = 1e6

func newRules(task *Task) *rules {
	settings := task.Settings
	r := &rules{Task: task, top: settings.MaxSpeed(), jumpCap: unlimited, human: task.Profile.Name == objectives.Human}
	pieces, msec := cs16.Pieces(uint16(task.Msec))
	r.tau = float32(pieces) * cs16.Seconds(msec)
	r.lead, r.fullMove = min(r.frames(0.08), trailLength-1), int16(math.Ceil(float64(r.top)))
	r.turn, r.turnChange = task.Profile.TurnLimits()
	r.pace = terrain.Pace{
		Gravity: settings.Gravity, StepSize: settings.StepSize, Run: r.top, Cap: 2 * r.top, Gain: r.meanGain() / r.tau,
		Jumps: task.Bhop || task.Standup, Taps: task.DuckTap,
	}
	if task.Standup {
		r.pace.Duck = cs16.DuckDrop
	}
	if limit, capped := settings.SpeedCap(); capped {
		r.jumpCap = float32(objectives.LevelCap(limit, settings.Gravity*0.5*cs16.Seconds(msec)))
		r.pace.Cap = r.jumpCap
	}
	r.setCruise()
	return r
}

// meanGain returns what an air frame adds to the square of the speed.
func (r *rules) meanGain() float32 {
	_, gain := r.airPush(false).best()
	if r.human {
		// Each change of side costs a few frames, and slow hands cost more.
		perFrame := min(float32(r.Profile.MaxTurn*math.Pi/180)*r.top*1.2, cs16.AirWishLimit)
		gain = 0.65 * min(gain, perFrame*(2*cs16.AirWishLimit-perFrame))
	}
	return gain * float32(r.Profile.Efficiency/100)
}

func (r *rules) setCruise() {
	p := &r.pace
	p.Cruise, p.Hop = 1.05*r.top, 1.05*r.top
	if p.Jumps {
		time, _ := p.Airtime(terrain.Jump(0, 0.7), 0)
		p.Hop = p.Flown(min(p.Cap, 1.6*r.top), time) / time
		p.Cruise = max(p.Cruise, p.Hop)
	}
	if p.Taps {
		// Taps level off where one frame's friction takes what a flight gains.
		time, _ := p.Airtime(terrain.Tap(0), 0)
		kept := r.groundFactor(0)
		steady := physics.Sqrt(p.Gain * time / max(1-kept*kept, 0.01))
		p.Cruise = max(p.Cruise, (p.Cruise+min(steady, 2*r.top))/2)
	}
}

// groundFactor is what a frame of running leaves of a high speed.
func (r *rules) groundFactor(staminaMs float32) float32 {
	return max(1-r.Settings.Friction*r.tau, 0.05) * terrain.StaminaFactor(staminaMs/1000-r.tau)
}

// frames returns the nearest whole number of frames, and at least one.
func (r *rules) frames(seconds float32) int { return max(int(seconds/r.tau+0.5), 1) }
