package luck

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Spread is a few runners who have played the same steps with different luck, from the slowest to the fastest.
type Spread []pilot.Stop

// Lead plays a move without errors. It returns false if that fails, or has no margin.
func (p *Player) Lead(from *pilot.Stop, m pilot.Move) (pilot.Stop, bool) {
	p.Fragile, p.Lax = false, false
	to, _, ok := p.Record(from, m, nil)
	return to, ok && !p.Fragile
}

// Screen plays a step for a few of a spread, with the luck that suits each least. It guesses what share the step will lose.
func (p *Player) Screen(from Spread, s *Step, seed uint64) (lost float32) {
	if s.Timing == pilot.Chosen {
		return 0
	}
	slow, fast, late := len(from)/8, len(from)-1-len(from)/8, p.Harsh.fog(1-tuned.SeldomFOG)
	for i, c := range [...]struct{ runner, fog int }{{len(from) / 2, late}, {fast, p.Harsh.fog(0)}, {slow, p.Harsh.fog(0.5)}} {
		at, slip := from[c.runner], Luck{Seed: seed}.slip(&p.Harsh, i)
		if slip.FOG = c.fog; !p.play(&at, s, &p.Harsh, slip) {
			lost += tuned.ScreenLoss
		}
	}
	return lost
}

// Prove plays a step for a whole spread, in which others take the places of the lost. It
// returns the share that it loses, and nil as soon as that is more than some tolerance.
func (p *Player) Prove(from Spread, s *Step, seed uint64, tolerance float32) (to Spread, lost float32) {
	size := p.SpreadSize
	if len(from) == 1 && s.Timing == pilot.Chosen {
		// Nothing has set the runs apart yet.
		size = 1
	}
	to = make(Spread, 0, size)
	for i := range size {
		const golden = 0.6180339887
		at, slip := from[i%len(from)], Luck{Seed: seed}.slip(&p.Harsh, i)
		// Each FOG gets its due share of the slow and of the fast.
		_, share := math.Modf(golden*float64(i) + float64(seed%1024)/1024)
		if slip.FOG = p.Harsh.fog(share); p.play(&at, s, &p.Harsh, slip) {
			to, lost = append(to, at), lost+p.grazing(s, &at)/float32(size)
		} else if lost += 1 / float32(size); lost > tolerance {
			return nil, lost
		}
	}
	slices.SortStableFunc(to, func(a, b pilot.Stop) int { return cmp.Compare(a.Velocity.Length(), b.Velocity.Length()) })
	return to, lost
}

// grazing is the chance to miss a landing that has just been made, for all that a few runs can tell.
func (p *Player) grazing(s *Step, at *pilot.Stop) float32 {
	if !at.Landed() || at.Arrived || s.Footing != pilot.Ground {
		return 0
	}
	p.lookFrom(at)
	var hit world.Hit
	for _, corner := range [...]physics.Vec3{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		beside := at.Rest().AddScaled(tuned.GrazeRoom, corner)
		if !p.World.Sweep(world.Ducked, beside, beside.Sub(physics.Vec3{Z: p.Settings.StepSize + 1}), &hit) {
			return tuned.GrazeOdds
		}
	}
	return 0
}
