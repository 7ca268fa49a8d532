package cs16

import "math"

// MoveToward returns the move values whose push lies nearest to some radians left of the view, as large as they can be sent.
func MoveToward(radians float64) (forward, side int16) {
	sin, cos := math.Sincos(radians)
	along, across := math.Abs(cos), math.Abs(sin)
	small, large := nearestFraction(min(along, across) / max(along, across))
	if times := MaxMove / large; along >= across {
		forward, side = int16(large*times), int16(small*times)
	} else {
		forward, side = int16(small*times), int16(large*times)
	}
	if cos < 0 {
		forward = -forward
	}
	if sin > 0 {
		side = -side
	}
	return forward, side
}

// nearestFraction returns the slope, from 0 to 1 and with a denominator of at most MaxMove, whose angle is nearest to that of x.
// It walks x's continued fraction: the answer is the last convergent that fits, or the fraction between it and the next.
func nearestFraction(x float64) (numerator, denominator int) {
	p0, q0, p1, q1 := 1, 0, 0, 1
	for rest := x; rest > 0; {
		whole, fraction := math.Modf(1 / rest)
		if fits := (MaxMove - q0) / q1; whole > float64(fits) {
			p0, q0 = p0+fits*p1, q0+fits*q1
			break
		}
		p0, q0, p1, q1, rest = p1, q1, p0+int(whole)*p1, q0+int(whole)*q1, fraction
	}
	miss := func(p, q int) float64 { return math.Abs(float64(p)-x*float64(q)) / (float64(q) + x*float64(p)) }
	if q0 > 0 && miss(p0, q0) < miss(p1, q1) {
		return p0, q0
	}
	return p1, q1
}

// MoveAngle returns the radians by which some move values push to the left of the view, above −π and up to π.
func MoveAngle(forward, side int16) float64 { return math.Atan2(float64(-side), float64(forward)) }

// SentMove cuts a client's move value as the network does.
func SentMove(value float32) int16 { return int16(min(max(value, -MaxMove), MaxMove)) }
