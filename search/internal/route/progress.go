package route

import "github.com/hopsolve/hopsolve/search/internal/crew"

// The parts of one try at a way under luck, as where each ends on the meter.
const finding, mending, measuring = 500, 800, 1000

// progress tells a meter how far the tries under luck have come. It never goes back.
type progress struct {
	begun bool
	done  int
}

// add expects some more tries.
func (p *progress) add(meter *crew.Meter, tries int) { meter.Expect(tries * mending) }

// next begins another try.
func (p *progress) next(meter *crew.Meter) {
	p.part(meter, mending)(1)
	p.done = 0
}

// part returns a function to be told the share that is done of the part with some end.
func (p *progress) part(meter *crew.Meter, end int) func(share float64) {
	if !p.begun {
		p.begun = true
		meter.Expect(measuring)
	}
	first := map[int]int{mending: finding, measuring: mending}[end]
	return func(share float64) {
		if done := first + int(min(share, 1)*float64(end-first)); done > p.done {
			meter.Finish(done - p.done)
			p.done = done
		}
	}
}
