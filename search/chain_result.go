package search

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// ChainResult is the best chain found. Every figure in it but Bound and Gap
// comes from replaying a plan. One that was cut short has only its plan and the bound:
// no Machine, RunnersUp, Front or Luck.
type ChainResult struct {
	Profile objectives.ProfileName `json:"profile"`
	// Value is the objective's. No plan of this profile with the same moves is worth more than
	// Bound, and Gap is the difference.
	Value float64 `json:"value"`
	Bound float64 `json:"bound"`
	Gap   float64 `json:"gap"`
	// Machine is what the tas profile reaches, if a human was asked for. Bound does not cover it.
	Machine float64 `json:"machine,omitempty"`
	Sequence
	Rows []HopRow `json:"rows"`
	// RunnersUp are other sequences, best first.
	RunnersUp []RunnerUp `json:"runners_up"`
	// Front runs from the most distance to the most speed.
	Front []Sequence `json:"front,omitempty"`
	// Luck is set for a chain with Odds. Value is then the mean or the worst over
	// the sequences, and the plan is the likeliest or the worst of them.
	Luck *Luck `json:"luck,omitempty"`
	// Instructions retell a human plan.
	Instructions []objectives.Instruction `json:"instructions,omitempty"`
	Work
}

// Sequence is a chain's hops and what it ends with.
type Sequence struct {
	FOGs       []int             `json:"fogs"`
	Moves      []objectives.Move `json:"moves"`
	Distance   float64           `json:"distance"`
	FinalSpeed float64           `json:"final_speed"`
	Trace      *plan.Trace       `json:"-"`
}

// RunnerUp is a sequence that Loses this much against the best.
type RunnerUp struct {
	Sequence
	Value float64 `json:"value"`
	Loses float64 `json:"loses"`
}

// HopRow is one stay on the ground and the flight after it.
type HopRow struct {
	FOG  int             `json:"fog"`
	Move objectives.Move `json:"move"`
	// LandingSpeed is the speed that the stay begins with, and TakeOffSpeed the
	// one that it ends with. Capped says that the speed cap then cut it.
	LandingSpeed float64 `json:"landing_speed"`
	TakeOffSpeed float64 `json:"takeoff_speed"`
	Capped       bool    `json:"capped"`
	// Stamina is the timer on the take-off frame.
	Stamina   float64 `json:"fuser2"`
	Height    float64 `json:"height"`
	AirFrames int     `json:"air_frames"`
	Strafes   int     `json:"strafes"`
	// Distance is the X gained from landing to landing.
	Distance float64 `json:"distance"`
}

// newChainResult describes a replayed chain of either game.
func newChainResult(trace *plan.Trace, objective objectives.Objective, bound float64) *ChainResult {
	return &ChainResult{Value: objective.Value(trace), Bound: bound, Sequence: newSequence(trace), Rows: hopRows(trace), RunnersUp: []RunnerUp{}}
}

func newSequence(trace *plan.Trace) Sequence {
	s := Sequence{
		FOGs: []int{}, Moves: []objectives.Move{}, Trace: trace,
		Distance: objectives.Distance.Value(trace), FinalSpeed: objectives.Speed.Value(trace),
	}
	for _, flight := range objectives.Flights(trace) {
		s.FOGs, s.Moves = append(s.FOGs, flight.FOG), append(s.Moves, flight.Move(trace))
	}
	return s
}

func hopRows(trace *plan.Trace) []HopRow {
	rows := []HopRow{}
	for _, flight := range objectives.Flights(trace) {
		landed, leaving := trace.Before(flight.TakeOff-flight.FOG+1), trace.Before(flight.TakeOff)
		rows = append(rows, HopRow{
			FOG: flight.FOG, Move: flight.Move(trace),
			LandingSpeed: landed.Velocity.Horizontal(), TakeOffSpeed: leaving.Velocity.Horizontal(),
			Capped:  trace.States[flight.TakeOff].Events.Capped,
			Stamina: max(float64(leaving.Stamina)-float64(trace.Inputs[flight.TakeOff].Msec), 0),
			Height:  flight.Height(trace), AirFrames: flight.AirFrames(), Strafes: flight.Pushes(trace),
			Distance: float64(trace.States[flight.Landing].Origin.X - landed.Origin.X),
		})
	}
	return rows
}

const mostRunnersUp = 5

// addRunnerUp lists another plan, unless one with the same hops is there already.
func (r *ChainResult) addRunnerUp(trace *plan.Trace, value float64) {
	other := newSequence(trace)
	sameHops := func(s Sequence) bool { return slices.Equal(s.FOGs, other.FOGs) && slices.Equal(s.Moves, other.Moves) }
	listed := sameHops(r.Sequence) || slices.ContainsFunc(r.RunnersUp, func(up RunnerUp) bool { return sameHops(up.Sequence) })
	if !listed && len(r.RunnersUp) < mostRunnersUp {
		r.RunnersUp = append(r.RunnersUp, RunnerUp{other, value, max(r.Value-value, 0)})
	}
}
