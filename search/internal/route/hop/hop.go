// Package hop is the one model of a flight. In open air a flight is a curve of known length, since the
// square of its speed grows at a constant rate, and its buttons alone fix how long it lasts. The graph's
// edges, the choice of moves and the aim of the controller all ask here. Only the exact step decides.
//
// Times are in seconds, and heights are those of the feet above where they left the ground.
package hop

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// GroundReach is the height from which the game finds the ground.
const GroundReach = 2

// Model is what some hands make of a flight under some rules. A game fills it in.
type Model struct {
	// Tau is the length of a frame, and Run the running speed.
	Tau, Run, Gravity float32
	// Gain is what strafing adds to the square of the speed in a second, and DuckedGain the same when ducked.
	Gain, DuckedGain float32
	// Sideways is the acceleration in a turn.
	Sideways float32
	// JumpSpeed is upward, and a second on the stamina timer costs the share Fatigue of it.
	JumpSpeed, Fatigue float32
	// DuckDrop is how far a duck moves the feet. Duck is that too, or 0 if ducking in the air is barred.
	DuckDrop, Duck float32
	// Step is how far below its floor a flight may meet a ledge, and still get onto it.
	Step float32
	// Stiff says that a flight can turn only a little.
	Stiff bool
	// A frame that ends from Clearance to Clearance + Window above a floor keeps its fall as speed. Without a Window none does.
	Clearance, Window float32
	// Lag is the speed by which the frames of such a game fall behind its velocity.
	Lag float32
}

// MostTurn returns the sine of the widest angle by which a flight of some time can land off its line.
func (m *Model) MostTurn(speed, time float32) float32 {
	if !m.Stiff {
		return math.MaxFloat32
	}
	return 0.5 * m.Sideways * time / max(speed, 1)
}

// Bounces reports whether an arc overbounces on a floor.
func (m *Model) Bounces(a Arc, height float32) bool {
	if m.Window == 0 {
		return false
	}
	a.Rise -= m.Lag
	time, reaches := m.Airtime(a, height+m.Clearance+m.Window)
	time = float32(int32(time/m.Tau)+1) * m.Tau
	return reaches && time*(a.Rise-0.5*m.Gravity*time) >= height+m.Clearance
}

// turnLoss scales the length that a turn adds to a flight.
const turnLoss = 0.25

// TurnRadius returns the radius of the tightest turn that still gains speed.
func (m *Model) TurnRadius(speed float32) float32 { return speed * speed / m.Sideways }

// TurnLoss returns about how much longer a flight is that begins with a turn, given by its cosine.
func (m *Model) TurnLoss(speed, cosine float32) float32 {
	bend := max(1-cosine, 0)
	return turnLoss * m.TurnRadius(speed) * bend * physics.Sqrt(bend)
}

// TimeToGain returns how long strafing takes to add so much to the square of the speed.
func (m *Model) TimeToGain(square float32) float32 {
	return max(square, 0) / max(m.Gain, m.Run*m.Run/10)
}

// Arc is the start of a flight.
type Arc struct {
	// Speed is level and Rise upward. Lift is height that comes at once.
	Speed, Rise, Lift float32
}

// Jump returns the arc of a jump with some of the stamina timer left, in seconds.
func (m *Model) Jump(speed, stamina float32) Arc {
	return Arc{Speed: speed, Rise: m.JumpSpeed * (1 - m.Fatigue*max(stamina, 0))}
}

// Tap returns the arc of a duck tap.
func (m *Model) Tap(speed float32) Arc { return Arc{Speed: speed, Lift: m.DuckDrop} }

// Airtime returns when an arc comes down to a height, or false if it never
// gets that high.
func (m *Model) Airtime(a Arc, height float32) (float32, bool) {
	square := a.Rise*a.Rise + 2*m.Gravity*(a.Lift-height)
	if square < 0 {
		return 0, false
	}
	return (a.Rise + physics.Sqrt(square)) / m.Gravity, true
}

// Descent is how an arc comes down to a floor, in whole frames.
type Descent struct{ Time, Reach, Speed float32 }

// Descend returns false if an arc never gets as high as the floor. A late one lands ducked, or by a step.
func (m *Model) Descend(a Arc, height float32, late bool) (d Descent, reaches bool) {
	if late {
		height -= m.DuckDrop + m.Step
	}
	if d.Time, reaches = m.Airtime(a, height+GroundReach); !reaches {
		d.Time, reaches = a.Rise/m.Gravity, a.Rise*a.Rise > 2*m.Gravity*(height-a.Lift)
	}
	d.Time = float32(int32(d.Time/m.Tau)+1) * m.Tau
	gain := m.Gain * d.Time
	if late {
		// The last of it is flown ducked, which gains less.
		standing, _ := m.Airtime(a, height+m.DuckDrop+GroundReach)
		gain -= (m.Gain - m.DuckedGain) * (d.Time - standing)
	}
	d.Reach, d.Speed = m.Flown(a.Speed, d.Time), physics.Sqrt(a.Speed*a.Speed+gain)
	if m.Stiff {
		// A slow player gains no faster than the push.
		d.Reach, d.Speed = min(d.Reach, d.Time*(a.Speed+0.5*m.Sideways*d.Time)), min(d.Speed, a.Speed+m.Sideways*d.Time)
	}
	return d, reaches && d.Time > 0
}

// FallTime returns how long it takes to fall so far from rest.
func (m *Model) FallTime(depth float32) float32 {
	return physics.Sqrt(2 * num.Larger(depth, 0) / m.Gravity)
}

// meanShare is the part of a flight's gain that counts toward its mean speed.
const meanShare = 0.49

// Flown returns the length of a flight that gains speed all the way.
func (m *Model) Flown(speed, time float32) float32 {
	return time * physics.Sqrt(speed*speed+meanShare*m.Gain*time)
}

// Reach returns how far away an arc can land at a height, or −1.
func (m *Model) Reach(a Arc, height float32) float32 {
	time, ok := m.Airtime(a, height-m.Duck-m.Step)
	if !ok {
		return -1
	}
	return m.Flown(a.Speed, time)
}

// Top returns the greatest height at which an arc can be at a distance.
func (m *Model) Top(a Arc, distance float32) float32 {
	speed := max(a.Speed, 50)
	time := distance / physics.Sqrt(speed*speed+0.42*m.Gain*distance/speed)
	time = max(distance/physics.Sqrt(speed*speed+meanShare*m.Gain*time), a.Rise/m.Gravity)
	return a.Lift + m.Duck + m.Step + time*(a.Rise-0.5*m.Gravity*time)
}

// SpeedFor returns the square of the speed from which a flight of some time gets so far.
func (m *Model) SpeedFor(distance, time float32) float32 {
	mean := distance / max(time, m.Tau)
	return max(mean*mean-meanShare*m.Gain*time, 0)
}

// FallSpeed returns how fast an arc comes down at a height.
func (m *Model) FallSpeed(a Arc, height float32) float32 {
	return physics.Sqrt(max(a.Rise*a.Rise+2*m.Gravity*(a.Lift-height), 0))
}
