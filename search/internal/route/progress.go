package route

import "github.com/hopsolve/hopsolve/search/internal/crew"

// share is the stretch of the meter that a part of a try at a way under luck takes.
type share struct{ first, end int }

var finding, mending, measuring = share{0, 500}, share{500, 800}, share{800, 1000}

// progress tells a meter how far the tries under luck have come. It never goes back.
type progress struct {
	begun bool
	done  int
}

// add expects some more tries.
func (p *progress) add(meter *crew.Meter, tries int) { meter.Expect(tries * mending.end) }

// next begins another try.
func (p *progress) next(meter *crew.Meter) {
	p.part(meter, mending)(1)
	p.done = 0
}

// part returns a function to be told how much of one is done, from 0 to 1.
func (p *progress) part(meter *crew.Meter, of share) func(float64) {
	if !p.begun {
		p.begun = true
		meter.Expect(measuring.end)
	}
	return func(much float64) {
		if done := of.first + int(min(much, 1)*float64(of.end-of.first)); done > p.done {
			meter.Finish(done - p.done)
			p.done = done
		}
	}
}
