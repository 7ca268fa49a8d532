package search

import (
	"context"

	"github.com/hopsolve/hopsolve/search/internal/landing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// FOGOptions describe one landing on a flat floor.
type FOGOptions struct {
	Rules
	// Speed is the landing speed, along +X.
	Speed float64 `json:"speed"`
	// Stamina is the fuser2 timer at the landing. The default is LandingStamina.
	// HasStamina says that a 0 is meant: a rested player.
	Stamina    float64 `json:"fuser2"`
	HasStamina bool    `json:"-"`
}

// NewFOGOptions returns a landing with its defaults filled in.
func NewFOGOptions(rules Rules, speed float64) FOGOptions {
	return FOGOptions{Rules: rules, Speed: speed}.withDefaults()
}

func (o FOGOptions) withDefaults() FOGOptions {
	o.Rules = o.orDefaults(plan.CS16)
	if o.Stamina == 0 && !o.HasStamina {
		o.Stamina = LandingStamina
	}
	o.HasStamina = true
	return o
}

// Validate reports options that cannot be answered.
func (o FOGOptions) Validate() error {
	o = o.withDefaults()
	if err := o.validateCS16("fog", 1); err != nil {
		return err
	}
	return o.validateLanding(o.Speed, o.Stamina)
}

// FOGResult says what each FOG leaves of a landing, with no keys held.
type FOGResult struct {
	BestFOG int `json:"best_fog"`
	// Rows runs from FOG 1 until no later one can win, and has at least four.
	Rows []FOGRow `json:"rows"`
	// Ranges says which FOG is best at other landing speeds: the first few, from 0 up.
	Ranges []FOGRange `json:"ranges"`
	// Trace is the best FOG's hop.
	Trace *plan.Trace `json:"-"`
}

// FOGRow is one FOG's hop.
type FOGRow struct {
	FOG int `json:"fog"`
	// Speed is the horizontal speed in the air, and Capped says that the speed
	// cap cut it.
	Speed     float64 `json:"speed"`
	Capped    bool    `json:"capped"`
	JumpSpeed float64 `json:"jump_speed"`
	Height    float64 `json:"height"`
	AirFrames int     `json:"air_frames"`
}

// FOGRange says that a FOG is best between two landing speeds, both included.
type FOGRange struct {
	FOG       int     `json:"fog"`
	FromSpeed float64 `json:"from_speed"`
	ToSpeed   float64 `json:"to_speed"`
}

const leastFOGRows = 4

func (o FOGOptions) stay() *landing.Stay { return landing.New(o.flat(), o.Speed, o.Stamina) }

// FOG compares the FOGs after one landing. It simulates every case, so its
// answer is exact.
func FOG(_ context.Context, o FOGOptions) (*FOGResult, error) {
	o = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	l := o.stay()
	best, rows := l.BestFOG(o.Speed)
	result := &FOGResult{BestFOG: best}
	for _, r := range l.Ranges() {
		result.Ranges = append(result.Ranges, FOGRange(r))
	}
	for fog := 1; fog <= max(rows, leastFOGRows); fog++ {
		trace, err := l.Hop(fog)
		if err != nil {
			return nil, err
		}
		jump := trace.States[fog-1]
		flight := objectives.Flight{TakeOff: fog - 1, Landing: len(trace.States) - 1, Landed: true}
		result.Rows = append(result.Rows, FOGRow{
			FOG: fog, Speed: jump.Velocity.Horizontal(), Capped: jump.Events.Capped, JumpSpeed: float64(jump.Events.JumpVZ),
			Height: flight.Height(trace), AirFrames: flight.AirFrames(),
		})
		if fog == best {
			result.Trace = trace
		}
	}
	return result, nil
}
