package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump"
	"github.com/hopsolve/hopsolve/search/internal/review"
	"github.com/hopsolve/hopsolve/search/internal/splits"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// Defaults and limits of a review.
const (
	defaultReviewed = 10
	maxReviewed     = 1000
	// maxRecordedJumps is more than a day of hopping without a pause.
	maxRecordedJumps = 200_000
	// WorthFixing is the least loss that gets advice. Two searches for the same
	// human jump can differ by a few tenths.
	WorthFixing = 0.5
)

// ReviewOptions say which jumps of a recording to compare with the best. The
// settings and the frame length are the recording's, so there are no Rules.
type ReviewOptions struct {
	Budget
	Recording *plan.Recording `json:"-"`
	// Profile limits the best jump, and the default is a human's. If its Strafes
	// is 0, each search gets as many as the player made.
	Profile objectives.Profile `json:"profile"`
	// Jumps are the ones to search, counted from 1. Without them it is the
	// Longest, where 0 means 10.
	Jumps   []int `json:"jumps,omitempty"`
	Longest int   `json:"longest,omitempty"`
	// NoSearch only reads the recording.
	NoSearch bool `json:"no_search,omitempty"`
	// MeasureHands asks for the result's Hands.
	MeasureHands bool `json:"measure_hands,omitempty"`
}

func (o ReviewOptions) withDefaults() ReviewOptions {
	asked := o.Profile.Strafes
	o.Profile = completeProfile(o.Profile, objectives.Human)
	if o.Profile.Flawless() {
		o.Profile.Strafes = asked
	}
	return o
}

// Validate reports options that cannot be answered.
func (o ReviewOptions) Validate() error {
	o = o.withDefaults()
	switch {
	case o.Recording == nil:
		return fault.BadInput("a review needs a recording")
	case o.Recording.Played != nil && o.Recording.Played.Settings.Game != plan.CS16:
		return fault.BadInput("this tape is for %s, and only cs16 has jumps to review", o.Recording.Played.Settings.Game)
	case len(o.Jumps) > maxReviewed:
		return fault.BadInput("jumps lists %d, and the limit is %d", len(o.Jumps), maxReviewed)
	case len(o.Jumps) > 0 && o.Longest != 0:
		return fault.BadInput("jumps and longest both choose the jumps to search: give one")
	case len(o.Jumps) > 0 && slices.Min(o.Jumps) < 1:
		return fault.BadInput("jumps count from 1, so there is no jump %d", slices.Min(o.Jumps))
	}
	return fault.First(fault.Range("longest", cmp.Or(o.Longest, 1), 1, maxReviewed), o.Profile.Validate(), o.Budget.Validate())
}

// ReviewedJump is a recorded jump, and its comparison if one was made.
type ReviewedJump struct {
	Number int `json:"number"`
	recorded.Jump
	// LeadIn marks a long jump that only sets up the hop after it.
	LeadIn bool `json:"lead_in,omitempty"`
	*Comparison

	// hopsOn says that another hop follows from its landing, and followsHop that it
	// comes after one which was no lead-in.
	hopsOn, followsHop bool
	ledger             review.Ledger
}

// Comparison sets a jump against the best of its kind that lands as it did.
type Comparison struct {
	// BestDistance is the longer of SearchedDistance and the jump's own distance.
	BestDistance     float64 `json:"best_distance"`
	SearchedDistance float64 `json:"searched_distance"`
	BestPrestrafe    float64 `json:"best_prestrafe"`
	// Losses add up to Lost, the distance from the jump to BestDistance.
	Lost   float64         `json:"lost"`
	Losses []recorded.Loss `json:"losses"`
	// Fix is the costliest cause, with all strafes as one. It is nil if the jump
	// lost less than WorthFixing, or is a lead-in that was not asked for. What a
	// hop in a chain cannot help is left out of it: duck timing, and the stamina timer.
	Fix *recorded.Loss `json:"fix"`
}

// Focus is the jump that a review shows in full.
type Focus struct {
	*ReviewedJump
	// Flight and BestFlight start on the take-off. BestFlight and Best are nil
	// if there is no comparison.
	Flight, BestFlight *plan.Trace
	Tape, Best         *plan.Plan
	// TapeError is how far the replay of Tape is from the jump's distance.
	TapeError float64
}

// ReviewResult is every jump of a recording, and the run as a whole.
type ReviewResult struct {
	Source plan.Source     `json:"source"`
	Map    string          `json:"map,omitempty"`
	Jumps  []*ReviewedJump `json:"jumps"`
	// Chosen numbers the jumps that were to be searched. Others have a comparison
	// if one of those searches fits them too.
	Chosen   []int        `json:"chosen"`
	Searches int          `json:"searches"`
	Run      recorded.Run `json:"run"`
	// The timer and the Sections are set if the recording has a timed run.
	TimerFrames  int                `json:"timer_frames,omitempty"`
	TimerSeconds float64            `json:"timer_seconds,omitempty"`
	Sections     []recorded.Section `json:"sections,omitempty"`
	// Hands are the player's limits, if they were asked for.
	Hands *objectives.Person `json:"hands,omitempty"`
	Work
	// Focus is the first of Chosen, or nil if there is no jump.
	Focus *Focus `json:"-"`
}

// Review finds the jumps of a recording, and says where they lost distance.
func Review(ctx context.Context, o ReviewOptions) (*ReviewResult, error) {
	o = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	list := shortlist{asked: o.Jumps, most: cmp.Or(o.Longest, defaultReviewed), all: []*ReviewedJump{}}
	reading := ctx
	if o.MeasureHands {
		// Half a recording or a hurried fit would give wrong limits, and the whole takes about a second.
		reading = context.WithoutCancel(ctx)
	}
	run, err := review.Scan(reading, o.Recording, list.add)
	if err != nil {
		return nil, err
	}
	if len(o.Jumps) > 0 && slices.Max(o.Jumps) > len(list.all) && ctx.Err() == nil {
		return nil, fault.BadInput("there is no jump %d: the recording has %d", slices.Max(o.Jumps), len(list.all))
	}
	chosen := list.chosen()
	r := &ReviewResult{Source: o.Recording.Source, Map: o.Recording.MapName, Jumps: list.all, Chosen: []int{}, Run: run}
	for _, c := range chosen {
		r.Chosen = append(r.Chosen, c.Number)
	}
	if err := r.describeTimedRun(o.Recording); err != nil {
		return nil, err
	}
	job := o.begin()
	var bests map[kindOfJump]*bestJump
	if !o.NoSearch {
		bests = o.search(ctx, job, chosen, r)
	}
	for _, jump := range r.Jumps {
		if best := bests[o.kindOf(jump)]; best != nil && jump.Landing != recorded.Higher {
			jump.compare(best.like(jump), slices.Contains(o.Jumps, jump.Number))
		}
	}
	if len(chosen) > 0 {
		first := chosen[0]
		r.Focus = &Focus{ReviewedJump: first.ReviewedJump, Flight: first.clip.Flight()}
		r.Focus.Tape, r.Focus.TapeError = first.clip.Tape(o.Recording.Scene)
		if first.Comparison != nil {
			best := bests[o.kindOf(first.ReviewedJump)].like(first.ReviewedJump)
			r.Focus.BestFlight, r.Focus.Best = best.Flight(), best.Plan()
		}
	}
	if o.MeasureHands {
		if r.Hands, err = r.measureHands(reading, job.solver()); err != nil {
			return nil, job.fail(ctx, err)
		}
	}
	r.Work = job.end(ctx, outcome{simulated: r.FramesSimulated})
	return r, nil
}

// describeTimedRun looks for one only where there may be a timer, since that takes all frames into memory.
func (r *ReviewResult) describeTimedRun(recording *plan.Recording) error {
	scene := recording.Scene
	mayBeTimed := scene == nil && recording.Source == plan.FromBot || scene != nil && (recording.Timer != nil || scene.CS16Map().Timers(world.TimerStop) != nil)
	if !mayBeTimed || r.Run.Frames == 0 || r.Run.Frames > plan.MaxFrames {
		return nil
	}
	run, err := NewRun(recording)
	if err == nil && run.Timer != nil {
		r.TimerFrames, r.TimerSeconds = run.Timer.Frames(), float64(run.Msec(*run.Timer))/1000
		r.Sections = splits.Alone(run.counted(true), usualMsec(run.Inputs))
	}
	return err
}

// kindOfJump is all that a search depends on, so equal jumps share one.
type kindOfJump struct {
	rules     Rules
	technique objectives.Technique
	drop      float64
	taps      int
}

func (o ReviewOptions) kindOf(j *ReviewedJump) kindOfJump {
	kind := kindOfJump{rules: Rules{plan.Defaults(plan.CS16), j.Msec, o.Profile}, technique: j.Technique}
	kind.rules.Settings.CS16 = j.Settings
	kind.rules.Profile.Strafes = cmp.Or(o.Profile.Strafes, min(max(j.Strafes, 1), objectives.MaxStrafes))
	if j.Technique.Drops() {
		kind.drop = min(max(math.Round(j.Drop), minDrop), maxDrop)
	}
	if j.Technique == objectives.MultiCountJump {
		kind.taps = min(max(j.DuckTaps, jump.DefaultMaxTaps), mostTaps)
	}
	return kind
}

// bestJump is one plan, landed in each of the two ways.
type bestJump struct{ onFloor, onEdge review.Clip }

func (b *bestJump) like(jump *ReviewedJump) review.Clip {
	if jump.Landing == recorded.OnFloor {
		return b.onFloor
	}
	return b.onEdge
}

// search returns the best jump of each kind that has one, and adds its work to r.
func (o ReviewOptions) search(ctx context.Context, job job, chosen []candidate, r *ReviewResult) map[kindOfJump]*bestJump {
	var kinds []kindOfJump
	for _, c := range chosen {
		if kind := o.kindOf(c.ReviewedJump); c.Landing != recorded.Higher && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 0 {
		return nil
	}
	found := make([]*bestJump, len(kinds))
	r.FramesSimulated = job.sideBySide(ctx, len(kinds), func(i int, solver *steer.Solver) {
		kind := kinds[i]
		like := JumpOptions{Rules: kind.rules, Technique: kind.technique, Drop: kind.drop, MaxTaps: kind.taps}
		if like.Validate() != nil || ctx.Err() != nil {
			return
		}
		// Against a hurried best, any jump would seem to have nothing to fix.
		if trials := like.technique(kind.rules).Longest(ctx, solver, nil); len(trials) > 0 && ctx.Err() == nil {
			if clip, ok := review.LastJump(trials[0].Trace); ok {
				found[i] = &bestJump{clip.LandingLike(recorded.OnFloor), clip.LandingLike(recorded.OnEdge)}
			}
		}
	})
	bests := map[kindOfJump]*bestJump{}
	for i, kind := range kinds {
		if found[i] != nil {
			bests[kind] = found[i]
		}
	}
	r.Searches = len(bests)
	return bests
}

// cannotHelp reports a cause that even the best chain has against a single jump. Nobody ducks
// for the landing of every hop in a row, or waits for the stamina timer between them.
func (j *ReviewedJump) cannotHelp(cause recorded.Cause, c *Comparison) bool {
	// A take-off that is within this many units/s of the best lost its distance to stamina.
	const asFast = 2
	inChain := j.hopsOn || j.followsHop
	switch cause {
	case recorded.Duck:
		return inChain
	case recorded.FOGAndCap:
		return inChain && !j.Capped && (j.FOG == 1 || j.Prestrafe > c.BestPrestrafe-asFast)
	default:
		return false
	}
}

func (j *ReviewedJump) compare(best review.Clip, asked bool) {
	stats := best.Measure()
	c := &Comparison{BestDistance: max(stats.Distance, j.Distance), SearchedDistance: stats.Distance, BestPrestrafe: stats.Prestrafe, Losses: []recorded.Loss{}}
	if c.Lost = c.BestDistance - j.Distance; c.Lost > 0 {
		c.Losses = review.Losses(j.ledger, best)
	}
	var fixable []recorded.Loss
	lost := c.Lost
	for _, loss := range c.Losses {
		if loss.Units > 0 && j.cannotHelp(loss.Cause, c) {
			lost -= loss.Units
		} else {
			fixable = append(fixable, loss)
		}
	}
	if min(lost, c.Lost) >= WorthFixing && (asked || !j.LeadIn) {
		c.Fix = new(review.Costliest(fixable))
	}
	j.Comparison = c
}
