package flat

import "math"

// Drive is what acceleration can do in one piece of a frame. In the air all the
// pieces push the same way, so the first does the work of all; see Frame.follows.
type Drive struct {
	// Limit is the speed along the wish direction at which acceleration stops,
	// and Most the largest push.
	Limit, Most float64
	// Best is the push that gains most, and along the speed along the wish
	// direction that gives it.
	Best, along float64
	// Gain is what a piece is taken to add to the speed squared, and Allowed the
	// most that the profile lets it add.
	Gain, Allowed float64
	Brake         float64
	// rise is the most that the speed grows in a piece, once it is past limit.
	rise float64
}

func newDrive(limit, most float64) Drive {
	best := min(most, limit)
	gain := best * (2*limit - best)
	return Drive{Limit: limit, Most: most, Best: best, along: limit - best, Gain: gain, Allowed: gain, Brake: most, rise: best}
}

// Limited reports whether the profile's efficiency forbids the best push.
func (d *Drive) Limited() bool { return d.Allowed < d.Best*(2*d.Limit-d.Best) }

// BestAllowed returns the speed along the wish direction that gains most
// within the profile's efficiency.
func (d *Drive) BestAllowed() float64 {
	if !d.Limited() {
		return d.along
	}
	// A count of yaw moves it by about this much.
	const yawRounding = 0.05
	return math.Sqrt(d.Limit*d.Limit-d.Allowed) + yawRounding
}
