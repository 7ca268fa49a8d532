package search

import (
	"context"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/internal/overbounce"
)

// Limits of the questions about overbounces.
const (
	// maxDropHeight is the height of the largest map.
	maxDropHeight = 65536
	maxDropHops   = 20
)

// Fall is what every question about overbounces takes. Its game is Quake 3.
type Fall struct {
	Rules
	Budget
	// Offset is how much higher than usual the player rests on the ledge, from
	// 0 to under 0.25. An earlier overbounce leaves a player "sticky" like that.
	Offset float64 `json:"offset"`
	// Speed is the horizontal speed at which outcomes are given. On a map it is
	// the fastest take-off. The default is g_speed. HasSpeed says that a 0 is meant.
	Speed    float64 `json:"speed"`
	HasSpeed bool    `json:"-"`
}

// NewFall returns a fall with its defaults filled in.
func NewFall(rules Rules) Fall { return Fall{Rules: rules}.filledIn() }

func (f Fall) filledIn() Fall {
	f.Rules = f.orDefaults(plan.Q3)
	if f.Speed == 0 && !f.HasSpeed {
		f.Speed = float64(f.Settings.Q3.Speed)
	}
	f.HasSpeed = true
	return f
}

// Validate reports options that are out of range.
func (f Fall) Validate() error {
	f = f.filledIn()
	if f.Settings.Game != plan.Q3 {
		return fault.BadInput("overbounce is a question about q3, but the game is %s", f.Settings.Game)
	}
	err := fault.First(f.Rules.Validate(), f.Budget.Validate(), fault.Range("speed", f.Speed, 0, maxQ3Speed))
	if inside := f.Offset >= 0 && f.Offset < overbounce.Window; err == nil && !inside {
		err = fault.BadInput("offset must be from 0 to under %v, not %v: it is the height above the usual rest", overbounce.Window, f.Offset)
	}
	return err
}

func (f Fall) overbounce() overbounce.Fall {
	return overbounce.Fall{Settings: f.Settings.Q3, Msec: uint16(f.Msec), Offset: f.Offset}
}

// OverbounceHeightsOptions ask which whole drops up to MaxHeight overbounce.
type OverbounceHeightsOptions struct {
	Fall
	MaxHeight int `json:"max_height"`
}

// Validate reports options that are out of range.
func (o OverbounceHeightsOptions) Validate() error {
	return fault.First(o.Fall.Validate(), fault.Range("max-height", o.MaxHeight, 1, maxDropHeight))
}

// OverbounceHeightsResult lists drops, each confirmed on the exact step.
type OverbounceHeightsResult struct {
	// Go lists the heights for a walk-off, and Jump those for a jump.
	Go   []int `json:"go"`
	Jump []int `json:"jump"`
	// Rows has the figures of each, in that order.
	Rows []bounce.Row `json:"rows"`
	// Weightless says that snapping undoes gravity, so that no fall gathers speed.
	Weightless bool `json:"weightless,omitempty"`
	Work
}

// OverbounceHeights lists the whole drops that overbounce.
func OverbounceHeights(ctx context.Context, o OverbounceHeightsOptions) (*OverbounceHeightsResult, error) {
	o.Fall = o.filledIn()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	job := o.begin()
	list, err := o.overbounce().Heights(ctx, o.MaxHeight, o.Speed, job.Crew)
	if err != nil {
		return nil, err
	}
	result := &OverbounceHeightsResult{
		Go: []int{}, Jump: []int{}, Rows: list.Rows, Weightless: !o.overbounce().Falls(),
		Work: job.end(ctx, outcome{simulated: list.Simulated}),
	}
	for _, row := range list.Rows {
		if row.Way == bounce.Go {
			result.Go = append(result.Go, int(row.Height))
		} else {
			result.Jump = append(result.Jump, int(row.Height))
		}
	}
	return result, nil
}

// OverbounceFloorsOptions ask between which floors of a map a drop overbounces.
type OverbounceFloorsOptions struct {
	Fall
	Map *plan.Map `json:"-"`
	// Pair is the number of the pair to return the plan of, from 1. Zero means 1.
	Pair int `json:"pair,omitempty"`
}

func (o OverbounceFloorsOptions) withDefaults() OverbounceFloorsOptions {
	leftOut := o.Settings.Q3 == q3.Settings{}
	o.Fall = o.filledIn()
	if leftOut && o.Map.Game() == plan.Q3 {
		o.Settings = o.Map.Settings()
	}
	return o
}

// Validate reports options that are out of range.
func (o OverbounceFloorsOptions) Validate() error {
	o = o.withDefaults()
	if o.Map == nil || o.Map.Q3 == nil {
		return fault.BadInput("the floors that overbounce need a Quake 3 map")
	}
	if o.Pair < 0 {
		return fault.BadInput("pair counts from 1, and cannot be %d", o.Pair)
	}
	return fault.First(o.Fall.Validate(), fault.Range("speed", o.Speed, 1, maxQ3Speed))
}

// OverbounceFloorsResult lists Pairs of floors, highest first. It also counts
// the level Floors, and the Candidates: drops of the right height and in range.
type OverbounceFloorsResult struct {
	bounce.Findings
	// Plan plays the chosen pair's drop and its bounce, if there is a pair.
	Plan *plan.Plan `json:"-"`
	Work
}

// OverbounceFloors finds the pairs of level floors of a map that overbounce.
// Each was played in the live map, clear of its movers, pads and teleporters.
// Take-offs are sampled, so a drop through a narrow opening can be missed. Settings
// that are left out are the map's own; [plan.Map.Adjust] gives its gravity to others.
func OverbounceFloors(ctx context.Context, o OverbounceFloorsOptions) (*OverbounceFloorsResult, error) {
	o = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	job := o.begin()
	live := plan.Plan{Settings: o.Settings, Map: o.Map, Live: new(server.Live)}
	findings, simulated := overbounce.Survey{Fall: o.overbounce(), Level: live.Q3Level(), Speed: o.Speed, Crew: job.Crew}.Run(ctx)
	result := &OverbounceFloorsResult{Findings: findings, Work: job.end(ctx, outcome{simulated: simulated})}
	if o.Pair > 0 && result.Stop.CutShort() {
		// In a list with pairs missing, that number may be another's.
		return nil, unlessCutShort(ctx, ErrNoPlan)
	}
	if chosen := max(o.Pair, 1); chosen <= len(findings.Pairs) {
		pair := findings.Pairs[chosen-1]
		result.Plan = &live
		live.Start, live.Inputs = plan.Start{Origin: pair.From, Velocity: pair.Velocity}, pair.Inputs
	} else if o.Pair > 0 {
		return nil, fault.BadInput("there is no pair %d: the map has %d", o.Pair, len(findings.Pairs))
	}
	return result, nil
}
