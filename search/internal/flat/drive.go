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

// overTurns are angles past the best one, which trade gain for a tighter turn.
var overTurns = [...]SinCos{SinCosDegrees(1), SinCosDegrees(2.5), SinCosDegrees(5), SinCosDegrees(10), SinCosDegrees(20), SinCosDegrees(45)}

// Alongs appends the speeds along the wish direction that are worth trying,
// from the best gain down to almost none, in that many steps.
func (d *Drive) Alongs(list []float64, speed float64, steps int, walking bool) []float64 {
	first := d.BestAllowed()
	if walking {
		steps = max(steps/4, 2)
	}
	for step := range steps {
		along := first + (d.Limit-first)*float64(step)/float64(steps)
		if list = append(list, along); along >= speed {
			break
		}
	}
	// In the air a push past the best turns no tighter, unless the speed is low.
	if walking || speed < 3*d.Limit {
		ahead := min(first, speed)
		sideways := math.Sqrt(speed*speed - ahead*ahead)
		for _, turn := range overTurns {
			list = append(list, ahead*turn.Cos-sideways*turn.Sin)
		}
	}
	return list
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

// AlongsFor returns the speeds along the wish direction that end a piece at
// the target speed: with a strong push from behind the best angle, and with a
// weak one from ahead of it. A NaN stands for a way that does not exist.
func (d *Drive) AlongsFor(speed, target float64) (strong, weak float64) {
	gain := target*target - speed*speed
	weak = math.Sqrt(d.Limit*d.Limit - gain)
	if strong = -weak; d.Limit-strong > d.Most {
		strong = (gain - d.Most*d.Most) / (2 * d.Most)
	}
	if gain < 0 || weak < d.along {
		weak = math.NaN()
	}
	return strong, weak
}

// SinCos is an angle, as its sine and cosine.
type SinCos struct{ Sin, Cos float64 }

// SinCosDegrees returns the SinCos of an angle.
func SinCosDegrees(degrees float64) SinCos {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return SinCos{sin, cos}
}
