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

// Lane is one player on the kernel.
type Lane struct {
	stepper *lanes.Stepper
	batch   *lanes.Batch
	rules   Conditions
}

// NewLane returns the player at the script's start.
func (s *Script) NewLane() Lane {
	l := Lane{lanes.NewStepper(s.Settings, s.Msec), new(lanes.Batch), s.Conditions}
	l.Place(Point{}, s.Start.Velocity)
	return l
}

// Place puts the player somewhere.
func (l Lane) Place(at Point, v physics.Vec3) {
	l.batch.X[0], l.batch.Y[0], l.batch.VX[0], l.batch.VY[0] = float32(at.X), float32(at.Y), v.X, v.Y
}

// At returns the origin.
func (l Lane) At() Point { return Point{float64(l.batch.X[0]), float64(l.batch.Y[0])} }

// Velocity returns the level velocity.
func (l Lane) Velocity() physics.Vec3 { return physics.Vec3{X: l.batch.VX[0], Y: l.batch.VY[0]} }

// Step plays some pieces of a frame.
func (l Lane) Step(in physics.Input, pieces []cs16.Events) {
	l.batch.Forward[0], l.batch.Side[0] = Limited(in.Forward, in.Side, l.rules.Settings)
	l.batch.Yaw[0] = int32(in.Yaw)
	l.stepper.Step(l.batch, 1, pieces)
}

// Path follows a plan that was steered through this script.
func (s *Script) Path(p *plan.Plan) []Footstep {
	l, path := s.NewLane(), make([]Footstep, len(s.Frames))
	for i := range s.Frames {
		frame, step := &s.Frames[i], &path[i]
		for piece, e := range frame.Events {
			step.LastPiece = l.At()
			if v := l.Velocity(); e.Walked && v.Horizontal() >= cs16.StopEpsilon {
				ahead := cs16.EdgeLookahead / v.Horizontal()
				step.Probes = append(step.Probes, Point{l.At().X + ahead*float64(v.X), l.At().Y + ahead*float64(v.Y)})
			}
			l.Step(p.Inputs[i], frame.Events[piece:piece+1])
		}
		step.End, step.AtEdge = l.At(), frame.Events[0].AtEdge
		step.Grounded = !frame.InFlight || i+1 < len(s.Frames) && (!s.Frames[i+1].InFlight || s.Frames[i+1].TakeOff)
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
	from, to, share := path[last-1].End, path[last].End, s.Frames[last].Weight
	return Point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)}
}

// Limited returns the move values as the kernel wants them.
func Limited(forward, side int16, settings cs16.Settings) (float32, float32) {
	return cs16.LimitMove(forward, side, 0, settings.MaxSpeed())
}
