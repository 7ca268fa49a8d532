package vq3

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/q3"
)

// stay is a set of velocities on the ground, where a push has too many steps to
// follow. It keeps only how fast they can be.
type stay struct {
	speed float64
	// bands, unless nil, holds the top speed for each bandRows of Y velocity.
	bands []float64
}

const bandRows = 4

// stay returns a set that holds the reach.
func (r *reach) stay() stay {
	s := stay{speed: r.speed}
	for y, row := range r.rows {
		if y%bandRows == 0 {
			s.bands = append(s.bands, 0)
		}
		s.bands[y/bandRows] = max(s.bands[y/bandRows], min(row.speed(y), r.speed))
	}
	return s
}

// walkOn advances a set by a frame that begins with at most this vertical speed.
func (r Setup) walkOn(from stay, fall float64) stay {
	to := stay{speed: r.afterWalk(from.speed, fall)}
	if from.bands == nil || fall > 0 {
		return to
	}
	// Friction scales Y by one factor, and the push and snapping move it by up
	// to swerve. Only below steadySpeed does friction take more than that.
	const steadySpeed = 100
	kept, swerve := float64(q3.Friction(steadySpeed, r.Settings.Seconds(r.Msec))), r.afterPush(0, r.Settings.Rules.GroundAcceleration())+1
	for y := 0.0; y <= float64(len(from.bands)*bandRows)+swerve && y <= to.speed; y += bandRows {
		first, last := max(int((y-swerve)/kept)/bandRows, 0), min(int((y+bandRows+swerve)/kept)/bandRows+1, len(from.bands))
		speed := min(steadySpeed, from.speed)
		if first < last {
			speed = max(speed, slices.Max(from.bands[first:last]))
		}
		to.bands = append(to.bands, r.afterWalk(speed, 0))
	}
	return to
}

// include adds a set to the reach.
func (r *reach) include(s stay) {
	if r.speed = max(r.speed, s.speed); s.speed >= maxRowSpeed {
		r.rows = nil
	}
	for y := 0; r.rows != nil && float64(y) <= s.speed && (s.bands == nil || y/bandRows < len(s.bands)); y++ {
		row, speed := r.row(y), s.speed
		if s.bands != nil {
			speed = s.bands[y/bandRows]
		}
		if square := speed*speed - float64(y*y); square >= 0 {
			x := int32(math.Sqrt(square))
			row.join(span{-x, x})
		}
	}
}
