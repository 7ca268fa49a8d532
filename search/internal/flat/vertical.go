package flat

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/num"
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

// GroundFrames returns the frames that begin on the ground before the flight's first.
func (k Kind) GroundFrames() int { return num.Bit(k == Tap || k == StandupTap) }

// LongestFlight is the most frames that a flight may take.
const LongestFlight = 20_000

// usualFlight is room for a jump at 100 fps, so that its frames are allocated once.
const usualFlight = 80

// GroundState is a player on the ground, without the horizontal part.
type GroundState struct {
	groundKey
	// walkFrame leads to walkTo. They and the flights are found when first needed.
	walkFrame Frame
	walkTo    *GroundState
	flights   [kindCount][]*Flight
	tried     [kindCount]bool
	// ID counts the states of one vertical, from 0.
	ID int
}

// Flight is a hop's frames, from the first with a button to the landing.
type Flight struct {
	Frames    []Frame
	stretches []stretch
	Landing   *GroundState
	// Cap is the highest level speed that its take-off keeps.
	Cap float64
}

// stretch is a run of pieces that the model treats alike.
type stretch struct {
	events *cs16.Events
	count  int
	// follows is as Frame.follows says.
	follows bool
	// weight and coast are those of the frames.
	weight, coast float64
}

// Vertical gets vertical motion from the exact step, by moving a player who only
// goes up and down. Equal states share one GroundState.
type Vertical struct {
	course              *Course
	model               *Model
	floor, ledge, abyss *cs16.Sim
	groundStates        map[groundKey]*GroundState
	// Longest is the most frames of any flight so far.
	Longest int
	// MergesLowRests treats all heights between touching the floor and the usual rest
	// as one state. A landing can leave the player at any of them, and each would lead
	// to more. Merging them can only raise a bound.
	MergesLowRests bool
}

type groundKey struct {
	player  cs16.Player
	onLedge bool
	// belowRest stands for every height from touching the floor up to resting on it.
	belowRest bool
}

// NewVertical returns the vertical motion of a course.
func NewVertical(course *Course) *Vertical {
	sim := func(boxes ...physics.Box) *cs16.Sim { return cs16.NewSim(course.Settings, world.New(boxes)) }
	ledge := plan.Floor(0)
	ledge.Max.Z = course.Drop
	return &Vertical{course: course, model: NewModel(course.Conditions, Perfect), floor: sim(plan.Floor(0)), ledge: sim(ledge), abyss: sim(), groundStates: map[groundKey]*GroundState{}}
}

// Start returns the state that the course begins in.
func (c *Vertical) Start() *GroundState {
	start := c.course.start()
	return c.groundState(groundKey{player: cs16.Player{Origin: start.Origin, Velocity: physics.Vec3{Z: c.course.Rise}, Stamina: start.Stamina}, onLedge: c.course.Drop > 0})
}

func (c *Vertical) groundState(key groundKey) *GroundState {
	p := &key.player
	if rest := p.Hull().HalfSize().Z + world.Clearance; c.MergesLowRests && p.Origin.Z < rest {
		p.Origin.Z, key.belowRest = rest, true
	}
	if c.groundStates[key] == nil {
		c.groundStates[key] = &GroundState{groundKey: key, ID: len(c.groundStates)}
	}
	return c.groundStates[key]
}

// step runs one frame piece by piece, and returns what it did.
func (c *Vertical) step(sim *cs16.Sim, p *cs16.Player, jump, duck bool) Frame {
	count, length := cs16.Pieces(c.course.Msec)
	frame := Frame{Jump: jump, Duck: duck, Events: make([]cs16.Events, count), Weight: 1}
	for i := range frame.Events {
		sim.Step(p, physics.Input{Msec: length, Jump: jump, Duck: duck})
		frame.Events[i] = sim.Events
	}
	return frame
}

func (c *Vertical) ground(from groundKey) *cs16.Sim {
	if from.onLedge {
		return c.ledge
	}
	return c.floor
}

// Walk returns a frame with no button down, and where it leads.
func (c *Vertical) Walk(from *GroundState) (*Frame, *GroundState) {
	if from.walkTo == nil {
		next := from.groundKey
		from.walkFrame = c.step(c.ground(next), &next.player, false, false)
		from.walkTo = c.groundState(next)
	}
	return &from.walkFrame, from.walkTo
}

// Flight returns nil if the hop cannot be made from there.
func (c *Vertical) Flight(from *GroundState, kind Kind) *Flight {
	if flights := c.Flights(from, kind); len(flights) > 0 {
		return flights[0]
	}
	return nil
}

// Flights returns the ways that a hop can go: one, unless the state is a merged one.
func (c *Vertical) Flights(from *GroundState, kind Kind) []*Flight {
	if from.tried[kind] {
		return from.flights[kind]
	}
	from.tried[kind] = true
	const depths = 4
	for depth := range 1 + depths*num.Bit(from.belowRest) {
		start := from.groundKey
		start.player.Origin.Z -= world.Clearance * float32(depth) / depths
		f := c.fly(start, kind)
		if f != nil && !slices.ContainsFunc(from.flights[kind], f.like) {
			f.summarise(kind)
			f.Cap = c.model.Cap(&f.Frames[0])
			from.flights[kind], c.Longest = append(from.flights[kind], f), max(c.Longest, len(f.Frames))
		}
	}
	return from.flights[kind]
}

// like reports that two flights have the same length and the same ducking.
func (f *Flight) like(other *Flight) bool {
	return slices.EqualFunc(f.Frames, other.Frames, func(a, b Frame) bool { return a.Duck == b.Duck })
}

func (c *Vertical) fly(from groundKey, kind Kind) *Flight {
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
	return &Flight{Frames: frames, Landing: c.groundState(groundKey{player: p, belowRest: from.belowRest})}
}

// takeOff returns the frames up to the first that ends in the air, or nil if
// the player stays on the ground.
func (c *Vertical) takeOff(sim *cs16.Sim, p *cs16.Player, kind Kind) []Frame {
	frames := make([]Frame, 0, usualFlight)
	if c.course.Rise > 0 {
		return append(frames, c.step(c.abyss, p, false, false))
	}
	if kind.GroundFrames() > 0 {
		frames = append(frames, c.step(sim, p, false, true))
	}
	frames = append(frames, c.step(sim, p, kind.GroundFrames() == 0 && kind != WalkOff, false))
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
func (c *Vertical) measureToTouchDown(frames []Frame, takeOff, last, landed cs16.Player) {
	trace := &plan.Trace{
		Plan:   &plan.Plan{Settings: c.course.PlanSettings()},
		States: []plan.State{{Player: takeOff}, {Player: last}, {Player: landed}},
	}
	seconds, ok := objectives.Flight{Landing: 2}.TouchDown(trace)
	if ok && seconds >= 0 && seconds < float64(c.course.Msec)/1000 {
		frames[len(frames)-2].Coast, frames[len(frames)-1].Weight = seconds, 0
	}
}

// crossGap flies until the ducked hull's feet sink past the far platform's
// top. That last frame counts up to the moment they do.
func (c *Vertical) crossGap(frames []Frame, p cs16.Player) *Flight {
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
		frames[final].Weight = float64(last.Origin.Z-level) / float64(last.Origin.Z-p.Origin.Z)
		if c.course.Gap.ForBound {
			// Pieces of a divided frame differ in their fall, so all of it counts.
			if len(frames[final].Events) > 1 {
				frames[final].Weight = 1
			}
			return &Flight{Frames: frames}
		}
		// If the last frame barely counts, the one before already nears the wall.
		const barely = 0.1
		for i := max(final-num.Bit(frames[final].Weight < barely), 1); i <= final; i++ {
			frames[i].Duck = true
			for piece := range frames[i].Events {
				frames[i].Events[piece].Slowed = true
			}
		}
		return &Flight{Frames: frames}
	}
	return nil
}

// summarise marks the flight's frames and groups their pieces into runs.
func (f *Flight) summarise(kind Kind) {
	for i := range f.Frames {
		frame := &f.Frames[i]
		frame.InFlight, frame.TakeOff = i >= kind.GroundFrames(), i == kind.GroundFrames()
		for piece := range frame.Events {
			next := stretch{events: &frame.Events[piece], count: 1, follows: frame.follows(piece), weight: frame.Weight}
			if piece == len(frame.Events)-1 {
				next.coast = frame.Coast
			}
			if n := len(f.stretches) - 1; n >= 0 && f.stretches[n].continues(next) {
				f.stretches[n].count++
			} else {
				f.stretches = append(f.stretches, next)
			}
		}
	}
}

func (r stretch) continues(next stretch) bool {
	return !r.events.Walked && !next.events.Walked && r.events.Slowed == next.events.Slowed &&
		r.follows == next.follows && r.weight == next.weight && r.coast == 0 && next.coast == 0
}
