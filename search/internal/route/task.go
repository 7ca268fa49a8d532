// Package route finds the fastest way through a world. A graph advises, and the exact step decides.
//
// The unit of the search is a move: some frames on the ground, a jump or a duck tap, and a flight steered at
// a point. The stages are the graph, the run-up, a first way, and its refinement, each of which hands a value
// to the next. They see the game only through a worker, which joins the packages below this one: rules says
// what is allowed, hop predicts a flight, propose offers moves, pilot plays them, and evaluate rates their ends.
package route

import (
	"crypto/sha256"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Task is a route to find.
type Task struct {
	Game exact.Game
	// Shoot returns the game's level without some brush models. It is nil if glass must stay.
	Shoot   func(glass []int) (*server.Level, error)
	Ladders []*world.Feature
	// Atlas, if set, keeps the surveys of the World.
	Atlas *terrain.Atlas[SurveyKey]
	World WorldKey
	rules.Moves

	// Starts are those to choose from. With a timer, the search adds its own for a run-up, unless they are Fixed.
	Starts []plan.Start
	Fixed  bool
	// Walks says that the player gets to those on foot.
	Walks bool
	// Started is the frame of a start's lead-in that started the timer, or 0.
	Started     int32
	Checkpoints []rules.Checkpoint
	// Known, if set, is a run to better.
	Known *Known

	// Improved, if set, is given each better route, and before the first the try that leads, now and then.
	Improved func(Result)
	// Quick stops after the first few passes.
	Quick bool
	// MostWork, if above 0, is the work in frames after which the search for a first route gives up.
	MostWork int64
	// Chance, if set, asks for a way of playing and not for one tape.
	Chance *Chance
	Tuning tuned.Params
	crew.Crew

	// steady says that nothing which runs by itself may carry the player.
	steady bool
}

// WorldKey names a world: its map, and a hash of the rest.
type WorldKey struct {
	Map  *world.Map
	Rest [sha256.Size]byte
}

// SurveyKey holds all that a survey depends on.
type SurveyKey struct {
	world     WorldKey
	pace      terrain.Pace
	area      physics.Box
	spacing   float32
	teleports bool
	// changes lists the gates that are open and the boxes to avoid.
	changes string
}

// timed reports whether only the frames after a button count.
func (t *Task) timed() bool { return t.Checkpoints[0].Visit == rules.StartTimer }

// Result is a route, or the try that came nearest.
type Result struct {
	Start  plan.Start
	Inputs []physics.Input
	// Gone lists the brush models of the glass that is taken as shot.
	Gone    []int
	Reached bool
	// Blocker is the step that a try could not make.
	Blocker   terrain.Step
	Simulated int64
	Stages    []Stage
	// Played is set under chance, where the inputs are one run of it.
	Played *Played
}
