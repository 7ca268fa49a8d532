// Package exact holds the rules of a search that runs on the server's own frame,
// in any world: what a runner carries, and which frames are allowed. It knows
// nothing of goals or of how input is chosen.
package exact

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/gaze"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Game is a world, a player, and what the player must not do.
type Game struct {
	Level    *server.Level
	Settings cs16.Settings
	Msec     int
	Profile  objectives.Profile
	// Avoid are boxes that the player must not touch.
	Avoid []physics.Box
	// AvoidTeleports makes being teleported a failure.
	AvoidTeleports bool
	// BlockFrames limits a stay on a still bhop block. 0 means no limit.
	BlockFrames int
	// ByLuck says that the wheel times the hops. A frame without margins is then allowed, and noted as Fragile.
	ByLuck bool
	// SteadyView keeps the frames that are bound to their view within a turn of each other.
	SteadyView bool
}

// Body returns the shape of the player.
func (g *Game) Body() *world.Body { return g.Level.World().Body() }

// IsQ3 reports whether the game is Quake 3, whose settings are those of the Level.
func (g *Game) IsQ3() bool { return g.Level.Q3() != nil }

// Runner is a player on the way, with all that the rules must remember.
type Runner struct {
	server.State
	// Frame counts those played, a start's lead-in included.
	Frame   int32
	Grip    objectives.Grip
	Strafes objectives.Strafes
	// Sway is the side that a controller is strafing to: 1 is left and −1 right.
	Sway int8
	// Stay counts the frames played on the ground since the landing or the start, up to 255.
	Stay uint8
	// Slop is by how much the height may be off on a real server, from a mover to the next still ground.
	Slop float32
	// Gaze is the view of the latest frame that was bound to it, and GazedAt counts the frames up to that, or is 0.
	Gaze    gaze.View
	GazedAt int32
	// Snapped says that somebody else's frames have turned the view too far for that.
	Snapped bool
}

// At returns the origin from above.
func (r *Runner) At() geom.XY { return geom.Level(r.Origin) }

// LevelVelocity returns the velocity from above.
func (r *Runner) LevelVelocity() geom.XY { return geom.Level(r.Velocity) }

// Start returns the runner of a plan's start.
func (g *Game) Start(start plan.Start) (Runner, error) {
	state, err := start.State(g.Level, g.Settings)
	hands := g.Profile.Hands(g.Settings.MaxSpeed())
	r := Runner{State: state, Frame: int32(len(start.LeadIn())), Grip: hands.Adopt(objectives.GripAfter(start.LeadIn()))}
	if r.Frame > 0 {
		r.Gaze, r.GazedAt = gaze.Of(start.LeadIn()[r.Frame-1]), r.Frame
	}
	switch {
	case err != nil:
	case r.Frame == 0:
		// The first frame finds the ground anew, but whoever chooses its input must know.
		var hit world.Hit
		r.OnGround = r.Velocity.Z <= 0 && g.Level.World().Sweep(r.Hull(), r.Origin, r.Origin.Sub(physics.Vec3{Z: g.groundReach()}), &hit) &&
			world.Span{Level: hit.Normal.Z}.Standable()
	case g.Profile.Strafes > 0:
		r.Strafes, err = g.strafesBefore(start)
	}
	return r, err
}

func (g *Game) groundReach() float32 {
	if g.IsQ3() {
		return q3.GroundReach
	}
	return 2
}

// strafesBefore counts those of the flight that a start is in the middle of.
func (g *Game) strafesBefore(start plan.Start) (objectives.Strafes, error) {
	ref, whole := g.NewReferee(), (&plan.Plan{Start: start}).Whole()
	r, err := g.Start(whole.Start)
	for _, in := range whole.Inputs {
		before := r
		ref.Retrace(&before, &r, in)
	}
	return r.Strafes, err
}

// Referee plays frames under some rules. Each worker has its own.
type Referee struct {
	*Game
	// Server's Events describe the latest frame, and World stands as it did then.
	Server *server.Server
	World  *world.World
	// Simulated counts the frames stepped, those that test a margin included.
	Simulated int64
	// Fragile is set by any frame that keeps no margin.
	Fragile bool
	// Lax says that margins are not tested: nobody looks at that, or the game has only one build to keep to.
	Lax bool

	hands objectives.Hands
}

// NewReferee returns a referee with a server of its own.
func (g *Game) NewReferee() *Referee {
	sim, start := g.Level.NewServer(g.Settings), g.Level.Start(cs16.Player{})
	return &Referee{Game: g, Server: sim, World: sim.World(&start), Lax: g.IsQ3(), hands: g.Profile.Hands(g.Settings.MaxSpeed())}
}

// Advance plays one frame from before into after, and reports whether it is allowed.
// The input must be one that the hands can give. Its Msec is set here.
func (ref *Referee) Advance(before, after *Runner, in physics.Input) bool {
	in.Msec = uint16(ref.Msec)
	ref.step(before, after, in)
	if !ref.allows(after) || ref.Profile.Strafes > 0 && !ref.countStrafes(before, after, in) {
		return false
	}
	if !ref.Lax && ref.fragile(before, after, in) {
		ref.Fragile = true
		return ref.ByLuck
	}
	return true
}

// Retrace plays a frame of somebody else's run, which is held to no rule.
func (ref *Referee) Retrace(before, after *Runner, in physics.Input) {
	ref.step(before, after, in)
	after.Snapped = after.Snapped || after.GazedAt == after.Frame && ref.SteadyView && before.GazedAt > 0 && !before.Gaze.Reaches(int(after.Frame-before.GazedAt), after.Gaze)
	if after.Grip = ref.hands.Adopt(after.Grip); ref.Profile.Strafes > 0 && !ref.countStrafes(before, after, in) {
		after.Strafes = objectives.Strafes{}
	}
}

// InView returns an input with the view nearest to its own that a runner can have turned to. A human's yaw has limits of its own.
func (ref *Referee) InView(r *Runner, in physics.Input) physics.Input {
	if !ref.SteadyView || r.GazedAt == 0 {
		return in
	}
	from := r.Gaze
	if ref.hands.Keyed {
		from.Yaw = in.Yaw
	}
	view := from.Within(int(r.Frame-r.GazedAt)+1, gaze.Of(in))
	in.Yaw, in.Pitch = view.Yaw, view.Pitch
	return in
}

func (ref *Referee) step(before, after *Runner, in physics.Input) {
	*after = *before
	ref.play(&after.State, in)
	if after.Frame++; ref.hands.Keyed {
		if before.Frame == 0 {
			after.Grip.Yaw = in.Yaw
		}
		after.Grip = ref.hands.After(after.Grip, in)
	}
	// The move values of Quake 3 are too coarse for the view to be chosen afterward.
	if gaze.Binds(&before.Player, &after.Player, in) || ref.IsQ3() {
		after.Gaze, after.GazedAt = gaze.Of(in), after.Frame
	}
	if after.OnGround && ref.Server.Events.Mover == nil || ref.Server.Events.Move.Teleported {
		after.Slop = 0
	}
	if after.Stay = 0; before.OnGround && after.OnGround {
		after.Stay = min(before.Stay, math.MaxUint8-1) + 1
	}
}

func (ref *Referee) play(st *server.State, in physics.Input) {
	ref.Server.Frame(st, in)
	ref.Simulated++
}

// countStrafes reports false past the limit.
func (ref *Referee) countStrafes(before, after *Runner, in physics.Input) bool {
	if before.OnGround || after.Held() {
		after.Strafes = objectives.Strafes{}
	}
	if (!before.OnGround || !after.OnGround) && !after.Held() {
		after.Strafes = strafesAfter(after.Strafes, in, before.Velocity, after.Velocity)
	}
	return ref.hands.Allows(after.Strafes)
}

func strafesAfter(s objectives.Strafes, in physics.Input, before, after physics.Vec3) objectives.Strafes {
	return s.After(int8(objectives.PushSide(in, before, after)))
}
