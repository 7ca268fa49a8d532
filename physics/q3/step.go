package q3

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Sim steps players through one world under one set of settings. Stepping allocates nothing
// once the places that it visits are cached. A Sim serves one goroutine at a time.
type Sim struct {
	// Events describes the latest frame.
	Events Events

	settings Settings
	gait
	world      *World
	directions *DirectionTable
	// speed is the running speed, which haste raises.
	speed float32
	// These follow from the length of the latest frame.
	msec        uint16
	dt, gravity float32
	// scale belongs to the move values in scaled.
	scaled [3]int16
	scale  float32

	// These describe the frame being stepped. liquid is what the feet are in.
	hull            *hull
	startZ, startVZ float32
	contact         contact
	liquid          contents

	// A ground probe often repeats the one before it. Its End is not used.
	probedAt   physics.Vec3
	probedHull *hull
	probed     Hit

	script
}

// Events says what a frame did, beyond the state that it left.
type Events struct {
	// Walked says that the frame was spent on the ground, and Collided that the move met a surface.
	Jumped, Walked, Collided, Teleported bool
	// Overrun says that more triggers were busy at once than a State can hold.
	Overrun bool
	// FallDamage is that of a landing. Damage is the rest, of which HurtBy did any that no liquid did.
	FallDamage, Damage int16
	HurtBy             *world.Feature
	// Timer started or stopped the timer, and Pad set the velocity.
	Timer, Pad *world.Feature
	// Unsure is a mover whose sweep the player is in, or a trigger that acts otherwise in the game.
	Unsure *world.Feature
}

// contact is the surface under the player, which may be too steep to stand on.
type contact struct {
	normal          physics.Vec3
	touching, slick bool
}

// NewSim returns a simulator for a world.
func NewSim(settings Settings, w *World) *Sim {
	return &Sim{settings: settings, gait: settings.Rules.gait(), world: w, directions: settings.Rules.Directions(), speed: settings.Speed}
}

// MaxPiece is the longest frame, in milliseconds, that the game runs whole. It
// cuts a longer one into pieces of this length and a remainder.
const MaxPiece = 66

// Step moves the player for one frame (Pmove). No trigger acts: [Sim.Frame] adds those.
func (s *Sim) Step(p *Player, in physics.Input) {
	s.Events = Events{}
	in.Forward, in.Side, in.Up = max(in.Forward, -MaxMove), max(in.Side, -MaxMove), max(in.Up, -MaxMove)
	for left := in.Msec; left > 0; left -= s.msec {
		s.setLength(min(left, MaxPiece))
		s.move(p, &in)
		if p.JumpHeld {
			in.Up = 2 * JumpKey
		}
	}
}

func (s *Sim) setLength(msec uint16) {
	if msec != s.msec {
		s.msec, s.dt = msec, s.settings.Seconds(msec)
		s.gravity = float32(s.settings.Gravity * s.dt)
	}
}

// move is one piece of a frame, in the game's order (PmoveSingle).
func (s *Sim) move(p *Player, in *physics.Input) {
	s.startZ, s.startVZ = p.Origin.Z, p.Velocity.Z
	if in.Up < JumpKey {
		p.JumpHeld = false
	}
	s.findWater(p)
	s.settleStance(p, in.Up < 0)
	s.findGround(p)
	s.runTimers(p)
	if p.OnGround && in.Up >= JumpKey && p.Water < waistDeep {
		s.jump(p, in)
	}
	switch {
	case p.Leaping || p.Water == waistDeep && s.leapsOut(p, in):
		s.leap(p)
	case p.Water >= waistDeep:
		s.swim(p, in)
	case p.OnGround:
		s.walk(p, in)
	default:
		s.fly(p, in)
	}
	s.findGround(p)
	s.findWater(p)
	if v := &p.Velocity; s.settings.Snap != 0 {
		v.X, v.Y, v.Z = Snap(v.X), Snap(v.Y), Snap(v.Z)
	}
}

// Snap rounds one component of a velocity as the end of a frame does.
func Snap(x float32) float32 { return float32(math.RoundToEven(float64(x))) + 0 }

// runTimers is PM_DropTimers.
func (s *Sim) runTimers(p *Player) {
	if p.Timer > s.msec {
		p.Timer -= s.msec
	} else if p.Timer > 0 {
		p.Timer, p.Slipping, p.Leaping = 0, false, false
	}
	p.Doubled = p.Doubled && p.JumpTimer > 0
	p.JumpTimer -= min(p.JumpTimer, s.msec)
}

// settleStance crouches at once, and stands up where there is room (PM_CheckDuck).
func (s *Sim) settleStance(p *Player, crouch bool) {
	p.Ducked = crouch || p.Ducked && s.world.inside(s.engine, &standing, p.Origin)
	s.hull = p.hull()
}

func (s *Sim) sweep(a, b physics.Vec3, hit *Hit) { s.world.sweep(s.engine, s.hull, a, b, hit) }

func raised(p physics.Vec3, by float32) physics.Vec3 {
	p.Z += by
	return p
}
