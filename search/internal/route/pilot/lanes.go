package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Lanes is how many flights are flown side by side. Fewer would wait on each other's results.
const Lanes = 4 * simd.Lanes

// mostLaneFrames is how far lanes fly at once. A longer flight takes to the lanes again.
const mostLaneFrames = 120

type (
	floats = [Lanes]float32
	wholes = [Lanes]int32
)

// flights steers and steps some on lanes, as if the air were open. Wherever it
// is, they have the bits of the exact step.
type flights struct {
	stepper *lanes.Stepper
	batch   lanes.Batch
	// frames[i] holds the lanes after i frames, of which flown have been.
	frames [mostLaneFrames + 1]snapshot
	flown  int

	// Each lane has a course, and a wish for the frame at hand. Truth values are 0 or 1.
	firstX, firstY, secondX, secondY, targetX, targetY, height floats
	corners, firstBack, secondBack, style                      wholes
	towardX, towardY, limit, left                              floats
	ducks                                                      wholes

	// path holds the frames of the one lane that is being played.
	inputs              [mostLaneFrames]physics.Input
	origins, velocities [mostLaneFrames]physics.Vec3
}

// snapshot is all that a frame leaves of each lane, and the input that led there.
type snapshot struct {
	x, y, z, vx, vy, vz, headingX, headingY floats
	yaw, turn, keys, forward, side          wholes
	sway, strafeSide, strafes               wholes
	rounded, lost                           wholes
}

func bit(yes bool) int32 { return int32(num.Bit(yes)) }

func (s *snapshot) origin(i int) physics.Vec3 { return physics.Vec3{X: s.x[i], Y: s.y[i], Z: s.z[i]} }
func (s *snapshot) velocity(i int) physics.Vec3 {
	return physics.Vec3{X: s.vx[i], Y: s.vy[i], Z: s.vz[i]}
}

func (s *snapshot) grip(i int) objectives.Grip {
	return objectives.Grip{Yaw: physics.Angle(s.yaw[i]), Turn: int16(s.turn[i]), Keys: objectives.Keys(s.keys[i])}
}

func (s *snapshot) setGrip(i int, g objectives.Grip) {
	s.yaw[i], s.turn[i], s.keys[i] = int32(g.Yaw), int32(g.Turn), int32(g.Keys)
}

func (s *snapshot) bearing(i int) bearing {
	return bearing{xy{X: s.headingX[i], Y: s.headingY[i]}, s.rounded[i], s.lost[i] != 0}
}

func (s *snapshot) setBearing(i int, b bearing) {
	s.headingX[i], s.headingY[i], s.rounded[i], s.lost[i] = b.heading.X, b.heading.Y, b.rounded, bit(b.lost)
}

// board puts a runner in a lane.
func (f *flights) board(i int, r *rules.Runner) {
	s, b := &f.frames[0], &f.batch
	b.X[i], b.Y[i], b.Z[i], b.VX[i], b.VY[i], b.VZ[i] = r.Origin.X, r.Origin.Y, r.Origin.Z, r.Velocity.X, r.Velocity.Y, r.Velocity.Z
	s.keep(i, b)
	s.setGrip(i, r.Grip)
	s.sway[i], s.strafeSide[i], s.strafes[i], f.flown = int32(r.Sway), int32(r.Strafes.Side), int32(r.Strafes.Count), 0
}

func (s *snapshot) keep(i int, b *lanes.Batch) {
	s.x[i], s.y[i], s.z[i], s.vx[i], s.vy[i], s.vz[i] = b.X[i], b.Y[i], b.Z[i], b.VX[i], b.VY[i], b.VZ[i]
}

// boardFlight is board for a runner with a course.
func (f *flights) boardFlight(i int, r *rules.Runner, in *flight) {
	c := in.course()
	f.board(i, r)
	f.frames[0].setBearing(i, in.bearing)
	f.firstX[i], f.firstY[i], f.secondX[i], f.secondY[i], f.targetX[i], f.targetY[i] = c.first.X, c.first.Y, c.second.X, c.second.Y, c.target.X, c.target.Y
	f.height[i], f.corners[i], f.style[i] = c.height, c.corners, int32(c.style)
	f.firstBack[i], f.secondBack[i], f.ducks[i] = bit(c.firstBack), bit(c.secondBack), bit(in.ducks())
}

// flyCourses flies the lanes for some frames, each by its course.
func (p *Pilot) flyCourses(f *flights, n, frames int) {
	for range frames {
		aimLanes(f, n, &f.frames[f.flown], &f.frames[f.flown+1], p)
		p.flyFrame(f, n)
	}
}

// flyFrame flies the lanes for a frame, each by its wish.
func (p *Pilot) flyFrame(f *flights, n int) {
	from, to := &f.frames[f.flown], &f.frames[f.flown+1]
	if p.Keyed {
		steerHumans(f, n, from, to, p.Controller)
	} else {
		steerMachines(f, n, from, to, p.Controller)
	}
	f.stepper.Fly(&f.batch, n)
	keepFrame(f, n, from, to)
	f.flown++
}

//vector:loop
func aimLanesGo(f *flights, n int, from, to *snapshot, p *Pilot) {
	for i := range n {
		c := course{
			xy{X: f.firstX[i], Y: f.firstY[i]}, xy{X: f.secondX[i], Y: f.secondY[i]}, xy{X: f.targetX[i], Y: f.targetY[i]},
			f.height[i], f.corners[i], f.firstBack[i] != 0, f.secondBack[i] != 0, Style(f.style[i]),
		}
		w, b := p.aim(from.origin(i), hop.Arc{Speed: geom.Level(from.velocity(i)).Length(), Rise: from.vz[i]}, c, from.bearing(i))
		f.towardX[i], f.towardY[i], f.limit[i], f.left[i] = w.Toward.X, w.Toward.Y, w.Limit, w.Left
		to.setBearing(i, b)
	}
}

func (f *flights) flier(i int, from *snapshot) (strafe.Flier, strafe.Wish) {
	ducks := f.ducks[i] != 0
	return strafe.Flier{Velocity: geom.Level(from.velocity(i)), Grip: from.grip(i), Strafes: from.strafes[i], Sway: int8(from.sway[i]), Slowed: ducks},
		strafe.Wish{Toward: xy{X: f.towardX[i], Y: f.towardY[i]}, Limit: f.limit[i], Left: f.left[i], Duck: ducks}
}

// send gives a lane its input, as the server conditions it.
func (f *flights) send(i int, from, to *snapshot, in physics.Input, sway int8, maxSpeed float32) {
	forward, side := cs16.LimitMove(in.Forward, in.Side, 0, maxSpeed)
	if in.Duck {
		forward, side = forward*cs16.DuckSlowdown, side*cs16.DuckSlowdown
	}
	f.batch.Forward[i], f.batch.Side[i], f.batch.Yaw[i] = forward, side, int32(in.Yaw)
	to.forward[i], to.side[i], to.sway[i] = int32(in.Forward), int32(in.Side), int32(sway)
	to.setGrip(i, from.grip(i).After(in))
}

//vector:loop
func steerMachinesGo(f *flights, n int, from, to *snapshot, c *strafe.Controller) {
	for i := range n {
		in, sway := c.MachineInAir(f.flier(i, from))
		f.send(i, from, to, in, sway, c.Top)
	}
}

//vector:loop
func steerHumansGo(f *flights, n int, from, to *snapshot, c *strafe.Controller) {
	for i := range n {
		in, sway := c.HumanInAir(f.flier(i, from))
		f.send(i, from, to, in, sway, c.Top)
	}
}

// keepFrameGo notes where the step has left each lane. Its count of strafes only steers: the referee keeps its own.
//
//vector:loop
func keepFrameGo(f *flights, n int, from, to *snapshot) {
	for i := range n {
		to.keep(i, &f.batch)
		turn := geom.Level(from.velocity(i)).Cross(geom.Level(to.velocity(i)).Sub(geom.Level(from.velocity(i))))
		strafes := objectives.Strafes{Side: int8(from.strafeSide[i]), Count: uint8(from.strafes[i])}.After(int8(bit(turn > 0) - bit(turn < 0)))
		to.strafeSide[i], to.strafes[i] = int32(strafes.Side), int32(strafes.Count)
	}
}
