package hlstrafe

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// guess is the controller's own idea of the player within a frame. A copy is a trial.
type guess struct {
	cs16.Player
	steering
	frame *frame
	// slowed says that ducking scales the wish speed.
	slowed bool
	// unbraked is the square of the speed before friction.
	unbraked float64
	// eyes is the origin that a point is looked at from.
	eyes physics.Vec3
}

// leastGroundNormal is the Z of the steepest floor.
const leastGroundNormal = 0.7

func (f *frame) begin() guess {
	g := guess{Player: f.game.Player, steering: f.steering, frame: f}
	g.findGround()
	g.DuckTime, g.unbraked, g.eyes = max(g.DuckTime-f.msec, 0), levelSquare(g.Velocity), g.Origin
	g.tire()
	return g
}

func (g *guess) tire() { g.Stamina = max(g.Stamina-g.frame.msec, 0) }

func levelSquare(v physics.Vec3) float64 {
	return float64(float32(v.X*v.X)) + float64(float32(v.Y*v.Y))
}
func (g *guess) speed() float64 { return math.Sqrt(levelSquare(g.Velocity)) }

func (g *guess) sweep(from, to physics.Vec3) (hit world.Hit, met bool) {
	hit = world.Hit{Fraction: 1, End: to}
	met = g.frame.game.World.Sweep(g.Hull(), from, to, &hit)
	return hit, met
}

func (g *guess) findGround() {
	const launchSpeed, reach = 180, 2
	hit, met := g.sweep(g.Origin, g.Origin.Sub(physics.Vec3{Z: reach}))
	if g.OnGround = g.Velocity.Z <= launchSpeed && met && hit.Normal.Z >= leastGroundNormal; g.OnGround && !hit.StartSolid {
		g.Origin = hit.End
	}
}

// canStandAbove reports whether there is room to stand up from the ground.
func (g *guess) canStandAbove() bool {
	return !g.frame.game.World.Inside(world.Standing, g.Origin.Add(physics.Vec3{Z: cs16.DuckDrop}))
}

func (g *guess) duck(down bool) {
	const timerStart = 1000
	if !down {
		g.standUp()
		return
	}
	if !g.frame.duckHeld && !g.Ducked {
		g.InDuck, g.DuckTime = true, timerStart
	}
	if !g.InDuck || g.OnGround && g.DuckTime > cs16.DuckTimerDone {
		return
	}
	if g.Ducked, g.InDuck = true, false; g.OnGround {
		g.Origin.Z -= cs16.DuckDrop
		g.findGround()
	}
}

func (g *guess) standUp() {
	at, w := g.Origin, g.frame.game.World
	if g.OnGround {
		at.Z += cs16.DuckDrop
	}
	if (g.Ducked || g.InDuck) && !w.Inside(g.Hull(), at) && !w.Inside(world.Standing, at) {
		g.Origin, g.Ducked, g.InDuck, g.DuckTime = at, false, false, 0
		g.findGround()
	}
}

func (g *guess) dragFactor() float64 { return (100 - float64(float64(g.Stamina)/1000*19)) / 100 }

func (g *guess) scale(by float64) {
	v := &g.Velocity
	v.X, v.Y, v.Z = float32(float64(v.X)*by), float32(float64(v.Y)*by), float32(float64(v.Z)*by)
}

func (g *guess) drag() { g.scale(g.dragFactor()) }

func (g *guess) jump() {
	speed := math.Sqrt(levelSquare(g.Velocity) + float64(float32(g.Velocity.Z*g.Velocity.Z)))
	if limit, capped := g.frame.game.Settings.SpeedCap(); capped && speed > float64(limit) {
		g.scale(float64(limit) / speed * cs16.CapPenalty)
	}
	g.Velocity.Z, g.OnGround = float32(cs16.JumpSpeed*g.dragFactor()), false
}

func (g *guess) friction() {
	settings := &g.frame.game.Settings
	speed := g.Velocity.Length()
	if g.unbraked = levelSquare(g.Velocity); !g.OnGround || speed < cs16.StopEpsilon {
		return
	}
	ahead, friction := g.Origin.AddScaled(cs16.EdgeLookahead/speed, g.Velocity), settings.Friction
	ahead.Z = g.Origin.Z - g.Hull().HalfSize().Z
	if _, met := g.sweep(ahead, ahead.Sub(physics.Vec3{Z: cs16.EdgeDepth})); !met {
		friction *= settings.EdgeFriction
	}
	drop := float32(friction * (max(speed, settings.StopSpeed) * g.frame.tau))
	if g.Velocity = g.Velocity.Scale(max(speed-drop, 0) / speed); g.frame.Version >= 5 {
		g.drag()
	}
}

// legs are the parts of a slide. One that was not made has a fraction of 2.
type legs [4]world.Hit

// strafeAndMove plays the rest of a trial.
func (g *guess) strafeAndMove() legs {
	if _, strafes := g.strafe(); !strafes && g.frame.Bulk.Keys != 0 {
		forward, side := g.frame.Bulk.Keys.Move(g.frame.Bulk.Keys, g.frame.game.Settings.MaxSpeed())
		g.Velocity = g.pushed(g.frame.yaw*math.Pi/180 + cs16.MoveAngle(forward, side))
	}
	if g.Velocity.Z -= float32(g.frame.game.Settings.Gravity * g.frame.tau / 2); g.OnGround {
		g.Velocity.Z = 0
	}
	high := *g
	made := g.slide()
	if g.OnGround && made[0].Fraction < 1 {
		g.tryStep(high)
	}
	g.findGround()
	return made
}

// tryStep takes the way over a stair step from an earlier state, if that gets as far.
func (g *guess) tryStep(high guess) {
	start, step := high.Origin, physics.Vec3{Z: g.frame.game.Settings.StepSize}
	up, _ := high.sweep(start, start.Add(step))
	high.Origin = up.End
	high.slide()
	down, _ := high.sweep(high.Origin, high.Origin.Sub(step))
	if down.Normal.Z >= leastGroundNormal && levelSquare(down.End.Sub(start)) >= levelSquare(g.Origin.Sub(start)) {
		g.Origin, g.Velocity = down.End, high.Velocity
	}
}

func (g *guess) slide() (made legs) {
	for i := range made {
		made[i].Fraction = 2
	}
	left := g.frame.tau
	for i := 0; i < len(made) && g.Velocity != (physics.Vec3{}); i++ {
		hit, met := g.sweep(g.Origin, g.Origin.AddScaled(left, g.Velocity))
		if made[i], g.Origin = hit, hit.End; !met || hit.AllSolid {
			break
		}
		left -= float32(left * hit.Fraction)
		g.Velocity = g.Velocity.AddScaled(-g.Velocity.Dot(hit.Normal), hit.Normal)
		if i > 0 && hit.Fraction == 0 && g.Velocity.Dot(made[i-1].Normal) < 0 {
			crease := made[i-1].Normal.Cross(hit.Normal)
			g.Velocity = crease.Scale(crease.Dot(g.Velocity))
		}
	}
	return made
}

func isFloor(hit world.Hit) bool { return hit.Normal.Z >= leastGroundNormal }
