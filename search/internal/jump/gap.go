package jump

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
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump/platform"
)

// shallowPit is too shallow for edge friction, unless the far side is low.
const shallowPit = 40

// Gap is two wide platforms. The far one is Height higher, the gap is turned by Angle
// degrees from the axes, and the near one is RunUp deep, or with 0 endless.
type Gap struct {
	Width, Height, Angle, RunUp float64
	// Drop is the height of a ledge on the near platform, for the techniques that start on one.
	Drop float64
	// Deep gives every technique the pit of a high jump.
	Deep bool
	// Swerve, if above 0, is the most degrees that a run-up heads off the line across, so that it fits a narrow platform.
	Swerve float64
}

// GapSearch is one technique and one profile at a gap.
type GapSearch struct {
	*Technique
	asked     Gap
	platforms platform.Gap
	// turn is added to every yaw of a plan that was steered along +X.
	turn   physics.Angle
	solver *steer.Solver
}

// Search prepares a technique for the gap.
func (g Gap) Search(rules flat.Conditions, name objectives.Technique) *GapSearch {
	// The hull is square, so every angle plays like one from 0° to 45°.
	turn := physics.AngleFromDegrees(math.Abs(math.Remainder(g.Angle, 90)))
	gap := platform.Gap{Across: flat.NewDirection(turn), Height: float32(g.Height), Pit: shallowPit, Length: g.RunUp}
	if name == objectives.HighJump || g.Deep {
		gap.Pit = highJumpGap.Pit
	}
	if name.Drops() {
		gap.Ledge = float32(g.Drop)
	}
	t := &Technique{Conditions: rules, name: name, drop: gap.Ledge, maxTaps: DefaultMaxTaps, gap: &flat.Gap{Height: gap.Height}, overPit: true, deep: gap.Deep(), swerve: g.Swerve, runway: g.RunUp}
	return &GapSearch{Technique: t, asked: g, platforms: gap, turn: turn}
}

// withStrafes returns the search under another limit on them, where 0 is none.
func (s *GapSearch) withStrafes(limit int) *GapSearch {
	rules := s.Conditions
	rules.Profile.Strafes = limit
	return s.asked.Search(rules, s.name)
}

// WidthBound returns a width that no plan crosses more than, and false if no
// jump gets high enough.
func (s *GapSearch) WidthBound(ctx context.Context) (float64, bool) {
	var reach float64
	var ok bool
	if s.openEnded(ctx) {
		reach, ok = s.reachAfter(ctx, s.flyingStart())
	} else {
		reach, ok = s.reach(ctx)
	}
	// A sweep is cut that much short of a wall, and may land from there.
	return reach + 2*s.platforms.Overhang() + 2*world.Clearance, ok
}

func (s *GapSearch) turned(p plan.Plan) plan.Plan {
	p.Inputs = slices.Clone(p.Inputs)
	for i := range p.Inputs {
		p.Inputs[i].Yaw += s.turn
	}
	return p
}

func (s *GapSearch) evaluate(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	return widestCrossing(s.platforms, script, s.turned(p))
}

// FlatDistance returns the jump that is as hard as the gap: the same share of the best
// reach, on a level floor and along an axis. It returns false if no jump gets high enough.
func (s *GapSearch) FlatDistance(ctx context.Context) (float64, bool) {
	bound, ok := s.withStrafes(0).WidthBound(ctx)
	if !ok {
		return 0, false
	}
	level := s.asked
	level.Height = 0
	levelBound, _ := level.Search(s.Conditions, s.name).withStrafes(0).WidthBound(ctx)
	hull := 2 * s.platforms.Overhang()
	return objectives.HullWidth + math.Max(s.asked.Width-hull, 0)*(levelBound-hull)/(bound-hull), true
}

// Crossing is the best that a search made of a gap.
type Crossing struct {
	// Widest is the plan that crosses most, over its own gap, whose width is its value.
	// Trace is a plan over the gap that was asked about, and Crosses says that it lands.
	Widest  *steer.Trial
	Trace   *plan.Trace
	Crosses bool
	// LeastPrestrafe and FewestStrafes are the lowest that cross, if any does.
	LeastPrestrafe float64
	FewestStrafes  int
}

// Cross returns nil if it finds no plan at all.
func (s *GapSearch) Cross(ctx context.Context, solver *steer.Solver) *Crossing {
	best, made := s.best(ctx, solver)
	if best == nil {
		return nil
	}
	width := s.asked.Width
	if best.Value >= width {
		slowest := s.slowest(ctx, best, made[best.Script])
		// A flight with much to spare may meet the far wall on its way up.
		for _, t := range []*steer.Trial{best, slowest} {
			if trace := fitCrossing(s.platforms, t, s.turned(*t.Steered), width); trace != nil {
				return &Crossing{best, trace, true, MeasureLast(slowest.Trace).Prestrafe, s.fewestStrafes(ctx, best, made[best.Script])}
			}
		}
	}
	p := s.turned(*best.Steered)
	c := s.platforms.Cross(best.Script, &p)
	trace, _ := replayAcross(c, best.Script, p, c.Near, c.Near+width-2*c.Overhang())
	return &Crossing{Widest: best, Trace: trace}
}

// Widest returns the plan that crosses most, over its own gap, if that is at least
// as wide as the one asked about. Otherwise it returns nil.
func (s *GapSearch) Widest(ctx context.Context, solver *steer.Solver) *steer.Trial {
	if bound, ok := s.WidthBound(ctx); !ok || bound < s.asked.Width {
		return nil
	}
	if best, _ := s.best(ctx, solver); best != nil && best.Value >= s.asked.Width {
		return best
	}
	return nil
}

func (s *GapSearch) best(ctx context.Context, solver *steer.Solver) (*steer.Trial, map[*flat.Script]recipe) {
	if s.solver = solver; s.name == objectives.HopRunUp {
		return s.bestByHops(ctx)
	}
	return s.bestOfRecipes(ctx)
}

func (s *GapSearch) bestOfRecipes(ctx context.Context) (*steer.Trial, map[*flat.Script]recipe) {
	trials, made := s.find(ctx, s.recipes(ctx))
	if len(trials) == 0 {
		return nil, nil
	}
	s.solver.RefineJump(ctx, trials, s.evaluate)
	return trials[0], made
}

// find steers the recipes, and the first one again if the platform is too short for any.
func (s *GapSearch) find(ctx context.Context, recipes []recipe) ([]*steer.Trial, map[*flat.Script]recipe) {
	trials, made := s.search(ctx, s.solver, recipes, s.evaluate)
	if len(trials) == len(recipes) {
		return trials, made
	}
	for t, r := range s.squeeze(ctx, recipes[0]) {
		if trials, made[t.Script] = append(trials, t), r; ctx.Err() != nil {
			break
		}
	}
	steer.PreferSimple(trials)
	return trials, made
}

// squeeze yields plans that fit a short platform. It charges the recipe for the
// length of its approach, and closes in on the least charge that is enough.
func (s *GapSearch) squeeze(ctx context.Context, r recipe) iter.Seq2[*steer.Trial, recipe] {
	return func(yield func(*steer.Trial, recipe) bool) {
		const halvings = 6
		cheap, dear := 1.0/512, 16.0
		for i := 0; i < halvings && s.platforms.Length > 0; i++ {
			if r.approachCost = math.Sqrt(cheap * dear); ctx.Err() != nil {
				// There is time for one try, so it is the likeliest to fit.
				r.approachCost, i = dear, halvings
			}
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
func (s *GapSearch) vary(ctx context.Context, r recipe) *steer.Trial {
	best := s.steer(ctx, r)
	if best != nil && (best.Value >= s.asked.Width || r.approachCost == 0) {
		return best
	}
	for t := range s.squeeze(ctx, r) {
		if best == nil || t.Value > best.Value {
			best = t
		}
		if best.Value >= s.asked.Width || ctx.Err() != nil {
			break
		}
	}
	return best
}

// steer returns nil if the recipe gives no valid plan.
func (s *GapSearch) steer(ctx context.Context, r recipe) *steer.Trial {
	if trials, _ := s.search(ctx, s.solver, []recipe{r}, s.evaluate); len(trials) > 0 {
		return trials[0]
	}
	return nil
}

func (s *GapSearch) fewestStrafes(ctx context.Context, best *steer.Trial, r recipe) int {
	fewest := max(MeasureLast(best.Trace).Strafes, 1)
	// Small limits are likeliest, so the search doubles up to them and then halves.
	for low := 0; low+1 < fewest && ctx.Err() == nil; {
		r.strafes = min(max(2*low, 1), (low+fewest)/2)
		if s.crossesWith(ctx, r) {
			fewest = r.strafes
		} else {
			low = r.strafes
		}
	}
	return fewest
}

// crossesWith steers a recipe with fewer strafes, unless the bound rules that out.
func (s *GapSearch) crossesWith(ctx context.Context, r recipe) bool {
	if bound, _ := s.withStrafes(r.strafes).WidthBound(ctx); bound < s.asked.Width {
		return false
	}
	t := s.vary(ctx, r)
	return t != nil && t.Value >= s.asked.Width
}

// slowest returns the plan that crosses with the least prestrafe. It closes in on that from
// both sides, by asking the model what speed would use up the latest try's slack.
func (s *GapSearch) slowest(ctx context.Context, best *steer.Trial, r recipe) *steer.Trial {
	const rounds, closeEnough, slowest = 12, 0.3, 1.0
	skill, short, enough := s.Likely(), 0.0, MeasureLast(best.Trace).Prestrafe
	reachAt := func(speed float64) float64 { r.prestrafe = speed; return s.estimate(r, skill) }
	speed, slack, misses := enough, best.Value-s.asked.Width, 0
	for i := 0; i < rounds && (slack < 0 || slack > closeEnough) && enough-max(short, slowest) > closeEnough && ctx.Err() == nil; i++ {
		// Each miss in a row asks for more to spare, so that the tries do not creep up on the answer.
		need := reachAt(speed) - slack + closeEnough/2*float64(int(1)<<misses)
		const stepsPerUnit = 50
		step := sort.Search(int(enough*stepsPerUnit), func(step int) bool { return reachAt(slowest+float64(step)/stepsPerUnit) >= need })
		if speed = slowest + float64(step)/stepsPerUnit; speed <= short || speed >= enough {
			speed = (max(short, slowest) + enough) / 2
		}
		r.prestrafe = speed
		t := s.vary(ctx, r)
		if slack = -s.asked.Width; t != nil {
			slack += t.Value
		}
		if slack < 0 {
			short, misses = speed, misses+1
			continue
		}
		if enough, misses = speed, 0; MeasureLast(t.Trace).Prestrafe < MeasureLast(best.Trace).Prestrafe {
			best = t
		}
	}
	return best
}
