package flat

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Kind is a way to leave the ground and come down again.
type Kind uint8

// The kinds of hop.
const (
	Jump Kind = iota
	// StandupJump and StandupTap duck as late as they can, and land ducked.
	StandupJump
	Tap
	StandupTap
	// WalkOff and DropJump start on the ledge and land on the floor.
	WalkOff
	DropJump
	// Measured is a jump's last flight, with its landing duck.
	Measured
	kindCount
)

// lead returns the frames that begin on the ground before the flight's first.
func (k Kind) lead() int { return index(k == Tap || k == StandupTap) }

// LongestFlight is the most frames that a flight may take.
const LongestFlight = 20_000

// stance is a player on the ground, without the horizontal part.
type stance struct {
	stanceKey
	// walkFrame leads to walkTo. They and the flights are found when first needed.
	walkFrame Frame
	walkTo    *stance
	flights   [kindCount][]*flight
	tried     [kindCount]bool
	// waiting holds its nodes while a ranking is under way.
	waiting []*node
}

// flight is a hop's frames, from the first with a button to the landing.
type flight struct {
	frames  []Frame
	runs    []run
	landing *stance
	// cap is the highest level speed that its take-off keeps.
	cap float64
}

// run is a stretch of pieces that the model treats alike.
type run struct {
	events *cs16.Events
	count  int
	// follows is as Frame.follows says.
	follows bool
	// weight and coast are those of the frames.
	weight, coast float64
}

// column gets vertical motion from the exact step, by moving a player who only
// goes up and down. Equal states share one stance.
type column struct {
	course              *Course
	model               *model
	floor, ledge, abyss *cs16.Sim
	stances             map[stanceKey]*stance
	longest             int
	// lumps makes one sunken stance of all that rest lower than usual. A frame
	// that ends within the clearance leaves the player there, and each such
	// height would breed more. Lumping them can only raise a bound.
	lumps bool
}

type stanceKey struct {
	player  cs16.Player
	onLedge bool
	// sunken stands for every height from touching the floor up to resting on it.
	sunken bool
}

func newColumn(course *Course) *column {
	sim := func(boxes ...physics.Box) *cs16.Sim { return cs16.NewSim(course.Settings, world.New(boxes)) }
	ledge := plan.Floor(0)
	ledge.Max.Z = course.Drop
	return &column{course: course, model: newModel(course.Rules, Perfect), floor: sim(plan.Floor(0)), ledge: sim(ledge), abyss: sim(), stances: map[stanceKey]*stance{}}
}

func (c *column) start() *stance {
	start := c.course.start()
	return c.stance(stanceKey{player: cs16.Player{Origin: start.Origin, Stamina: start.Stamina}, onLedge: c.course.Drop > 0})
}

func (c *column) stance(key stanceKey) *stance {
	p := &key.player
	if rest := p.Hull().HalfSize().Z + world.Clearance; c.lumps && p.Origin.Z < rest {
		p.Origin.Z, key.sunken = rest, true
	}
	if c.stances[key] == nil {
		c.stances[key] = &stance{stanceKey: key}
	}
	return c.stances[key]
}

// step runs one frame piece by piece, and returns what it did.
func (c *column) step(sim *cs16.Sim, p *cs16.Player, jump, duck bool) Frame {
	count, length := cs16.Pieces(c.course.Msec)
	frame := Frame{jump: jump, duck: duck, events: make([]cs16.Events, count), weight: 1}
	for i := range frame.events {
		sim.Step(p, physics.Input{Msec: length, Jump: jump, Duck: duck})
		frame.events[i] = sim.Events
	}
	return frame
}

func (c *column) ground(from stanceKey) *cs16.Sim {
	if from.onLedge {
		return c.ledge
	}
	return c.floor
}

// walk returns a frame with no button down, and where it leads.
func (c *column) walk(from *stance) (*Frame, *stance) {
	if from.walkTo == nil {
		next := from.stanceKey
		from.walkFrame = c.step(c.ground(next), &next.player, false, false)
		from.walkTo = c.stance(next)
	}
	return &from.walkFrame, from.walkTo
}

// flight returns nil if the hop cannot be made from there.
func (c *column) flight(from *stance, kind Kind) *flight {
	if flights := c.flights(from, kind); len(flights) > 0 {
		return flights[0]
	}
	return nil
}

// flights returns the ways that a hop can go: one, unless the stance is sunken.
func (c *column) flights(from *stance, kind Kind) []*flight {
	if from.tried[kind] {
		return from.flights[kind]
	}
	from.tried[kind] = true
	const depths = 4
	for depth := range 1 + depths*index(from.sunken) {
		start := from.stanceKey
		start.player.Origin.Z -= world.Clearance * float32(depth) / depths
		f := c.fly(start, kind)
		if f != nil && !slices.ContainsFunc(from.flights[kind], f.like) {
			f.summarise(kind)
			f.cap = c.model.cap(&f.frames[0])
			from.flights[kind], c.longest = append(from.flights[kind], f), max(c.longest, len(f.frames))
		}
	}
	return from.flights[kind]
}

// like reports that two flights have the same length and the same ducking.
func (f *flight) like(other *flight) bool {
	return slices.EqualFunc(f.frames, other.frames, func(a, b Frame) bool { return a.duck == b.duck })
}

func (c *column) fly(from stanceKey, kind Kind) *flight {
	p := from.player
	frames := c.takeOff(c.ground(from), &p, kind)
	if frames == nil {
		return nil
	}
	if kind == Measured && c.course.Gap != nil {
		return c.crossGap(frames, p)
	}
	takeOff := p
	// Ducked frames gain less, so the duck waits for the frame that would have landed.
	wantsDuck, duck := kind == StandupJump || kind == StandupTap || kind == Measured, false
	var last cs16.Player
	for !p.OnGround {
		if len(frames) == LongestFlight {
			return nil
		}
		last = p
		frame := c.step(c.floor, &p, false, duck)
		if p.OnGround && wantsDuck && !duck {
			p, duck = last, true
			continue
		}
		frames = append(frames, frame)
	}
	if wantsDuck && !p.Ducked {
		return nil
	}
	if kind == Measured {
		c.measureToTouchDown(frames, takeOff, last, p)
	}
	return &flight{frames: frames, landing: c.stance(stanceKey{player: p, sunken: from.sunken})}
}

// takeOff returns the frames up to the first that ends in the air, or nil if
// the player stays on the ground.
func (c *column) takeOff(sim *cs16.Sim, p *cs16.Player, kind Kind) []Frame {
	var frames []Frame
	if kind.lead() > 0 {
		frames = append(frames, c.step(sim, p, false, true))
	}
	frames = append(frames, c.step(sim, p, kind.lead() == 0 && kind != WalkOff, false))
	if kind == WalkOff {
		// The walk ends past the edge, and only the frame's last half gravity acts.
		_, length := cs16.Pieces(c.course.Msec)
		p.OnGround, p.Velocity.Z = false, -float32(c.course.Settings.Gravity*0.5*cs16.Seconds(length))
	}
	if p.OnGround {
		return nil
	}
	return frames
}

// measureToTouchDown weights the last frames as the plugins measure: up to the
// landing frame's end, or to where the parabola meets the floor if that is
// sooner. The distance is the lesser of the two, so either bounds it.
func (c *column) measureToTouchDown(frames []Frame, takeOff, last, landed cs16.Player) {
	trace := &plan.Trace{
		Plan:   &plan.Plan{Settings: c.course.planSettings()},
		States: []plan.State{{Player: takeOff}, {Player: last}, {Player: landed}},
	}
	seconds, ok := objectives.Flight{Landing: 2}.TouchDown(trace)
	if ok && seconds >= 0 && seconds < float64(c.course.Msec)/1000 {
		frames[len(frames)-2].coast, frames[len(frames)-1].weight = seconds, 0
	}
}

// crossGap flies until the ducked hull's feet sink past the far platform's
// top. That last frame counts up to the moment they do.
func (c *column) crossGap(frames []Frame, p cs16.Player) *flight {
	level := c.course.Gap.Height + cs16.DuckDrop
	for len(frames) < LongestFlight {
		last := p
		frames = append(frames, c.step(c.abyss, &p, false, false))
		if p.Origin.Z >= level || p.Origin.Z > last.Origin.Z {
			continue
		}
		if last.Origin.Z < level {
			return nil
		}
		final := len(frames) - 1
		frames[final].weight = float64(last.Origin.Z-level) / float64(last.Origin.Z-p.Origin.Z)
		if c.course.Gap.ForBound {
			// Pieces of a divided frame differ in their fall, so all of it counts.
			if len(frames[final].events) > 1 {
				frames[final].weight = 1
			}
			return &flight{frames: frames}
		}
		// If the last frame barely counts, the one before already nears the wall.
		const barely = 0.1
		for i := max(final-index(frames[final].weight < barely), 1); i <= final; i++ {
			frames[i].duck = true
			for piece := range frames[i].events {
				frames[i].events[piece].Slowed = true
			}
		}
		return &flight{frames: frames}
	}
	return nil
}

// summarise marks the flight's frames and groups their pieces into runs.
func (f *flight) summarise(kind Kind) {
	for i := range f.frames {
		frame := &f.frames[i]
		frame.inFlight, frame.takeOff = i >= kind.lead(), i == kind.lead()
		for piece := range frame.events {
			next := run{events: &frame.events[piece], count: 1, follows: frame.follows(piece), weight: frame.weight}
			if piece == len(frame.events)-1 {
				next.coast = frame.coast
			}
			if n := len(f.runs) - 1; n >= 0 && f.runs[n].continues(next) {
				f.runs[n].count++
			} else {
				f.runs = append(f.runs, next)
			}
		}
	}
}

func (r run) continues(next run) bool {
	return !r.events.Walked && !next.events.Walked && r.events.Slowed == next.events.Slowed &&
		r.follows == next.follows && r.weight == next.weight && r.coast == 0 && next.coast == 0
}
