package plan

import (
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
)

// Q3Level returns the world of a Quake 3 plan. If it has a map, its boxes do not count.
func (p *Plan) Q3Level() *q3.Level {
	if p.Map == nil || p.Map.Q3 == nil {
		return q3.BoxLevel(p.Settings.Q3, p.Boxes)
	}
	scope := q3.Scope{BrushesOnly: p.BrushesOnly}
	if p.Live != nil {
		scope.Entities = q3.LiveEntities
	} else if p.SolidEntities {
		scope.Entities = q3.SolidEntities
	}
	return p.Map.Q3.Level(p.Settings.Q3, scope)
}

func (p *Plan) q3Server() (*server.Level, error) {
	return server.NewLevel(server.Setup{Live: p.Live, Q3: &server.Q3{Level: p.Q3Level(), Settings: p.Settings.Q3}})
}

func (p *Plan) validateQ3() error {
	if p.Settings.Game == Q3 && p.Map != nil && (len(p.Boxes) > 0 || p.Map.Q3 == nil) {
		return fault.BadInput("a q3 tape has either boxes or a Quake 3 map, not both")
	}
	return nil
}

// DepartureInGame returns the first frame of a Quake 3 trace that goes otherwise with all that its map has, or −1.
func (t *Trace) DepartureInGame() int {
	whole := *t.Plan
	whole.Live, whole.BrushesOnly = new(server.Live), false
	there, err := whole.Replay()
	for frame := 0; err == nil && frame < len(t.States); frame++ {
		if frame == len(there.States) || there.States[frame].Player != t.States[frame].Player {
			return frame
		}
	}
	return -1
}
