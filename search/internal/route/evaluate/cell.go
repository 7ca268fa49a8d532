package evaluate

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Cell names the poses that are as good as the same.
func (e *Evaluator) Cell(p *Pose) uint64 {
	t := e.Tuning
	return Hash(p.At.Scale(1/t.CellSize), p.level().Length()/t.CellSpeed, p.Heading(t.CellHeadings), p.Stamina/tuned.CellStamina, p.Stage(), p.Velocity.Z/tuned.CellRise)
}

// Niche names the poses that are likely to be held up by the same thing.
func (e *Evaluator) Niche(p *Pose) uint64 {
	return Hash(p.At.Scale(1/e.Tuning.NicheSize), p.level().Length()/tuned.NicheSpeed, p.Stamina/tuned.NicheStamina, p.Stage(), p.Velocity.Z/tuned.NicheRise)
}

// Heading returns which of so many directions a pose moves in.
func (p *Pose) Heading(count float32) float32 {
	return float32(p.level().Angle()) * count / physics.FullTurn
}

// Stage numbers what sets poses apart in one place: their leg, health and stance.
func (p *Pose) Stage() float32 {
	const healthBands = 4
	stage := 2 * (int(p.Leg)*(healthBands+1) + int(min(p.Health/server.FullHealth, 1)*healthBands))
	if p.Ducked {
		stage++
	}
	return float32(stage)
}

// Hash names the cell of a grid.
func Hash(at physics.Vec3, more ...float32) uint64 {
	const offset = 1 << 20
	h := Mix(uint64(int32(at.X+offset))<<42 ^ uint64(int32(at.Y+offset))<<21 ^ uint64(int32(at.Z+offset)))
	for _, x := range more {
		h = h*1021 + uint64(int64(x))
	}
	return h
}

// Mix is the last step of SplitMix64.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
