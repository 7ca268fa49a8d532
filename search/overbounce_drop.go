package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/internal/vq3"
)

// OverbounceObjectives lists what a drop can be searched for, the usual one first.
func OverbounceObjectives() []objectives.Objective {
	return []objectives.Objective{objectives.Speed, objectives.Distance, objectives.Height}
}

// OverbounceOptions ask what one drop does, and how to get the most from it.
// The player starts at rest on a ledge that ends at x = 0, over a floor at z = 0.
type OverbounceOptions struct {
	Fall
	Height float64 `json:"height"`
	// Objective is one of OverbounceObjectives. The default is Speed.
	Objective objectives.Objective `json:"objective"`
	// Hops is the number of strafe jumps on the ledge, after a run-up on the ground.
	Hops int `json:"hops"`
}

func (o OverbounceOptions) withDefaults() OverbounceOptions {
	o.Fall, o.Objective = o.filledIn(), cmp.Or(o.Objective, OverbounceObjectives()[0])
	return o
}

// Validate reports options that are out of range or do not go together.
func (o OverbounceOptions) Validate() error {
	o = o.withDefaults()
	err := fault.First(o.Fall.Validate(), fault.Range("height", o.Height, 0, maxDropHeight), fault.Range("hops", o.Hops, 0, maxDropHops))
	if err != nil {
		return err
	}
	if !slices.Contains(OverbounceObjectives(), o.Objective) {
		return fault.Unknown("objective", string(o.Objective), OverbounceObjectives())
	}
	rules := o.vq3()
	switch err := rules.Validate(); {
	case err != nil || o.Hops == 0:
		return err
	case o.Objective == objectives.Height:
		return fault.BadInput("hops do not help the objective height, which needs a landing at rest")
	case o.Offset != 0 || !rules.HopsEndAtRest():
		return fault.BadInput("hops cannot be used here: a landing on the ledge would change the offset that the fall starts from")
	}
	return nil
}

func (o OverbounceOptions) vq3() vq3.Setup { return o.Rules.vq3(o.Objective) }

// OverbounceResult is the verdict on a drop, and the best use of it.
type OverbounceResult struct {
	// Value is what the best plan is worth: the speed after the jump that follows
	// the bounce, the X at which that jump lands, or the top of a vertical
	// bounce. It is nil if the drop has no bounce that serves the objective.
	Value *float64 `json:"value"`
	// Best describes that plan.
	Best *BouncePlan `json:"best,omitempty"`
	bounce.Drop
	Work
}

// BouncePlan is a plan that overbounces.
type BouncePlan struct {
	Trace *plan.Trace `json:"-"`
	// Bounce is its fall.
	Bounce bounce.Bounce `json:"bounce"`
	// TakeOffFrame leaves the ledge, and LandingFrame ends in the window. The next
	// one bounces. Frames count from 0.
	TakeOffFrame int `json:"takeoff_frame"`
	LandingFrame int `json:"landing_frame"`
}

// Overbounce examines a drop, and searches the input that gets the most from it.
// A drop that does not overbounce is an answer, and no error.
func Overbounce(ctx context.Context, o OverbounceOptions) (*OverbounceResult, error) {
	o = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	rules, job := o.overbounce(), o.begin()
	result, last := &OverbounceResult{Drop: rules.Drop(o.Height, o.Speed)}, outcome{}
	for _, verdict := range result.Verdicts {
		if !verdict.Works || verdict.Sticky || o.Objective == objectives.Height && !verdict.Gives(bounce.Vertical) {
			continue
		}
		b := *verdict.Bounce
		drop := vq3.Drop{
			Setup: o.vq3(), Height: float32(o.Height), Rest: rules.Rest(o.Height),
			Jump: b.Way == bounce.Jump, Hops: o.Hops, Frames: b.Frames, Impact: b.Impact,
		}
		if err := drop.Validate(maxPlanFrames); err != nil {
			return nil, err
		}
		found := drop.Search(ctx, job.Crew)
		last.gaveUp, last.simulated = true, last.simulated+found.Simulated
		if err := o.consider(result, found.Plan, b); err != nil {
			return nil, err
		}
		if result.Best != nil {
			last.best, last.value = result.Best.Trace, *result.Value
			job.Meter.Offer(last.best, last.value)
		}
	}
	last.gaveUp = last.gaveUp && result.Best == nil
	if result.Work = job.end(ctx, last); last.gaveUp {
		return result, unlessCutShort(ctx, ErrNoPlan)
	}
	return result, nil
}

// consider keeps a plan if its replay overbounces and beats the best so far.
func (o OverbounceOptions) consider(r *OverbounceResult, p *plan.Plan, b bounce.Bounce) error {
	if p == nil {
		return nil
	}
	trace, err := p.Replay()
	if err != nil {
		return err
	}
	flights := objectives.Flights(trace)
	fall := slices.IndexFunc(flights, func(f objectives.Flight) bool { return f.Landed && trace.States[f.Landing].Velocity.Z < 0 })
	// At a crawl, friction takes the fall's speed away in the frame of the bounce.
	if fall < 0 || o.Profile.Check(trace) != nil || float64(trace.Before(min(flights[fall].Landing+2, len(trace.States))).Velocity.Length()) < b.Impact/2 {
		return nil
	}
	if value := o.Objective.Value(trace); r.Value == nil || value > *r.Value {
		r.Value, r.Best = &value, &BouncePlan{trace, b, flights[fall].TakeOff, flights[fall].Landing}
	}
	return nil
}
