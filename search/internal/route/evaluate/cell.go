package evaluate

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Cell names the runners that are as good as the same.
func Cell(r *rules.Runner) uint64 {
	return Hash(terrain.Rest(&r.Player).Scale(1.0/tuned.CellSize), r.LevelVelocity().Length()/tuned.CellSpeed,
		Heading(r, tuned.CellHeadings), r.Stamina/tuned.CellStamina, Stage(r), r.Velocity.Z/tuned.CellRise)
}

// Niche names the runners that are likely to be held up by the same thing.
func (e *Evaluator) Niche(r *rules.Runner) uint64 {
	niche := Hash(terrain.Rest(&r.Player).Scale(1.0/tuned.NicheSize), r.LevelVelocity().Length()/tuned.NicheSpeed,
		r.Stamina/tuned.NicheStamina, float32(r.Leg), r.Velocity.Z/tuned.NicheRise)
	if r.Ducked && !e.Rules.Standup {
		// A crawler is not held up like those who stand before a low place.
		return Mix(niche)
	}
	return niche
}

// Heading returns which of so many directions a runner moves in.
func Heading(r *rules.Runner, count float32) float32 {
	return float32(r.LevelVelocity().Angle()) * count / physics.FullTurn
}

// Stage numbers what sets runners apart in one place: their leg, health and stance.
func Stage(r *rules.Runner) float32 {
	const healthBands = 4
	stage := 2 * (int(r.Leg)*(healthBands+1) + int(min(r.Health/server.FullHealth, 1)*healthBands))
	if r.Ducked {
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
