package propose_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// list is a player that only notes what it is offered.
type list []pilot.Move

func (l *list) Play(m pilot.Move)                { *l = append(*l, m) }
func (l *list) Consider(m pilot.Move, _ float64) { l.Play(m) }

// beforeAGap returns a proposer, and a stop at speed that is 20 units from a gap of 150.
func beforeAGap(t *testing.T, moves rules.Moves) (*propose.Proposer, *pilot.Stop) {
	boxes := []physics.Box{testkit.Box(-300, -100, -16, 20, 100, 0), testkit.Box(170, -100, -16, 900, 100, 0)}
	r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: boxes}, routetest.Goal(600))
	r.Moves = moves
	pace, guides := routetest.Guides(t, r)
	return propose.New(&evaluate.Evaluator{Rules: r, Pace: pace, Guides: guides}, nil), &pilot.Stop{Runner: routetest.Standing(t, r, 0, 280)}
}

func TestAdviceAimsAJumpAtTheFarSideAndDependsOnlyOnTheSalt(t *testing.T) {
	p, from := beforeAGap(t, rules.Moves{Bhop: true, Standup: true, DuckTap: true})
	var first, other, again list
	p.Advised(from, 1, &first)
	p.Advised(from, 2, &other)
	p.Advised(from, 1, &again)
	if !slices.ContainsFunc(first, func(m pilot.Move) bool { return m.Action == pilot.Jump && m.Target.X > 154 }) {
		t.Errorf("no jump is aimed across: %+v", first)
	}
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("salts 1, 2 and 1 give\n%v\n%v\n%v", first, other, again)
	}
}

func TestOnlyTheMovesAllowedAreOffered(t *testing.T) {
	for barred, moves := range map[pilot.Action]rules.Moves{pilot.Tap: {Bhop: true}, pilot.Jump: {DuckTap: true}} {
		p, from := beforeAGap(t, moves)
		var offered list
		for salt := range uint64(50) {
			p.Advised(from, salt, &offered)
			p.Wild(from, salt, &offered)
		}
		backward := func(m pilot.Move) bool { return m.Target.X < -100 }
		if slices.ContainsFunc(offered, func(m pilot.Move) bool { return m.Action == barred }) || !slices.ContainsFunc(offered, backward) {
			t.Errorf("%+v offers action %d, or nothing that goes back", moves, barred)
		}
	}
}

func TestAnAttemptEndsInAJumpAtItsStepAndVariesALittle(t *testing.T) {
	p, from := beforeAGap(t, rules.Moves{Bhop: true})
	step := terrain.Step{From: physics.Vec3{X: 24, Z: 18}, To: physics.Vec3{X: 168, Z: 18}, Kind: terrain.Leap}
	for seed := range uint64(50) {
		attempt := propose.NewAttempt(step, seed).Vary(seed)
		moves := attempt.Moves(nil, p.Rules, from, step.To.Z)
		if last := moves[len(moves)-1]; last.Action != pilot.Jump || last.Target.Sub(step.To).Length() > 120 || attempt == propose.NewAttempt(step, seed) {
			t.Errorf("seed %d ends with %+v", seed, last)
		}
	}
}
