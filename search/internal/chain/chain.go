// Package chain finds the best run of CS 1.6 hops on a flat floor. Package rank orders
// the schedules and gives the bound, and package steer plays the leading ones.
package chain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/rank"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/pool"
)

const (
	// firstSchedules are steered for each unit of effort, and then up to
	// laterSchedules more that could still win.
	firstSchedules = 6
	laterSchedules = 12
)

// goal is an objective in the terms of a flat search.
type goal struct {
	// worth is the objective's own sum, and steering the one that the beam follows.
	worth, steering flat.Goal
}

// speedGoal still values distance a little, so that a plan goes straight where
// that is free.
var speedGoal = flat.Goal{Distance: 5e-5, Speed: 1}

// goals has a row for each objective that a chain can have.
var goals = map[objectives.Objective]goal{
	objectives.Distance: {flat.DistanceGoal, flat.DistanceGoal},
	objectives.Speed:    {flat.Goal{Speed: 1}, speedGoal},
}

// Objectives lists those that a chain can have.
func Objectives() []objectives.Objective { return slices.Sorted(maps.Keys(goals)) }

// Options describe a chain to find. Their fields are those of search.ChainOptions.
type Options struct {
	flat.Conditions
	Hops, Frames, MaxFOG int
	Speed, Stamina       float64
	Objective            objectives.Objective
	Moves                []objectives.Move
	FOGs                 []int
	Odds                 []float64
	WorstCase            bool
}

// Search is a task whose schedules have been ranked.
type Search struct {
	Options
	course *flat.Course
	goal   flat.Goal
	solver *steer.Solver
	// perfect gives the bound, and likely orders the schedules for the profile.
	perfect, likely *rank.Ranking
	// others are the best schedules for perfect steering, and for a human who steers
	// worse than is likely.
	others []rank.Schedule
}

// New ranks a task's schedules.
func New(ctx context.Context, task Options, solver *steer.Solver) (*Search, error) {
	s := &Search{Options: task, course: task.course(), goal: goals[task.Objective].steering, solver: solver}
	if s.rank(ctx); s.perfect.Empty() {
		return nil, fmt.Errorf("%w: no sequence of these moves fits the FOG limits and stays %v from the speed cap", crew.ErrNoPlan, objectives.CapMargin)
	}
	return s, nil
}

func (o Options) course() *flat.Course {
	var kinds []flat.Kind
	for i, kind := range []flat.Kind{flat.Jump, flat.StandupJump, flat.Tap} {
		if slices.Contains(o.Moves, objectives.Moves()[i]) {
			kinds = append(kinds, kind)
		}
	}
	course := &flat.Course{Conditions: o.Conditions, Speed: float32(o.Speed), Stamina: float32(o.Stamina), Frames: o.Frames}
	for hop := range max(o.Hops, 1) {
		stage := flat.Stage{Kinds: kinds, MinFOG: 1, MaxFOG: max(o.MaxFOG, len(o.Odds))}
		if o.FOGs != nil {
			stage.MinFOG, stage.MaxFOG = o.FOGs[hop], o.FOGs[hop]
		}
		course.Stages = append(course.Stages, stage)
	}
	return course
}

func (s *Search) rank(ctx context.Context) {
	// A course of frames has so many states that runners-up turn up by themselves.
	depth := 8
	if s.Frames > 0 {
		depth = min(s.solver.Effort, depth)
	}
	skills := slices.Compact([]flat.Skill{flat.Perfect, s.course.Likely()})
	likely := len(skills) - 1
	if s.Keyed() && s.Odds == nil {
		skills = append(skills, s.course.Likely().Others()...)
	}
	rankings, best := make([]*rank.Ranking, likely+1), make([][]rank.Schedule, len(skills))
	s.solver.Meter.Expect(len(skills) * s.Frames)
	pool.Run(s.solver.Workers, len(skills), func(_, i int) {
		if i > likely && ctx.Err() != nil {
			return
		}
		// A ranking of frames is large, so only those that are needed whole are kept.
		ranking := rank.Rank(ctx, s.course, skills[i], depth, s.solver.Meter)
		if best[i] = ranking.Best(s.goal, 2); i <= likely {
			rankings[i] = ranking
		}
	})
	s.perfect, s.likely, s.others = rankings[0], rankings[likely], slices.Concat(best...)
}

// Bound returns a value that no plan with the task's moves passes.
func (s *Search) Bound() float64 { return goals[s.Objective].worth.Value(s.perfect.Bound()) }

// evaluate values a plan by its script's goal.
func evaluate(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	trace, err := flat.OnFloor(&p)
	if err != nil {
		return nil, 0
	}
	return trace, script.Goal.Value(objectives.Distance.Value(trace), objectives.Speed.Value(trace))
}

func (s *Search) scripts(schedules []rank.Schedule, goal flat.Goal) []*flat.Script {
	scripts := make([]*flat.Script, len(schedules))
	for i, schedule := range schedules {
		scripts[i] = s.perfect.Script(schedule.Hops, goal)
	}
	return scripts
}

// Best returns the plan of each schedule that was steered, best first.
func (s *Search) Best(ctx context.Context) ([]*steer.Trial, error) {
	effort := s.solver.Effort
	ranked := s.likely.Best(s.goal, (firstSchedules+laterSchedules)*effort)
	first := slices.Clone(ranked[:min(firstSchedules*effort, len(ranked))])
	later := ranked[len(first):]
	for _, schedule := range s.others {
		// The same buttons are worth another try if they brake where the first are cut.
		if !slices.ContainsFunc(first, func(f rank.Schedule) bool { return slices.Equal(f.Hops, schedule.Hops) }) {
			first = append(first, schedule)
		}
	}
	trials := s.solver.Try(ctx, s.scripts(first, s.goal), evaluate)
	steer.SortTrials(trials)
	if len(trials) > 0 {
		later = s.couldWin(later, first, trials[0])
	}
	if ctx.Err() == nil {
		trials = append(trials, s.solver.Try(ctx, s.scripts(later, s.goal), evaluate)...)
	}
	if len(trials) == 0 {
		return nil, fmt.Errorf("%w: no steering keeps the profile's limits and the margin from the speed cap", crew.ErrNoPlan)
	}
	steer.SortTrials(trials)
	s.solver.Meter.Offer(trials[0].Trace, s.Objective.Value(trials[0].Trace))
	s.solver.Refine(ctx, trials, evaluate)
	steer.SortTrials(trials)
	return trials, nil
}

// couldWin keeps the schedules that would beat the leader if steering cost them
// a third less than it cost the leader. Only a machine's steering is that
// predictable, and in a long chain the same small choices merely repeat.
func (s *Search) couldWin(later, first []rank.Schedule, leader *steer.Trial) []rank.Schedule {
	const longChain = 1000
	if s.likely != s.perfect || len(leader.Script.Frames) > longChain*s.solver.Effort {
		return nil
	}
	worth := func(schedule rank.Schedule) float64 { return s.goal.Value(schedule.Distance, schedule.Speed) }
	own := first[slices.IndexFunc(first, func(f rank.Schedule) bool { return slices.Equal(f.Hops, leader.Script.Hops) })]
	loss := worth(own) - leader.Value
	return slices.DeleteFunc(later, func(schedule rank.Schedule) bool { return worth(schedule)-loss*2/3 <= leader.Value })
}

// MachineValue returns what the best schedules give with no limit on the input.
func (s *Search) MachineValue(ctx context.Context) float64 {
	machine := *s
	machine.Profile = objectives.NewProfile(objectives.TAS)
	machine.course = machine.Options.course()
	if s.Profile.Efficiency < 100 {
		machine.rank(ctx)
	}
	var scripts []*flat.Script
	for _, schedule := range machine.perfect.Best(s.goal, 2) {
		scripts = append(scripts, machine.course.Script(schedule.Hops, s.goal))
	}
	best := 0.0
	for _, t := range s.solver.Try(ctx, scripts, evaluate) {
		best = max(best, s.Objective.Value(t.Trace))
	}
	return best
}

// Front steers the best schedule for each of a range of prices of speed, in units of
// distance, and keeps the plans that no other beats on both.
func (s *Search) Front(ctx context.Context, best *plan.Trace) []*plan.Trace {
	if ctx.Err() != nil {
		return []*plan.Trace{best}
	}
	priced := []flat.Goal{flat.DistanceGoal, speedGoal}
	for price := 0.125; price <= 64; price *= 2 {
		priced = append(priced, flat.Goal{Distance: 1 / (1 + price), Speed: price / (1 + price)})
	}
	var scripts []*flat.Script
	for _, goal := range priced {
		scripts = append(scripts, s.scripts(s.likely.Best(goal, 1), goal)...)
	}
	// No price picks a point in a hollow of the front, so those schedules go in too.
	const mostHollow = 8
	scripts = append(scripts, s.scripts(s.likely.Front(mostHollow), flat.DistanceGoal)...)
	points := []*plan.Trace{best}
	for _, t := range s.solver.Try(ctx, scripts, evaluate) {
		points = append(points, t.Trace)
	}
	slices.SortStableFunc(points, func(a, b *plan.Trace) int { return cmp.Compare(b.End().Origin.X, a.End().Origin.X) })
	// A point must add speed that a player could notice.
	const leastGain = 0.05
	front := points[:1]
	for _, point := range points[1:] {
		if objectives.Speed.Value(point) > objectives.Speed.Value(front[len(front)-1])+leastGain {
			front = append(front, point)
		}
	}
	return front
}
