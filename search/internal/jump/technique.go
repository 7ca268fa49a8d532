// Package jump finds the longest jump of a technique from a standing start, onto a
// floor or across a gap. It turns the technique into schedules, has package steer play
// them on an endless floor, and builds the ledge or the platforms around each plan.
package jump

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/rank"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

// longestRunUpMsec is several times what the default friction needs to bring
// a prestrafe to its limit. Bounds hold for run-ups up to it.
const longestRunUpMsec = 5000

// Duck taps of a multi count jump.
const (
	LeastMultiTaps = 3
	DefaultMaxTaps = 5
)

// What a run-up may give up, in units, to be shorter. A human also needs swingMsec
// more, to swing the view from the prestrafe to a strafe.
const (
	machineTolerance, humanTolerance = 0.002, 0.03
	swingMsec                        = 100
)

// Technique is the set of plans that count as one kind of jump.
type Technique struct {
	flat.Conditions
	name    objectives.Technique
	drop    float32
	maxTaps int
	// hops is the length of a run-up of hops.
	hops int
	// gap, if set, is where the jump comes down, in place of the floor.
	gap *flat.Gap
	// overPit says that the jump leaves an edge, and deep that it goes so
	// near as to weigh edge friction.
	overPit, deep bool
	// swerve, if above 0, is the most degrees that the approach heads off the line. It then has only the length runway.
	swerve, runway float64
	// everyWay keeps the recipes that cannot win too.
	everyWay bool
}

// approaches returns the hops that may come before the measured jump. Each
// approach is a list of stages, and each stage a list of kinds.
func (t *Technique) approaches() [][][]flat.Kind {
	type hops = [][]flat.Kind
	tap := []flat.Kind{flat.Tap}
	if t.name == objectives.HopRunUp {
		return []hops{repeated(t.hops, hopKinds...)}
	}
	if t.name == objectives.MultiCountJump {
		var all []hops
		for taps := LeastMultiTaps; taps <= t.maxTaps; taps++ {
			all = append(all, repeated(taps, flat.Tap))
		}
		return all
	}
	return []hops{map[objectives.Technique]hops{
		objectives.CountJump:        {tap},
		objectives.DoubleCountJump:  {tap, tap},
		objectives.StandupCountJump: {{flat.StandupTap}},
		objectives.WeirdJump:        {{flat.WalkOff}},
		objectives.BhopJump:         {{flat.Jump}},
		objectives.StandupBhopJump:  {{flat.StandupJump}},
		objectives.DropBhopJump:     {{flat.DropJump}},
		objectives.DropCountJump:    {{flat.WalkOff, flat.DropJump}, tap},
	}[t.name]}
}

// repeated returns an approach of so many hops, each of any of some kinds.
func repeated(count int, kinds ...flat.Kind) [][]flat.Kind {
	return slices.Repeat([][]flat.Kind{kinds}, count)
}

// course starts at rest with the longest run-up.
func (t *Technique) course(approach [][]flat.Kind) *flat.Course {
	course := &flat.Course{Conditions: t.Conditions, Drop: t.drop, Gap: t.gap, Forward: t.overPit}
	for _, kinds := range append(slices.Clone(approach), []flat.Kind{flat.Measured}) {
		course.Stages = append(course.Stages, flat.Stage{Kinds: kinds, MinFOG: 1, MaxFOG: objectives.MaxTechniqueFOG})
	}
	course.Stages[0].MinFOG, course.Stages[0].MaxFOG = longestRunUpMsec/int(t.Msec), longestRunUpMsec/int(t.Msec)
	return course
}

// reach bounds how far the origin can travel in the measured flight. It returns
// false if no such flight exists.
func (t *Technique) reach(ctx context.Context) (bound float64, ok bool) {
	for _, approach := range t.approaches() {
		distance, exists := t.reachAfter(ctx, t.course(approach))
		bound, ok = max(bound, distance), ok || exists
	}
	return bound, ok
}

// reachAfter is reach for one course, which it changes.
func (t *Technique) reachAfter(ctx context.Context, course *flat.Course) (bound float64, ok bool) {
	if t.gap != nil {
		course.Gap = &flat.Gap{Height: t.gap.Height, ForBound: true}
	}
	if t.deep || flat.HasEdgeFriction(t.drop) {
		course.Settings.Friction *= min(course.Settings.EdgeFriction, 1)
	}
	ranking := rank.Rank(ctx, course, flat.Perfect, 1, nil)
	// Positions round at their own size, and the run-up adds to that.
	const runUpRounding = 0.005
	return ranking.JumpBound(ctx) + runUpRounding, !ranking.Empty()
}

// recipe is one way to try a technique.
type recipe struct {
	vertical *flat.Vertical
	hops     []flat.Hop
	// way picks how many frames feel edge friction, if any can.
	way int
	// Each of these, if above 0, limits the plan further.
	approachCost, prestrafe float64
	strafes                 int
}

// ways returns the recipe's scripts for one length of run-up.
func (t *Technique) ways(r recipe, runUp int) []*flat.Script {
	hops := slices.Clone(r.hops)
	hops[0].FOG = runUp
	script := r.vertical.Script(hops, flat.DistanceGoal)
	if r.strafes > 0 {
		script.Profile.Strafes = r.strafes
	}
	// The limit is one of timing against the speed cap.
	if _, capped := t.Settings.SpeedCap(); capped && len(hops) > 1 && t.Profile.HopPrestrafe > 0 {
		script = script.WithPrestrafe(t.Profile.TopTakeOff(t.Settings.MaxSpeed()))
	}
	if r.prestrafe > 0 {
		script = script.WithPrestrafe(r.prestrafe)
	}
	if r.approachCost > 0 {
		script = script.WithApproachCost(r.approachCost)
	}
	if t.swerve > 0 {
		script = script.WithSwerve(t.swerve)
	}
	switch {
	case t.deep:
		return script.AtDeepEdge()
	case hops[0].Kind == flat.WalkOff && flat.HasEdgeFriction(t.drop):
		return script.OffDeepLedge()
	default:
		return []*flat.Script{script}
	}
}

func (t *Technique) way(r recipe, runUp int) *flat.Script {
	ways := t.ways(r, runUp)
	return ways[min(r.way, len(ways)-1)]
}

// estimate returns the recipe's reach with the longest run-up.
func (t *Technique) estimate(r recipe, skill flat.Skill) float64 {
	return t.way(r, r.hops[0].FOG).Estimate(skill)
}

// cautious is a skill that leaves a plan something in hand.
func (t *Technique) cautious() flat.Skill {
	if t.Keyed() || t.overPit && t.Profile.Strafes > 0 {
		return t.Likely().Scaled(0.85)
	}
	return t.Likely().Scaled(0.97)
}

// script uses the shortest run-up that gives up next to nothing.
func (t *Technique) script(r recipe) *flat.Script {
	tolerance := machineTolerance
	if t.Keyed() {
		tolerance = humanTolerance
	}
	// A duck tap takes two frames, and a ledge needs one to stand on.
	const shortest = 3
	longest, enough := r.hops[0].FOG, t.estimate(r, t.cautious())-tolerance
	extra := sort.Search(longest-shortest, func(extra int) bool { return t.way(r, shortest+extra).Estimate(t.cautious()) >= enough })
	if t.Keyed() && r.prestrafe == 0 {
		extra += swingMsec / int(t.Msec)
	}
	if t.swerve > 0 {
		longest = min(longest, max(int(1000*t.runway/float64(t.Settings.MaxSpeed()))/int(t.Msec), shortest))
	}
	return t.way(r, min(shortest+extra, longest))
}

// recipes returns those worth steering, the likeliest first.
func (t *Technique) recipes(ctx context.Context) []recipe {
	type scored struct {
		recipe
		likely, cautious float64
	}
	var all []scored
	likely := t.Likely().Scaled(0.9999)
	for _, approach := range t.approaches() {
		if all != nil && ctx.Err() != nil {
			break
		}
		course := t.course(approach)
		vertical := flat.NewVertical(course)
		const depth, each = 2, 4
		var schedules []rank.Schedule
		for _, skill := range []flat.Skill{likely, t.cautious()} {
			for _, schedule := range rank.Rank(ctx, course, skill, depth, nil).Best(flat.DistanceGoal, each) {
				schedules = rank.AddSchedule(schedules, schedule)
			}
		}
		for _, schedule := range schedules {
			r := recipe{vertical: vertical, hops: schedule.Hops}
			for way := range t.ways(r, r.hops[0].FOG) {
				// Only a replay shows which way off a ledge is real, so they rank as one.
				if t.deep {
					r.way = way
				}
				s := scored{r, t.estimate(r, likely), t.estimate(r, t.cautious())}
				s.way = way
				all = append(all, s)
			}
		}
	}
	// Whole hundredths, so that equals keep their order: the simplest comes first.
	slices.SortStableFunc(all, func(a, b scored) int {
		return cmp.Compare(int(100*(3*b.likely+b.cautious)/4), int(100*(3*a.likely+a.cautious)/4))
	})
	const withinUnits = 4
	most := 3
	if flat.HasEdgeFriction(t.drop) {
		most *= 2
	}
	var recipes []recipe
	for _, s := range all {
		if len(recipes) < most && s.likely > all[0].likely-withinUnits || t.everyWay {
			recipes = append(recipes, s.recipe)
		}
	}
	return t.withSoonest(recipes)
}

// withSoonest adds the first recipe at FOG 1 for a real player. The model expects such
// hands to gain on the ground as a machine's do, and so prefers to wait there.
func (t *Technique) withSoonest(recipes []recipe) []recipe {
	if recipes == nil || len(recipes[0].hops) == 1 || t.Profile.Flawless() {
		return recipes
	}
	soonest := recipes[0]
	soonest.hops = slices.Clone(soonest.hops)
	soonest.hops[len(soonest.hops)-1] = flat.Hop{Kind: flat.Measured, FOG: 1}
	if slices.ContainsFunc(recipes, func(r recipe) bool { return slices.Equal(r.hops, soonest.hops) }) || soonest.vertical.Script(soonest.hops, flat.DistanceGoal) == nil {
		return recipes
	}
	return append(recipes, soonest)
}

// search steers the recipes, and returns their trials with the best first.
func (t *Technique) search(ctx context.Context, solver *steer.Solver, recipes []recipe, evaluate steer.Evaluator) ([]*steer.Trial, map[*flat.Script]recipe) {
	scripts, made := make([]*flat.Script, len(recipes)), map[*flat.Script]recipe{}
	for i, r := range recipes {
		scripts[i] = t.script(r)
		made[scripts[i]] = r
	}
	trials := solver.Try(ctx, scripts, evaluate)
	steer.PreferSimple(trials)
	return trials, made
}
