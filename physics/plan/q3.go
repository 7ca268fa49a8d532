package plan

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// replayQ3 plays even a start inside a solid, as the game does.
func (p *Plan) replayQ3() (*Trace, error) {
	w := q3.NewWorld(p.Boxes)
	if p.Map != nil {
		if len(p.Boxes) > 0 || p.Map.Q3 == nil {
			return nil, fault.BadInput("a q3 tape has either boxes or a Quake 3 map, not both")
		}
		if w = &p.Map.Q3.World; p.SolidEntities {
			w = &p.Map.Q3.WithEntities().World
		}
	}
	sim, first := q3.NewSim(p.Settings.Q3, w), p.Start.first()
	player := q3.Player{Origin: first.Origin, Velocity: first.Velocity, Ducked: first.Ducked}
	step := func(in physics.Input) cs16.Player {
		sim.Step(&player, in)
		return cs16.Player{Origin: player.Origin, Velocity: player.Velocity, OnGround: player.OnGround, Ducked: player.Ducked, JumpHeld: player.JumpHeld}
	}
	var arrived cs16.Player
	for _, in := range p.Start.LeadIn() {
		arrived = step(in)
	}
	if err := p.Start.checkArrival(arrived); err != nil {
		return nil, err
	}
	trace := &Trace{Plan: p, States: make([]State, len(p.Inputs))}
	for frame, in := range p.Inputs {
		trace.States[frame].Player = step(in)
	}
	return trace, nil
}

// FirstEntityFrame returns the first frame of a Quake 3 plan that ends otherwise
// with its map's solid entities than without them, or −1.
func (p *Plan) FirstEntityFrame() int {
	if p.Map == nil || p.Map.Q3 == nil || p.Map.Q3.Entities.Still+p.Map.Q3.Entities.Resting == 0 {
		return -1
	}
	with, without := *p, *p
	with.SolidEntities, without.SolidEntities = true, false
	a, errWith := with.Replay()
	b, errWithout := without.Replay()
	if errWith != nil || errWithout != nil {
		return 0
	}
	for frame := range a.States {
		if a.States[frame].Player != b.States[frame].Player {
			return frame
		}
	}
	return -1
}
