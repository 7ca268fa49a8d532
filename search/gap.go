package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump"
)

// Limits of a gap.
const (
	maxGapWidth  = 100_000
	maxGapHeight = 4096
	minRunUp     = 1
)

// GapOptions describe two wide platforms.
type GapOptions struct {
	Rules
	Budget
	Width float64 `json:"width"`
	// Height is how much higher the far platform is.
	Height float64 `json:"height"`
	// Angle turns the gap away from the axes, in degrees.
	Angle float64 `json:"angle,omitempty"`
	// RunUp, if above 0, is how far behind the edge the player may go.
	RunUp float64 `json:"run_up,omitempty"`
	// Drop, if above 0, is the height of a ledge on the near platform, as far from the gap as suits.
	Drop float64 `json:"drop,omitempty"`
	// Techniques are those to try. The default is all that have what they need, and without
	// the speed cap objectives.HopRunUp too.
	Techniques []objectives.Technique `json:"techniques,omitempty"`
}

// techniques lists those that have a ledge if they need one, and that the settings give a point to.
func (o GapOptions) techniques() []objectives.Technique {
	names := slices.DeleteFunc(objectives.Techniques(), func(t objectives.Technique) bool { return t.Drops() && o.Drop == 0 })
	if _, capped := o.Settings.CS16.SpeedCap(); !capped {
		names = append(names, objectives.HopRunUp)
	}
	return names
}

// Validate reports options that cannot be answered.
func (o GapOptions) Validate() error {
	o.Rules = o.orDefaults(plan.CS16)
	for _, name := range o.Techniques {
		if name.Drops() && o.Drop == 0 {
			return fault.BadInput("technique %s starts on a ledge: give its height with --drop", name)
		}
		if slices.Contains(o.techniques(), name) {
			continue
		}
		if name == objectives.HopRunUp {
			return fault.BadInput("technique %s gathers no speed under the speed cap: it is for sv_enablebunnyhopping 1", name)
		}
		return fault.Unknown("technique", string(name), o.techniques())
	}
	if o.RunUp != 0 {
		if err := fault.Range("run-up", o.RunUp, minRunUp, maxGapWidth); err != nil {
			return err
		}
	}
	if o.Drop != 0 && math.Remainder(o.Angle, 90) != 0 {
		return fault.BadInput("drop is for a gap along an axis, and this one is turned by %v°", o.Angle)
	}
	const flights = 4
	return fault.First(o.validateCS16("gap", flights), fault.Range("drop", cmp.Or(o.Drop, minDrop), minDrop, maxDrop), o.Budget.Validate(), fault.Range("width", o.Width, 1, maxGapWidth),
		fault.Range("height", o.Height, -maxGapHeight, maxGapHeight), fault.Range("angle", o.Angle, -360, 360))
}

// Verdict says whether a gap can be crossed.
type Verdict string

// The verdicts.
const (
	// Possible has a plan that was replayed over the gap.
	Possible Verdict = "possible"
	// Impossible has a bound that is short of the gap. It speaks of one technique alone.
	Impossible Verdict = "impossible"
	// Unknown has neither.
	Unknown Verdict = "unknown"
)

// GapResult says which techniques cross a gap.
type GapResult struct {
	Profile    objectives.ProfileName `json:"profile"`
	Techniques []GapTechnique         `json:"techniques"`
	// Technique made Trace: it is the first that crosses under the profile asked
	// for, or else the one that gets nearest. Both are empty if no jump is high enough.
	Technique    objectives.Technique     `json:"technique,omitempty"`
	Instructions []objectives.Instruction `json:"instructions,omitempty"`
	// Lowest is nil if no skill was found to cross, if the search was cut short, and in a saved result that is older than skills.
	Lowest *LowestSkill `json:"lowest_skill,omitempty"`
	Work
	Trace *plan.Trace `json:"-"`
}

// GapTechnique is one technique's answer. Its own Attempt is that of the profile
// asked for.
type GapTechnique struct {
	Name objectives.Technique `json:"name"`
	Attempt
	Human Attempt `json:"human"`
	TAS   Attempt `json:"tas"`
	// FlatDistance is the jump on a level floor that is as hard, and Tier its rank.
	FlatDistance float64         `json:"flat_distance,omitempty"`
	Tier         objectives.Tier `json:"tier,omitzero"`
}

// Attempt is what one profile makes of a gap.
type Attempt struct {
	Verdict Verdict `json:"verdict"`
	// Slack is how much wider the gap could be, and below 0 the shortfall. With no
	// plan at all, the whole width is short.
	Slack float64 `json:"slack"`
	// Bound is a width that no plan crosses more than. It is 0 if no jump is high enough.
	Bound float64 `json:"bound"`
	// LeastPrestrafe and FewestStrafes are the lowest with which a plan was found
	// to cross, each with the other left free. They are nil unless it is possible,
	// and if their search was cut short.
	LeastPrestrafe *float64 `json:"least_prestrafe"`
	FewestStrafes  *int     `json:"fewest_strafes"`
	// Trick names what makes the jump longer than its usual form allows.
	Trick string `json:"trick,omitempty"`
	// Hops counts those before the jump in a run-up of hops.
	Hops int `json:"hops,omitempty"`

	trace *plan.Trace
}

// Gap finds out which techniques cross a gap, for a human and for a machine.
func Gap(ctx context.Context, o GapOptions) (*GapResult, error) {
	o.Rules = o.orDefaults(plan.CS16)
	if err := o.Validate(); err != nil {
		return nil, err
	}
	result := &GapResult{Profile: o.Profile.Name}
	for _, name := range o.techniques() {
		if len(o.Techniques) == 0 || slices.Contains(o.Techniques, name) {
			result.Techniques = append(result.Techniques, o.describe(ctx, name))
		}
	}
	human, tas := o.players()
	job, count := o.begin(), len(result.Techniques)
	// The humans go first, since they take longest.
	simulated := job.sideBySide(ctx, 2*count, func(i int, solver *steer.Solver) {
		row := &result.Techniques[i%count]
		attempt, rules := &row.Human, human
		if i >= count {
			attempt, rules = &row.TAS, tas
		}
		if attempt.try(ctx, o, rules, row.Name, solver); rules == o.Rules {
			job.Meter.Offer(attempt.trace, attempt.Slack)
		}
	})
	slack := result.choose()
	if ctx.Err() != nil {
		result.dropMinima()
	}
	result.Instructions = o.instructions(result.Trace)
	lowest, rated := o.lowestSkill(ctx, job, result.Techniques)
	result.Lowest = lowest
	result.Work = job.end(ctx, outcome{simulated: simulated + rated, best: result.Trace, value: slack})
	return result, nil
}

// players returns the rules of a human and of a machine, which can play any of
// the human's plans: limits that were put on the machine hold for both.
func (o GapOptions) players() (human, tas Rules) {
	if o.Profile.Name == objectives.Human {
		return o.Rules, o.machine()
	}
	human = o.Rules
	human.Profile = objectives.NewProfile(objectives.Human)
	human.Profile.Efficiency = o.Profile.Efficiency
	if o.Profile.Strafes > 0 {
		human.Profile.Strafes = min(human.Profile.Strafes, o.Profile.Strafes)
	}
	return human, o.Rules
}

func (o GapOptions) search(rules Rules, name objectives.Technique) *jump.GapSearch {
	return jump.Gap{Width: o.Width, Height: o.Height, Angle: o.Angle, RunUp: o.RunUp, Drop: o.Drop}.Search(rules.flat(), name)
}

// describe fills in what needs no steering.
func (o GapOptions) describe(ctx context.Context, name objectives.Technique) GapTechnique {
	human, tas := o.players()
	row := GapTechnique{Name: name, Human: o.bounded(ctx, human, name), TAS: o.bounded(ctx, tas, name)}
	if name == objectives.HopRunUp {
		return row
	}
	if distance, ok := o.search(o.Rules, name).FlatDistance(ctx); ok && ctx.Err() == nil {
		like := objectives.RatedJump{Technique: name, Stats: objectives.JumpStats{Distance: distance}, Settings: o.Settings.CS16, Msec: o.Msec}
		row.FlatDistance, row.Tier = distance, like.Tier()
	}
	return row
}

// bounded returns what is known of an attempt before any steering.
func (o GapOptions) bounded(ctx context.Context, rules Rules, name objectives.Technique) Attempt {
	a := Attempt{Verdict: Unknown, Slack: -o.Width}
	if bound, ok := o.search(rules, name).WidthBound(ctx); ok {
		a.Bound = bound
	}
	if a.Bound < o.Width {
		a.Verdict = Impossible
	}
	return a
}

// try steers an attempt that has its bound.
func (a *Attempt) try(ctx context.Context, o GapOptions, rules Rules, name objectives.Technique, solver *steer.Solver) {
	c := o.search(rules, name).Cross(ctx, solver)
	if c == nil {
		return
	}
	if name == objectives.HopRunUp {
		a.Hops = len(c.Widest.Script.Hops) - 1
	}
	if a.Slack, a.Trick, a.trace = c.Widest.Value-o.Width, trickOf(c.Widest.Trace), c.Trace; c.Crosses {
		a.Verdict, a.LeastPrestrafe, a.FewestStrafes = Possible, &c.LeastPrestrafe, &c.FewestStrafes
	}
}

// beats reports that an attempt has a plan that crosses where the other's does
// not, or else one with more slack.
func (a *Attempt) beats(other *Attempt) bool {
	if crosses := a.Verdict == Possible; crosses != (other.Verdict == Possible) {
		return crosses
	}
	return a.trace != nil && a.Slack > other.Slack
}

// learnFrom takes over whatever another player did better with plans that this one can play too.
func (a *Attempt) learnFrom(other Attempt) {
	if other.beats(a) {
		a.Slack, a.Trick, a.Hops, a.trace = other.Slack, other.Trick, other.Hops, other.trace
	}
	if other.Verdict == Possible {
		a.Verdict = Possible
		a.LeastPrestrafe = new(min(*cmp.Or(a.LeastPrestrafe, other.LeastPrestrafe), *other.LeastPrestrafe))
		a.FewestStrafes = new(min(*cmp.Or(a.FewestStrafes, other.FewestStrafes), *other.FewestStrafes))
	}
}

// dropMinima leaves what is proven. A least figure is only as low as there was time to push it.
func (r *GapResult) dropMinima() {
	for i := range r.Techniques {
		row := &r.Techniques[i]
		for _, a := range []*Attempt{&row.Attempt, &row.Human, &row.TAS} {
			a.LeastPrestrafe, a.FewestStrafes = nil, nil
		}
	}
}

// choose settles each row's own attempt and the plan to show, and returns its slack.
func (r *GapResult) choose() (slack float64) {
	var chosen *GapTechnique
	for i := range r.Techniques {
		row := &r.Techniques[i]
		row.TAS.learnFrom(row.Human)
		if row.Attempt = row.Human; r.Profile == objectives.TAS {
			row.Attempt = row.TAS
		}
		if row.trace != nil && (chosen == nil || chosen.Verdict != Possible && row.beats(&chosen.Attempt)) {
			chosen = row
		}
	}
	if chosen == nil {
		return 0
	}
	r.Technique, r.Trace = chosen.Name, chosen.trace
	return chosen.Slack
}
