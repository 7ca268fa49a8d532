package plan

import (
	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// replayQ3 plays even a start inside a solid, as the game does.
func (p *Plan) replayQ3() (*Trace, error) {
	w := q3.NewWorld(p.Boxes)
	if p.Map != nil {
		if len(p.Boxes) > 0 || p.Map.Q3 == nil {
			return nil, fault.BadInput("a q3 tape has either boxes or a Quake 3 map, not both")
		}
		w = &p.Map.Q3.World
	}
	sim := q3.NewSim(p.Settings.Q3, w)
	player := q3.Player{Origin: p.Start.Origin, Velocity: p.Start.Velocity, Ducked: p.Start.Ducked}
	trace := &Trace{Plan: p, States: make([]State, len(p.Inputs))}
	for frame, in := range p.Inputs {
		sim.Step(&player, in)
		state := &trace.States[frame]
		state.Origin, state.Velocity = player.Origin, player.Velocity
		state.OnGround, state.Ducked, state.JumpHeld = player.OnGround, player.Ducked, player.JumpHeld
	}
	return trace, nil
}
