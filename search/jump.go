package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/platform"
)

// Defaults and limits of a jump.
const (
	defaultDrop = 64
	// minDrop is more than the 2 units from which the game pulls a player down.
	minDrop        = 4
	maxDrop        = 4096
	defaultMaxTaps = 5
	mostTaps       = 30
	leastMultiTaps = 3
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
}

// Validate reports options that cannot be answered.
func (o JumpOptions) Validate() error {
	if !slices.Contains(objectives.Techniques(), o.Technique) {
		return fault.Unknown("technique", string(o.Technique), objectives.Techniques())
	}
	if o.Drop != 0 && !o.Technique.Drops() {
		return fault.BadInput("drop is for wj, drop-bj and drop-cj: %s starts on level ground", o.Technique)
	}
	if o.MaxTaps != 0 && o.Technique != objectives.MultiCountJump {
		return fault.BadInput("max-taps is for mcj, not %s", o.Technique)
	}
	return o.ValidateAll()
}

// ValidateAll is Validate for AllJumps, which ignores Technique.
func (o JumpOptions) ValidateAll() error {
	const flights = 4
	return fault.First(o.validateCS16("jump", flights), o.Budget.Validate(),
		fault.Range("drop", cmp.Or(o.Drop, defaultDrop), minDrop, maxDrop),
		fault.Range("max-taps", cmp.Or(o.MaxTaps, defaultMaxTaps), leastMultiTaps, mostTaps))
}

// JumpResult is the longest jump found. Every figure in it but Bound and Gap
// comes from replaying a plan.
type JumpResult struct {
	Technique objectives.Technique   `json:"technique"`
	Profile   objectives.ProfileName `json:"profile"`
	objectives.JumpStats
	// No jump of the technique measures more than Bound. Gap is the difference.
	Bound float64 `json:"bound"`
	Gap   float64 `json:"gap"`
	// Machine is what the tas profile reaches, if a human was asked for.
	Machine float64         `json:"machine,omitempty"`
	Tier    objectives.Tier `json:"tier"`
	// RunUpFrames are those on the ground from rest, and FOGs each later stay.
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
	Work
	Trace *plan.Trace `json:"-"`
}

// Jump finds the longest jump of a technique, with its run-up.
func Jump(ctx context.Context, o JumpOptions) (*JumpResult, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	solver := o.solver()
	result, err := jump(ctx, o, solver)
	if err == nil && o.Technique == objectives.HighJump && ctx.Err() == nil {
		result.TakeOffs = o.takeOffs(ctx, solver)
		result.Work = Work{FramesSimulated: solver.Simulated(), CutShort: ctx.Err() != nil}
	}
	return result, err
}

// AllJumps is Jump for every technique, in the order of objectives.Techniques.
// It leaves out any that the settings do not allow.
func AllJumps(ctx context.Context, o JumpOptions) ([]*JumpResult, error) {
	if err := o.ValidateAll(); err != nil {
		return nil, err
	}
	names := objectives.Techniques()
	found := make([]*JumpResult, len(names))
	o.eachWithSolver(len(names), func(i int, solver *flat.Solver) {
		one := o
		one.Technique = names[i]
		// The only error is that there is no plan.
		found[i], _ = jump(ctx, one, solver)
	})
	if found = slices.DeleteFunc(found, func(r *JumpResult) bool { return r == nil }); len(found) == 0 {
		return nil, ErrNoPlan
	}
	return found, nil
}

// eachWithSolver runs independent searches side by side.
func (b Budget) eachWithSolver(count int, search func(i int, solver *flat.Solver)) {
	crew := b.crew()
	crew.Meter.Expect(count)
	share := pool.Crew{Workers: max(crew.Workers/count, 1), Effort: crew.Effort, Seed: crew.Seed}
	pool.Run(crew.Workers, count, func(_, i int) {
		search(i, &flat.Solver{Crew: share})
		crew.Meter.Finish(1)
	})
}

func (o JumpOptions) technique() *technique {
	t := &technique{Rules: o.Rules, name: o.Technique, maxTaps: cmp.Or(o.MaxTaps, defaultMaxTaps), overPit: o.Technique == objectives.HighJump}
	// Edge friction is worth seeking only where it is less than ordinary friction.
	t.deep = t.overPit && o.Settings.CS16.EdgeFriction < 1
	if o.Technique.Drops() {
		t.drop = float32(cmp.Or(o.Drop, defaultDrop))
	}
	return t
}

func jump(ctx context.Context, o JumpOptions, solver *flat.Solver) (*JumpResult, error) {
	t := o.technique()
	tries := t.longest(ctx, solver)
	reach, exists := t.reach(ctx)
	if len(tries) == 0 && exists {
		return nil, fmt.Errorf("%w for %s under these settings and limits, which does not prove it impossible", ErrNoPlan, o.Technique)
	} else if len(tries) == 0 {
		return nil, fmt.Errorf("%w: %s cannot be done under these settings and limits", ErrNoPlan, o.Technique)
	}
	trace := tries[0].trace
	flights := objectives.Flights(trace)
	r := &JumpResult{
		Technique: o.Technique, Profile: o.Profile.Name, JumpStats: measureLast(trace), Bound: reach + objectives.HullWidth,
		RunUpFrames: flights[0].FOG, FOGs: []int{}, Drop: float64(t.drop), Trace: trace,
	}
	if t.overPit {
		// Onto the very edge of a block, a flight lasts a little longer than onto a floor.
		ontoBlock, _ := o.highJumpOntoBlock(nil).widthBound(ctx)
		r.Bound = max(r.Bound, ontoBlock)
	}
	r.Gap, r.Tier = r.Bound-r.Distance, o.Technique.Tier(r.Distance, o.Settings.CS16.MaxSpeed())
	for _, flight := range flights[1:] {
		r.FOGs = append(r.FOGs, flight.FOG)
	}
	r.Trick = trickOf(trace)
	if o.Profile.Name == objectives.Human {
		r.Instructions = objectives.Instructions(trace)
		if t.Rules = o.machine(); ctx.Err() == nil {
			for _, machine := range t.longest(ctx, solver) {
				r.Machine = max(r.Machine, measureLast(machine.trace).Distance)
			}
		}
	}
	r.Work = Work{FramesSimulated: solver.Simulated(), CutShort: ctx.Err() != nil}
	return r, nil
}

func (t *technique) longest(ctx context.Context, solver *flat.Solver) []*try {
	tries, _ := t.search(ctx, solver, t.recipes(ctx), t.judgeJump)
	if len(tries) > 0 {
		perfect(ctx, solver, tries, t.judgeJump)
	}
	return tries
}

func measureLast(trace *plan.Trace) objectives.JumpStats {
	flights := objectives.Flights(trace)
	return flights[len(flights)-1].Measure(trace)
}

// judgeJump values a jump by its distance.
func (t *technique) judgeJump(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	var trace *plan.Trace
	var err error
	switch {
	case t.overPit:
		trace, _ = widestCrossing(highJumpGap, script, p)
	case t.drop > 0:
		p.Boxes = platform.Ledge(script.Path(&p), script.TakeOffs[0], script.Hops[0].Kind == flat.WalkOff, t.drop)
		trace, err = p.Replay()
	default:
		trace, err = onFloor(&p)
	}
	if err != nil || trace == nil || !followsScript(trace, script) || !restsAt(trace.End(), 0) {
		return nil, 0
	}
	stats := measureLast(trace)
	if limit := script.Profile.Strafes; limit > 0 && stats.Strafes > limit {
		return nil, 0
	}
	return trace, stats.Distance
}

// followsScript reports that a replay took off when its script said, and ends
// with its last landing.
func followsScript(trace *plan.Trace, script *flat.Script) bool {
	flights := objectives.Flights(trace)
	return slices.EqualFunc(flights, script.TakeOffs, func(f objectives.Flight, takeOff int) bool { return f.TakeOff == takeOff }) &&
		flights[len(flights)-1].Landing == len(trace.States)-1
}

// restsAt reports that the player is on a floor of that height.
func restsAt(state plan.State, height float32) bool {
	above := state.Origin.Z - state.Hull().HalfSize().Z - height
	return state.OnGround && above >= 0 && above < 1
}

func trickOf(trace *plan.Trace) string {
	flights := objectives.Flights(trace)
	last := flights[len(flights)-1]
	if len(flights) > 1 && last.FOG > 1 && trace.Before(last.TakeOff).Stamina > 0 {
		return fmt.Sprintf("waiting until FOG %d runs the stamina timer down, so the jump is higher than at FOG 1", last.FOG)
	}
	return ""
}
