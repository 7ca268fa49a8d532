package flat

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Point is a place seen from above.
type Point struct{ X, Y float64 }

// Footstep is one frame of a plan, as a script has it happen. It shows where the
// world must have floor for the plan to go that way.
type Footstep struct {
	// End is the origin after the frame, and Grounded says that it needs floor.
	End      Point
	Grounded bool
	// Probes holds, for each walking piece, where friction looks for floor. It
	// must find some unless AtEdge is set, and none if it is.
	Probes []Point
	AtEdge bool
	// LastPiece is the origin before the frame's last piece.
	LastPiece Point
}

// lane is one player on the kernel.
type lane struct {
	stepper *lanes.Stepper
	batch   *lanes.Batch
	rules   Rules
}

func (s *Script) newLane() lane {
	l := lane{lanes.NewStepper(s.Settings, s.Msec), new(lanes.Batch), s.Rules}
	l.place(Point{}, s.start.Velocity)
	return l
}

func (l lane) place(at Point, v physics.Vec3) {
	l.batch.X[0], l.batch.Y[0], l.batch.VX[0], l.batch.VY[0] = float32(at.X), float32(at.Y), v.X, v.Y
}

func (l lane) at() Point              { return Point{float64(l.batch.X[0]), float64(l.batch.Y[0])} }
func (l lane) velocity() physics.Vec3 { return physics.Vec3{X: l.batch.VX[0], Y: l.batch.VY[0]} }

func (l lane) step(in physics.Input, pieces []cs16.Events) {
	l.batch.Forward[0], l.batch.Side[0] = limited(in.Forward, in.Side, l.rules.Settings)
	l.batch.Yaw[0] = int32(in.Yaw)
	l.stepper.Step(l.batch, 1, pieces)
}

// Path follows a plan that was steered through this script.
func (s *Script) Path(p *plan.Plan) []Footstep {
	l, path := s.newLane(), make([]Footstep, len(s.frames))
	for i := range s.frames {
		frame, step := &s.frames[i], &path[i]
		for piece, e := range frame.events {
			step.LastPiece = l.at()
			if v := l.velocity(); e.Walked && v.Horizontal() >= cs16.StopEpsilon {
				ahead := cs16.EdgeLookahead / v.Horizontal()
				step.Probes = append(step.Probes, Point{l.at().X + ahead*float64(v.X), l.at().Y + ahead*float64(v.Y)})
			}
			l.step(p.Inputs[i], frame.events[piece:piece+1])
		}
		step.End, step.AtEdge = l.at(), frame.events[0].AtEdge
		step.Grounded = !frame.inFlight || i+1 < len(s.frames) && (!s.frames[i+1].inFlight || s.frames[i+1].takeOff)
	}
	return path
}

// Direction is a unit vector seen from above.
type Direction Point

// NewDirection returns the direction of a yaw.
func NewDirection(yaw physics.Angle) Direction {
	sin, cos := math.Sincos(yaw.Degrees() * math.Pi / 180)
	return Direction{cos, sin}
}

// Along returns how far a point lies in the direction.
func (d Direction) Along(p Point) float64 { return d.X*p.X + d.Y*p.Y }

// TouchDown returns where the path is when the script stops counting distance.
func (s *Script) TouchDown(path []Footstep) Point {
	last := len(path) - 1
	from, to, share := path[last-1].End, path[last].End, s.frames[last].weight
	return Point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)}
}
