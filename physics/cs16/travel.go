package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

const slideLegs = 4

// clip removes the part of v along a normal (PM_ClipVelocity). An overbounce above
// 1 removes more, which is a bounce.
func clip(v, normal physics.Vec3, overbounce float32) physics.Vec3 {
	v = v.Sub(normal.Scale(v.Dot(normal) * overbounce))
	return physics.Vec3{X: dropTiny(v.X), Y: dropTiny(v.Y), Z: dropTiny(v.Z)}
}

func dropTiny(x float32) float32 {
	if x > -StopEpsilon && x < StopEpsilon {
		return 0
	}
	return x
}

// slide spends the frame moving along whatever is in the way (PM_FlyMove).
func (s *Sim) slide(p *Player) {
	target := p.Origin.AddScaled(s.tau, p.Velocity)
	var hit world.Hit
	if !s.world.Sweep(p.Hull(), p.Origin, target, &hit) {
		p.Origin = target
		return
	}
	s.Events.Collided, s.Events.Fraction = true, hit.Fraction
	s.slideAlong(p, &hit)
}

// slideAlong is a slide whose first leg ended in hit.
func (s *Sim) slideAlong(p *Player, hit *world.Hit) {
	var planes [slideLegs]physics.Vec3
	met, advanced, left := 0, false, s.tau
	start, basis := p.Velocity, p.Velocity
	for leg := 1; ; leg++ {
		if hit.AllSolid {
			p.Velocity = physics.Vec3{}
			return
		}
		if hit.Fraction > 0 {
			p.Origin, basis, met, advanced = hit.End, p.Velocity, 0, true
		}
		left -= float32(left * hit.Fraction)
		planes[met] = hit.Normal
		met++
		s.touch(p, hit.Solid)
		if met == 1 && !p.Climbing && (!p.OnGround || s.forces.Friction != 1) {
			basis = clip(basis, hit.Normal, s.overbounce(hit.Normal))
			p.Velocity = basis
		} else if p.Velocity = constrain(basis, planes[:met]); p.Velocity.Dot(start) <= 0 {
			p.Velocity = physics.Vec3{}
		}
		if leg == slideLegs || p.Velocity == (physics.Vec3{}) {
			break
		}
		target := p.Origin.AddScaled(left, p.Velocity)
		if !s.world.Sweep(p.Hull(), p.Origin, target, hit) {
			p.Origin = target
			return
		}
	}
	if !advanced {
		p.Velocity = physics.Vec3{}
	}
}

// constrain returns the basis redirected so that it enters none of the planes.
func constrain(basis physics.Vec3, planes []physics.Vec3) physics.Vec3 {
	var candidate physics.Vec3
	for i, plane := range planes {
		candidate = clip(basis, plane, 1)
		free := true
		for j, other := range planes {
			free = free && (i == j || candidate.Dot(other) >= 0)
		}
		if free {
			return candidate
		}
	}
	if len(planes) != 2 {
		return physics.Vec3{}
	}
	// The game does not normalise the crease.
	crease := planes[0].Cross(planes[1])
	return crease.Scale(crease.Dot(candidate))
}

// walk moves a grounded player, over a step if that gets farther (PM_WalkMove).
func (s *Sim) walk(p *Player) {
	if p.Velocity.Length() < 1 {
		p.Velocity = physics.Vec3{}
		return
	}
	high := *p
	start := p.Origin
	s.slide(p)
	if !s.Events.Collided {
		return
	}
	fraction := s.Events.Fraction
	s.shift(&high, s.settings.StepSize)
	s.slide(&high)
	floor := s.shift(&high, -s.settings.StepSize)
	s.Events.Fraction = fraction
	if floor.Z >= groundNormal && levelSquare(p.Origin.Sub(start)) <= levelSquare(high.Origin.Sub(start)) {
		p.Origin, p.Velocity.X, p.Velocity.Y = high.Origin, high.Velocity.X, high.Velocity.Y
	}
}

// shift sweeps the player vertically and returns the normal of what was met.
func (s *Sim) shift(p *Player, rise float32) physics.Vec3 {
	hit := world.Hit{End: p.Origin}
	hit.End.Z += rise
	s.world.Sweep(p.Hull(), p.Origin, hit.End, &hit)
	if !hit.StartSolid {
		p.Origin = hit.End
	}
	return hit.Normal
}

func levelSquare(d physics.Vec3) float32 { return float32(d.X*d.X) + float32(d.Y*d.Y) }
