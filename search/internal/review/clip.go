package review

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// Clip is one jump with the frames that lead up to it.
type Clip struct {
	trace *plan.Trace
	// flight is the part that is measured.
	flight  objectives.Flight
	landing recorded.Landing
	// deep says that the jump is over a drop that makes a high jump.
	deep bool
	// ladder is set for a ladder jump.
	ladder *physics.Box
}

// snapHeight is how far above a floor the game puts a player down on it.
const snapHeight = 2

// newClip returns false if the flight has no distance.
func newClip(trace *plan.Trace, f objectives.Flight) (Clip, bool) {
	if f.Landing <= f.TakeOff {
		return Clip{}, false
	}
	if failed, ok := f.AtLevel(trace); ok {
		return Clip{trace: trace, flight: failed, landing: recorded.Lower}, failed.Landing > failed.TakeOff
	}
	c, floor := Clip{trace: trace, flight: f, landing: recorded.OnFloor}, feet(trace.States[f.Landing])
	if floor > feet(trace.Before(f.TakeOff))+objectives.LevelTolerance {
		c.landing = recorded.Higher
	} else if feet(trace.Before(f.Landing)) < floor+snapHeight-world.Clearance {
		c.landing = recorded.OnEdge
	}
	return c, f.Landed
}

// LastJump returns the last flight of a replay, or false if it has no distance.
func LastJump(trace *plan.Trace) (Clip, bool) {
	flights := objectives.Flights(trace)
	if len(flights) == 0 {
		return Clip{}, false
	}
	last := flights[len(flights)-1]
	if trace.States[last.TakeOff].Climbing && trace.Map != nil {
		foot := trace.Before(last.TakeOff)
		ladder := trace.World().Ladder(foot.Hull(), foot.Origin)
		last.TakeOff += slices.IndexFunc(trace.States[last.TakeOff:], func(s plan.State) bool { return !s.Climbing })
		if ladder != nil && last.Landed {
			return Clip{trace: trace, flight: last, landing: recorded.OnFloor, ladder: &ladder.Bounds}, true
		}
	}
	return newClip(trace, last)
}

// Clone returns a clip that outlasts the scan.
func (c Clip) Clone() Clip {
	p := *c.trace.Plan
	p.Inputs = slices.Clone(p.Inputs)
	c.trace = &plan.Trace{Plan: &p, States: slices.Clone(c.trace.States), Opposed: slices.Clone(c.trace.Opposed)}
	return c
}

// Measure returns the plugin's figures.
func (c Clip) Measure() objectives.JumpStats {
	if c.ladder != nil {
		return c.flight.MeasureFromLadder(c.trace, *c.ladder)
	}
	return c.flight.Measure(c.trace)
}

// Plan returns the plan of a clip that came from a replay.
func (c Clip) Plan() *plan.Plan { return c.trace.Plan }

// Flight returns the measured flight alone, as a trace that starts on its take-off.
func (c Clip) Flight() *plan.Trace {
	first, end := c.flight.TakeOff, c.flight.Landing+1
	p := c.from(first, nil)
	p.Inputs = p.Inputs[:end-first]
	return &plan.Trace{Plan: p, States: c.trace.States[first:end]}
}

// end returns the state whose hull the flight comes down in.
func (c Clip) end() plan.State {
	if c.flight.Failed {
		return c.trace.Before(c.flight.Landing)
	}
	return c.trace.States[c.flight.Landing]
}

// msec returns the median length of the flight's frames.
func (c Clip) msec() int {
	inputs := c.trace.Inputs[c.flight.TakeOff : c.flight.Landing+1]
	lengths := make([]int, len(inputs))
	for i, in := range inputs {
		lengths[i] = int(in.Msec)
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// from returns the clip's input from that frame on, as a plan among these boxes.
func (c Clip) from(frame int, boxes []physics.Box) *plan.Plan {
	at := c.trace.Before(frame)
	return &plan.Plan{
		Settings: c.trace.Settings, Boxes: boxes, Inputs: slices.Clone(c.trace.Inputs[frame:]),
		Start: plan.Start{Origin: at.Origin, Velocity: at.Velocity, Stamina: at.Stamina, Ducked: at.Ducked},
	}
}

// starts lists the frames that a replay may begin with, the earliest first:
// the clip's own, the first in each stay and in each fall from a ledge, and the
// take-off.
func (c Clip) starts(first int) []int {
	starts, floor := []int{first}, feet(c.trace.Before(c.flight.TakeOff))
	for frame := first + 1; frame < c.flight.TakeOff; frame++ {
		before, at := c.trace.Before(frame-1), c.trace.Before(frame)
		if at.OnGround != before.OnGround && (at.OnGround || feet(before) > floor+objectives.LevelTolerance) {
			starts = append(starts, frame)
		}
	}
	return append(starts, c.flight.TakeOff)
}

// stage returns boxes on which the jump lands in that way: one floor, or two
// blocks and the pit between them.
func (c Clip) stage(landing recorded.Landing) []physics.Box {
	const (
		thickness           = 64
		shallowPit, deepPit = 40, 256
		// margin keeps the last frame in the air off the far block, whatever a replay rounds.
		margin = 0.03
	)
	from, last := c.trace.Before(c.flight.TakeOff), c.trace.Before(c.flight.Landing).Origin
	top, depth := feet(from), float32(shallowPit)
	near := plan.Floor(2 * max(from.Origin.Horizontal(), last.Horizontal()))
	near.Min.Z, near.Max.Z = top-thickness, top
	if landing == recorded.OnFloor && !c.deep {
		return []physics.Box{near}
	}
	if c.deep {
		depth = deepPit
	}
	near.Min.Z -= depth
	pit, far := near, near
	pit.Max.Z -= depth
	if landing == recorded.Higher {
		far.Max.Z = feet(c.end())
	}
	// gap is how far the far block is from the last place in the air.
	gap := float32(halfHull + margin)
	if landing == recorded.OnFloor {
		gap = 0
	}
	// The near block holds the approach, as far as it can without being under the landing.
	ground := physics.Box{Min: from.Origin, Max: from.Origin}
	for _, state := range c.trace.States[:c.flight.TakeOff] {
		if state.OnGround {
			ground = ground.Include(state.Origin)
		}
	}
	ground = ground.Widen(physics.Vec3{X: halfHull, Y: halfHull})
	switch way := last.Sub(from.Origin); max(way.X, -way.X, way.Y, -way.Y) {
	case way.X:
		near.Max.X, far.Min.X = min(ground.Max.X, last.X-2*halfHull), last.X+gap
	case -way.X:
		near.Min.X, far.Max.X = max(ground.Min.X, last.X+2*halfHull), last.X-gap
	case way.Y:
		near.Max.Y, far.Min.Y = min(ground.Max.Y, last.Y-2*halfHull), last.Y+gap
	default:
		near.Min.Y, far.Max.Y = max(ground.Min.Y, last.Y+2*halfHull), last.Y-gap
	}
	if landing == recorded.Lower {
		return []physics.Box{near, pit}
	}
	return []physics.Box{near, far, pit}
}

func replayJump(p *plan.Plan) (Clip, bool) {
	trace, err := p.Replay()
	if err != nil {
		return Clip{}, false
	}
	return LastJump(trace)
}

// Tape returns a recorded jump as a plan, with as much of its approach as
// replays truly. It is set in the scene, which may be nil, or else on boxes that
// stand in for the map. The second result is how far its distance is off.
func (c Clip) Tape(scene *plan.Plan) (*plan.Plan, float64) {
	const nearEnough = 0.02
	if c.ladder != nil {
		return c.ladderTape(scene)
	}
	distance, _ := c.flight.Reach(c.trace)
	var closest *plan.Plan
	least := math.Inf(1)
	for _, scene := range []*plan.Plan{scene, {Boxes: c.stage(c.landing)}} {
		// A recorded clip's first frame is only the state that it starts in.
		for _, start := range c.starts(1) {
			if scene == nil || least <= nearEnough {
				break
			}
			p, off := c.from(start, scene.Boxes), distance
			p.Map = scene.Map
			if replayed, ok := replayJump(p); ok {
				off = math.Abs(replayed.Measure().Distance - distance)
			}
			if closest == nil || off < least {
				closest, least = p, off
			}
		}
	}
	return closest, least
}

// ladderTape begins with the last frame on the ladder, which sets the whole velocity.
func (c Clip) ladderTape(scene *plan.Plan) (*plan.Plan, float64) {
	p, last, distance := c.from(c.flight.TakeOff-1, scene.Boxes), c.trace.Before(c.flight.TakeOff), c.Measure().Distance
	p.Map, p.Start = scene.Map, plan.Start{Origin: last.Origin.AddScaled(-float32(p.Inputs[0].Msec)/1000, last.Velocity), Ducked: last.Ducked}
	if replayed, ok := replayJump(p); ok {
		return p, math.Abs(replayed.Measure().Distance - distance)
	}
	return p, distance
}

// LandingLike returns a plan's jump replayed so that it ends as another did:
// snapped down to a floor, or at the end of its parabola on a block's edge.
func (c Clip) LandingLike(landing recorded.Landing) Clip {
	if (landing == recorded.OnFloor) == (c.landing == recorded.OnFloor) || c.ladder != nil {
		return c
	}
	// Without the snap, the last input is held a little longer.
	const extraMsec = 20
	last := c.trace.Inputs[len(c.trace.Inputs)-1]
	replay := func(start int, boxes []physics.Box) (Clip, bool) {
		p := c.from(start, boxes)
		p.Inputs = append(p.Inputs, slices.Repeat([]physics.Input{last}, 2+extraMsec/int(last.Msec))...)
		replayed, ok := replayJump(p)
		return replayed, ok && replayed.trace.Before(replayed.flight.TakeOff).Velocity == c.trace.Before(c.flight.TakeOff).Velocity
	}
	for _, start := range c.starts(0) {
		boxes := c.stage(recorded.OnFloor)
		if landing != recorded.OnFloor {
			open, ok := replay(start, c.stage(recorded.Lower))
			if !ok {
				continue
			}
			boxes = open.stage(recorded.OnEdge)
		}
		if landed, ok := replay(start, boxes); ok && !landed.flight.Failed {
			end := landed.flight.Landing + 1
			landed.trace.Inputs, landed.trace.States = landed.trace.Inputs[:end], landed.trace.States[:end]
			return landed
		}
	}
	return c
}
