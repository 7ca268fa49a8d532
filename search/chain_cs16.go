package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

const (
	// firstSchedules are steered for each unit of effort, and then up to
	// laterSchedules more that could still win.
	firstSchedules = 6
	laterSchedules = 12
	mostRunnersUp  = 5
)

// speedGoal still values distance a little, so that a plan goes straight where
// that is free.
var (
	distanceGoal = flat.Goal{Distance: 1}
	speedGoal    = flat.Goal{Distance: 5e-5, Speed: 1}
)

// chainSearch is one CS 1.6 chain question being answered.
type chainSearch struct {
	ChainOptions
	course *flat.Course
	goal   flat.Goal
	solver *flat.Solver
	// perfect gives the bound, and likely orders the schedules for the profile.
	perfect, likely *flat.Ranking
	// others are the best schedules for perfect steering, and for a human who steers
	// worse than is likely.
	others []flat.Schedule
}

func chainCS16(ctx context.Context, o ChainOptions) (*ChainResult, error) {
	o = o.withoutCertainOdds()
	s := &chainSearch{ChainOptions: o, course: o.course(), goal: distanceGoal, solver: o.solver()}
	if o.Objective == objectives.Speed {
		s.goal = speedGoal
	}
	s.rank(ctx)
	if s.perfect.Empty() {
		return nil, fmt.Errorf("%w: no sequence of these moves fits the FOG limits and stays %v from the speed cap", ErrNoPlan, objectives.CapMargin)
	}
	find := s.best
	if o.Odds != nil {
		find = s.byLuck
	}
	result, err := find(ctx)
	if err != nil {
		return nil, err
	}
	if o.Front {
		result.Front = s.front(ctx, result.Sequence)
	}
	if o.Profile.Name == objectives.Human && o.Odds == nil && ctx.Err() == nil {
		result.Machine = s.machineValue(ctx)
	}
	result.FramesSimulated = s.solver.Simulated()
	return result, nil
}

func (o ChainOptions) course() *flat.Course {
	var kinds []flat.Kind
	for i, kind := range []flat.Kind{flat.Jump, flat.StandupJump, flat.Tap} {
		if slices.Contains(o.Moves, objectives.Moves()[i]) {
			kinds = append(kinds, kind)
		}
	}
	course := &flat.Course{Rules: o.flat(), Speed: float32(o.Speed), Stamina: float32(o.Stamina), Frames: o.Frames}
	for hop := range max(o.Hops, 1) {
		stage := flat.Stage{Kinds: kinds, MinFOG: 1, MaxFOG: max(o.MaxFOG, len(o.Odds))}
		if o.FOGs != nil {
			stage.MinFOG, stage.MaxFOG = o.FOGs[hop], o.FOGs[hop]
		}
		course.Stages = append(course.Stages, stage)
	}
	return course
}

func (s *chainSearch) rank(ctx context.Context) {
	// A course of frames has so many states that runners-up turn up by themselves.
	depth := 8
	if s.Frames > 0 {
		depth = min(s.solver.Effort, depth)
	}
	skills := slices.Compact([]flat.Skill{flat.Perfect, s.course.Likely()})
	likely := len(skills) - 1
	if s.Profile.Name == objectives.Human && s.Odds == nil {
		skills = append(skills, s.course.Likely().Others()...)
	}
	rankings, best := make([]*flat.Ranking, likely+1), make([][]flat.Schedule, len(skills))
	s.solver.Meter.Expect(len(skills) * s.Frames)
	pool.Run(s.solver.Workers, len(skills), func(_, i int) {
		// A ranking of frames is large, so only those that are needed whole are kept.
		ranking := flat.Rank(ctx, s.course, skills[i], depth, s.solver.Meter)
		if best[i] = ranking.Best(s.goal, 2); i <= likely {
			rankings[i] = ranking
		}
	})
	s.perfect, s.likely, s.others = rankings[0], rankings[likely], slices.Concat(best...)
}

func (s *chainSearch) bound() float64 {
	distance, speed := s.perfect.Bound()
	if s.Objective == objectives.Speed {
		return speed
	}
	return distance
}

// judgeChain values a plan by its script's goal.
func judgeChain(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	trace, err := onFloor(&p)
	if err != nil {
		return nil, 0
	}
	return trace, script.Goal.Value(objectives.Distance.Value(trace), objectives.Speed.Value(trace))
}

func (s *chainSearch) scripts(schedules []flat.Schedule, goal flat.Goal) []*flat.Script {
	scripts := make([]*flat.Script, len(schedules))
	for i, schedule := range schedules {
		scripts[i] = s.perfect.Script(schedule.Hops, goal)
	}
	return scripts
}

func (s *chainSearch) best(ctx context.Context) (*ChainResult, error) {
	effort := s.solver.Effort
	ranked := s.likely.Best(s.goal, (firstSchedules+laterSchedules)*effort)
	first := slices.Clone(ranked[:min(firstSchedules*effort, len(ranked))])
	later := ranked[len(first):]
	for _, schedule := range s.others {
		// The same buttons are worth another try if they brake where the first are cut.
		if !slices.ContainsFunc(first, func(f flat.Schedule) bool { return slices.Equal(f.Hops, schedule.Hops) }) {
			first = append(first, schedule)
		}
	}
	tries := glance(ctx, s.solver, s.scripts(first, s.goal), judgeChain)
	sortTries(tries)
	if len(tries) > 0 {
		later = s.couldWin(later, first, tries[0])
	}
	if ctx.Err() == nil {
		tries = append(tries, glance(ctx, s.solver, s.scripts(later, s.goal), judgeChain)...)
	}
	if len(tries) == 0 {
		return nil, fmt.Errorf("%w: no steering keeps the profile's limits and the margin from the speed cap", ErrNoPlan)
	}
	sortTries(tries)
	refine(ctx, s.solver, contenders(tries, s.solver.Growth()), judgeChain)
	sortTries(tries)

	result := newChainResult(tries[0].trace, s.Objective, s.bound())
	for _, t := range tries[1:] {
		other, value := newSequence(t.trace), s.Objective.Value(t.trace)
		listed := slices.ContainsFunc(result.RunnersUp, func(r RunnerUp) bool { return r.sameHops(other) })
		if !listed && !result.sameHops(other) && len(result.RunnersUp) < mostRunnersUp {
			result.RunnersUp = append(result.RunnersUp, RunnerUp{other, value, max(result.Value-value, 0)})
		}
	}
	return result, nil
}

func (s Sequence) sameHops(other Sequence) bool {
	return slices.Equal(s.FOGs, other.FOGs) && slices.Equal(s.Moves, other.Moves)
}

// couldWin keeps the schedules that would beat the leader if steering cost them
// a third less than it cost the leader. Only a machine's steering is that
// predictable, and in a long chain the same small choices merely repeat.
func (s *chainSearch) couldWin(later, first []flat.Schedule, leader *try) []flat.Schedule {
	const longChain = 1000
	if s.likely != s.perfect || leader.script.Frames() > longChain*s.solver.Effort {
		return nil
	}
	worth := func(schedule flat.Schedule) float64 { return s.goal.Value(schedule.Distance, schedule.Speed) }
	own := first[slices.IndexFunc(first, func(f flat.Schedule) bool { return slices.Equal(f.Hops, leader.script.Hops) })]
	loss := worth(own) - leader.value
	return slices.DeleteFunc(later, func(schedule flat.Schedule) bool { return worth(schedule)-loss*2/3 <= leader.value })
}

// machineValue returns what the best schedules give with no limit on the input.
func (s *chainSearch) machineValue(ctx context.Context) float64 {
	machine := *s
	machine.Rules = s.machine()
	machine.course = machine.ChainOptions.course()
	if s.Profile.Efficiency < 100 {
		machine.rank(ctx)
	}
	var scripts []*flat.Script
	for _, schedule := range machine.perfect.Best(s.goal, 2) {
		scripts = append(scripts, machine.course.Script(schedule.Hops, s.goal))
	}
	best := 0.0
	for _, t := range glance(ctx, s.solver, scripts, judgeChain) {
		best = max(best, s.Objective.Value(t.trace))
	}
	return best
}

// front steers the best schedule for each of a range of prices of speed, in
// units of distance, and keeps the plans that no other beats on both.
func (s *chainSearch) front(ctx context.Context, best Sequence) []Sequence {
	goals := []flat.Goal{distanceGoal, speedGoal}
	for price := 0.125; price <= 64; price *= 2 {
		goals = append(goals, flat.Goal{Distance: 1 / (1 + price), Speed: price / (1 + price)})
	}
	var scripts []*flat.Script
	for _, goal := range goals {
		scripts = append(scripts, s.scripts(s.likely.Best(goal, 1), goal)...)
	}
	// No price picks a point in a hollow of the front, so those schedules go in too.
	const mostHollow = 8
	scripts = append(scripts, s.scripts(s.likely.Front(mostHollow), distanceGoal)...)
	points := []Sequence{best}
	for _, t := range glance(ctx, s.solver, scripts, judgeChain) {
		points = append(points, newSequence(t.trace))
	}
	slices.SortStableFunc(points, func(a, b Sequence) int { return cmp.Compare(b.Distance, a.Distance) })
	// A point must add speed that a player could notice.
	const leastGain = 0.05
	front := points[:1]
	for _, point := range points[1:] {
		if point.FinalSpeed > front[len(front)-1].FinalSpeed+leastGain {
			front = append(front, point)
		}
	}
	return front
}
