package flat

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Piece is one piece of a frame of a model, in float32, for kernels. Its rounding is
// free, so no bound may rest on it.
type Piece struct {
	share, stopSpeed, drag       float32
	best, rise, limit, gain, top float32
}

// Piece returns one of a frame's pieces, and false if it changes no speed.
func (m *Model) Piece(frame *Frame, i int) (Piece, bool) {
	e := &frame.Events[i]
	d := m.Drive(e)
	p := Piece{drag: 1, best: float32(d.Best), rise: float32(d.rise), limit: float32(d.Limit), gain: float32(d.Gain), top: float32(m.topSpeed)}
	if e.Walked {
		p.share, p.stopSpeed, p.drag = float32(m.frictionShare(e)), m.Settings.StopSpeed, e.Drag
	}
	if frame.HandsOff {
		p.best = 0
	}
	return p, !frame.follows(i)
}

// Coast is Model.Coast.
func (p *Piece) Coast(speed float32) float32 {
	return num.Larger(speed-p.share*num.Larger(speed, p.stopSpeed), num.Smaller(speed, cs16.StopEpsilon)) * p.drag
}

// Fastest is Model.Fastest.
func (p *Piece) Fastest(speed float32) float32 {
	speed = p.Coast(num.Smaller(speed, p.top))
	return num.Smaller(num.Smaller(speed+p.best, num.Larger(speed+p.rise, p.limit)), physics.Sqrt(speed*speed+p.gain))
}
