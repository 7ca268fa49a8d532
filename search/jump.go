package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump"
)

// Defaults and limits of a jump.
const (
	defaultDrop = 64
	// minDrop is more than the 2 units from which the game pulls a player down.
	minDrop  = 4
	maxDrop  = 4096
	mostTaps = 30
)

// JumpOptions describe one jump from a standing start.
type JumpOptions struct {
	Rules
	Budget
	Technique objectives.Technique `json:"technique"`
	// Drop is the ledge's height, for a technique that has one. 0 means 64.
	Drop float64 `json:"drop,omitempty"`
	// MaxTaps limits the duck taps of a multi count jump. 0 means 5.
	MaxTaps int `json:"max_taps,omitempty"`
	// Target, if above 0, is a distance for which the result says what to practise. AllJumps ignores it.
	Target float64 `json:"target,omitempty"`
	// Present, if above 0, is how far the player jumps now. The profile is then replaced by a model that does.
	Present float64 `json:"present,omitempty"`
}

// Validate reports options that cannot be answered.
func (o JumpOptions) Validate() error {
	o.Rules = o.orDefaults(plan.CS16)
	if known := append(objectives.Techniques(), objectives.LadderJump); !slices.Contains(known, o.Technique) {
		return fault.Unknown("technique", string(o.Technique), known)
	}
	if o.Drop != 0 && !o.Technique.Drops() {
		return fault.BadInput("drop is for wj, drop-bj and drop-cj: %s starts on level ground", o.Technique)
	}
	if o.MaxTaps != 0 && o.Technique != objectives.MultiCountJump {
		return fault.BadInput("max-taps is for mcj, not %s", o.Technique)
	}
	switch {
	case o.Present != 0 && (!o.Profile.Flawless() || o.Profile.Name != objectives.Human):
		return fault.BadInput("present says who plays, so it takes no profile, skill or hands")
	case o.Present != 0 && o.Target == 0:
		return fault.BadInput("target is missing: the distance to get to")
	case o.Present > 0 && o.Target <= o.Present:
		return fault.BadInput("target must be above the %v that you jump now", o.Present)
	case o.Target != 0 && o.Present == 0 && o.Profile.Flawless():
		return fault.BadInput("target says what a real player should change, so it needs their present distance, a skill or hands")
	}
	return fault.First(fault.Range("present", o.Present, 0, maxGapWidth), fault.Range("target", o.Target, 0, maxGapWidth), o.ValidateAll())
}

// ValidateAll is Validate for AllJumps, which ignores Technique.
func (o JumpOptions) ValidateAll() error {
	o.Rules = o.orDefaults(plan.CS16)
	const flights = 4
	return fault.First(o.validateCS16("jump", flights), o.Budget.Validate(),
		fault.Range("drop", cmp.Or(o.Drop, defaultDrop), minDrop, maxDrop),
		fault.Range("max-taps", cmp.Or(o.MaxTaps, jump.DefaultMaxTaps), jump.LeastMultiTaps, mostTaps))
}

// JumpResult is the longest jump found. Every figure in it but Bound and Gap
// comes from replaying a plan. One that was cut short leaves out whichever of Machine,
// TakeOffs and Practice it did not finish.
type JumpResult struct {
	Technique objectives.Technique   `json:"technique"`
	Profile   objectives.ProfileName `json:"profile"`
	objectives.JumpStats
	// No jump of the technique and the profile measures more than Bound. Gap is the difference.
	Bound float64 `json:"bound"`
	Gap   float64 `json:"gap"`
	// Machine is what the tas profile reaches, if a human was asked for. Bound does not cover it.
	Machine float64         `json:"machine,omitempty"`
	Tier    objectives.Tier `json:"tier"`
	// RunUpFrames are those on the ground or the ladder from rest, and FOGs each later stay.
	RunUpFrames int   `json:"run_up_frames"`
	FOGs        []int `json:"fogs"`
	// Drop is the height of the ledge, if there is one.
	Drop float64 `json:"drop,omitempty"`
	// Trick names what makes the jump longer than its usual form allows.
	Trick string `json:"trick,omitempty"`
	// TakeOffs are the ways to leave a high jump's edge when the block counts,
	// and not the distance. The first clears the widest. AllJumps leaves them out.
	TakeOffs     []TakeOff                `json:"takeoffs,omitempty"`
	Instructions []objectives.Instruction `json:"instructions,omitempty"`
	Practice     *Practice                `json:"practice,omitempty"`
	Work
	Trace *plan.Trace `json:"-"`
}

// Jump finds the longest jump of a technique, with its run-up.
func Jump(ctx context.Context, o JumpOptions) (*JumpResult, error) {
	o.Rules = o.orDefaults(plan.CS16)
	if err := o.Validate(); err != nil {
		return nil, err
	}
	job := o.begin()
	solver := job.solver()
	if o.Present > 0 {
		o.Profile = o.fit(ctx, solver)
	}
	r, err := o.longest(ctx, solver, job.Meter)
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	if o.Technique == objectives.HighJump && ctx.Err() == nil {
		if ways := jump.TakeOffs(ctx, o.flat(), solver); ctx.Err() == nil {
			r.TakeOffs = describeTakeOffs(ways)
		}
	}
	var practised int64
	if o.Target > 0 && ctx.Err() == nil {
		r.Practice, practised = o.practice(ctx, job, r.Distance)
	}
	r.Work = job.end(ctx, outcome{simulated: solver.Simulated() + practised, best: r.Trace, value: r.Distance})
	return r, nil
}

// AllJumps is Jump for every technique, in the order of objectives.Techniques.
// It leaves out any that the settings do not allow, or that there is no time left for.
func AllJumps(ctx context.Context, o JumpOptions) ([]*JumpResult, error) {
	o.Rules = o.orDefaults(plan.CS16)
	if err := o.ValidateAll(); err != nil {
		return nil, err
	}
	names := objectives.Techniques()
	found := make([]*JumpResult, len(names))
	job := o.begin()
	simulated := job.sideBySide(ctx, len(names), func(i int, solver *steer.Solver) {
		one := o
		one.Technique = names[i]
		// The only error is that there is no plan.
		if found[i], _ = one.longest(ctx, solver, nil); found[i] != nil {
			found[i].FramesSimulated = solver.Simulated()
		}
	})
	if found = slices.DeleteFunc(found, func(r *JumpResult) bool { return r == nil }); len(found) == 0 {
		return nil, job.fail(ctx, ErrNoPlan)
	}
	stop := job.end(ctx, outcome{simulated: simulated}).Stop
	for _, r := range found {
		// Even a jump that was finished belongs to a list that may lack some.
		r.Stop = stop
	}
	return found, nil
}

func (o JumpOptions) technique(rules Rules) *jump.Technique {
	return jump.New(rules.flat(), o.Technique, float32(cmp.Or(o.Drop, defaultDrop)), cmp.Or(o.MaxTaps, jump.DefaultMaxTaps))
}

// longest leaves the result's Work to its caller. meter may be nil.
func (o JumpOptions) longest(ctx context.Context, solver *steer.Solver, meter *crew.Meter) (*JumpResult, error) {
	technique := o.technique(o.Rules)
	trials := technique.Longest(ctx, solver, meter)
	bound, exists := technique.Bound(ctx)
	if len(trials) == 0 && exists {
		return nil, fmt.Errorf("%w for %s under these settings and limits, which does not prove it impossible", ErrNoPlan, o.Technique)
	} else if len(trials) == 0 {
		return nil, fmt.Errorf("%w: %s cannot be done under these settings and limits", ErrNoPlan, o.Technique)
	}
	r := o.describe(trials[0].Trace, bound)
	if o.Profile.Name == objectives.Human && ctx.Err() == nil {
		for _, machine := range o.technique(o.machine()).Longest(ctx, solver, nil) {
			r.Machine = max(r.Machine, machine.Value)
		}
	}
	if ctx.Err() != nil {
		r.Machine = 0
	}
	return r, nil
}

// describe reads every figure but the bound from the replay.
func (o JumpOptions) describe(trace *plan.Trace, bound float64) *JumpResult {
	flights, stats := objectives.Flights(trace), jump.MeasureLast(trace)
	r := &JumpResult{
		Technique: o.Technique, Profile: o.Profile.Name, JumpStats: stats, Bound: bound, Gap: bound - stats.Distance,
		Tier:        objectives.RatedJump{Technique: o.Technique, Stats: stats, Settings: o.Settings.CS16, Msec: o.Msec}.Tier(),
		RunUpFrames: flights[0].FOG, FOGs: []int{}, Trick: trickOf(trace), Instructions: o.instructions(trace), Trace: trace,
	}
	if o.Technique == objectives.LadderJump {
		r.RunUpFrames = len(trace.States) - stats.AirFrames - 1
	}
	if o.Technique.Drops() {
		r.Drop = float64(float32(cmp.Or(o.Drop, defaultDrop)))
	}
	for _, flight := range flights[1:] {
		r.FOGs = append(r.FOGs, flight.FOG)
	}
	return r
}

// TakeOff is a high jump with that many frames of edge friction.
type TakeOff struct {
	EdgeFrictionFrames int     `json:"edge_friction_frames"`
	Edge               float64 `json:"edge"`
	Prestrafe          float64 `json:"prestrafe"`
	Distance           float64 `json:"distance"`
	Block              float64 `json:"block"`
}

func describeTakeOffs(ways []jump.TakeOff) (rows []TakeOff) {
	for _, way := range ways {
		stats := jump.MeasureLast(way.Trace)
		rows = append(rows, TakeOff{way.EdgeFrictionFrames, way.Edge, stats.Prestrafe, stats.Distance, way.Value})
	}
	return rows
}

func trickOf(trace *plan.Trace) string {
	flights := objectives.Flights(trace)
	last := flights[len(flights)-1]
	if len(flights) > 1 && last.FOG > 1 && trace.Before(last.TakeOff).Stamina > 0 {
		return fmt.Sprintf("waiting until FOG %d runs the stamina timer down, so the jump is higher than at FOG 1", last.FOG)
	}
	return ""
}
