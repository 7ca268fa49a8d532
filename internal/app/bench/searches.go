package bench

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// fixedSearch is a question whose plan is part of the signature.
type fixedSearch struct {
	// name is its command line.
	name string
	run  func(context.Context, search.Budget) (found, error)
}

// found is a search's main figure and its plan.
type found struct {
	value float64
	trace *plan.Trace
}

// digest is short enough to read out, and long enough never to hide a change.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// hash covers every input and every state of the plan.
func (f found) hash() (string, error) {
	all := sha256.New()
	err := results.WriteTrace(all, f.trace)
	return digest(all.Sum(nil)), err
}

// fixedSearches returns one small question for each kind of search.
func fixedSearches() []fixedSearch {
	human, q3 := search.DefaultRules(plan.CS16), search.DefaultRules(plan.Q3)
	tas := human
	tas.Profile = objectives.NewProfile(objectives.TAS)
	eightStrafes := tas
	eightStrafes.Profile.Strafes = 8
	landed := func(rules search.Rules, hops int, odds ...float64) search.ChainOptions {
		return search.ChainOptions{Rules: rules, Hops: hops, Speed: 310, Stamina: search.LandingStamina, Odds: odds}
	}
	return []fixedSearch{
		chain("chain --hops 5 --speed 310 --profile tas", landed(tas, 5)),
		jump("jump lj --profile tas --strafes 8", eightStrafes, objectives.LongJump),
		jump("jump dcj", human, objectives.DoubleCountJump),
		chain("chain --hops 1 --speed 310", landed(human, 1)),
		chain("chain --hops 2 --speed 310 --odds 0.5,0.5 --profile tas", landed(tas, 2, 0.5, 0.5)),
		chain("chain --frames 100 --speed 250 --moves bhop,ducktap --profile tas",
			search.ChainOptions{Rules: tas, Frames: 100, Speed: 250, Moves: []objectives.Move{objectives.Bhop, objectives.DuckTap}}),
		chain("chain --game q3 --frames 60 --speed 320", search.ChainOptions{Rules: q3, Frames: 60, Speed: 320}),
		{"fog --speed 310", func(ctx context.Context, _ search.Budget) (found, error) {
			r, err := search.FOG(ctx, search.FOGOptions{Rules: human, Speed: 310, Stamina: search.LandingStamina})
			return unless(err, func() found { return found{r.Rows[r.BestFOG-1].Speed, r.Trace} })
		}},
		{"gap 250 --technique lj --profile tas", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Gap(ctx, search.GapOptions{Rules: tas, Budget: budget, Width: 250, Techniques: []objectives.Technique{objectives.LongJump}})
			return unless(err, func() found { return found{r.Techniques[0].Slack, r.Trace} })
		}},
		{"overbounce --height 315", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Overbounce(ctx, search.OverbounceOptions{Fall: search.Fall{Rules: q3, Budget: budget, Speed: 320}, Height: 315, Objective: objectives.Speed})
			return unless(err, func() found { return found{*r.Value, r.Best.Trace} })
		}},
		{"search.Solve (most speed in 10 frames)", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Solve(ctx, search.SolveOptions{Rules: tas, Budget: budget, Problem: search.Problem{
				Boxes: []physics.Box{plan.Floor(0)}, Start: plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}}, Frames: 10,
				Score: func(m *search.Moment) float64 { return m.Velocity.Horizontal() },
			}})
			return unless(err, func() found { return found{r.Score, r.Trace} })
		}},
		{"route (over one block) --profile tas --quick", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Route(ctx, search.RouteOptions{Rules: tas, Budget: budget, Course: oneBlock(), BlockTime: search.DefaultBlockTime, Quick: true})
			return unless(err, func() found { return found{float64(r.Frames), r.Trace} })
		}},
	}
}

// unless reads a result only if there is one.
func unless(err error, read func() found) (found, error) {
	if err != nil {
		return found{}, err
	}
	return read(), nil
}

func chain(name string, o search.ChainOptions) fixedSearch {
	return fixedSearch{name, func(ctx context.Context, budget search.Budget) (found, error) {
		o.Budget = budget
		r, err := search.Chain(ctx, o)
		return unless(err, func() found { return found{r.Value, r.Trace} })
	}}
}

func jump(name string, rules search.Rules, technique objectives.Technique) fixedSearch {
	return fixedSearch{name, func(ctx context.Context, budget search.Budget) (found, error) {
		r, err := search.Jump(ctx, search.JumpOptions{Rules: rules, Budget: budget, Technique: technique})
		return unless(err, func() found { return found{r.Distance, r.Trace} })
	}}
}

// oneBlock is a pit that is too wide to clear without the bhop block in it.
func oneBlock() search.Course {
	top := func(from, to float32, kind search.BlockKind) search.Block {
		return search.Block{Box: physics.Box{Min: physics.Vec3{X: from, Y: -48, Z: -80}, Max: physics.Vec3{X: to, Y: 48}}, Kind: kind}
	}
	course := search.Course{
		Blocks: []search.Block{top(-160, 0, search.SolidBlock), top(130, 210, search.BhopBlock), top(330, 460, search.SolidBlock)},
		From:   &physics.Vec3{X: -100, Z: 40},
	}
	course.To = &objectives.Place{Box: course.Blocks[2].Box, Radius: 40}
	return course
}
