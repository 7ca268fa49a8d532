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

// Sample returns a spread of the first few of a crowd.
func Sample(crowd []pilot.Stop, size int) Spread {
	spread := Spread(slices.Clone(crowd[:min(size, len(crowd))]))
	spread.sort()
	return spread
}

func (s Spread) sort() {
	slices.SortStableFunc(s, func(a, b pilot.Stop) int { return cmp.Compare(a.Velocity.Length(), b.Velocity.Length()) })
}

// Lead plays a move without errors. It returns false if that fails, or has no margin.
func (p *Player) Lead(from *pilot.Stop, m pilot.Move) (pilot.Stop, bool) {
	p.Fragile, p.Lax = false, false
	to, _, ok := p.Record(from, m, nil)
	return to, ok && !p.Fragile
}

// Proof is a step as it is played for a spread, in which others take the places of the lost. Its zero value has yet to begin.
type Proof struct {
	// Lost is the share of the runs that are known to be. It can only grow.
	Lost float32
	// Spread holds those that have come through.
	Spread Spread
	Done   bool
	played int
}

// Prove goes on with a proof until it is done, or has lost more than some share. The slowest and the fastest go
// first, so a step that is no good costs little.
func (p *Player) Prove(proof *Proof, from Spread, s *Step, seed uint64, most float32) {
	size := p.SpreadSize
	if len(from) == 1 && s.Timing == pilot.Chosen {
		// Nothing has set the runs apart yet.
		size = 1
	}
	for ; proof.played < size; proof.played++ {
		const golden, late = 0.6180339887, 0.8
		if proof.Lost > most {
			return
		}
		i := proof.played
		rank := [...]int{i / 2, size - 1 - i/2}[i%2]
		at, slip := from[rank*len(from)/size], Luck{Seed: seed}.slip(&p.Harsh, i)
		// Each FOG gets its due share of the slow and of the fast.
		_, share := math.Modf(golden*float64(i) + late + (1-late)*float64(seed%1024)/1024)
		if slip.FOG = p.Harsh.fog(share); p.play(&at, s, &p.Harsh, slip) {
			proof.Spread, proof.Lost = append(proof.Spread, at), proof.Lost+p.grazing(s, &at)/float32(size)
		} else {
			proof.Lost += 1 / float32(size)
		}
	}
	proof.Done = proof.Spread != nil
	proof.Spread.sort()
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
