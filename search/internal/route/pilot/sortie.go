package pilot

import (
	"sort"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// Sortie is a move that has been played up to its flight, and flown on from there on
// lanes. That forecasts where it lands, so a search need finish only the best.
type Sortie struct {
	runner rules.Runner
	flight flight
	// lane is its place in the fleet, and frames how many of the fleet's are its own.
	lane, frames int
	tape         []physics.Input
	tapeStart    int32
	// Index is that of its move among those launched.
	Index int
}

// Launch plays up to FleetSize moves from one stop. It hands over the stops that come before
// any open air, and returns the other moves as sorties, which hold until the next Launch.
func (p *Pilot) Launch(from *Stop, moves []Move, receive Receiver) []Sortie {
	p.receive, p.launching, p.waiting = receive, true, 0
	if from.Landed() && p.usesLanes {
		p.flyApproaches(from, moves)
	}
	for p.launched = range moves {
		p.begin(from, moves[p.launched])
	}
	p.launching = false
	frames := 0
	for i := range p.waiting {
		frames, p.Simulated = max(frames, p.sorties[i].frames), p.Simulated+int64(p.sorties[i].frames)
	}
	p.flyCourses(p.fleet, frames)
	return p.sorties[:p.waiting]
}

func (p *Pilot) wait(r *rules.Runner, f *flight, frames int) {
	s := &p.sorties[p.waiting]
	s.runner, s.flight, s.lane, s.frames, s.Index = *r, *f, p.waiting, frames, p.launched
	s.tape, s.tapeStart, s.flight.untrailed = append(s.tape[:0], p.tape[:r.Frame-p.tapeStart]...), p.tapeStart, f.frame-1
	p.fleet.boardFlight(s.lane, r, f)
	p.waiting++
}

// Finish plays a sortie to its end, on the exact step wherever the air may not be open. That uses it up.
func (p *Pilot) Finish(s *Sortie, receive Receiver) {
	p.receive, p.tape, p.tapeStart = receive, append(p.tape[:0], s.tape...), s.tapeStart
	p.takeTrack(p.fleet, s.lane, &s.runner, &s.flight, s.frames)
	p.flyOn(&s.runner, &s.flight, false)
}

// Forecast hands over about the stops that a sortie leads to, if nothing is in its way: a
// standing and a ducked landing, on a floor near the height of its target. It returns
// false if it cannot tell.
func (p *Pilot) Forecast(s *Sortie, receive func(*Stop)) bool {
	frame := s.descendsTo(p.fleet, s.flight.Target.Z)
	if frame == 0 {
		return false
	}
	floor, _ := p.floorUnder(p.fleet.frames[frame].origin(s.lane), s.flight.Target.Z-cs16.DuckDrop)
	for _, lift := range [...]float32{cs16.DuckDrop, 0} {
		ducked := lift == 0
		if ducked && !p.Standup || !ducked && (s.flight.ducks() || s.flight.Action == Jump && !p.Bhop) {
			continue
		}
		if frame = s.descendsTo(p.fleet, floor+lift); frame == 0 || p.fleet.frames[frame-1].z[s.lane] < floor+lift {
			continue
		}
		at := &p.fleet.frames[frame]
		if rest, found := p.floorUnder(at.origin(s.lane), floor); found {
			r := &p.forecast.Runner
			*r = s.runner
			r.Origin, r.Velocity = geom.Level(at.origin(s.lane)).At(rest+lift), geom.Level(at.velocity(s.lane)).At(0)
			r.Frame, r.Stamina, r.OnGround, r.Ducked = r.Frame+int32(frame), max(r.Stamina-float32(frame*p.Msec), 0), true, ducked
			receive(&p.forecast)
		}
	}
	return true
}

// descendsTo returns the first frame that a sortie, on its way down, ends within reach of some ground. It is 0 if none does.
func (s *Sortie) descendsTo(f *fleet, height float32) int {
	frame := 1 + sort.Search(s.frames, func(i int) bool {
		return f.frames[i+1].vz[s.lane] < 0 && f.frames[i+1].z[s.lane] < height+terrain.GroundReach-world.Clearance
	})
	return frame % (s.frames + 1)
}

// floorUnder returns the height at which a ducked player rests beneath a point, if that is near the one expected.
func (p *Pilot) floorUnder(at physics.Vec3, expected float32) (height float32, found bool) {
	const above, below = 22, 12
	var hit world.Hit
	if p.World.Sweep(world.Ducked, geom.Level(at).At(expected+above), geom.Level(at).At(expected-below), &hit) && !hit.StartSolid {
		return hit.End.Z, true
	}
	return expected, false
}
