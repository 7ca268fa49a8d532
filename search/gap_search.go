package search

import (
	"context"
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/platform"
)

// shallowPit is too shallow for edge friction, unless the far side is low.
const shallowPit = 40

// gapSearch is one technique and one profile at a gap.
type gapSearch struct {
	*technique
	width     float64
	platforms platform.Gap
	// turn is added to every yaw of a plan that was steered along +X.
	turn   physics.Angle
	solver *flat.Solver
}

func (o GapOptions) newSearch(rules Rules, name objectives.Technique, solver *flat.Solver) *gapSearch {
	// The hull is square, so every angle plays like one from 0° to 45°.
	turn := physics.AngleFromDegrees(math.Abs(math.Remainder(o.Angle, 90)))
	gap := platform.Gap{Across: flat.NewDirection(turn), Height: float32(o.Height), Pit: shallowPit, Length: o.RunUp}
	if name == objectives.HighJump {
		gap.Pit = highJumpGap.Pit
	}
	t := &technique{Rules: rules, name: name, maxTaps: defaultMaxTaps, gap: &flat.Gap{Height: gap.Height}, overPit: true, deep: gap.Deep()}
	return &gapSearch{t, o.Width, gap, turn, solver}
}

// widthBound returns a width that no plan crosses more than, and false if no
// jump gets high enough.
func (s *gapSearch) widthBound(ctx context.Context) (float64, bool) {
	reach, ok := s.reach(ctx)
	// A sweep is cut that much short of a wall, and may land from there.
	return reach + 2*s.platforms.Overhang() + 2*world.Clearance, ok
}

func (s *gapSearch) turned(p plan.Plan) plan.Plan {
	p.Inputs = slices.Clone(p.Inputs)
	for i := range p.Inputs {
		p.Inputs[i].Yaw += s.turn
	}
	return p
}

func (s *gapSearch) judge(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	return widestCrossing(s.platforms, script, s.turned(p))
}

func (s *gapSearch) attempt(ctx context.Context) Attempt {
	a := Attempt{Verdict: Unknown, Slack: -s.width}
	if bound, ok := s.widthBound(ctx); ok {
		a.Bound = bound
	}
	if a.Bound < s.width {
		a.Verdict = Impossible
	}
	tries, made := s.find(ctx, s.recipes(ctx))
	if len(tries) == 0 {
		return a
	}
	perfect(ctx, s.solver, tries, s.judge)
	best := tries[0]
	a.Slack, a.Trick = best.value-s.width, trickOf(best.trace)
	if a.Slack >= 0 {
		slowest := s.slowest(ctx, best, made[best.script])
		// A flight with much to spare may meet the far wall on its way up.
		for _, t := range []*try{best, slowest} {
			if a.trace = fitCrossing(s.platforms, t, s.turned(*t.steered), s.width); a.trace != nil {
				a.Verdict, a.LeastPrestrafe = Possible, new(measureLast(slowest.trace).Prestrafe)
				a.FewestStrafes = new(s.fewestStrafes(ctx, best, made[best.script]))
				return a
			}
		}
	}
	p := s.turned(*best.steered)
	c := s.platforms.Cross(best.script, &p)
	a.trace, _ = replayAcross(c, best.script, p, c.Near, c.Near+s.width-2*c.Overhang())
	return a
}

// find steers the recipes, and the first one again if the platform is too short for any.
func (s *gapSearch) find(ctx context.Context, recipes []recipe) ([]*try, map[*flat.Script]recipe) {
	tries, made := s.search(ctx, s.solver, recipes, s.judge)
	if len(tries) == len(recipes) {
		return tries, made
	}
	for t, r := range s.squeeze(ctx, recipes[0]) {
		if tries, made[t.script] = append(tries, t), r; ctx.Err() != nil {
			break
		}
	}
	preferSimple(tries)
	return tries, made
}

// squeeze yields plans that fit a short platform. It charges the recipe for the
// length of its approach, and closes in on the least charge that is enough.
func (s *gapSearch) squeeze(ctx context.Context, r recipe) iter.Seq2[*try, recipe] {
	return func(yield func(*try, recipe) bool) {
		const halvings = 6
		cheap, dear := 1.0/512, 16.0
		for i := 0; i < halvings && s.platforms.Length > 0; i++ {
			r.approachCost = math.Sqrt(cheap * dear)
			if t := s.steer(ctx, r); t == nil {
				cheap = r.approachCost
			} else if dear = r.approachCost; !yield(t, r) {
				return
			}
		}
	}
}

// vary steers a recipe with a further limit. Its approach then differs too, and
// may need squeezing anew. It returns nil if there is no plan.
func (s *gapSearch) vary(ctx context.Context, r recipe) *try {
	best := s.steer(ctx, r)
	if best != nil && (best.value >= s.width || r.approachCost == 0) {
		return best
	}
	for t := range s.squeeze(ctx, r) {
		if best == nil || t.value > best.value {
			best = t
		}
		if best.value >= s.width || ctx.Err() != nil {
			break
		}
	}
	return best
}

// steer returns nil if the recipe gives no valid plan.
func (s *gapSearch) steer(ctx context.Context, r recipe) *try {
	if tries, _ := s.search(ctx, s.solver, []recipe{r}, s.judge); len(tries) > 0 {
		return tries[0]
	}
	return nil
}

func (s *gapSearch) fewestStrafes(ctx context.Context, best *try, r recipe) int {
	fewest := max(measureLast(best.trace).Strafes, 1)
	// Small limits are likeliest, so the search doubles up to them and then halves.
	for low := 0; low+1 < fewest && ctx.Err() == nil; {
		r.strafes = min(max(2*low, 1), (low+fewest)/2)
		if t := s.vary(ctx, r); t != nil && t.value >= s.width {
			fewest = r.strafes
		} else {
			low = r.strafes
		}
	}
	return fewest
}

// slowest returns the plan that crosses with the least prestrafe. It asks the model
// what speed would use up the slack, and corrects it by what steering really gives.
func (s *gapSearch) slowest(ctx context.Context, best *try, r recipe) *try {
	const rounds, closeEnough, stepsPerUnit = 4, 0.3, 50
	least, skill := measureLast(best.trace).Prestrafe, s.flat().Likely()
	reachAt := func(speed float64) float64 { r.prestrafe = speed; return s.estimate(r, skill) }
	speed, slack := least, best.value-s.width
	for i := 0; i < rounds && (slack < 0 || slack > closeEnough) && ctx.Err() == nil; i++ {
		need := reachAt(speed) - slack + closeEnough/2
		step := sort.Search(int(least*stepsPerUnit), func(step int) bool { return reachAt(1+float64(step)/stepsPerUnit) >= need })
		if r.prestrafe = 1 + float64(step)/stepsPerUnit; r.prestrafe >= least || r.prestrafe == speed {
			break
		}
		t := s.vary(ctx, r)
		if t == nil {
			break
		}
		if speed, slack = r.prestrafe, t.value-s.width; slack >= 0 && measureLast(t.trace).Prestrafe < least {
			best, least = t, measureLast(t.trace).Prestrafe
		}
	}
	return best
}
