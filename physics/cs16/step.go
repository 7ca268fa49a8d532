package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Sim steps players through one world under one set of settings. Stepping
// allocates nothing. A Sim serves one goroutine at a time.
type Sim struct {
	// Events describes the latest frame, or its last piece if it was divided.
	Events Events

	settings Settings
	world    *world.World
	facings  *FacingTable
	maxSpeed float32

	// These follow from the length of the latest frame.
	msec uint16
	tau  float32
	// A frame's first half of gravity and the later ones round differently under
	// a gravity factor.
	firstHalfGravity, halfGravity float32

	// live says that the step is a running server's, and forced that its forces may
	// be other than NoForces.
	forces       Forces
	live, forced bool
	// contacts[:met] are the solids that the latest frame met, and ground the one stood on.
	contacts [maxContacts]Contact
	met      int
	ground   world.SolidID

	// forward and side are the frame's move values, after conditioning.
	forward, side float32
	// liquid is what the feet were last found in.
	liquid world.Contents
}

// NewSim returns a simulator for a world.
func NewSim(settings Settings, w *world.World) *Sim {
	return &Sim{settings: settings, world: w.Local(), facings: Facings(), maxSpeed: settings.MaxSpeed(), forces: NoForces()}
}

// Step advances the player by one frame.
func (s *Sim) Step(p *Player, in physics.Input) { s.step(p, &in) }

func (s *Sim) step(p *Player, in *physics.Input) {
	count, msec := Pieces(in.Msec)
	if msec != s.msec {
		s.msec, s.tau = msec, Seconds(msec)
		s.setGravity()
	}
	for range count {
		s.move(p, in)
		p.JumpHeld, p.DuckHeld = in.Jump, in.Duck
	}
}

// move is one piece of a frame, in the game's order (PM_PlayerMove).
func (s *Sim) move(p *Player, in *physics.Input) {
	s.Events = Events{}
	s.forward, s.side = LimitMove(in.Forward, in.Side, in.Up, s.maxSpeed)
	p.Stamina = countDown(p.Stamina, s.msec)
	p.DuckTime = countDown(p.DuckTime, s.msec)
	if s.world.Inside(p.Hull(), p.Origin) {
		s.Events.Stuck = true
		return
	}
	s.findGround(p)
	var ladder *world.Feature
	if s.world.HasLadders() {
		ladder, p.Climbing = s.world.Ladder(p.Hull(), p.Origin), false
	}
	if in.Duck || p.InDuck || p.Ducked {
		s.duck(p, in.Duck)
	}
	if ladder != nil {
		s.holdLadder(p, in, ladder)
	}
	switch {
	case p.Climbing:
		s.findWater(p)
		s.gainBase(p)
		s.slide(p)
		s.loseBase(p)
	case p.WaterJump != 0:
		s.leaveWater(p)
	case p.Water >= WaistDeep:
		s.swim(p, in)
	default:
		s.ordinaryMove(p, in, in.Jump && ladder == nil)
	}
}

// ordinaryMove is walking, jumping and falling.
func (s *Sim) ordinaryMove(p *Player, in *physics.Input, jump bool) {
	s.firstFall(p)
	if jump {
		s.jump(p)
	}
	if p.OnGround {
		s.Events.Walked = true
		p.Velocity.Z = 0
		s.friction(p)
		s.limitVelocity(p)
		s.drag(p)
		s.accelerateOnGround(p, in)
		s.gainBase(p)
		s.walk(p)
	} else {
		s.accelerateInAir(p, in)
		s.gainBase(p)
		s.slide(p)
	}
	s.findGround(p)
	s.loseBase(p)
	s.limitVelocity(p)
	if p.Water < WaistDeep {
		s.fall(p)
	}
	if p.OnGround {
		p.Velocity.Z = 0
	}
}

func countDown(timer float32, msec uint16) float32 {
	if timer -= float32(msec); timer > 0 {
		return timer
	}
	return 0
}

// firstFall applies the first half of a frame's gravity, and any upward push
// (PM_AddCorrectGravity).
func (s *Sim) firstFall(p *Player) {
	p.Velocity.Z -= s.firstHalfGravity
	if base := &s.forces.Base; base.Z != 0 {
		p.Velocity.Z += float32(base.Z * s.tau)
		base.Z = 0
	}
	s.limitVelocity(p)
}

// fall applies a later half (PM_FixupGravityVelocity).
func (s *Sim) fall(p *Player) {
	p.Velocity.Z -= s.halfGravity
	s.limitVelocity(p)
}

// limitVelocity clamps each component (PM_CheckVelocity).
func (s *Sim) limitVelocity(p *Player) {
	v, limit := &p.Velocity, s.settings.MaxVelocity
	// Below the limit in length is the common case, and the cheaper test.
	if v.X*v.X+v.Y*v.Y+v.Z*v.Z > limit*limit/2 {
		v.X, v.Y, v.Z = clamp(v.X, limit), clamp(v.Y, limit), clamp(v.Z, limit)
	}
}

func clamp(x, limit float32) float32 { return min(max(x, -limit), limit) }

const (
	// groundNormal is the least normal Z that can be stood on.
	groundNormal = 0.7
	// launchSpeed is the upward speed above which the ground is not looked for.
	launchSpeed = 180
	// groundReach is how far below the player a floor still counts.
	groundReach = 2
)

// findGround decides whether the player stands on something, and if so puts
// the player down on it (PM_CategorizePosition).
func (s *Sim) findGround(p *Player) {
	if s.world.HasWater() {
		s.findWater(p)
	}
	p.OnGround = false
	if p.Velocity.Z > launchSpeed {
		return
	}
	below := p.Origin
	below.Z -= groundReach
	var hit world.Hit
	if !s.world.Sweep(p.Hull(), p.Origin, below, &hit) {
		return
	}
	if s.touch(p, hit.Solid); hit.Normal.Z >= groundNormal {
		p.OnGround, p.WaterJump, s.ground = true, 0, hit.Solid
		if !hit.StartSolid && p.Water < WaistDeep {
			p.Origin = hit.End
		}
	}
}
