package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

const (
	// ClimbSpeed is what each key gives on a ladder.
	ClimbSpeed = 200
	// ladderJumpSpeed is the speed away from a ladder that the jump button gives.
	ladderJumpSpeed = 270
)

// holdLadder replaces the velocity of a player who touches a ladder
// (PM_LadderMove).
func (s *Sim) holdLadder(p *Player, in *physics.Input, ladder *world.Feature) {
	normal, defined := ladder.Face(p.Origin)
	s.Events.Undefined = !defined
	if in.Jump {
		p.Velocity = normal.Scale(ladderJumpSpeed)
		return
	}
	p.Climbing, p.Velocity = true, physics.Vec3{}
	if in.Forward == 0 && in.Side == 0 {
		return
	}
	speed := min(ClimbSpeed, s.maxSpeed)
	if p.Ducked {
		speed = float32(float64(speed) * DuckSlowdown)
	}
	forward, right := viewAxes(in)
	wish := forward.Scale(keySign(in.Forward)*speed).AddScaled(keySign(in.Side)*speed, right)
	outward := wish.Dot(normal)
	up := normal.Cross(physics.Vec3{Z: 1}.Cross(normal).Unit())
	p.Velocity = wish.Sub(normal.Scale(outward)).AddScaled(-outward, up)
	below := p.Origin
	below.Z -= p.Hull().HalfSize().Z + 1
	if outward > 0 && s.world.Contents(below) == world.Solid {
		p.Velocity = p.Velocity.AddScaled(ClimbSpeed, normal)
	}
}

func keySign(move int16) float32 { return float32(min(max(move, -1), 1)) }
