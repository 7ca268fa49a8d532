package plan

import (
	"iter"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// LiveState is what a live world adds to a State.
type LiveState struct {
	Health float32
	// Base is the base velocity of pushes, conveyors and currents.
	Base physics.Vec3
	// On is the brush model that the player stands on: 0 for the map or a box, and
	// −1 in the air.
	On int
	// Watched is zero unless the plan watches an entity.
	Watched server.Watched
	Events  server.Events
	// Timer is DeFRaG's.
	Timer q3.RunTimer
}

// Replay runs the plan on the exact step. If the player dies, the trace ends with
// that frame, and its Plan is a copy without the later input.
func (p *Plan) Replay() (*Trace, error) {
	if err := fault.First(p.Settings.Validate(), p.validateQ3()); err != nil {
		return nil, err
	}
	return p.replay()
}

// Level returns the world of a plan, made ready to run.
func (p *Plan) Level() (*server.Level, error) {
	if p.Settings.Game == Q3 {
		return p.q3Server()
	}
	return server.NewLevel(server.Setup{Map: p.CS16Map(), Boxes: p.Boxes, BhopBoxes: p.bhopMarks(), Live: p.Live, Teleports: p.Teleports})
}

// World returns what the player of the plan collides with, as it stands
// before the first frame.
func (p *Plan) World() *world.World {
	level, err := p.Level()
	if err != nil {
		// Replay reports what is wrong with the live options.
		still := *p
		still.Live = nil
		return still.World()
	}
	return level.World()
}

// run is a plan being played.
type run struct {
	*server.Server
	state server.State
	isQ3  bool
}

func (p *Plan) begin() (*run, error) {
	level, err := p.Level()
	if err != nil {
		return nil, err
	}
	state, err := p.Start.State(level, p.Settings.CS16)
	return &run{level.NewServer(p.Settings.CS16), state, level.Q3() != nil}, err
}

func (p *Plan) replay() (*Trace, error) {
	r, err := p.begin()
	if err != nil {
		return nil, err
	}
	trace := &Trace{Plan: p, States: make([]State, 0, len(p.Inputs))}
	if p.Live != nil {
		trace.LiveStates = make([]LiveState, 0, len(p.Inputs))
	}
	for frame, in := range p.Inputs {
		r.Frame(&r.state, in)
		trace.States = append(trace.States, State{r.state.Player, r.Events.Move})
		if p.Live == nil {
			continue
		}
		if trace.LiveStates = append(trace.LiveStates, r.liveState(p.Map)); r.state.Health <= 0 {
			trace.Plan = new(*p)
			trace.Inputs = p.Inputs[:frame+1]
			break
		}
	}
	return trace, nil
}

func (r *run) liveState(m *Map) LiveState {
	live := LiveState{Health: r.state.Health, Base: r.state.Forces.Base, Watched: r.Watched(&r.state), Events: r.Events}
	if r.isQ3 {
		live.Timer = r.state.Q3.RunTimer()
	}
	if ground, standing := r.state.Ground(); !standing {
		live.On = -1
	} else if ground >= 0 {
		live.On = m.CS16.Features[ground].Model
	}
	return live
}

// Worlds yields the geometry as it stands before each frame of a trace, and
// then after the last. Each holds only until the next is yielded.
func (t *Trace) Worlds() iter.Seq2[int, *world.World] {
	return func(yield func(int, *world.World) bool) {
		r, err := t.begin()
		if t.LiveStates == nil || err != nil {
			still := t.World()
			for frame := 0; frame <= len(t.States) && yield(frame, still); {
				frame++
			}
			return
		}
		for frame := 0; yield(frame, r.World(&r.state)) && frame < len(t.States); frame++ {
			r.Frame(&r.state, t.Inputs[frame])
		}
	}
}

// NeedsStillBlocks reports whether a CS 1.6 plan that was made with bhop blocks
// held still goes another way on a plain server, where they sink.
func (p *Plan) NeedsStillBlocks() bool {
	if p.Map == nil || p.Map.CS16 == nil || p.Map.CS16.With(world.Block) == nil || p.Live != nil && p.Live.On(nil).Blocks != server.StillBlocks {
		return false
	}
	p = p.Whole()
	with := func(blocks server.Blocks) (*run, error) {
		other := *p
		if other.Live = new(server.Live); p.Live != nil {
			*other.Live = *p.Live
		}
		other.Live.Blocks = blocks
		return other.begin()
	}
	still, stillErr := with(server.StillBlocks)
	sinking, sinkingErr := with(server.SinkingBlocks)
	for i := 0; i < len(p.Inputs) && stillErr == nil && sinkingErr == nil; i++ {
		still.Frame(&still.state, p.Inputs[i])
		if sinking.Frame(&sinking.state, p.Inputs[i]); still.state.Player != sinking.state.Player {
			return true
		}
	}
	return false
}
