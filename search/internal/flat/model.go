package flat

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Conditions are the settings, frame length and profile of a search.
type Conditions struct {
	Settings cs16.Settings
	Msec     uint16
	Profile  objectives.Profile
}

// Hands returns what the profile may press.
func (r Conditions) Hands() objectives.Hands { return r.Profile.Hands(r.Settings.MaxSpeed()) }

// Keyed reports whether the input is a human's, from held keys and a mouse.
func (r Conditions) Keyed() bool { return r.Hands().Keyed }

// Skill says how near to perfect a model takes the steering to be.
type Skill struct {
	// gain is the share of the best air gain that is made on average.
	gain float64
	// brake limits the speed that can be shed in a piece, in units/s.
	brake float64
	// turn, if above 0, is the radians that the view turns in a frame. At low
	// speeds that, and not the physics, limits the gain.
	turn float64
}

// Perfect is the skill that no plan exceeds, so its model gives bounds.
var Perfect = Skill{gain: 1, brake: math.Inf(1)}

// Likely returns the skill that the best plans under these rules show. It only
// orders the search, and no bound rests on it.
func (r Conditions) Likely() Skill {
	switch strafes := r.Profile.Strafes; {
	case r.Keyed():
		return Skill{gain: 0.88, brake: min(r.Profile.MaxTurnChange, r.Profile.MaxTurn) / 2, turn: r.Profile.MaxTurn * math.Pi / 180}
	case strafes > 0:
		return Skill{gain: 1 - 0.3/float64(strafes), brake: math.Inf(1)}
	default:
		return Perfect
	}
}

// Scaled returns a skill that makes that share of this one's gain.
func (s Skill) Scaled(share float64) Skill { return Skill{s.gain * share, s.brake, s.turn} }

// Others returns skills that a human shows when few strafes or a slow view cost
// much of the gain. Such a player can also be slow for a jump at little cost.
func (s Skill) Others() []Skill {
	return []Skill{{0.7 * s.gain, 4 * s.brake, s.turn}, s.Scaled(0.5)}
}

// Model is movement with heading ignored: only the speed counts. A faster player
// is never slower a frame later, so the fastest path is always ahead of all others.
type Model struct {
	Conditions
	Pieces int
	Tau    float64
	// Drives is indexed by whether the piece walks and whether it is slowed.
	Drives [2][2]Drive
	// topSpeed is what sv_maxvelocity leaves of a diagonal velocity.
	topSpeed float64
	// TopProgress is what it leaves along X, where only X counts.
	TopProgress float64
	CapLimit    float32
	capped      bool
}

// Rounding in the exact step can raise a speed by a few units in the last
// place. These factors cover that, so that bounds round outward.
const (
	airRounding    = 1 + 2e-7
	GroundRounding = 1 + 1e-6
)

// NewModel returns the model of a player with some skill.
func NewModel(rules Conditions, skill Skill) *Model {
	s := rules.Settings
	pieces, length := cs16.Pieces(rules.Msec)
	m := &Model{Conditions: rules, Pieces: pieces, Tau: float64(cs16.Seconds(length)), topSpeed: math.Sqrt2 * float64(s.MaxVelocity)}
	m.TopProgress = m.topSpeed
	m.CapLimit, m.capped = s.SpeedCap()
	for slowed, wish := range [2]float64{float64(s.MaxSpeed()), float64(s.MaxSpeed()) * cs16.DuckSlowdown} {
		push := float64(s.AirAccelerate) * wish * m.Tau
		air := newDrive(min(wish, cs16.AirWishLimit), push*float64(pieces))
		air.Allowed *= rules.Profile.Efficiency / 100
		air.Gain, air.Brake = skill.gain*air.Allowed, min(push, skill.brake)
		if skill.turn > 0 {
			air.rise = min(air.rise, skill.gain*skill.turn*air.Limit)
		}
		ground := newDrive(wish, float64(s.Accelerate)*wish*m.Tau)
		ground.Brake = min(ground.Brake, skill.brake)
		m.Drives[0][slowed], m.Drives[1][slowed] = air, ground
	}
	return m
}

// Drive returns the acceleration of a piece.
func (m *Model) Drive(e *cs16.Events) *Drive { return &m.Drives[num.Bit(e.Walked)][num.Bit(e.Slowed)] }

// frictionShare returns the share of the speed that a walking piece loses.
func (m *Model) frictionShare(e *cs16.Events) float64 {
	share := float64(m.Settings.Friction) * m.Tau
	if e.AtEdge {
		share *= float64(m.Settings.EdgeFriction)
	}
	return share
}

// Coast returns the speed after a piece's friction and drag.
func (m *Model) Coast(speed float64, e *cs16.Events) float64 {
	if !e.Walked {
		return speed
	}
	left := speed - m.frictionShare(e)*num.Larger(speed, float64(m.Settings.StopSpeed))
	// A crawl has no friction. Granting that to every speed keeps a faster player faster.
	return num.Larger(left, num.Smaller(speed, cs16.StopEpsilon)) * float64(e.Drag)
}

// Fastest returns the highest speed at which a piece can move. The speed cap
// is the caller's business.
func (m *Model) Fastest(speed float64, e *cs16.Events) float64 {
	d, rounding := m.Drive(e), airRounding
	if e.Walked {
		rounding = GroundRounding
	}
	speed = m.Coast(num.Smaller(speed, m.topSpeed), e)
	pushed := num.Smaller(speed+d.Best, num.Larger(speed+d.rise, d.Limit))
	return num.Smaller(pushed, math.Sqrt(speed*speed+d.Gain)) * rounding
}

// next is fastest, for a piece that may follow another in the air. That one has
// had its push, unless the velocity limit makes room for more.
func (m *Model) next(speed float64, e *cs16.Events, follows bool) float64 {
	if follows && speed < float64(m.Settings.MaxVelocity) {
		return speed * airRounding
	}
	return m.Fastest(speed, e)
}

// Before returns the highest speed from which a piece can end at this one.
func (m *Model) Before(speed float64, e *cs16.Events) float64 {
	speed += m.Drive(e).Brake
	if !e.Walked {
		return speed
	}
	share := m.frictionShare(e)
	if share >= 1 {
		return math.Inf(1)
	}
	speed /= float64(e.Drag)
	return max(speed/(1-share), speed+share*float64(m.Settings.StopSpeed))
}

// Cap returns the highest level speed that a frame's jump keeps, which is
// infinite if it has no jump or jumps are not capped.
func (m *Model) Cap(frame *Frame) float64 {
	if m.capped && frame.Events[0].Jumped {
		return objectives.LevelCap(m.CapLimit, frame.Events[0].CapVZ)
	}
	return math.Inf(1)
}

// CutSpeed returns the most that the speed cap leaves of a jump above it.
func (m *Model) CutSpeed(speed float64) float64 {
	return min(speed, float64(m.CapLimit)*cs16.CapPenalty*GroundRounding)
}

// Through returns the highest speed after a frame, and the distance covered.
func (m *Model) Through(speed float64, frame *Frame) (after, distance float64) {
	if limit := m.Cap(frame); speed > limit {
		if speed = limit; frame.Cut {
			speed = m.CutSpeed(speed)
		}
	}
	for i := range frame.Events {
		if frame.HandsOff {
			speed = m.Coast(speed, &frame.Events[i])
		} else {
			speed = m.next(speed, &frame.Events[i], frame.follows(i))
		}
		distance += m.progress(speed, &frame.Events[i])
	}
	return speed, distance
}

// progress returns the most distance that a piece covers at that speed. The
// velocity limit acts only after the move, so one push can pass it.
func (m *Model) progress(speed float64, e *cs16.Events) float64 {
	if speed > m.TopProgress {
		speed = num.Smaller(speed, m.TopProgress+m.Drive(e).Most)
	}
	return m.Tau * speed
}

// repeat is next over many equal pieces, in constant time where it can be.
func (m *Model) repeat(speed float64, r *stretch, count int) (after, distance float64) {
	e, d := r.events, m.Drive(r.events)
	const fewPieces = 3
	for ; count > 0; count-- {
		end := speed*speed + float64(count)*d.Gain
		if count > fewPieces && !e.Walked && !r.follows && speed >= d.along && (d.rise == d.Best || d.Gain <= 2*speed*d.rise) && end < m.TopProgress*m.TopProgress {
			rounding := 1 + float64(count)*2*(airRounding-1)
			// The root is concave, so its integral between the midpoints lies above the sum.
			from, to := math.Sqrt(speed*speed+d.Gain/2), math.Sqrt(end+d.Gain/2)
			mean := 2 * (from*from + from*to + to*to) / (3 * max(from+to, math.SmallestNonzeroFloat32))
			return math.Sqrt(end) * rounding, distance + m.Tau*float64(count)*mean*rounding
		}
		speed = m.next(speed, e, r.follows)
		distance += m.progress(speed, e)
	}
	return speed, distance
}

// BrakingInFlight returns the least distance that it costs to end a flight no faster
// than a limit, when it could end at that speed.
func (m *Model) BrakingInFlight(f *Flight, speed, limit float64) (cost float64) {
	// A landing zeroes a velocity component that is nearly zero.
	limit += 2 * cs16.StopEpsilon * cs16.StopEpsilon / limit
	for _, r := range slices.Backward(f.stretches) {
		for range r.count {
			if speed <= limit || r.events.Walked {
				return cost
			}
			cost += m.Tau * (speed - limit)
			limit = m.Before(limit, r.events) * GroundRounding
			gain := m.Drive(r.events).Gain
			if r.follows {
				gain = 0
			}
			speed = math.Sqrt(max(speed*speed-gain, 0)) / GroundRounding
		}
	}
	return cost
}

// Fly returns the speed and the weighted distance after at most that many
// pieces of a flight.
func (m *Model) Fly(speed float64, f *Flight, pieces int) (after, distance float64) {
	for i := 0; i < len(f.stretches) && pieces > 0; i++ {
		r := &f.stretches[i]
		var covered float64
		speed, covered = m.repeat(speed, r, min(r.count, pieces))
		distance += r.weight*covered + r.coast*speed
		pieces -= r.count
	}
	return speed, distance
}
