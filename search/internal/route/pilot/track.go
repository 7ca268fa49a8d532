package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// track is one lane of some flights. Its zero value is none.
type track struct {
	lanes *flights
	lane  int
	// start is the runner's frame at which it boarded, and path its frames from there.
	start int32
	path  exact.Path
}

// unpack returns the track of a runner who has boarded a lane, for some frames that duck from one of them on.
func (p *Pilot) unpack(f *flights, lane int, r *rules.Runner, frames, duckAt int) track {
	for i := range frames {
		s := &f.frames[i+1]
		f.origins[i], f.velocities[i] = s.origin(lane), s.velocity(lane)
		f.inputs[i] = physics.Input{
			Msec: uint16(p.Msec), Yaw: physics.Angle(s.yaw[lane]), Forward: int16(s.forward[lane]), Side: int16(s.side[lane]), Duck: i >= duckAt,
		}
	}
	return track{f, lane, r.Frame, exact.Path{Inputs: f.inputs[:frames], Origins: f.origins[:frames], Velocities: f.velocities[:frames]}}
}

func (t *track) snapshot(r *rules.Runner) *snapshot { return &t.lanes.frames[r.Frame-t.start] }

// ahead returns the frames that are left of a track, which are none for a runner who has left it.
func (p *Pilot) ahead(t *track, r *rules.Runner) exact.Path {
	at := int(r.Frame - t.start)
	if t.lanes == nil || at >= len(t.path.Inputs) {
		return exact.Path{}
	}
	if s := t.snapshot(r); s.origin(t.lane) != r.Origin || s.velocity(t.lane) != r.Velocity || p.Keyed && s.grip(t.lane) != r.Grip {
		return exact.Path{}
	}
	return t.path.Cut(at, len(t.path.Inputs))
}

// glide plays some frames of a track that are open.
func (p *Pilot) glide(t *track, r *rules.Runner, path exact.Path) {
	p.tape = append(p.tape[:r.Frame-p.tapeStart], path.Inputs...)
	p.Glide(&r.Runner, path)
	r.Sway = int8(t.snapshot(r).sway[t.lane])
}

// takeToLanes moves a flight on through the open air ahead of it. If that needs lanes
// that have yet to fly, the flight waits, and takeToLanes reports true.
func (p *Pilot) takeToLanes(r *rules.Runner, f *flight) (waits bool) {
	path := p.ahead(&f.track, r)
	if path.Inputs == nil && f.track.lanes != nil {
		f.track, f.calm = track{}, 0
	}
	if path.Inputs == nil {
		if f.calm < tuned.CalmFrames || !p.usesLanes || f.Skims || f.pushed || !r.Glides(physics.Input{Duck: f.ducks()}) || r.Forces != cs16.NoForces() {
			return false
		}
		frames := p.framesLeft(r, f)
		if frames < tuned.LeastOnLanes {
			return false
		}
		if p.gathering {
			p.wait(r, f, frames)
			return true
		}
		p.solo.boardFlight(0, r, f)
		p.flyCourses(p.solo, 1, frames)
		p.Simulated += int64(frames)
		p.takeTrack(p.solo, 0, r, f, frames)
		path = f.track.path
	}
	if path.Inputs[0].Duck != f.ducks() {
		return false
	}
	// The trail needs only the last few frames.
	open := p.Open(r, path)
	for done, frames := 0, max(open-p.lead, 1); done < open; done, frames = done+frames, 1 {
		p.trail[f.frame%trailLength] = *r
		p.glide(&f.track, r, path.Cut(done, done+frames))
		f.frame, f.bearing = f.frame+frames, f.track.snapshot(r).bearing(f.track.lane)
	}
	return false
}

func (p *Pilot) takeTrack(on *flights, lane int, r *rules.Runner, f *flight, frames int) {
	f.track = p.unpack(on, lane, r, frames, never*num.Bit(!f.ducks()))
}

// framesLeft returns how many it takes a flight to fall past a ducked landing beneath its target.
func (p *Pilot) framesLeft(r *rules.Runner, f *flight) int {
	if max(geom.Abs(r.Velocity.X), geom.Abs(r.Velocity.Y)) > p.Settings.MaxVelocity {
		return 0
	}
	seconds, _ := p.hop.Airtime(hop.Arc{Rise: r.Velocity.Z}, f.Target.Z-cs16.DuckDrop-r.Origin.Z)
	return int(min(seconds/p.Tau+1, mostLaneFrames))
}
