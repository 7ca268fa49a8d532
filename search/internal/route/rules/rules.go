// Package rules says what a route must do: the checkpoints that it visits in order,
// and the moves that it may use. Its judge plays frames and presses buttons. It
// knows nothing of how input is chosen, or of what a position is worth.
package rules

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Rules are those of one route.
type Rules struct {
	Game exact.Game
	Moves
	Checkpoints []Checkpoint
	// Controller gives the game's frame length, speeds and hands.
	*strafe.Controller
}

// Moves are those allowed besides running. Without Standup nothing ducks in the air.
type Moves struct {
	Bhop, Standup, DuckTap, Jumpbug, Edgebug bool
	// ThroughWalls allows pressing a button that is out of sight.
	ThroughWalls bool
	// Daring says that under luck a way may count on the best of it.
	Daring bool
	Terms
}

// New returns the rules of a route through some checkpoints.
func New(game exact.Game, moves Moves, checkpoints []Checkpoint) *Rules {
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
	// Button is the one to press, if any. Zone is instead a part of the timer that takes a touch.
	Button, Zone *world.Feature
	Arrival
	// Corridor is advice: the way here should keep within it.
	Corridor *geom.Corridor
}

// Arrival is how a player must be moving at a checkpoint. Its zero value is anyhow.
type Arrival struct {
	// Speed is the least level speed.
	Speed float32
	// Heading, if set, is the direction to move in, to within Leeway radians.
	Heading geom.XY
	Leeway  float32
	InAir   bool
}

// Astray returns the radians by which a direction is off the heading, beyond the leeway.
func (a *Arrival) Astray(direction geom.XY) float32 {
	if a.Heading == (geom.XY{}) {
		return 0
	}
	return max(geom.Abs(float32(int16(direction.Angle()-a.Heading.Angle())))*geom.RadiansPerCount-a.Leeway, 0)
}

// Admits reports whether a player moves so.
func (a *Arrival) Admits(p *cs16.Player) bool {
	if *a == (Arrival{}) {
		return true
	}
	velocity := geom.Level(p.Velocity)
	return p.Velocity.Horizontal() >= float64(a.Speed) && (!a.InAir || !p.OnGround && !p.Climbing) &&
		(a.Heading == geom.XY{} || velocity != geom.XY{} && a.Astray(velocity) == 0)
}

// Holds reports whether a player is in the place, in the way that it asks.
func (c *Checkpoint) Holds(p *cs16.Player) bool {
	return (c.Visit != Land || p.OnGround) && c.Place.Contains(p.Origin) && c.Admits(p)
}

// healed reports whether a runner has what a Heal or an Overheal is for.
func (c *Checkpoint) healed(r *Runner) bool {
	return r.Health > server.FullHealth || r.Health == server.FullHealth && c.Visit == Heal && c.Place.Contains(r.Origin)
}

// Runner is a player on the way.
type Runner struct {
	exact.Runner
	// Leg counts the checkpoints visited.
	Leg uint8
	// Started is the frame that started the timer, or 0.
	Started int32
	Account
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
	allow  Allow
}

// NewJudge returns a judge with a server of its own.
func (r *Rules) NewJudge() *Judge {
	j := &Judge{Rules: r, Referee: r.Game.NewReferee()}
	if r.NewAllow != nil {
		j.allow = r.NewAllow()
	}
	return j
}

// Advance plays one frame from before into r.
func (j *Judge) Advance(before, r *Runner, in physics.Input) Outcome {
	outcome := j.advance(before, r, in)
	if outcome != Failed && (j.allow != nil || j.Price != nil) && !j.keepsTerms(before, r, outcome == Arrived) {
		return Failed
	}
	return outcome
}

func (j *Judge) advance(before, r *Runner, in physics.Input) Outcome {
	in.Msec = uint16(j.Msec)
	r.Leg, r.Started, r.Account, j.Played = before.Leg, before.Started, before.Account, in
	allowed := j.Referee.Advance(&before.Runner, &r.Runner, in)
	if r.GazedAt == r.Frame {
		if j.Played = j.InView(&before.Runner, in); j.Played != in {
			allowed = j.Referee.Advance(&before.Runner, &r.Runner, j.Played)
		}
	}
	if !allowed || j.Server.Events.Move.Collided && !r.OnGround && !j.Edgebug && j.Q3 == nil && j.BugOf(before, r) == objectives.Edgebug {
		return Failed
	}
	if j.ByLuck && j.Flawed && j.outdoes(before, r) {
		return Failed
	}
	if events := &j.Server.Events; events.Timer != nil || events.Disturbed != nil {
		if outcome := j.judgeTimer(r); outcome != Alive {
			return outcome
		}
	}
	for ; int(r.Leg) < len(j.Checkpoints); r.Leg++ {
		switch c := &j.Checkpoints[r.Leg]; {
		case c.Zone != nil:
			if !j.operates(c) || !c.Admits(&r.Player) {
				return Alive
			}
			if c.Visit == StartTimer {
				r.Started = r.Frame
			}
		case c.Button != nil:
			if outcome := j.press(c, before, r); outcome != Arrived {
				return outcome
			}
		case c.Visit == Heal || c.Visit == Overheal:
			if !c.healed(r) {
				return Alive
			}
		case !c.Holds(&r.Player):
			return Alive
		case c.Visit == Land && j.Q3 != nil && j.Server.Events.Move.Teleported:
			// A teleporter leaves the ground as it was, wherever it leads.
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

// Overdoes reports whether the latest frame has failed only as far as the hands go.
func (j *Judge) Overdoes(before, r *Runner) bool {
	return !j.Allows(r.Strafes) || j.outdoes(before, r)
}

// outdoes reports whether the latest frame is beyond a real player's hands. The world may add any speed.
func (j *Judge) outdoes(before, r *Runner) bool {
	move := &j.Server.Events.Move
	if !j.Exceeds(before.LevelVelocity(), r.LevelVelocity(), move.Walked) {
		return false
	}
	return !move.Collided && !move.Teleported && !before.Climbing && !r.Climbing && before.Water+r.Water == 0 && before.WaterJump == 0 && before.Forces.Base == physics.Vec3{}
}

// BugOf returns the jumpbug or the edgebug that the latest frame was, or "".
func (j *Judge) BugOf(before, r *Runner) objectives.Move {
	return objectives.BugOf(plan.State{Player: before.Player}, plan.State{Player: r.Player, Events: j.Server.Events.Move})
}

// Retrace plays a frame of somebody else's run as it is, and only notes the checkpoints that it visits.
func (j *Judge) Retrace(before, r *Runner, in physics.Input) Outcome {
	r.Leg, r.Started, j.Played = before.Leg, before.Started, in
	j.Referee.Retrace(&before.Runner, &r.Runner, in)
	if timer := j.Server.Events.Timer; r.Started > 0 && timer != nil && timer.Timer == world.TimerStart {
		r.Started = r.Frame
	}
	for ; int(r.Leg) < len(j.Checkpoints); r.Leg++ {
		c := &j.Checkpoints[r.Leg]
		var visits bool
		switch {
		case c.Button != nil:
			visits = j.Server.Events.Used == c.Button
		case c.Zone != nil:
			visits = j.operates(c)
		case c.Visit == Heal || c.Visit == Overheal:
			visits = c.healed(r)
		default:
			visits = c.Holds(&r.Player)
		}
		if !visits {
			return Alive
		}
		if c.Visit == StartTimer {
			r.Started = r.Frame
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
