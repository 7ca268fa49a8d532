package flat

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// EndlessFloor is larger than any plan needs.
func EndlessFloor() []physics.Box { return []physics.Box{plan.Floor(1e9)} }

// OnFloor replays a plan on a flat floor that is large enough for it.
func OnFloor(p *plan.Plan) (*plan.Trace, error) {
	p.Boxes = EndlessFloor()
	trace, err := p.Replay()
	if err != nil {
		return nil, err
	}
	reach := float32(0)
	for _, state := range trace.States {
		reach = max(reach, state.Origin.X, -state.Origin.X, state.Origin.Y, -state.Origin.Y)
	}
	p.Boxes[0] = plan.Floor(float64(reach))
	return p.Replay()
}
