package hlstrafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Controller holds what the lines between bulks have set, and what lasts from frame to frame.
type Controller struct {
	Version int
	// LeastLgagstSpeed is the speed below which lgagst stays on the ground.
	LeastLgagstSpeed float32
	Keys             *StrafeKeys
	Vectorial        bool
	Target           TargetYaw
	// Yaws and Pitches are overrides, one for each of the next frames.
	Yaws, Pitches []float32
	// Yaw and Pitch are the view, in degrees.
	Yaw, Pitch float32

	changes      [changeable]change
	targetOffset float32

	lgagst, autojump, ducktap, jumpbug          counter
	beforeCollision, beforeGround, duckWithJump counter
	lgagstTaps                                  bool

	// offset is that of the latest strafe WithOffset, which was offsetOf.
	offset   float32
	offsetOf Strafe

	steering
	jumpHeld, duckHeld bool
	// last is the true velocity before the frame before.
	last physics.Vec3
}

// steering is what a strafe changes of the controller, and a trial must not.
type steering struct {
	// cycle counts the frames of strafes that change sides by a count.
	cycle    int
	locked   bool
	lockedAt float64
}

type change struct {
	running       bool
	goal, seconds float32
}

// counter is an action as it stands.
type counter struct {
	on, capital bool
	left        int
}

func (c *counter) set(a Action, first bool) {
	if c.on = a.On && (first || a.Times == 0); c.on {
		c.left, c.capital = a.Times, a.Capital
	}
}

func (c *counter) active() bool { return c.on || c.left > 0 }
func (c *counter) use()         { c.left = max(c.left-1, 0) }

// New returns the controller at the start of a script.
func New() *Controller {
	return &Controller{Version: 1, LeastLgagstSpeed: 30, Target: TargetYaw{Tolerance: 180}}
}

// Change begins to move something to some degrees.
func (c *Controller) Change(what Changing, goal, seconds float32) {
	c.changes[what] = change{true, goal, seconds}
}

// Output is a frame's choice.
type Output struct {
	Keys objectives.Keys
	// Forward and Side are the sizes that the keys send, or 0 for the top speed.
	Forward, Side int16
	Jump, Duck    bool
	Yaw, Pitch    physics.Angle
}

// Game is what the controller sees.
type Game struct {
	Player   cs16.Player
	World    *world.World
	Settings cs16.Settings
}

// frame is the work on one.
type frame struct {
	*Controller
	*Bulk
	game *Game
	msec float32
	tau  float32
	out  Output
	// yaw and pitch are the output's, in degrees. heldAt is an override of the target's yaw, or nil.
	yaw, pitch float64
	heldAt     *float32
}

// Frame chooses the input of a bulk's first frame, or of a later one.
func (c *Controller) Frame(bulk *Bulk, first bool, game *Game) Output {
	f := &frame{Controller: c, Bulk: bulk, game: game, yaw: float64(c.Yaw), pitch: float64(c.Pitch)}
	f.msec, f.out = float32(math.Floor(float64(bulk.Seconds)*1000)), Output{Keys: bulk.Keys, Jump: bulk.Jump, Duck: bulk.Duck}
	f.tau = cs16.Seconds(uint16(f.msec))
	f.runChanges()
	f.setView()
	f.setCounters(first)
	if c.Version < 5 || game.Player.Water < cs16.WaistDeep {
		f.act()
	}
	f.out.Yaw, f.out.Pitch = physics.AngleFromDegrees(f.yaw), physics.Angle(int64(f.pitch/physics.DegreesPerCount))
	c.Yaw, c.Pitch = float32(f.out.Yaw.Degrees()), float32(f.pitch)
	c.jumpHeld, c.duckHeld, c.last = f.out.Jump, f.out.Duck, game.Player.Velocity
	return f.out
}

func (f *frame) runChanges() {
	view := float32(wrapDegrees(float64(f.Controller.Yaw)))
	if yaw, ok := f.changes[ViewYaw].advance(view, f.tau, true); ok {
		f.yaw = float64(yaw)
	}
	if pitch, ok := f.changes[ViewPitch].advance(f.Controller.Pitch, f.tau, false); ok {
		f.pitch = float64(pitch)
	}
	if offset, ok := f.changes[TargetOffset].advance(f.targetOffset, f.tau, true); ok {
		f.targetOffset = offset
	}
	if yaw, ok := f.changes[Target].advance(view, f.tau, true); ok {
		f.Target = TargetYaw{Yaw: yaw, Tolerance: f.Target.Tolerance}
	}
}

// advance returns the next value, or false if the change is over.
func (c *change) advance(now, tau float32, wraps bool) (float32, bool) {
	if !c.running {
		return 0, false
	}
	way := c.goal - now
	if wraps {
		way = float32(wrapDegrees(float64(way)))
	}
	rate := way / c.seconds
	if c.seconds = max(c.seconds-tau, 0); c.seconds == 0 {
		c.running = false
		return c.goal, true
	}
	return now + float32(tau*rate), true
}

func (f *frame) setView() {
	if f.Bulk.Pitch != nil {
		f.pitch = float64(*f.Bulk.Pitch)
	}
	if f.Bulk.Yaw != nil {
		f.yaw = step(radians(*f.Bulk.Yaw)).Degrees()
	}
	if len(f.Yaws) > 0 {
		f.heldAt, f.Yaws = &f.Yaws[0], f.Yaws[1:]
		f.yaw = step(radians(*f.heldAt)).Degrees()
	}
	if len(f.Pitches) > 0 {
		f.pitch, f.Pitches = float64(f.Pitches[0]), f.Pitches[1:]
	}
}

func (f *frame) setCounters(first bool) {
	if f.lgagst.set(f.Lgagst, first); f.lgagst.on {
		f.lgagstTaps = f.Ducktap.On
	}
	// With a count, lgagst takes its partner along when it goes off.
	alone := !f.Lgagst.On || f.lgagst.on
	f.autojump.set(Action{On: f.Autojump.On && alone, Times: f.Autojump.Times}, first)
	f.ducktap.set(Action{On: f.Ducktap.On && alone, Times: f.Ducktap.Times}, first)
	f.jumpbug.set(f.Jumpbug, first)
	f.jumpbug.left = 0
	f.beforeCollision.set(f.BeforeCollision, first)
	f.beforeGround.set(f.BeforeGround, first)
	f.duckWithJump.set(f.DuckWithJump, first)

	s := f.Strafe
	f.locked = f.locked && s != nil && f.Vectorial && f.Target.Aim == AtLockedVelocity
	if s == nil || s.Direction < LeftThenRight {
		f.cycle = 0
	}
	if s == nil || s.Type != WithOffset {
		return
	}
	switch o := s.Offset; {
	case o == f.offsetOf.Offset && s.Direction == f.offsetOf.Direction:
		f.offset = min(max(f.offset+o.Change, o.Low), o.High)
	case o.Change < 0:
		f.offset = o.High
	default:
		f.offset = o.Low
	}
	f.offsetOf = *s
}

// act guesses the frame in the game's order, and lets each action press its button on the way.
func (f *frame) act() {
	g := f.begin()
	f.doJumpbug(g)
	f.duckBeforeCollision(g)
	f.duckBeforeGround(g)
	f.lgagstTap(g)
	f.doDucktap(g)
	g.slowed = g.Ducked || g.InDuck || f.out.Duck
	g.duck(f.out.Duck)
	f.lgagstJump(g)
	f.doAutojump(g)
	if f.out.Jump && !f.jumpHeld && g.OnGround {
		g.jump()
		f.duckWithJumpNow(g)
	}
	if g.friction(); f.Version < 5 && g.OnGround {
		g.drag()
	}
	if f.Target.Aim == AtPoint {
		f.lookAt(&g)
	}
	if push, strafes := g.strafe(); strafes {
		f.out.Keys, f.out.Forward, f.out.Side, f.yaw = push.keys, push.forward, push.side, push.yaw.Degrees()
	}
	f.steering = g.steering
}

// lookAt aims from where the frame will end.
func (f *frame) lookAt(g *guess) {
	const standingEyes, duckedEyes = 28, 12
	end := *g
	end.strafeAndMove()
	g.eyes = end.Origin
	way := f.Target.Point.Sub(end.Origin)
	if way.Z -= standingEyes; end.Ducked {
		way.Z += standingEyes - duckedEyes
	}
	if f.Bulk.Pitch == nil {
		f.pitch = -math.Atan2(float64(way.Z), way.Horizontal()) * 180 / math.Pi
	}
}
