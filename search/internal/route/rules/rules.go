// Package rules says what a route must do: the checkpoints that it visits in order,
// and the moves that it may use. Its judge plays frames and presses buttons. It
// knows nothing of how input is chosen, or of what a position is worth.
package rules

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Rules are those of one route.
type Rules struct {
	Game exact.Rules
	Moves
	Checkpoints []Checkpoint
	// Controller gives the game's frame length, speeds and hands.
	*strafe.Controller
}

// Moves are those allowed besides running. Without Standup nothing ducks in the air.
type Moves struct{ Bhop, Standup, DuckTap bool }

// New returns the rules of a route through some checkpoints.
func New(game exact.Rules, moves Moves, checkpoints []Checkpoint) *Rules {
	return &Rules{Game: game, Moves: moves, Checkpoints: checkpoints, Controller: strafe.NewController(&game)}
}

// Visit says what a runner must do at a checkpoint.
type Visit uint8

// The kinds of visit.
const (
	// Pass is being in the place, and Land being on the ground in it.
	Pass Visit = iota
	Land
	// Press is using the button as soon as it is in reach. StartTimer is using it as
	// late as can be, which sets the runner's clock to 0.
	Press
	StartTimer
	// Heal is having full health in the place, and Overheal more than that.
	Heal
	Overheal
)

// Checkpoint is one thing to do on the way.
type Checkpoint struct {
	Visit Visit
	Place objectives.Place
	// Button is the one to press, if any.
	Button *world.Feature
}

// Runner is a player on the way.
type Runner struct {
	exact.Runner
	// Leg counts the checkpoints visited.
	Leg uint8
	// Started is the frame that started the timer, or 0.
	Started int32
}

// Clock returns the frames that count: those since the timer started.
func (r *Runner) Clock() int32 { return r.Frame - r.Started }

// Outcome says whether a runner may go on after a frame.
type Outcome uint8

// The outcomes.
const (
	Alive Outcome = iota
	Failed
	Arrived
)

// Judge plays frames under the rules. Each worker has its own.
type Judge struct {
	*Rules
	*exact.Referee
	// Played is the latest frame's input, with any press of a button.
	Played physics.Input
}

// NewJudge returns a judge with a server of its own.
func (r *Rules) NewJudge() *Judge { return &Judge{Rules: r, Referee: r.Game.NewReferee()} }

// Advance plays one frame from before into r.
func (j *Judge) Advance(before, r *Runner, in physics.Input) Outcome {
	in.Msec = uint16(j.Msec)
	r.Leg, r.Started, j.Played = before.Leg, before.Started, in
	if !j.Referee.Advance(&before.Runner, &r.Runner, in) {
		return Failed
	}
	for ; int(r.Leg) < len(j.Checkpoints); r.Leg++ {
		switch c := &j.Checkpoints[r.Leg]; {
		case c.Button != nil:
			if outcome := j.press(c, before, r); outcome != Arrived {
				return outcome
			}
		case c.Visit == Heal || c.Visit == Overheal:
			if r.Health < server.FullHealth || r.Health == server.FullHealth && (c.Visit == Overheal || !c.Place.Contains(r.Origin)) {
				return Alive
			}
		case c.Visit == Land && !r.OnGround || !c.Place.Contains(r.Origin):
			return Alive
		case wellInside(&c.Place, r.Origin):
		case c.Visit == Land:
			// A goal that is only grazed would end the route on some builds.
			return Failed
		default:
			return Alive
		}
	}
	return Arrived
}

func wellInside(place *objectives.Place, p physics.Vec3) bool {
	const m = exact.Margin
	return place.Contains(p.Add(physics.Vec3{X: m, Y: m})) && place.Contains(p.Add(physics.Vec3{X: -m, Y: m})) &&
		place.Contains(p.Sub(physics.Vec3{X: m, Y: m})) && place.Contains(p.Sub(physics.Vec3{X: -m, Y: m}))
}

// Open is the referee's, less the frames that come near the next checkpoint.
func (j *Judge) Open(r *Runner, p exact.Path) int {
	open, place := j.Referee.Open(&r.Runner, p), &j.Checkpoints[r.Leg].Place
	for i := 0; i < open; {
		// No frame at the velocity limit is longer than this, so those just ahead need no look.
		const near = 1
		longestFrame := 2 * j.Settings.MaxVelocity * j.Tau
		distance := place.Distance(p.Origins[i])
		if distance < near {
			return i
		}
		i += 1 + int((distance-near)/longestFrame)
	}
	return open
}
