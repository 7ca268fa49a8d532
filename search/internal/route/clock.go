package route

import "time"

// clock narrows a sweep so that it ends by a deadline: half a sweep is worth
// nothing. Without a deadline it changes nothing, and the search repeats exactly.
type clock struct {
	deadline, last time.Time
	// spent and expanded are fading sums of seconds and of stops.
	spent, expanded float64
	pending         int
}

// afford returns the width, up to the one wanted, that the time left allows
// for some more rounds. It is called before each, with the stops to expand.
func (c *clock) afford(width, rounds, expanding int) int {
	if c.deadline.IsZero() {
		return width
	}
	const fade, narrowest = 0.98, 16
	now := time.Now()
	if c.pending > 0 && expanding > 0 {
		c.spent, c.expanded = fade*c.spent+now.Sub(c.last).Seconds(), fade*c.expanded+float64(c.pending)
	}
	c.last, c.pending = now, expanding
	return int(min(float64(width), max(c.stopsLeft()/float64(max(rounds, 1)+2), narrowest)))
}

// stopsLeft returns how many stops can safely be expanded before the deadline.
func (c *clock) stopsLeft() float64 {
	const safety = 0.85
	return safety * time.Until(c.deadline).Seconds() * (c.expanded + 1) / (c.spent + 1e-9)
}

// hasTimeFor is false if there is no deadline, and so no time to use up.
func (c *clock) hasTimeFor(stops int) bool {
	return !c.deadline.IsZero() && c.stopsLeft() > float64(stops)
}
