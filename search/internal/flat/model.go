package flat

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// Rules are the settings, frame length and profile of a search.
type Rules struct {
	Settings cs16.Settings
	Msec     uint16
	Profile  objectives.Profile
}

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
func (r Rules) Likely() Skill {
	switch strafes := r.Profile.Strafes; {
	case r.Profile.Name == objectives.Human:
		return Skill{gain: 0.88, brake: r.Profile.MaxTurnChange / 2, turn: r.Profile.MaxTurn * math.Pi / 180}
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

// drive is what acceleration can do in one piece of a frame. In the air all the
// pieces push the same way, so the first does the work of all; see Frame.follows.
type drive struct {
	// limit is the speed along the wish direction at which acceleration stops,
	// and most the largest push.
	limit, most float64
	// best is the push that gains most, and along the speed along the wish
	// direction that gives it.
	best, along float64
	// gain is what a piece is taken to add to the speed squared, and allowed the
	// most that the profile lets it add.
	gain, allowed float64
	brake         float64
	// rise is the most that the speed grows in a piece, once it is past limit.
	rise float64
}

// model is movement with heading ignored: only the speed counts. Every map in
// it rises with the speed, so the fastest path is ahead of all others always.
type model struct {
	Rules
	pieces int
	tau    float64
	// drives is indexed by whether the piece walks and whether it is slowed.
	drives [2][2]drive
	// topSpeed is what sv_maxvelocity leaves of a diagonal velocity.
	topSpeed float64
	// topProgress is what it leaves along X, where only X counts.
	topProgress float64
	capLimit    float32
	capped      bool
}

// Rounding in the exact step can raise a speed by a few units in the last
// place. These factors cover that, so that bounds round outward.
const (
	airRounding    = 1 + 2e-7
	groundRounding = 1 + 1e-6
)

func newModel(rules Rules, skill Skill) *model {
	s := rules.Settings
	pieces, length := cs16.Pieces(rules.Msec)
	m := &model{Rules: rules, pieces: pieces, tau: float64(cs16.Seconds(length)), topSpeed: math.Sqrt2 * float64(s.MaxVelocity)}
	m.topProgress = m.topSpeed
	m.capLimit, m.capped = s.SpeedCap()
	for slowed, wish := range [2]float64{float64(s.MaxSpeed()), float64(s.MaxSpeed()) * cs16.DuckSlowdown} {
		push := float64(s.AirAccelerate) * wish * m.tau
		air := newDrive(min(wish, cs16.AirWishLimit), push*float64(pieces))
		air.allowed *= rules.Profile.Efficiency / 100
		air.gain, air.brake = skill.gain*air.allowed, min(push, skill.brake)
		if skill.turn > 0 {
			air.rise = min(air.rise, skill.gain*skill.turn*air.limit)
		}
		ground := newDrive(wish, float64(s.Accelerate)*wish*m.tau)
		ground.brake = min(ground.brake, skill.brake)
		m.drives[0][slowed], m.drives[1][slowed] = air, ground
	}
	return m
}

func newDrive(limit, most float64) drive {
	best := min(most, limit)
	gain := best * (2*limit - best)
	return drive{limit: limit, most: most, best: best, along: limit - best, gain: gain, allowed: gain, brake: most, rise: best}
}

// larger and smaller skip the care that max and min take over NaN and −0.
func larger[T float32 | float64](a, b T) T {
	if a > b {
		return a
	}
	return b
}

func smaller[T float32 | float64](a, b T) T {
	if a < b {
		return a
	}
	return b
}

func index(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func (m *model) drive(e *cs16.Events) *drive { return &m.drives[index(e.Walked)][index(e.Slowed)] }

// frictionShare returns the share of the speed that a walking piece loses.
func (m *model) frictionShare(e *cs16.Events) float64 {
	share := float64(m.Settings.Friction) * m.tau
	if e.AtEdge {
		share *= float64(m.Settings.EdgeFriction)
	}
	return share
}

// coast returns the speed after a piece's friction and drag.
func (m *model) coast(speed float64, e *cs16.Events) float64 {
	if !e.Walked {
		return speed
	}
	left := speed - m.frictionShare(e)*larger(speed, float64(m.Settings.StopSpeed))
	// A crawl has no friction. Granting that to every speed keeps the map rising.
	return larger(left, smaller(speed, cs16.StopEpsilon)) * float64(e.Drag)
}

// fastest returns the highest speed at which a piece can move. The speed cap
// is the caller's business.
func (m *model) fastest(speed float64, e *cs16.Events) float64 {
	d, rounding := m.drive(e), airRounding
	if e.Walked {
		rounding = groundRounding
	}
	speed = m.coast(smaller(speed, m.topSpeed), e)
	pushed := smaller(speed+d.best, larger(speed+d.rise, d.limit))
	return smaller(pushed, math.Sqrt(speed*speed+d.gain)) * rounding
}

// next is fastest, for a piece that may follow another in the air. That one has
// had its push, unless the velocity limit makes room for more.
func (m *model) next(speed float64, e *cs16.Events, follows bool) float64 {
	if follows && speed < float64(m.Settings.MaxVelocity) {
		return speed * airRounding
	}
	return m.fastest(speed, e)
}

// before returns the highest speed from which a piece can end at this one.
func (m *model) before(speed float64, e *cs16.Events) float64 {
	speed += m.drive(e).brake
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

// cap returns the highest level speed that a frame's jump keeps, which is
// infinite if it has no jump or jumps are not capped.
func (m *model) cap(frame *Frame) float64 {
	if m.capped && frame.events[0].Jumped {
		return objectives.LevelCap(m.capLimit, frame.events[0].CapVZ)
	}
	return math.Inf(1)
}

// cutSpeed returns the most that the speed cap leaves of a jump above it.
func (m *model) cutSpeed(speed float64) float64 {
	return min(speed, float64(m.capLimit)*cs16.CapPenalty*groundRounding)
}

// through returns the highest speed after a frame, and the distance covered.
func (m *model) through(speed float64, frame *Frame) (after, distance float64) {
	if limit := m.cap(frame); speed > limit {
		if speed = limit; frame.cut {
			speed = m.cutSpeed(speed)
		}
	}
	for i := range frame.events {
		if frame.handsOff {
			speed = m.coast(speed, &frame.events[i])
		} else {
			speed = m.next(speed, &frame.events[i], frame.follows(i))
		}
		distance += m.progress(speed, &frame.events[i])
	}
	return speed, distance
}

// progress returns the most distance that a piece covers at that speed. The
// velocity limit acts only after the move, so one push can pass it.
func (m *model) progress(speed float64, e *cs16.Events) float64 {
	if speed > m.topProgress {
		speed = smaller(speed, m.topProgress+m.drive(e).most)
	}
	return m.tau * speed
}

// repeat is next over many equal pieces, in constant time where it can be.
func (m *model) repeat(speed float64, r *run, count int) (after, distance float64) {
	e, d := r.events, m.drive(r.events)
	const fewPieces = 3
	for ; count > 0; count-- {
		end := speed*speed + float64(count)*d.gain
		if count > fewPieces && !e.Walked && !r.follows && speed >= d.along && (d.rise == d.best || d.gain <= 2*speed*d.rise) && end < m.topProgress*m.topProgress {
			rounding := 1 + float64(count)*2*(airRounding-1)
			// The root is concave, so its integral between the midpoints lies above the sum.
			from, to := math.Sqrt(speed*speed+d.gain/2), math.Sqrt(end+d.gain/2)
			mean := 2 * (from*from + from*to + to*to) / (3 * max(from+to, math.SmallestNonzeroFloat32))
			return math.Sqrt(end) * rounding, distance + m.tau*float64(count)*mean*rounding
		}
		speed = m.next(speed, e, r.follows)
		distance += m.progress(speed, e)
	}
	return speed, distance
}
