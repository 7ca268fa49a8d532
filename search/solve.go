package search

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/solve"
)

// maxSolveFrames is the longest Problem.
const maxSolveFrames = 10_000

// Problem is a caller's own question about CS 1.6 movement. Its functions are called
// from several goroutines, for millions of candidates. They must depend on nothing but
// their Moment, and must not keep it.
type Problem struct {
	// Map, Boxes and Live are the world, as in a plan.Plan. plan.Floor gives a flat one.
	Map   *plan.Map
	Boxes []physics.Box
	Live  *server.Live
	// Start is the player, or from Trace.StartAt any moment of another run in that world.
	Start plan.Start
	// Frames is the length of the plan. With a Goal it is the most that it may have.
	// The limit is 10,000.
	Frames int
	// Moves are the hops allowed besides running. nil means all, and an empty list none.
	Moves []objectives.Move

	// Score is what a plan is worth that ends with a moment. Higher is better. With a
	// Goal it is also asked on the way, where it should rise as the goal comes nearer.
	Score func(*Moment) float64
	// Allow, if set, must hold after every frame.
	Allow func(*Moment) bool
	// Goal, if set, ends the plan with the first frame after which it holds.
	Goal func(*Moment) bool
}

// Moment is the player after a frame of a candidate plan.
type Moment struct {
	plan.State
	Input physics.Input
	// Frames and Landings count from the start, this frame included.
	Frames, Landings int
	// Health changes only in a live world. No plan lets it reach 0.
	Health float32
}

// SolveOptions are a Problem, the game that it is posed in, and the work allowed.
type SolveOptions struct {
	Rules
	Budget
	Problem `json:"-"`
}

// SolveResult is the best plan found for a Problem.
type SolveResult struct {
	Work
	// Score is that of the replay's last frame.
	Score float64     `json:"score"`
	Trace *plan.Trace `json:"-"`
}

// Validate reports options that cannot be answered.
func (o SolveOptions) Validate() error {
	o.Rules = o.orDefaults(plan.CS16)
	_, err := o.task()
	return err
}

// Solve finds input that scores well on a caller's own problem. It runs, strafes, hops
// and ducks, within the profile's limits and with the margins of every other plan. It
// proves no bound, and plans no ladders, swimming or use: Route finds a way through a map.
//
// If no plan keeps to Allow and reaches Goal, it returns ErrNoPlan together with the
// best try, as far as that was allowed.
func Solve(ctx context.Context, o SolveOptions) (*SolveResult, error) {
	o.Rules = o.orDefaults(plan.CS16)
	task, err := o.task()
	if err != nil {
		return nil, err
	}
	job := o.begin()
	if task.Crew = job.Crew; o.Observe != nil {
		task.Improved = func(inputs []physics.Input) {
			if r, finished, err := o.replay(inputs, task.Start.OnGround); err == nil && finished {
				job.Meter.Offer(r.Trace, r.Score)
			}
		}
	}
	found := solve.Search(ctx, task)
	result, finished, err := o.replay(found.Inputs, task.Start.OnGround)
	if err == nil && finished != found.Finished {
		err = fault.BadInput("the problem's functions judge the same plan in two ways: they must depend on their Moment alone")
	}
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	if result.Work = job.end(ctx, outcome{found.Simulated, result.Trace, result.Score, !finished}); !finished {
		return result, unlessCutShort(ctx, fmt.Errorf("%w: the best try keeps to the constraint for %d frames, and does not finish", ErrNoPlan, len(found.Inputs)))
	}
	return result, nil
}

func (o SolveOptions) plan(inputs []physics.Input) *plan.Plan {
	return &plan.Plan{Settings: o.Settings, Map: o.Map, Boxes: o.Boxes, Live: o.Live, Start: o.Start, Inputs: inputs}
}

func (o SolveOptions) task() (task solve.Problem, err error) {
	err = fault.First(o.validateCS16("a caller's problem", 1), o.Budget.Validate(), validateMoves(o.Moves, objectives.Moves()),
		fault.Range("frames", o.Frames, 1, maxSolveFrames), fault.Range("the number of boxes", len(o.Boxes), 0, plan.MaxBoxes))
	switch {
	case err != nil:
		return task, err
	case o.Score == nil:
		return task, fault.BadInput("the problem has no Score")
	case o.Map == nil && len(o.Boxes) == 0:
		return task, fault.BadInput("the problem has no world: give a Map or some Boxes, such as plan.Floor")
	case o.Map != nil && o.Map.CS16 == nil:
		return task, fault.BadInput("the problem's map is not one of cs16")
	}
	task = solve.Problem{Game: exact.Game{Settings: o.Settings.CS16, Msec: o.Msec, Profile: o.Profile}, Frames: o.Frames, Moves: o.Moves}
	if o.Moves == nil {
		task.Moves = objectives.Moves()
	}
	if o.Live != nil {
		task.BlockFrames = blockFrames(DefaultBlockTime, o.Msec)
	}
	if task.Level, err = o.plan(nil).Level(); err != nil {
		return task, err
	}
	task.NewJudge = func() solve.Judge {
		moment := new(Moment)
		return func(f *solve.Frame) (solve.Verdict, float64) {
			*moment = Moment{plan.State{Player: f.After.Player, Events: f.Events.Move}, f.Input, f.Played, f.Landings, f.After.Health}
			return o.judge(moment)
		}
	}
	task.Start, err = task.Game.Start(o.Start)
	return task, err
}

func (p *Problem) judge(m *Moment) (verdict solve.Verdict, score float64) {
	switch {
	case p.Allow != nil && !p.Allow(m):
		return solve.Broken, 0
	case p.Goal == nil && m.Frames < p.Frames:
		return solve.Unfinished, 0
	case p.Goal == nil || p.Goal(m):
		verdict = solve.Finished
	default:
		verdict = solve.Unfinished
	}
	if score = p.Score(m); math.IsNaN(score) {
		return solve.Broken, 0
	}
	return verdict, score
}

// replay plays a plan afresh, holds it to the profile, and judges it.
func (o SolveOptions) replay(inputs []physics.Input, onGround bool) (result *SolveResult, finished bool, err error) {
	trace, err := o.plan(inputs).Replay()
	if err == nil {
		err = o.Profile.Check(trace)
	}
	if err != nil {
		return nil, false, err
	}
	result, verdict := &SolveResult{Trace: trace}, solve.Unfinished
	for moment := range moments(trace, onGround) {
		if verdict, result.Score = o.judge(moment); verdict != solve.Unfinished {
			break
		}
	}
	return result, verdict == solve.Finished, nil
}

// moments yields one for each frame of a trace that begins on the ground or not.
func moments(trace *plan.Trace, onGround bool) iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		moment := Moment{Health: server.FullHealth}
		for frame, state := range trace.States {
			if state.OnGround && !onGround {
				moment.Landings++
			}
			onGround = state.OnGround
			if moment.State, moment.Input, moment.Frames = state, trace.Inputs[frame], frame+1; trace.LiveStates != nil {
				moment.Health = trace.LiveStates[frame].Health
			}
			if !yield(&moment) {
				return
			}
		}
	}
}

func validateMoves(moves, known []objectives.Move) error {
	for _, move := range moves {
		if !slices.Contains(known, move) {
			return fault.Unknown("move", string(move), known)
		}
	}
	return nil
}
