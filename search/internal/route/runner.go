package route

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// runner is a player on the way.
type runner struct {
	exact.Runner
	// leg counts the places visited.
	leg uint8
}

// ducking reports whether a duck that is held on the ground is incomplete on some build.
func (r *runner) ducking() bool { return !r.Ducked || r.DuckTime >= cs16.DuckTimerDone }

// frameOutcome says whether a runner may go on after a frame.
type frameOutcome uint8

const (
	alive frameOutcome = iota
	failed
	arrived
)

// pilot plays moves. Each worker has its own.
type pilot struct {
	*rules
	*exact.Referee
	// guides has one for each leg, and salt varies the moves from pass to pass.
	guides []*terrain.Guide
	hints  *hints
	salt   uint64
	// tape, while recording, holds the input of each frame so far.
	tape      []physics.Input
	recording bool

	// trail holds the runner before each of a flight's latest frames.
	trail    [trailLength]runner
	wish     strafe.Wish
	children []successor
	path     []terrain.Waypoint
	sights   []sight
	landings []option
}

const trailLength = 16

func newPilot(r *rules) *pilot { return &pilot{rules: r, Referee: r.NewReferee()} }

const margin = exact.Margin

// advance plays one frame from before into r, under the rules of the route.
func (p *pilot) advance(before, r *runner, in physics.Input) frameOutcome {
	if in.Msec = uint16(p.Msec); p.recording {
		p.tape = append(p.tape[:before.Frame], in)
	}
	if r.leg = before.leg; !p.Advance(&before.Runner, &r.Runner, in) {
		return failed
	}
	return p.visit(r)
}

// visit counts the places that the runner is in.
func (p *pilot) visit(r *runner) frameOutcome {
	for {
		last := int(r.leg) == len(p.Places)-1
		place := &p.Places[r.leg]
		if last && !r.OnGround || !place.Contains(r.Origin) {
			return alive
		}
		if !wellInside(place, r.Origin) {
			// A goal that is only grazed would end the route on some builds.
			if last {
				return failed
			}
			return alive
		}
		if last {
			return arrived
		}
		r.leg++
	}
}

func wellInside(place *objectives.Place, p physics.Vec3) bool {
	return place.Contains(p.Add(physics.Vec3{X: margin, Y: margin})) && place.Contains(p.Add(physics.Vec3{X: -margin, Y: margin})) &&
		place.Contains(p.Sub(physics.Vec3{X: margin, Y: margin})) && place.Contains(p.Sub(physics.Vec3{X: -margin, Y: margin}))
}
