package vq3

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
)

// remainder is what remains of a plan after a frame, to value a candidate by. It
// takes speed to be gained smoothly along +X, and ignores the heading, which
// the candidate's cell stands for.
type remainder struct {
	objective objectives.Objective
	// frames are in the air, and later is what follows their landing.
	frames int
	later  *laterDistance
}

func (o remainder) after(frames int) remainder {
	o.frames = max(o.frames-frames, 0)
	return o
}

// cruiser values a speed by what some frames of strafing make of it.
type cruiser struct {
	// gain is what they add to its square, and the way is perCube times what they add to its cube.
	gain, perCube float64
}

func (r Setup) cruiser(frames int) cruiser {
	gain := max(2*float64(r.Settings.Speed*r.Settings.Speed)*r.seconds(), 1)
	return cruiser{gain * float64(frames), 2 / (3 * gain) * r.seconds()}
}

// from takes the square of a speed, and returns the distance and the last speed.
func (c cruiser) from(square float64) (way, end float64) {
	end = math.Sqrt(square + c.gain)
	return (end*(square+c.gain) - math.Sqrt(square)*square) * c.perCube, end
}

// cruise returns the distance and the last speed of some frames of strafing.
func (r Setup) cruise(speed float64, frames int) (way, end float64) {
	return r.cruiser(frames).from(speed * speed)
}

// laterDistance is the distance still to come after a landing, by its speed.
type laterDistance struct {
	step float64
	ways [256]float64
}

// newLaterDistance tabulates a distance for the speeds of a course.
func (r Setup) newLaterDistance(c course, way func(speed float64) float64) *laterDistance {
	_, top := r.cruise(c.speed+2*float64(r.Settings.Speed), c.frames)
	p := new(laterDistance)
	p.step = top / float64(len(p.ways)-1)
	for i := range p.ways {
		p.ways[i] = way(float64(i) * p.step)
	}
	return p
}

// at follows the table in straight lines, also past its end. A nil table is
// the end of the plan, and gives 0.
func (p *laterDistance) at(speed float64) float64 {
	if p == nil {
		return 0
	}
	place := speed / p.step
	i := min(int(place), len(p.ways)-2)
	return p.ways[i] + (p.ways[i+1]-p.ways[i])*(place-float64(i))
}

// laterDistances returns what follows each hop of a chain. Where long stays are
// allowed, running can add more distance than the speed that it costs, and then
// speed is worth less before it.
func (c Chain) laterDistances() []*laterDistance {
	list, flight, whole := make([]*laterDistance, c.Hops), c.hop(0).frames, c.course()
	for hop := c.Hops - 1; hop > 0 && c.Objective == objectives.Distance; hop-- {
		list[hop-1] = c.newLaterDistance(whole, func(speed float64) (best float64) {
			walked := 0.0
			for range c.longestStay(hop) {
				way, landing := c.cruise(speed, flight)
				if way += walked + list[hop].at(landing); way > best || c.FOGs != nil {
					best = way
				}
				speed = c.afterWalk(speed, 0) - c.snapSlack()
				walked += speed * c.seconds()
			}
			return best
		})
	}
	return list
}
