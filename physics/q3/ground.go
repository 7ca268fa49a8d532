package q3

import (
	"github.com/hopsolve/hopsolve/physics"
)

const (
	// groundNormal is the least normal Z that can be stood on.
	groundNormal = 0.7
	// launchSpeed is the speed away from the ground that leaves it.
	launchSpeed = 10
	// A landing faster than hardLanding starts the movement timer.
	hardLanding = 200
	landingMsec = 250
)

// findGround decides whether the player stands on something (PM_GroundTrace). It never changes the origin.
func (s *Sim) findGround(p *Player) {
	if s.world.above(s.hull, p.Origin.Z-GroundReach) {
		p.OnGround, s.contact.touching = false, false
		return
	}
	hit := &s.probed
	if p.Origin.Z != s.probedAt.Z || s.hull != s.probedHull ||
		p.Origin != s.probedAt && (!s.world.onlyFloor(p.Origin) || !s.world.onlyFloor(s.probedAt)) {
		s.probedAt, s.probedHull = p.Origin, s.hull
		s.sweep(p.Origin, raised(p.Origin, -GroundReach), hit)
	}
	if hit.Fraction == 1 || hit.Trapped && s.buried(p.Origin) || p.Velocity.Z > 0 && p.Velocity.Dot(hit.Normal) > launchSpeed {
		p.OnGround, s.contact.touching = false, false
		return
	}
	s.contact = contact{hit.Normal, true, hit.surface&slickSurface != 0}
	if hit.Normal.Z < groundNormal {
		p.OnGround = false
		return
	}
	if p.Leaping {
		p.Leaping, p.Timer = false, 0
	}
	stopsBounce := s.engine == oDFe && (hit.NoOverbounce() || s.settings.KillOBs != 0)
	if !p.OnGround {
		if s.land(p, hit.surface); stopsBounce {
			p.Velocity = s.clip(p.Velocity, hit.Normal)
		}
	}
	if stopsBounce && hit.Normal.Z == 1 {
		p.Velocity.Z = 0
	}
}

// A fall does FallDamage from the speed SafeFall, and twice that from badFall.
const (
	FallDamage = 5
	SafeFall   = 632.4555
	badFall    = 774.5967
)

// land is PM_CrashLand.
func (s *Sim) land(p *Player, on surface) {
	if p.OnGround = true; s.startVZ < -hardLanding {
		p.Timer = landingMsec
	}
	square := float32(s.startVZ*s.startVZ) - float32(2*s.settings.Gravity*(p.Origin.Z-s.startZ))
	if p.Ducked {
		square *= 2
	}
	switch square /= float32(int(1) << p.Water); {
	case p.Water == eyesDeep || on&softSurface != 0:
	case square > badFall*badFall:
		s.Events.FallDamage += 2 * FallDamage
	case square > SafeFall*SafeFall:
		s.Events.FallDamage += FallDamage
	}
}

// buried reports that no point within a unit is free (PM_CorrectAllSolid).
func (s *Sim) buried(origin physics.Vec3) bool {
	for i := range 27 {
		nudge := physics.Vec3{X: float32(i/9 - 1), Y: float32(i/3%3 - 1), Z: float32(i%3 - 1)}
		if !s.world.inside(s.engine, s.hull, origin.Add(nudge)) {
			return false
		}
	}
	return true
}
