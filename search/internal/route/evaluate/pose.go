package evaluate

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// Pose is all that a stop is rated by. A flight's can be predicted without playing it.
type Pose struct {
	// At is the point of rest, and Velocity includes what a push will add.
	At, Velocity    physics.Vec3
	Stamina, Health float32
	// Frame includes the toll.
	Frame, Started int32
	Leg            uint8
	Footing        pilot.Footing
	Ducked         bool
}

// PoseOf returns a stop's.
func PoseOf(s *pilot.Stop) Pose {
	return Pose{s.Rest(), s.Velocity.Add(geom.Level(s.Forces.Base).At(0)), s.Stamina, s.Health, s.Frame + s.Toll, s.Started, s.Leg, s.Footing, s.Ducked}
}

func (p *Pose) level() geom.XY { return geom.Level(p.Velocity) }

// Clock returns the frames that count.
func (p *Pose) Clock() int32 { return p.Frame - p.Started }
