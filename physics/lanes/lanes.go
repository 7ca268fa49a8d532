// Package lanes advances many CS 1.6 players by a frame at once, with the same
// bits as the exact step of package cs16.
//
// It takes two things as given. The floor is flat and endless, and all lanes
// press the same buttons, so they share their vertical motion: the caller gets
// it once from the exact step, as [cs16.Events]. Only [Stepper.Fly] needs neither, since it
// takes the air to be open. Pitch is 0, and no velocity starts above sv_maxvelocity.
//
// The work is done by an AVX2 kernel where the processor has one, and by a Go
// twin elsewhere and under the purego build tag.
package lanes

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/simd"
)

//go:generate go run -C ../../internal/dev/vectorize .

// Width is the number of lanes in a Batch. A batch fits the first-level cache.
const Width = 192

// Batch holds the players, one array for each field.
type Batch struct {
	X, Y, VX, VY [Width]float32
	// Z and VZ are for Fly alone.
	Z, VZ [Width]float32

	// Forward and Side are the move values as cs16.LimitMove returns them.
	Forward, Side [Width]float32
	// Yaw is a physics.Angle. Step reads it and Steer writes it.
	Yaw [Width]int32

	// Along, TowardY and KeyYaw tell Steer where to aim: see Aim. KeyYaw is the
	// angle from the view to the direction that the move values ask for.
	Along, TowardY [Width]float32
	KeyYaw         [Width]int32

	// Speed and Heading are written by Measure. Heading is in angle counts,
	// from −32768 to 32768.
	Speed, Heading [Width]float32

	wishX, wishY, wishSpeed [Width]float32
}

// constants are the numbers that all lanes share during one piece of a frame.
type constants struct {
	facings *cs16.FacingTable

	tau, maxSpeed, maxVelocity float32
	// slow scales the move values.
	slow float32
	// capLimit is the speed cap, and capVZSquare what the fall adds to the speed.
	capLimit, capVZSquare     float32
	friction, stopSpeed, drag float32
	// The gain is gainFirst × wish speed × gainSecond, in the game's order.
	wishLimit, gainFirst, gainSecond float32
	// A landing moves fraction of the way, and then slides for timeLeft.
	fraction, timeLeft float32
	// The two halves of a frame's gravity round differently.
	firstFall, secondFall float32
}

// stage works on the first n lanes. The kernel rounds n up to whole vectors.
type stage func(b *Batch, n int, k *constants)

// kernel is one implementation of every stage.
type kernel struct{ cap, friction, aim, wish, fly, land, walk, fall, measure stage }

// Kernel names the implementation in use: "avx2" or "go".
func Kernel() string {
	if simd.AVX2 {
		return "avx2"
	}
	return "go"
}

// Stepper advances batches under one set of settings and one frame length. It
// serves one goroutine at a time.
type Stepper struct {
	settings cs16.Settings
	capped   bool
	kernel   *kernel
	k        constants
}

// NewStepper returns a stepper on the fastest kernel.
func NewStepper(settings cs16.Settings, msec uint16) *Stepper {
	_, length := cs16.Pieces(msec)
	s := &Stepper{settings: settings, kernel: &fastest, k: constants{
		facings: cs16.Facings(), tau: cs16.Seconds(length),
		maxSpeed: settings.MaxSpeed(), maxVelocity: settings.MaxVelocity, stopSpeed: settings.StopSpeed,
	}}
	s.k.firstFall, s.k.secondFall = float32(settings.Gravity*0.5*s.k.tau), float32(settings.Gravity*s.k.tau*0.5)
	s.k.capLimit, s.capped = settings.SpeedCap()
	return s
}

// NewTwin returns a stepper on the Go twin, to test and time the kernel against.
func NewTwin(settings cs16.Settings, msec uint16) *Stepper {
	s := NewStepper(settings, msec)
	s.kernel = &twin
	return s
}

// Step advances the first n lanes by a frame, with the yaws given. The frame
// has one Events for each of its cs16.Pieces. Later lanes may be changed too.
func (s *Stepper) Step(b *Batch, n int, frame []cs16.Events) {
	for i := range frame {
		s.piece(b, n, &frame[i], false)
	}
}

// Steer is Step, except that each lane picks its own yaw, from its velocity
// after the speed cap or friction.
func (s *Stepper) Steer(b *Batch, n int, frame []cs16.Events) {
	for i := range frame {
		s.piece(b, n, &frame[i], i == 0)
	}
}

// Fly advances the first n lanes by one piece of a frame in open air, each at its own
// height. The move values of a lane that ducks must have been scaled by cs16.DuckSlowdown.
func (s *Stepper) Fly(b *Batch, n int) {
	s.piece(b, n, new(cs16.Events), false)
	s.kernel.fall(b, inRange(n), &s.k)
}

// Measure fills Speed and Heading. Heading is good to a fraction of a count.
func (s *Stepper) Measure(b *Batch, n int) { s.kernel.measure(b, inRange(n), &s.k) }

// inRange keeps the kernel, which checks nothing, inside the batch.
func inRange(n int) int { return min(n, Width) }

func (s *Stepper) piece(b *Batch, n int, events *cs16.Events, aim bool) {
	n = inRange(n)
	k, move := &s.k, s.kernel.fly
	k.slow = 1
	if events.Slowed {
		k.slow = cs16.DuckSlowdown
	}
	k.wishLimit, k.gainFirst, k.gainSecond = cs16.AirWishLimit, s.settings.AirAccelerate, k.tau
	if events.Jumped && s.capped {
		k.capVZSquare = events.CapVZ * events.CapVZ
		s.kernel.cap(b, n, k)
	}
	switch {
	case events.Walked:
		k.friction, k.drag = s.settings.Friction, events.Drag
		if events.AtEdge {
			k.friction *= s.settings.EdgeFriction
		}
		s.kernel.friction(b, n, k)
		k.wishLimit, k.gainFirst, k.gainSecond = math.MaxFloat32, s.settings.Accelerate*k.tau, 1
		move = s.kernel.walk
	case events.Collided:
		k.fraction, k.timeLeft = events.Fraction, k.tau-float32(k.tau*events.Fraction)
		move = s.kernel.land
	}
	if aim {
		s.kernel.aim(b, n, k)
	}
	s.kernel.wish(b, n, k)
	move(b, n, k)
}
