package plan

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Start is the player before the first frame. Filled in by hand, it has no button
// held, in a world that has just loaded. From [Trace.StartAt] it is a whole
// snapshot, whose fields must not be changed.
type Start struct {
	Origin, Velocity physics.Vec3
	// Stamina is CS 1.6's fuser2 timer, in milliseconds.
	Stamina float32
	Ducked  bool

	snapshot *snapshot
}

// snapshot is a moment of a run, kept as the input that leads to it. That fixes
// every timer, button and door, and is also how a tape can hold it.
type snapshot struct {
	// first is a start without a snapshot.
	first  Start
	inputs []physics.Input
	player cs16.Player
}

// StartAt returns the start from which a plan goes on as if it had played the
// trace's first frames: in mid-air or mid-duck, with its stamina, health and held
// buttons, and the map's doors where they then are. The plan needs the trace's
// settings and world. frames runs from 0 to all of them.
func (t *Trace) StartAt(frames int) Start {
	if frames == 0 {
		return t.Start
	}
	whole, player := t.Whole(), t.States[frames-1].Player
	inputs := slices.Clone(whole.Inputs[:len(t.Start.LeadIn())+frames])
	return Start{player.Origin, player.Velocity, player.Stamina, player.Ducked, &snapshot{whole.Start, inputs, player}}
}

// LeadIn returns the input that leads to a start from [Trace.StartAt], which must
// not be changed. Any other start has none.
func (s Start) LeadIn() []physics.Input {
	if s.snapshot == nil {
		return nil
	}
	return s.snapshot.inputs
}

// Whole returns the plan with its start's lead-in before its own input.
func (p *Plan) Whole() *Plan {
	if p.Start.snapshot == nil {
		return p
	}
	whole := *p
	whole.Start, whole.Inputs = p.Start.snapshot.first, slices.Concat(p.Start.LeadIn(), p.Inputs)
	return &whole
}

func (s Start) player() cs16.Player {
	var player cs16.Player
	if s.snapshot != nil {
		player = s.snapshot.player
	}
	player.Origin, player.Velocity, player.Stamina, player.Ducked = s.Origin, s.Velocity, s.Stamina, s.Ducked
	return player
}

// first returns the start before any lead-in.
func (s Start) first() Start {
	if s.snapshot != nil {
		return s.snapshot.first
	}
	return s
}

// checkArrival refuses a snapshot whose lead-in has left the player otherwise.
func (s Start) checkArrival(player cs16.Player) error {
	if s.snapshot != nil && player != s.player() {
		return fault.BadInput("the start is a moment of a run with other settings or another world, or has been changed")
	}
	return nil
}

// State returns the start as a state of a level. Quake 3 plays even one inside a solid.
func (s Start) State(level *server.Level, settings cs16.Settings) (server.State, error) {
	state, sim := level.Start(s.first().player()), level.NewServer(settings)
	if at, hull := state.Origin, state.Hull(); level.Q3() == nil && sim.World(&state).Inside(hull, at) {
		return state, fault.BadInput("origin %v %v %v is inside a solid: it is the player's centre, %v above the floor",
			at.X, at.Y, at.Z, hull.HalfSize().Z+world.Clearance)
	}
	for _, in := range s.LeadIn() {
		sim.Frame(&state, in)
	}
	return state, s.checkArrival(state.Player)
}
