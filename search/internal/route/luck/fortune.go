// Package luck is the route of a player whose wheel decides each FOG, and who errs a little.
//
// Such a route is a Way: a list of steps, each steered by where the player is. The search finds one with its usual stages,
// whose nodes then carry a Spread of runs and the price of those that are lost. A crowd of runs then mends it,
// by small changes and by detours, and another measures it.
package luck

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"gonum.org/v1/gonum/floats"
)

// Fortune is what chance does to a player.
type Fortune struct {
	// Odds holds the chance of each FOG from 1 up. What they lack of 1 is a jump that comes very late.
	Odds []float64
	// AimError is in units, and TimingError in frames.
	AimError, TimingError float32
	// Restarts says that a slip ends a run, as it does a try at a record.
	Restarts bool
	// harsh is how many times the player's some errors are greater by.
	harsh float32
}

// Slip is what chance does to one step.
type Slip struct {
	FOG int
	// Aim and Speed are errors from −1 to 1, and Haste and Slump from 0 to 1, of the greatest that the player makes.
	Aim                 geom.XY
	Speed, Haste, Slump float32
}

// fog returns the one that a share from 0 to 1 falls on.
func (f *Fortune) fog(share float64) int {
	for i, chance := range f.Odds {
		if share -= chance; share < 0 {
			return i + 1
		}
	}
	return objectives.MaxTechniqueFOG
}

// Harsher returns one with greater errors, in which rare FOGs are less so. A way that is made for it has some margin.
func (f Fortune) Harsher(by float32) Fortune {
	odds := append(slices.Clone(f.Odds), max(1-floats.Sum(f.Odds), 0))
	for i := range odds {
		odds[i] = math.Pow(odds[i], tuned.OddsPower)
	}
	floats.Scale(1/floats.Sum(odds), odds)
	return Fortune{odds[:len(f.Odds)], f.AimError, f.TimingError, f.Restarts, by}
}

// move returns a step as it is played with a slip.
func (f *Fortune) move(m pilot.Move, slip Slip) pilot.Move {
	if m.Timing == pilot.OnWheel {
		m.Wait = uint16(slip.FOG - 1)
	}
	m.Target = m.Target.AddScaled(f.AimError, slip.Aim.At(0))
	m.Haste, m.Slump = uint8(slip.Haste*f.TimingError+0.5), min(slip.Slump*f.AimError*tuned.SlumpPerAimError, 1)
	if m.MostSpeed > 0 {
		m.MostSpeed += slip.Speed * f.AimError
	}
	return m
}

// Luck is that of one run.
type Luck struct {
	Seed uint64
	// Draw, if set, holds the FOG of each hop, in order and repeating. Such a run makes no errors.
	Draw []int
}

// slip returns that of the nth step. It depends on nothing else.
func (l Luck) slip(f *Fortune, n int) Slip {
	state := evaluate.Mix(l.Seed) + uint64(n)<<8
	share := func() float32 {
		const bits = 24
		state++
		return float32(evaluate.Mix(state)>>(64-bits)) / (1 << bits)
	}
	slip := Slip{FOG: f.fog(float64(share()))}
	if l.Draw == nil {
		slip.Aim, slip.Speed, slip.Haste, slip.Slump = geom.XY{X: 2*share() - 1, Y: 2*share() - 1}, 2*share()-1, share(), share()
	}
	if rare := share(); f.harsh > 0 {
		slip.Aim, slip.Slump = slip.Aim.Scale(1+f.harsh*rare), slip.Slump*(1+f.harsh*rare*rare)
	}
	return slip
}
