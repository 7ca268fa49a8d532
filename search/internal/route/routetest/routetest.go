// Package routetest builds the small worlds in which the parts of the route search are tested.
package routetest

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Floor is wide, and its top is at z = 0.
var Floor = testkit.Box(-500, -300, -16, 1500, 300, 0)

// Rules returns those of a profile with every move, on a running server.
func Rules(t *testing.T, profile objectives.ProfileName, setup server.Setup, checkpoints ...rules.Checkpoint) *rules.Rules {
	t.Helper()
	setup.Live = new(server.Live)
	game := exact.Game{Level: testkit.Must(server.NewLevel(setup))(t), Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(profile)}
	return rules.New(game, rules.Moves{Bhop: true, Standup: true, DuckTap: true}, checkpoints)
}

// ByLuck returns the rules of a model player among some boxes.
func ByLuck(t *testing.T, skill objectives.Skill, goal rules.Checkpoint, boxes ...physics.Box) *rules.Rules {
	t.Helper()
	r := Rules(t, objectives.Human, server.Setup{Boxes: boxes}, goal)
	r.Game.Profile, r.Game.ByLuck = skill.Person().Profile, true
	return rules.New(r.Game, r.Moves, r.Checkpoints)
}

// Goal is a landing on the floor beyond some X.
func Goal(x float32) rules.Checkpoint {
	return rules.Checkpoint{Visit: rules.Land, Place: objectives.Place{Box: testkit.Box(x, -300, 0, x+200, 300, 40)}}
}

// Standing returns a runner on the floor, at some X and with some speed along it.
func Standing(t *testing.T, r *rules.Rules, x, speed float32) rules.Runner {
	t.Helper()
	start := plan.Start{Origin: physics.Vec3{X: x, Z: cs16.RestHeight}, Velocity: physics.Vec3{X: speed}}
	return rules.Runner{Runner: testkit.Must(r.Game.Start(start))(t)}
}

// Evaluator returns one with the default tuning, and a guide to the last checkpoint.
func Evaluator(t *testing.T, r *rules.Rules) *evaluate.Evaluator {
	t.Helper()
	pace, guides := Guides(t, r)
	return &evaluate.Evaluator{Rules: r, Pace: pace, Guides: guides, Tuning: new(tuned.Defaults())}
}

// Guides surveys the rules' world, and returns its pace and a guide to the last checkpoint.
func Guides(t *testing.T, r *rules.Rules) (*terrain.Pace, []*terrain.Guide) {
	t.Helper()
	w, pace := r.Game.Level.World(), r.Pace(server.FullHealth)
	field := terrain.NewField(t.Context(), terrain.Site{Solids: rules.Solids{World: w}, Area: w.Extent()}, pace, tuned.Spacing, 1)
	return pace, field.Guides(t.Context(), []terrain.Goal{{Place: r.Checkpoints[len(r.Checkpoints)-1].Place, OnGround: true}}, terrain.Direct)
}
