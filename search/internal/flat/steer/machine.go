package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// straightAhead is an Along that no speed reaches.
const straightAhead = 1e6

// expandTAS tries pushes of every useful strength to both sides, each with
// that side's key, and no push at all. speed is the one that the push meets.
func (s *stepper) expandTAS(parent *beam.Candidate[state], count strafing, speed float64, d *flat.Drive) {
	s.alongs = d.Alongs(s.alongs[:0], speed, s.quality.steps, s.frame.Events[0].Walked)
	if s.tables.brakes {
		s.alongs = s.brakingAlongs(s.alongs, speed, d)
	}
	if s.frame.HandsOff {
		s.alongs = s.alongs[:0]
	}
	b, keys := &s.batch, &s.keyboard
	for _, side := range [...]int8{1, -1} {
		next, ok := count.after(side, &s.keyboard)
		if !s.frame.InFlight {
			next = count
		} else if !ok {
			continue
		}
		sign := float32(side)
		c := child{parent: parent, strafing: next, sideMove: -int16(side) * keys.fullMove}
		for _, along := range s.alongs {
			i := s.lane(parent)
			s.children[i] = c
			b.Forward[i], b.Side[i] = 0, -sign*keys.fullWish
			b.Along[i], b.TowardY[i], b.KeyYaw[i] = float32(along), sign*lanes.TurnLeft, int32(side)*(physics.FullTurn/4)
		}
	}
	i := s.lane(parent)
	s.children[i] = child{parent: parent, strafing: count}
	b.Forward[i], b.Side[i], b.Along[i], b.TowardY[i], b.KeyYaw[i] = 0, 0, straightAhead, lanes.TurnLeft, 0
}

// brakingAlongs adds the pushes that end the frame right at its ceiling, and a
// little under it, which leaves room to turn while braking.
func (s *stepper) brakingAlongs(list []float64, speed float64, d *flat.Drive) []float64 {
	ceiling := float64(s.tables.ceiling)
	for _, under := range [...]float64{capSlack / 4, capSlack, 0.25, 1.5} {
		target := s.pieceTarget(speed, ceiling-under)
		if target >= min(speed+d.Best, math.Sqrt(speed*speed+d.Best*(2*d.Limit-d.Best))) {
			continue
		}
		strong, weak := d.AlongsFor(speed, target)
		if !math.IsNaN(strong) && !math.IsInf(strong, 0) {
			list = append(list, max(strong, -straightAhead))
		}
		if !math.IsNaN(weak) {
			list = append(list, weak)
		}
	}
	return list
}

// pieceTarget returns the speed to aim for in a frame's first piece. On the
// ground the later ones push too, so it aims part of the way.
func (s *stepper) pieceTarget(speed, frameTarget float64) float64 {
	if !s.frame.Events[0].Walked {
		return frameTarget
	}
	return speed + (frameTarget-speed)/float64(len(s.frame.Events))
}
