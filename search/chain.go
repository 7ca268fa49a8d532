package search

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Limits of a chain.
const (
	maxHops        = 500
	maxChainFrames = 10_000
	// defaultMaxFOG limits each stay of a chain that is counted in hops.
	defaultMaxFOG = 3
)

// ChainOptions describe a run of hops on a flat floor, from x = y = 0 along +X.
type ChainOptions struct {
	Rules
	Budget
	// The chain ends with landing number Hops, or after Frames frames.
	Hops   int `json:"hops,omitempty"`
	Frames int `json:"frames,omitempty"`
	// Speed and Stamina, the fuser2 timer, are the player's at the start.
	Speed   float64 `json:"speed"`
	Stamina float64 `json:"fuser2"`
	// Objective is Distance, which is the default, or Speed.
	Objective objectives.Objective `json:"objective"`
	// Moves are the hops allowed. The default is Bhop alone.
	Moves []objectives.Move `json:"moves"`
	// MaxFOG limits each stay on the ground. 0 means 3 with Hops, and
	// no limit with Frames.
	MaxFOG int `json:"max_fog,omitempty"`
	// FOGs, if set, fixes the FOG of each hop, and so their number.
	FOGs []int `json:"fogs,omitempty"`
	// Front asks for the trade-offs between distance and leftover speed.
	Front bool `json:"front,omitempty"`
	// Odds, if set, leaves each FOG to chance: they are the chances from FOG 1
	// up, and what they lack of 1 is a missed jump. The chain is then the best on
	// average, or in the worst case if WorstCase is set.
	Odds      []float64 `json:"odds,omitempty"`
	WorstCase bool      `json:"worst_case,omitempty"`
}

// WithDefaults returns the options with the implied ones filled in.
func (o ChainOptions) WithDefaults() ChainOptions {
	if o.Objective == "" {
		o.Objective = objectives.Distance
	}
	if len(o.Moves) == 0 {
		o.Moves = []objectives.Move{objectives.Bhop}
	}
	if o.Hops == 0 && o.Frames == 0 {
		o.Hops = len(o.FOGs)
	}
	if o.MaxFOG == 0 && o.Frames == 0 && o.FOGs == nil && o.Odds == nil {
		o.MaxFOG = defaultMaxFOG
	}
	return o
}

// Validate reports options that cannot be answered.
func (o ChainOptions) Validate() error {
	o = o.WithDefaults()
	if err := fault.First(o.Rules.Validate(), o.Budget.Validate(), o.validateLength(), o.validateChoices()); err != nil {
		return err
	}
	if o.Settings.Game == plan.Q3 {
		return o.validateQ3()
	}
	if err := fault.First(o.validateCS16("chain", max(o.Hops, 1)), o.validateLanding(o.Speed, o.Stamina), o.validateOdds()); err != nil {
		return err
	}
	if o.Hops*o.MaxFOG > maxPlanFrames {
		return fault.BadInput("%d hops with max-fog %d pass the limit of %d frames", o.Hops, o.MaxFOG, maxPlanFrames)
	}
	return o.validateDuckTaps()
}

func (o ChainOptions) validateLength() error {
	switch {
	case o.Hops == 0 && o.Frames == 0:
		return fault.BadInput("a chain needs a length: hops or frames, from 1 up")
	case o.Hops != 0 && o.Frames != 0:
		return fault.BadInput("hops and frames both give the chain's length: use one")
	case o.FOGs != nil && o.Frames != 0:
		return fault.BadInput("fogs gives the number of hops, so it cannot go with frames")
	case o.FOGs != nil && len(o.FOGs) != o.Hops:
		return fault.BadInput("fogs has %d numbers, but hops is %d", len(o.FOGs), o.Hops)
	case o.Frames != 0:
		return fault.Range("frames", o.Frames, 1, maxChainFrames)
	default:
		return fault.Range("hops", o.Hops, 1, maxHops)
	}
}

func (o ChainOptions) validateChoices() error {
	if known := []objectives.Objective{objectives.Distance, objectives.Speed}; !slices.Contains(known, o.Objective) {
		return fault.Unknown("objective", string(o.Objective), known)
	}
	for _, move := range o.Moves {
		if !slices.Contains(objectives.Moves(), move) {
			return fault.Unknown("move", string(move), objectives.Moves())
		}
	}
	most := longestStay
	if o.MaxFOG != 0 {
		if most = o.MaxFOG; most < 1 || most > longestStay {
			return fault.Range("max-fog", most, 1, longestStay)
		}
	}
	total := 0
	for _, fog := range o.FOGs {
		if err := fault.Range("each of fogs", fog, 1, most); err != nil {
			return err
		}
		total += fog
	}
	return fault.Range("the sum of fogs", total, 0, maxPlanFrames/2)
}

func (o ChainOptions) validateDuckTaps() error {
	onlyTaps := !slices.ContainsFunc(o.Moves, func(m objectives.Move) bool { return m != objectives.DuckTap })
	if onlyTaps && (o.MaxFOG == 1 || slices.Contains(o.FOGs, 1)) {
		return fault.BadInput("a ducktap takes two frames on the ground, so moves needs bhop or standup for a FOG of 1")
	}
	return nil
}

// ChainResult is the best chain found. Every figure in it but Bound and Gap
// comes from replaying a plan.
type ChainResult struct {
	Profile objectives.ProfileName `json:"profile"`
	// Value is the objective's. No plan with the same moves is worth more than
	// Bound, and Gap is the difference.
	Value float64 `json:"value"`
	Bound float64 `json:"bound"`
	Gap   float64 `json:"gap"`
	// Machine is what the tas profile reaches, if a human was asked for.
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

// Chain finds the best FOG sequence and steering.
func Chain(ctx context.Context, o ChainOptions) (*ChainResult, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	o = o.WithDefaults()
	find := chainCS16
	if o.Settings.Game == plan.Q3 {
		find = chainQ3
	}
	result, err := find(ctx, o)
	if err != nil {
		return nil, err
	}
	result.Profile, result.Gap, result.CutShort = o.Profile.Name, result.Bound-result.Value, ctx.Err() != nil
	if o.Profile.Name == objectives.Human {
		result.Instructions = objectives.Instructions(result.Trace)
	}
	return result, nil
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
