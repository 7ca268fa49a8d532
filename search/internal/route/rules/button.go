package rules

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// What a press keeps in hand, in units of reach and as a cosine.
const reachMargin, coneMargin = 2 * exact.Margin, 0.003

// AtButton returns the checkpoint of pressing a button.
func AtButton(visit Visit, button *world.Feature) Checkpoint {
	return Checkpoint{Visit: visit, Place: objectives.Place{Box: server.UseBox(button.Bounds), Radius: server.UseReach}, Button: button}
}

// press plays the latest frame again with use down, if the checkpoint's button is due.
// It returns Arrived if that has pressed it.
func (j *Judge) press(c *Checkpoint, before, r *Runner) Outcome {
	if before.UseHeld || r.UseHeld || r.Origin.X < c.Place.Min.X-c.Place.Radius || r.Origin.X > c.Place.Max.X+c.Place.Radius {
		return Alive
	}
	in, ok := j.aim(c, before, r.Origin, r.Eyes(), j.Played)
	if !ok || !c.Admits(&r.Player) || c.Visit == StartTimer && j.canWait(c, before, r) {
		return Alive
	}
	if j.Played = in; !j.Referee.Advance(&before.Runner, &r.Runner, in) {
		return Failed
	}
	// A new view rounds the move otherwise, and another button may be nearer to it.
	if _, ok := j.aim(c, before, r.Origin, r.Eyes(), in); !ok || j.Server.Events.Used != c.Button || !c.Admits(&r.Player) {
		return Failed
	}
	if c.Visit == StartTimer {
		r.Started = r.Frame
	}
	return Arrived
}

// canWait guesses whether the button can still be pressed in the next frame.
func (j *Judge) canWait(c *Checkpoint, before, r *Runner) bool {
	const allowance = 1.1
	step, in := r.Origin.Sub(before.Origin).Scale(allowance), j.Played
	in.Yaw += physics.Angle(2 * r.Grip.Turn)
	_, ok := j.aim(c, r, r.Origin.Add(step), r.Eyes().Add(step), in)
	return ok
}

// aim returns an input that moves like the one given and uses the button, or false if
// there is none. A machine may look along any of its keys; a human must be facing it.
func (j *Judge) aim(c *Checkpoint, before *Runner, origin, eyes physics.Vec3, in physics.Input) (physics.Input, bool) {
	const steepest = 89
	if away := c.Place.Box.Nearest(origin).Sub(origin); away.Dot(away) > (server.UseReach-reachMargin)*(server.UseReach-reachMargin) {
		return in, false
	}
	sight := server.UsePoint(c.Button.Bounds).Sub(eyes).Unit()
	if !j.Keyed {
		const quarter = physics.FullTurn / 4
		for range (geom.Level(sight).Angle() - in.Yaw + quarter/2) / quarter {
			in.Yaw, in.Forward, in.Side = in.Yaw+quarter, -in.Side, in.Forward
		}
	}
	ahead := geom.XY(cs16.Facings()[in.Yaw]).Dot(geom.Level(sight))
	pitch := math.Atan2(float64(-sight.Z), float64(ahead)) * 180 / math.Pi
	in.Pitch, in.Use = physics.AngleFromDegrees(math.Round(min(max(pitch, -steepest), steepest))), true
	in = j.InView(&before.Runner, in)
	return in, cs16.ViewDirection(in).Dot(sight) > server.UseCone+coneMargin && (j.ThroughWalls || j.World.Sees(eyes, c.Button.Bounds))
}

// Sight returns whether the checkpoint's button can be seen from above a floor, which is given as
// a ducked player's origin. It returns nil if sight does not matter.
func (r *Rules) Sight(c *Checkpoint, w *world.World) func(floor physics.Vec3) bool {
	if c.Button == nil || r.ThroughWalls {
		return nil
	}
	return func(floor physics.Vec3) bool {
		// The eyes of a player who ducks, stands or jumps.
		for _, height := range [...]float32{12, 35, 80} {
			eyes := floor.Add(physics.Vec3{Z: height})
			var hit world.Hit
			if !w.Sweep(world.Point, floor, eyes, &hit) && w.Sees(eyes, c.Button.Bounds) {
				return true
			}
		}
		return false
	}
}
