package q3

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Sim steps players through one world under one set of settings. Stepping
// allocates nothing. A Sim serves one goroutine at a time.
type Sim struct {
	settings   Settings
	world      *World
	directions *DirectionTable

	// These follow from the length of the latest frame.
	msec        uint16
	dt, gravity float32

	// scale belongs to the move values in scaled.
	scaled [3]int16
	scale  float32

	// These describe the frame being stepped.
	hull    *hull
	startVZ float32
	contact contact

	// A ground probe often repeats the one before it. Its End is not used.
	probedAt   physics.Vec3
	probedHull *hull
	probed     Hit
}

// contact is the surface under the player, which may be too steep to stand on.
type contact struct {
	normal          physics.Vec3
	touching, slick bool
}

// NewSim returns a simulator for a world.
func NewSim(settings Settings, w *World) *Sim {
	return &Sim{settings: settings, world: w, directions: Directions()}
}

// MaxPiece is the longest frame, in milliseconds, that the game runs whole. It
// cuts a longer one into pieces of this length and a remainder.
const MaxPiece = 66

// Seconds returns the length of a frame as the game rounds it.
func Seconds(msec uint16) float32 { return float32(float64(msec) * 0.001) }

// Step advances the player by one frame (Pmove).
func (s *Sim) Step(p *Player, in physics.Input) {
	for left := in.Msec; left > 0; left -= s.msec {
		if msec := min(left, MaxPiece); msec != s.msec {
			s.msec, s.dt = msec, Seconds(msec)
			s.gravity = float32(s.settings.Gravity * s.dt)
		}
		s.move(p, &in)
		if p.JumpHeld {
			in.Up = 2 * JumpKey
		}
	}
}

// move is one piece of a frame, in the game's order (PmoveSingle).
func (s *Sim) move(p *Player, in *physics.Input) {
	s.startVZ = p.Velocity.Z
	if in.Up < JumpKey {
		p.JumpHeld = false
	}
	s.settleStance(p, in.Up < 0)
	s.findGround(p)
	p.LandingTimer -= min(p.LandingTimer, s.msec)
	if p.OnGround && in.Up >= JumpKey {
		s.jump(p, in)
	}
	if p.OnGround {
		s.walk(p, in)
	} else {
		s.fly(p, in)
	}
	s.findGround(p)
	if v := &p.Velocity; s.settings.Snap != 0 {
		v.X, v.Y, v.Z = Snap(v.X), Snap(v.Y), Snap(v.Z)
	}
}

// Snap rounds one component of a velocity as the end of a frame does.
func Snap(x float32) float32 { return float32(math.RoundToEven(float64(x))) + 0 }

// settleStance crouches at once, and stands up where there is room (PM_CheckDuck).
func (s *Sim) settleStance(p *Player, crouch bool) {
	p.Ducked = crouch || p.Ducked && s.world.inside(&standing, p.Origin)
	s.hull = &standing
	if p.Ducked {
		s.hull = &crouched
	}
}

const (
	// groundNormal is the least normal Z that can be stood on.
	groundNormal = 0.7
	// launchSpeed is the speed away from the ground that leaves it.
	launchSpeed = 10
	// A landing faster than hardLanding starts the landing timer.
	hardLanding = 200
	landingMsec = 250
)

// findGround decides whether the player stands on something (PM_GroundTrace).
// It changes neither the origin nor the velocity.
func (s *Sim) findGround(p *Player) {
	if s.world.above(s.hull, p.Origin.Z-GroundReach) {
		p.OnGround, s.contact.touching = false, false
		return
	}
	hit := &s.probed
	if p.Origin.Z != s.probedAt.Z || s.hull != s.probedHull ||
		p.Origin != s.probedAt && (!s.world.onlyFloor(p.Origin) || !s.world.onlyFloor(s.probedAt)) {
		s.probedAt, s.probedHull = p.Origin, s.hull
		s.world.sweep(s.hull, p.Origin, raised(p.Origin, -GroundReach), hit)
	}
	if hit.Fraction == 1 || hit.Trapped && s.buried(p.Origin) || p.Velocity.Z > 0 && p.Velocity.Dot(hit.Normal) > launchSpeed {
		p.OnGround, s.contact.touching = false, false
		return
	}
	s.contact = contact{hit.Normal, true, hit.surface&slickSurface != 0}
	walkable := hit.Normal.Z >= groundNormal
	if walkable && !p.OnGround && s.startVZ < -hardLanding {
		p.LandingTimer = landingMsec
	}
	p.OnGround = walkable
}

// buried reports that no point within a unit is free (PM_CorrectAllSolid).
func (s *Sim) buried(origin physics.Vec3) bool {
	for i := range 27 {
		nudge := physics.Vec3{X: float32(i/9 - 1), Y: float32(i/3%3 - 1), Z: float32(i%3 - 1)}
		if !s.world.inside(s.hull, origin.Add(nudge)) {
			return false
		}
	}
	return true
}

func raised(p physics.Vec3, by float32) physics.Vec3 {
	p.Z += by
	return p
}
