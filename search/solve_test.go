package search_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// asProblem poses a chain's own question to Solve.
func asProblem(o search.ChainOptions) search.SolveOptions {
	o = o.WithDefaults()
	p := search.Problem{
		Boxes: []physics.Box{plan.Floor(0)}, Frames: o.Frames, Moves: o.Moves,
		Start: plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: float32(o.Speed)}, Stamina: float32(o.Stamina)},
		Score: func(m *search.Moment) float64 { return float64(m.Origin.X) },
	}
	if o.Objective == objectives.Speed {
		p.Score = func(m *search.Moment) float64 { return m.Velocity.Horizontal() }
	}
	if o.Hops > 0 {
		p.Frames, p.Goal = 80*o.Hops, func(m *search.Moment) bool { return m.Landings == o.Hops }
		// A stay of FOG 3 or less ends before the stamina of a landing has run 30 ms further down.
		p.Allow = func(m *search.Moment) bool {
			return !m.Events.Walked || m.Frames <= 2 || m.Landings > 0 && m.Stamina > 700
		}
	}
	return search.SolveOptions{Rules: o.Rules, Problem: p}
}

func TestSolveComesWithinOnePercentOfChain(t *testing.T) {
	frames := search.ChainOptions{Rules: tasRules(), Frames: 400, Speed: 250}
	taps, speed := frames, frames
	taps.Frames, taps.Moves = 200, []objectives.Move{objectives.Bhop, objectives.DuckTap}
	speed.Frames, speed.Objective = 150, objectives.Speed
	human := search.ChainOptions{Rules: search.DefaultRules(plan.CS16), Frames: 150, Speed: 250}
	for name, o := range map[string]search.ChainOptions{"frames": frames, "taps": taps, "speed": speed, "hops": hopsFrom(3, 310), "human": human} {
		t.Run(name, func(t *testing.T) {
			chain, solved := testkit.Must(search.Chain(t.Context(), o))(t), testkit.Must(search.Solve(t.Context(), asProblem(o)))(t)
			if solved.Score < 0.99*chain.Value || o.Hops == 0 && solved.Score > chain.Bound {
				t.Errorf("Solve gets %.2f, and Chain %.2f of at most %.2f", solved.Score, chain.Value, chain.Bound)
			}
		})
	}
}

func shortProblem() search.SolveOptions {
	return asProblem(search.ChainOptions{Rules: search.DefaultRules(plan.CS16), Frames: 20, Speed: 100})
}

func TestSolveReachesAGoalAroundAWall(t *testing.T) {
	o, goal := shortProblem(), physics.Vec3{X: 200, Z: cs16.RestHeight}
	o.Frames, o.Boxes, o.Moves = 200, append(o.Boxes, testkit.Box(80, -60, 0, 100, 60, 200)), []objectives.Move{}
	o.Goal = func(m *search.Moment) bool { return m.Origin.Sub(goal).Length() < 16 }
	o.Score = func(m *search.Moment) float64 { return -float64(m.Origin.Sub(goal).Length()) - float64(m.Frames)/100 }
	r := testkit.Must(search.Solve(t.Context(), o))(t)
	if end := r.Trace.End(); end.Origin.Sub(goal).Length() >= 16 || slices.ContainsFunc(r.Trace.Inputs, func(in physics.Input) bool { return in.Jump || in.Duck }) {
		t.Errorf("ends at %v", end.Origin)
	}
}

func TestAnImpossibleProblemGivesItsBestTry(t *testing.T) {
	o := shortProblem()
	o.Allow = func(m *search.Moment) bool { return m.Frames <= 7 }
	if r, err := search.Solve(t.Context(), o); !errors.Is(err, search.ErrNoPlan) || len(r.Trace.States) != 7 || r.Stop != search.GaveUp {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestBadProblemsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*search.SolveOptions){
		"no Score":       func(o *search.SolveOptions) { o.Score = nil },
		"no world":       func(o *search.SolveOptions) { o.Boxes = nil },
		"frames must be": func(o *search.SolveOptions) { o.Frames = 0 },
		"inside a solid": func(o *search.SolveOptions) { o.Start.Origin.Z = 0 },
		"not q3":         func(o *search.SolveOptions) { o.Rules = search.DefaultRules(plan.Q3) },
		"unknown move":   func(o *search.SolveOptions) { o.Moves = []objectives.Move{"fly"} },
	} {
		o := shortProblem()
		change(&o)
		if _, err := search.Solve(t.Context(), o); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A search that goes on from a moment of a run gives a tape of the whole, which must keep
// the hands' limits across the join.
func TestSearchesGoOnFromAnyFrame(t *testing.T) {
	first := findRoute(t, quickRoute(objectives.Human, pitCourse()))
	for _, frame := range []int{1, first.Jumps[0].TakeOffFrame + 5, first.Jumps[0].LandingFrame + 1} {
		start := first.Trace.StartAt(frame)
		problem, course := shortProblem(), pitCourse()
		problem.Boxes, problem.Live, problem.Start, course.Start = first.Trace.Boxes, first.Trace.Live, start, &start
		for _, rest := range []*plan.Trace{
			testkit.Must(search.Solve(t.Context(), problem))(t).Trace, testkit.Must(search.Route(t.Context(), quickRoute(objectives.Human, course)))(t).Trace,
		} {
			var tape bytes.Buffer
			_ = results.WriteTape(&tape, rest.Plan)
			whole := testkit.Must(testkit.Must(results.ParseTape(tape.String()))(t).Replay())(t)
			if !slices.Equal(whole.States, slices.Concat(first.Trace.States[:len(whole.States)-len(rest.States)], rest.States)) ||
				!slices.Equal(whole.States[:frame], first.Trace.States[:frame]) {
				t.Errorf("from frame %d the tape plays otherwise", frame)
			}
			if err := problem.Profile.Check(whole); err != nil {
				t.Errorf("from frame %d: %v", frame, err)
			}
		}
	}
}

func TestARouteShowsItsTriesAndIsTheSameUnwatched(t *testing.T) {
	o := quickRoute(objectives.TAS, testkit.Must(results.ReadCourse("../examples/ramp.toml"))(t))
	unwatched, tries := findRoute(t, o), 0
	o.Observe = func(e search.Event) {
		if e.Best == nil && e.Try != nil {
			tries++
		}
	}
	if watched := findRoute(t, o); tries == 0 || !slices.Equal(watched.Trace.Inputs, unwatched.Trace.Inputs) {
		t.Errorf("after %d tries it takes %d frames, and unwatched %d", tries, watched.Frames, unwatched.Frames)
	}
}

func TestEventsCarryTheBestPlanAndTheReasonForStopping(t *testing.T) {
	for name, run := range map[string]func(context.Context, search.Budget) (*plan.Trace, search.Work){
		"solve": func(ctx context.Context, budget search.Budget) (*plan.Trace, search.Work) {
			o := shortProblem()
			o.Budget = budget
			r, _ := search.Solve(ctx, o)
			return r.Trace, r.Work
		},
		"chain": func(ctx context.Context, budget search.Budget) (*plan.Trace, search.Work) {
			o := hopsFrom(2, 310)
			o.Budget = budget
			r, _ := search.Chain(ctx, o)
			return r.Trace, r.Work
		},
		"jump": func(ctx context.Context, budget search.Budget) (*plan.Trace, search.Work) {
			r, _ := search.Jump(ctx, search.JumpOptions{Rules: tasRules(), Budget: budget, Technique: objectives.LongJump})
			return r.Trace, r.Work
		},
		"route": func(ctx context.Context, budget search.Budget) (*plan.Trace, search.Work) {
			o := quickRoute(objectives.TAS, pitCourse())
			o.Budget = budget
			r, _ := search.Route(ctx, o)
			return r.Trace, r.Work
		},
	} {
		var events []search.Event
		trace, work := run(t.Context(), search.Budget{Observe: func(e search.Event) { events = append(events, e) }})
		last, value := events[len(events)-1], math.Inf(-1)
		for _, e := range events[:len(events)-1] {
			if e.Stop != "" || e.Best != nil && e.Value < value {
				t.Errorf("%s: %+v follows a plan worth %v", name, e, value)
			} else if e.Best != nil {
				value = e.Value
			}
		}
		if last.Best != trace || last.Stop != search.Finished || work.Stop != last.Stop || math.IsInf(value, -1) {
			t.Errorf("%s ends with %+v, after a plan worth %v", name, last, value)
		}
		if _, unobserved := run(t.Context(), search.Budget{}); unobserved != work {
			t.Errorf("%s does %+v when observed, and otherwise %+v", name, work, unobserved)
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		late, stop := context.WithTimeout(t.Context(), 0)
		for ctx, want := range map[context.Context]search.StopReason{cancelled: search.Cancelled, late: search.TimeUp} {
			if _, work := run(ctx, search.Budget{}); work.Stop != want || !work.Stop.CutShort() {
				t.Errorf("%s stops with %+v, want %s", name, work, want)
			}
		}
		stop()
	}
}
