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
	// frames counts those simulated.
	frames int64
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
	tas := machine()
	eightStrafes := tas
	eightStrafes.Profile.Strafes = 8
	landed := func(rules search.Rules, hops int, odds ...float64) search.ChainOptions {
		return search.ChainOptions{Rules: rules, Hops: hops, Speed: 310, Stamina: search.LandingStamina, Odds: odds}
	}
	return []fixedSearch{
		timedChain(),
		jump("jump lj --profile tas --strafes 8", eightStrafes, objectives.LongJump),
		jump("jump dcj", human, objectives.DoubleCountJump),
		chain("chain --hops 1 --speed 310", landed(human, 1)),
		chain("chain --hops 2 --speed 310 --odds 0.5,0.5 --profile tas", landed(tas, 2, 0.5, 0.5)),
		chain("chain --frames 100 --speed 250 --moves bhop,ducktap --profile tas",
			search.ChainOptions{Rules: tas, Frames: 100, Speed: 250, Moves: []objectives.Move{objectives.Bhop, objectives.DuckTap}}),
		chain("chain --game q3 --frames 60 --speed 320", search.ChainOptions{Rules: q3, Frames: 60, Speed: 320}),
		{"fog --speed 310", func(ctx context.Context, _ search.Budget) (found, error) {
			r, err := search.FOG(ctx, search.FOGOptions{Rules: human, Speed: 310, Stamina: search.LandingStamina})
			return unless(err, func() found { return found{r.Rows[r.BestFOG-1].Speed, r.Trace, 0} })
		}},
		{"gap 250 --technique lj --profile tas", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Gap(ctx, search.GapOptions{Rules: tas, Budget: budget, Width: 250, Techniques: []objectives.Technique{objectives.LongJump}})
			return unless(err, func() found { return found{r.Techniques[0].Slack, r.Trace, r.FramesSimulated} })
		}},
		{"overbounce --height 315", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Overbounce(ctx, search.OverbounceOptions{Fall: search.Fall{Rules: q3, Budget: budget, Speed: 320}, Height: 315, Objective: objectives.Speed})
			return unless(err, func() found { return found{*r.Value, r.Best.Trace, r.FramesSimulated} })
		}},
		{"search.Solve (most speed in 10 frames)", func(ctx context.Context, budget search.Budget) (found, error) {
			r, err := search.Solve(ctx, search.SolveOptions{Rules: tas, Budget: budget, Problem: search.Problem{
				Boxes: []physics.Box{plan.Floor(0)}, Start: plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}}, Frames: 10,
				Score: func(m *search.Moment) float64 { return m.Velocity.Horizontal() },
			}})
			return unless(err, func() found { return found{r.Score, r.Trace, r.FramesSimulated} })
		}},
		route("route (over one block) --profile tas --quick", tas, blocks(1)),
		route("route (over two blocks) --quick", human, blocks(2)),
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
		return unless(err, func() found { return found{r.Value, r.Trace, r.FramesSimulated} })
	}}
}

func jump(name string, rules search.Rules, technique objectives.Technique) fixedSearch {
	return fixedSearch{name, func(ctx context.Context, budget search.Budget) (found, error) {
		r, err := search.Jump(ctx, search.JumpOptions{Rules: rules, Budget: budget, Technique: technique})
		return unless(err, func() found { return found{r.Distance, r.Trace, r.FramesSimulated} })
	}}
}

func route(name string, rules search.Rules, course search.Course) fixedSearch {
	return fixedSearch{name, func(ctx context.Context, budget search.Budget) (found, error) {
		r, err := search.Route(ctx, search.RouteOptions{Rules: rules, Budget: budget, Course: course, BlockTime: search.DefaultBlockTime, Quick: true})
		return unless(err, func() found { return found{float64(r.Frames), r.Trace, r.FramesSimulated} })
	}}
}

func machine() search.Rules {
	rules := search.DefaultRules(plan.CS16)
	rules.Profile = objectives.NewProfile(objectives.TAS)
	return rules
}

// timedChain and timedRoute are the searches whose rates are reported.
func timedChain() fixedSearch {
	return chain("chain --hops 5 --speed 310 --profile tas", search.ChainOptions{Rules: machine(), Hops: 5, Speed: 310, Stamina: search.LandingStamina})
}

func timedRoute() fixedSearch { return route("route (over twelve blocks)", machine(), blocks(12)) }

// blocks is a pit that is too wide to clear without the bhop blocks in it.
func blocks(count int) search.Course {
	const apart = 200
	top := func(from, to float32, kind search.BlockKind) search.Block {
		return search.Block{Box: physics.Box{Min: physics.Vec3{X: from, Y: -48, Z: -80}, Max: physics.Vec3{X: to, Y: 48}}, Kind: kind}
	}
	course, edge := search.Course{Blocks: []search.Block{top(-160, 0, search.SolidBlock)}, From: &physics.Vec3{X: -100, Z: 40}}, float32(130)
	for range count {
		course.Blocks, edge = append(course.Blocks, top(edge, edge+80, search.BhopBlock)), edge+apart
	}
	course.Blocks = append(course.Blocks, top(edge, edge+130, search.SolidBlock))
	course.To = &objectives.Place{Box: course.Blocks[count+1].Box, Radius: 40}
	return course
}
