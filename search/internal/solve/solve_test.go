package solve

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

func floorRules(t *testing.T, name objectives.ProfileName, boxes ...physics.Box) *exact.Game {
	level := testkit.Must(server.NewLevel(server.Setup{Boxes: boxes, BhopBoxes: []bool{false, true}, Live: &server.Live{}}))(t)
	return &exact.Game{Level: level, Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func TestKeepingTheRulesComesBeforeFinishingAndThatBeforeTheScore(t *testing.T) {
	worstFirst := []fitness{{Broken, 3, 9}, {Broken, 4, 0}, {Unfinished, 9, 1}, {Unfinished, 9, 2}, {Finished, 9, -5}, {Finished, 8, -5}, {Finished, 9, 0}}
	for i := 1; i < len(worstFirst); i++ {
		if worstFirst[i].compare(worstFirst[i-1]) <= 0 || worstFirst[i-1].compare(worstFirst[i]) >= 0 {
			t.Errorf("%+v does not beat %+v", worstFirst[i], worstFirst[i-1])
		}
	}
}

func TestGoingOnFromACheckpointIsPlayingFromTheStart(t *testing.T) {
	task := &Problem{Game: *floorRules(t, objectives.Human, plan.Floor(0)), Frames: 200, Moves: objectives.Moves()}
	task.Start = testkit.Must(task.Game.Start(plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}}))(t)
	task.NewJudge = func() Judge {
		return func(f *Frame) (Verdict, float64) { return Unfinished, float64(f.After.Origin.Y) }
	}
	p, random := newPlayer(task, strafe.NewController(&task.Game)), rand.New(rand.NewPCG(1, 1))
	c := begin(t.Context(), task, []*player{p})[0]
	for step := range 1000 {
		c.climb(p, random)
		if fresh := p.play(&c.script, new([]checkpoint)); fresh != c.best {
			t.Fatalf("after %d mutations the script is worth %+v, and the climber says %+v", step+1, fresh, c.best)
		}
	}
}
