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
)

// list is a player that only notes what it is offered.
type list []pilot.Move

func (l *list) Try(m pilot.Move, _ ...pilot.Move)                         { *l = append(*l, m) }
func (l *list) Consider(m pilot.Move, _ evaluate.Pose, _ evaluate.Rating) { l.Try(m) }
func (l *list) Follow(m pilot.Move, _ *evaluate.Waypoint, _ float32)      { l.Try(m) }

// beforeAGap returns a proposer, and a stop at speed that is 20 units from a gap of 150.
func beforeAGap(t *testing.T, moves rules.Moves) (*propose.Proposer, *pilot.Stop) {
	boxes := []physics.Box{testkit.Box(-300, -100, -16, 20, 100, 0), testkit.Box(170, -100, -16, 900, 100, 0)}
	r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: boxes}, routetest.Goal(600))
	r.Moves = moves
	return propose.New(routetest.Evaluator(t, r), nil), &pilot.Stop{Runner: routetest.Standing(t, r, 0, 280)}
}

func TestAdviceAimsAJumpAtTheFarSideAndDependsOnlyOnTheSeed(t *testing.T) {
	p, from := beforeAGap(t, rules.Moves{Bhop: true, Standup: true, DuckTap: true})
	var first, other, again list
	p.Advised(from, 1, &first)
	p.Advised(from, 2, &other)
	p.Advised(from, 1, &again)
	if !slices.ContainsFunc(first, func(m pilot.Move) bool { return m.Action == pilot.Jump && m.Target.X > 154 }) {
		t.Errorf("no jump is aimed across: %+v", first)
	}
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("seeds 1, 2 and 1 give\n%v\n%v\n%v", first, other, again)
	}
}

func TestOnlyTheMovesAllowedAreOffered(t *testing.T) {
	for barred, moves := range map[pilot.Action]rules.Moves{pilot.Tap: {Bhop: true}, pilot.Jump: {DuckTap: true}} {
		p, from := beforeAGap(t, moves)
		var offered list
		for seed := range uint64(50) {
			p.Advised(from, seed, &offered)
			p.Wild(from, seed, &offered)
		}
		backward := func(m pilot.Move) bool { return m.Target.X < -100 }
		if slices.ContainsFunc(offered, func(m pilot.Move) bool { return m.Action == barred }) || !slices.ContainsFunc(offered, backward) {
			t.Errorf("%+v offers action %d, or nothing that goes back", moves, barred)
		}
	}
}

// checker plays each flight that is predicted, and counts those that end about so.
type checker struct {
	list
	pilot            *pilot.Pilot
	from             *pilot.Stop
	predicted, right int
}

func (c *checker) Consider(m pilot.Move, pose evaluate.Pose, _ evaluate.Rating) {
	if m.Action != pilot.Jump && m.Action != pilot.Tap {
		return
	}
	stop, _, ok := c.pilot.Record(c.from, m, nil)
	got := evaluate.PoseOf(&stop)
	c.predicted++
	if ok && got.Ducked == pose.Ducked && got.At.Sub(pose.At).Length() < 12 && max(got.Frame-pose.Frame, pose.Frame-got.Frame) <= 2 {
		c.right++
	}
}

func TestMostFlightsEndAsTheyArePredicted(t *testing.T) {
	p, from := beforeAGap(t, rules.Moves{Bhop: true, Standup: true, DuckTap: true})
	c := checker{pilot: pilot.New(p.Rules), from: from}
	for seed := range uint64(40) {
		from.Origin.X = -5 * float32(seed)
		p.Advised(from, seed, &c)
	}
	if c.predicted < 500 || c.right < c.predicted*2/3 {
		t.Errorf("%d of %d flights end as predicted", c.right, c.predicted)
	}
}
