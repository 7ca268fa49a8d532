package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// Rollout is a move to play from a stop.
type Rollout struct {
	From *Stop
	Move *Move
}

// airborne is a rollout that has been played up to open air, and waits there for the others.
type airborne struct {
	runner rules.Runner
	flight flight
	// index is that of the rollout, and frames how many it needs on its lane.
	index, frames int
	tape          []physics.Input
	tapeStart     int32
}

// PlayAll plays up to Lanes rollouts, side by side wherever the air is open. Each gives the stops
// that it would give alone. It is quickest with the longest flights first.
func (p *Pilot) PlayAll(rollouts []Rollout, receive func(index int, s *Stop, m *Move) (more bool)) {
	p.receive = func(s *Stop, m *Move) bool { return receive(p.index, s, m) }
	p.gathering, p.waiting = true, 0
	if p.usesLanes {
		p.flyApproaches(rollouts)
	}
	for p.index = range rollouts {
		p.begin(rollouts[p.index].From, *rollouts[p.index].Move)
	}
	p.gathering = false
	for lanes := p.waiting; lanes > 0; lanes-- {
		p.flyCourses(p.shared, lanes, p.airborne[lanes-1].frames-p.shared.flown)
	}
	for lane := range p.waiting {
		a := &p.airborne[lane]
		p.index, p.tape, p.tapeStart = a.index, append(p.tape[:0], a.tape...), a.tapeStart
		p.Simulated += int64(a.frames)
		p.takeTrack(p.shared, lane, &a.runner, &a.flight, a.frames)
		p.flyOn(&a.runner, &a.flight, false)
	}
}

func (p *Pilot) wait(r *rules.Runner, f *flight, frames int) {
	a := &p.airborne[p.waiting]
	a.runner, a.flight, a.frames, a.index = *r, *f, frames, p.index
	a.tape, a.tapeStart, a.flight.untrailed = append(a.tape[:0], p.tape[:r.Frame-p.tapeStart]...), p.tapeStart, f.frame-1
	p.shared.boardFlight(p.waiting, r, f)
	p.waiting++
}
