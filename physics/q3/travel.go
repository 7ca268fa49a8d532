package q3

import "github.com/hopsolve/hopsolve/physics"

const (
	maxLegs    = 4
	maxNormals = 5
)

// travel moves the player for a frame, and if something is in the way, again
// over the top of it (PM_StepSlideMove).
func (s *Sim) travel(p *Player, gravity bool) {
	origin, velocity := p.Origin, p.Velocity
	if !s.slide(p, gravity) {
		return
	}
	var hit Hit
	// In CPM a player steps up while rising from a jump.
	if p.Velocity.Z > 0 && (p.JumpTimer == 0 || p.Velocity.Z > JumpSpeed+DoubleJump) {
		s.sweep(origin, raised(origin, -StepHeight), &hit)
		if hit.Fraction == 1 || float64(hit.Normal.Z) < s.steppable {
			return
		}
	}
	if s.sweep(origin, raised(origin, StepHeight), &hit); hit.Trapped {
		if s.engine == oDFe {
			p.Velocity = physics.Vec3{}
		}
		return
	}
	lift := hit.End.Z - origin.Z
	p.Origin, p.Velocity = hit.End, velocity
	s.slide(p, gravity)
	if s.sweep(p.Origin, raised(p.Origin, -lift), &hit); !hit.Trapped {
		p.Origin = hit.End
	}
	if hit.Fraction < 1 {
		rise := p.Velocity.Z
		if p.Velocity = s.clip(p.Velocity, hit.Normal); p.Doubled {
			p.Velocity.Z = rise
		}
	}
}

// glide is the two velocities of a slide. The legs follow travel, and the
// player keeps final, which has had the frame's whole gravity.
type glide struct{ travel, final physics.Vec3 }

// slide spends the frame in straight legs, and reports whether anything was in
// the way (PM_SlideMove).
func (s *Sim) slide(p *Player, gravity bool) (obstructed bool) {
	g := glide{p.Velocity, p.Velocity}
	if gravity {
		g.final.Z -= s.gravity
		g.travel.Z = float32((g.travel.Z + g.final.Z) * 0.5)
		if s.contact.touching {
			g.travel = s.clip(g.travel, s.contact.normal)
		}
	}
	hit := Hit{Fraction: 1, End: p.Origin.AddScaled(s.dt, g.travel)}
	if !s.world.above(s.hull, p.Origin.Z) || !s.world.above(s.hull, hit.End.Z) {
		s.sweep(p.Origin, hit.End, &hit)
	}
	if hit.Fraction == 1 {
		p.Origin, p.Velocity = hit.End, g.final
		return false
	}
	unhindered := g.final
	s.Events.Collided = true
	switch {
	case !s.followLegs(p, &g, &hit):
		p.Velocity = g.travel
	case p.Timer > 0:
		p.Velocity = unhindered
	case gravity:
		p.Velocity = g.final
	default:
		p.Velocity = g.travel
	}
	return true
}

// followLegs goes on from a slide's first hit, and reports false if the slide
// was cut off.
func (s *Sim) followLegs(p *Player, g *glide, hit *Hit) bool {
	normals := make([]physics.Vec3, 0, maxNormals)
	if s.contact.touching {
		normals = append(normals, s.contact.normal)
	}
	// The player is never turned back against the first direction.
	normals = append(normals, g.travel.Unit())
	left := s.dt
	for leg := range maxLegs {
		if leg > 0 {
			s.sweep(p.Origin, p.Origin.AddScaled(left, g.travel), hit)
		}
		if hit.Trapped {
			g.travel.Z = 0
			return false
		}
		if hit.Fraction > 0 {
			p.Origin = hit.End
		}
		if hit.Fraction == 1 {
			break
		}
		left -= float32(left * hit.Fraction)
		if len(normals) < maxNormals && s.listed(normals, hit.Normal) {
			g.travel = g.travel.Add(hit.Normal)
			continue
		}
		if len(normals) == maxNormals {
			g.travel = physics.Vec3{}
			return false
		}
		if normals = append(normals, hit.Normal); !s.deflect(g, normals) {
			g.travel = physics.Vec3{}
			return false
		}
	}
	return true
}

func (s *Sim) listed(normals []physics.Vec3, normal physics.Vec3) bool {
	for _, n := range normals {
		if float64(normal.Dot(n)) > s.samePlane {
			return true
		}
	}
	return false
}

func (s *Sim) opposes(normal, v physics.Vec3) bool { return float64(v.Dot(normal)) < s.parting }

// deflect turns the velocities along the surfaces, and reports false in a corner.
func (s *Sim) deflect(g *glide, normals []physics.Vec3) bool {
	for i, first := range normals {
		if !s.opposes(first, g.travel) {
			continue
		}
		turned := glide{s.clip(g.travel, first), s.clip(g.final, first)}
		for j, second := range normals {
			if j == i || !s.opposes(second, turned.travel) {
				continue
			}
			turned = glide{s.clip(turned.travel, second), s.clip(turned.final, second)}
			if turned.travel.Dot(first) >= 0 {
				continue
			}
			crease := first.Cross(second).Unit()
			turned = glide{crease.Scale(crease.Dot(g.travel)), crease.Scale(crease.Dot(g.final))}
			for k, third := range normals {
				if k != i && k != j && s.opposes(third, turned.travel) {
					return false
				}
			}
		}
		*g = turned
		break
	}
	return true
}
