package search

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/chain"
	"github.com/hopsolve/hopsolve/search/internal/landing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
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
	// Speed is the player's at the start.
	Speed float64 `json:"speed"`
	// Stamina is the fuser2 timer at the start. The default is LandingStamina for CS 1.6
	// hops, and 0 with Frames. HasStamina says that a 0 is meant: a rested player.
	Stamina    float64 `json:"fuser2"`
	HasStamina bool    `json:"-"`
	// Objective is one of ChainObjectives. The default is Distance.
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
	// average, or in the worst case if WorstCase is set. The default is a skill's own odds,
	// unless the chain ChoosesFOGs.
	Odds      []float64 `json:"odds,omitempty"`
	WorstCase bool      `json:"worst_case,omitempty"`
}

// NewChainOptions returns a chain of some hops, with its rules and its stamina filled in.
func NewChainOptions(rules Rules, hops int, speed float64) ChainOptions {
	return ChainOptions{Rules: rules, Hops: hops, Speed: speed}.withStart()
}

func (o ChainOptions) withStart() ChainOptions {
	o.Rules = o.orDefaults(plan.CS16)
	if o.Stamina == 0 && !o.HasStamina && o.Frames == 0 && o.Settings.Game == plan.CS16 {
		o.Stamina = LandingStamina
	}
	o.HasStamina = true
	return o
}

// ChoosesFOGs reports that the question is one of chosen FOGs, which no player's wheel decides.
func (o ChainOptions) ChoosesFOGs() bool {
	return o.Frames != 0 || o.FOGs != nil || o.MaxFOG != 0 || o.Front || slices.Contains(o.Moves, objectives.DuckTap)
}

// ChainObjectives lists what a game's chain can be searched for. Solve takes any other.
func ChainObjectives(game plan.Game) []objectives.Objective {
	if game == plan.Q3 {
		return []objectives.Objective{objectives.Distance, objectives.Speed}
	}
	return chain.Objectives()
}

// WithDefaults returns the options with the implied ones filled in.
func (o ChainOptions) WithDefaults() ChainOptions {
	o = o.withStart()
	if o.Odds == nil && !o.ChoosesFOGs() {
		o.Odds = OwnOdds(o.Profile.Skill.Person().Odds, o.Settings.CS16)
	}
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
	if known := ChainObjectives(o.Settings.Game); !slices.Contains(known, o.Objective) {
		return fault.Unknown("objective", string(o.Objective), known)
	}
	if err := validateMoves(o.Moves, objectives.Moves()); err != nil {
		return err
	}
	most := landing.LongestStay
	if o.MaxFOG != 0 {
		if most = o.MaxFOG; most < 1 || most > landing.LongestStay {
			return fault.Range("max-fog", most, 1, landing.LongestStay)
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

// Chain finds the best FOG sequence and steering.
func Chain(ctx context.Context, o ChainOptions) (*ChainResult, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	o = o.WithDefaults()
	job, find := o.begin(), o.findCS16
	if o.Settings.Game == plan.Q3 {
		find = o.findQ3
	}
	r, err := find(ctx, job)
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	if ctx.Err() != nil {
		// Hurried plans do not compare, and the few sequences played say nothing of the rest.
		r.Value, r.Machine, r.RunnersUp, r.Front, r.Luck = o.Objective.Value(r.Trace), 0, []RunnerUp{}, nil, nil
	}
	r.Profile, r.Gap, r.Instructions = o.Profile.Name, r.Bound-r.Value, o.instructions(r.Trace)
	r.Work = job.end(ctx, outcome{simulated: r.FramesSimulated, best: r.Trace, value: r.Value})
	return r, nil
}

func (o ChainOptions) task() chain.Options {
	return chain.Options{
		Conditions: o.flat(), Hops: o.Hops, Frames: o.Frames, MaxFOG: o.MaxFOG, Speed: o.Speed, Stamina: o.Stamina,
		Objective: o.Objective, Moves: o.Moves, FOGs: o.FOGs, Odds: o.Odds, WorstCase: o.WorstCase,
	}
}

func (o ChainOptions) findCS16(ctx context.Context, job job) (*ChainResult, error) {
	o, solver := o.withoutCertainOdds(), job.solver()
	s, err := chain.New(ctx, o.task(), solver)
	if err != nil {
		return nil, err
	}
	find := o.best
	if o.Odds != nil {
		find = o.byLuck
	}
	result, err := find(ctx, s)
	if err != nil {
		return nil, err
	}
	if o.Front {
		for _, trace := range s.Front(ctx, result.Trace) {
			result.Front = append(result.Front, newSequence(trace))
		}
	}
	if s.Keyed() && o.Odds == nil && ctx.Err() == nil {
		result.Machine = s.MachineValue(ctx)
	}
	result.FramesSimulated = solver.Simulated()
	return result, nil
}

func (o ChainOptions) best(ctx context.Context, s *chain.Search) (*ChainResult, error) {
	trials, err := s.Best(ctx)
	if err != nil {
		return nil, err
	}
	result := newChainResult(trials[0].Trace, o.Objective, s.Bound())
	for _, t := range trials[1:] {
		result.addRunnerUp(t.Trace, o.Objective.Value(t.Trace))
	}
	return result, nil
}
