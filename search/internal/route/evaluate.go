package route

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

type successor = beam.Successor[stop, move]

// roundTime is the seconds within which stops compete with each other.
const roundTime = 0.08

// certain lifts a score above all that are merely estimates.
const certain = 1e6

func (r *rules) roundOf(frame int32) int { return int(frame) / r.Frames(roundTime) }

// settle adds a stop to the children, unless it is off the graph.
func (p *pilot) settle(s stop, m move) {
	time := float64(s.Frame) * float64(p.Tau)
	child := successor{State: s, Move: m, Round: p.roundOf(s.Frame), Score: certain - time}
	if !s.arrived {
		ahead, known := p.guides[s.leg].Look(terrain.Rest(&s.Player))
		if !known && !p.recording {
			return
		}
		if !known {
			ahead.Time = unlimited
		}
		child.State.left, child.Score = ahead.Time, -time-float64(ahead.Time+p.handicap(&s.runner, ahead))
		if !p.recording {
			child.Score += p.hints.credit(&s.runner, child.Score)
		}
		child.Cell, child.Niche = s.cells()
		if s.Ducked && !p.Standup {
			// A crawler is not held up like those who stand before a low place.
			child.Niche = mix(child.Niche)
		}
	}
	p.children = append(p.children, child)
}

// cells names the fine cell, in which runners are as good as the same, and the
// coarse one, in which they are likely to be held up by the same thing.
func (r *runner) cells() (fine, coarse uint64) {
	at, speed, heading := terrain.Rest(&r.Player), r.LevelVelocity().Length(), float32(r.LevelVelocity().Angle())
	kind := 2 * float32(r.leg)
	if r.Ducked {
		kind++
	}
	return hash(at.Scale(1.0/6), speed/10, heading/(physics.FullTurn/16), r.Stamina/150, kind),
		hash(at.Scale(1.0/32), speed/60, r.Stamina/400, float32(r.leg))
}

// turnRadius returns the radius of the tightest turn that still gains speed.
func (r *rules) turnRadius(speed float32) float32 {
	return speed * speed * r.Tau / max(r.AirPush(false).Amount(0), 1)
}

// handicap returns the seconds by which a runner's velocity and stamina make
// the way longer than the guide's estimate, which knows only the place.
func (p *pilot) handicap(r *runner, ahead terrain.Prospect) float32 {
	const (
		// turnShare is the part of a turn that cannot be made before the landing.
		turnShare = 0.6
		// flightTime and tapMemory are the seconds for which speed counts.
		flightTime, tapMemory = 0.45, 1.2
	)
	if r.Held() {
		return 0
	}
	pace, speed, stamina := &p.pace, r.LevelVelocity().Length(), r.Stamina/1000
	// A turn of δ at radius R is R(δ − sin δ) longer than the straight way.
	heading, aim := r.LevelVelocity().Unit(), geom.Level(ahead.Aim)
	angle := geom.Abs(float32(int16(heading.Angle()-aim.Angle()))) * geom.RadiansPerCount
	time := turnShare * p.turnRadius(speed) * max(angle-geom.Abs(heading.Cross(aim)), 0) / pace.Cruise

	// Speed up to the cap is of use for one flight, and beyond it until a jump.
	usual := min(pace.Cap, 1.2*p.Top)
	time += (usual - min(speed, usual)) / pace.Hop * min(ahead.Time, flightTime)
	open := ahead.Open
	if p.JumpCap == unlimited {
		open = ahead.Time
	} else if !pace.Taps {
		open = 0
	}
	// Stamina drags at each tap until it has run down.
	kept := speed * (1 - stamina*(0.1+0.3*stamina)) / pace.Cruise
	time += (1 - kept*kept) / 2 * open * tapMemory / (open + tapMemory)
	if ahead.Rested {
		time += 0.8 * max(stamina-ahead.Open, 0)
	}
	return time
}

// hash names the cell of a grid.
func hash(at physics.Vec3, more ...float32) uint64 {
	const offset = 1 << 20
	h := mix(uint64(int32(at.X+offset))<<42 ^ uint64(int32(at.Y+offset))<<21 ^ uint64(int32(at.Z+offset)))
	for _, x := range more {
		h = h*1021 + uint64(x)
	}
	return h
}

// mix is the last step of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// random is a generator that depends only on a stop, and so on no worker.
type random uint64

func newRandom(r *runner, salt uint64) random {
	bits := func(a, b float32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)) }
	return random(mix(salt^bits(r.Origin.X, r.Origin.Y)) ^ mix(bits(r.Velocity.X, r.Origin.Z)+uint64(r.Frame)))
}

// share returns a number from 0 to 1.
func (d *random) share() float32 {
	*d += 0x9e3779b97f4a7c15
	return float32(mix(uint64(*d))>>40) / (1 << 24)
}

func (d *random) chance(odds float32) bool { return d.share() < odds }

// around returns a number from −1 to 1, most often near 0.
func (d *random) around() float32 { return d.share() - d.share() }

func (d *random) offset(size float32) xy { return xy{X: d.around(), Y: d.around()}.Scale(size) }
