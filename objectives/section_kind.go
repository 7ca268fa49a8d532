package objectives

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// SectionKind is what most of a section consists of.
type SectionKind string

// The kinds of section.
const (
	OpenFloor  SectionKind = "open floor"
	BhopBlocks SectionKind = "bhop blocks"
	// Gaps lie between floors that are no bhop blocks.
	Gaps   SectionKind = "gaps"
	Climb  SectionKind = "climb"
	Drop   SectionKind = drop
	Ladder SectionKind = ladder
	Swim   SectionKind = swim
	Surf   SectionKind = surf
	Push   SectionKind = push
	// Ride is time on a lift or a train.
	Ride SectionKind = "ride"
	// Hops are over floors that are not known.
	Hops SectionKind = "hops"
)

var sectionKinds = [...]SectionKind{OpenFloor, BhopBlocks, Gaps, Climb, Drop, Ladder, Swim, Surf, Push, Ride, Hops}

// salience is the weight of one frame. A runner remembers a ladder, and not the floor before it.
func (k SectionKind) salience() float64 {
	switch k {
	case OpenFloor:
		return 0.6
	case Ladder, Swim, Surf, Push, Ride:
		return 3
	case Drop:
		return 1.5
	default:
		return 1
	}
}

// BhopBlocksOf returns the bhop blocks of a plan's course or map.
func BhopBlocksOf(p *plan.Plan) []physics.Box {
	blocks := slices.Clone(p.Limits.Bhop)
	if level := p.CS16Map(); level != nil {
		for _, f := range level.With(world.Block) {
			blocks = append(blocks, f.Bounds)
		}
	}
	return blocks
}

// StandsOn reports whether the player is on the ground on top of a block.
func StandsOn(s *plan.State, block physics.Box) bool {
	return s.OnGround && block.Widen(s.Hull().HalfSize().Add(physics.Vec3{Z: 1})).Contains(s.Origin)
}

// stretchesOf cuts some frames at each landing and teleport, and at the end of each long stay on the ground.
func stretchesOf(trace *plan.Trace, jumps []RouteJump, first, end int) (all []stretch) {
	// A teleport that follows another this soon, or the start, begins no stage.
	const longStay, shortestStage = 60, 30
	blocks := BhopBlocksOf(trace.Plan)
	at, stage, stageBegan := first, 1, first
	add := func(until int, jump RouteJump) {
		for until = min(until, end); at < until; {
			s := stretch{first: at, end: until, stage: stage}
			port := slices.IndexFunc(trace.States[at:until], func(s plan.State) bool { return s.Events.Teleported })
			if port >= 0 {
				s.end = at + port + 1
			}
			if port >= 0 && min(s.end-stageBegan, end-s.end) >= shortestStage {
				stage, stageBegan = stage+1, s.end
			}
			kind := s.classify(trace, jump, blocks)
			s.weights[slices.Index(sectionKinds[:], kind)] = kind.salience() * float64(s.end-s.first)
			all, at = append(all, s), s.end
		}
	}
	for _, jump := range jumps {
		if jump.TakeOffFrame-at > longStay {
			add(jump.TakeOffFrame, RouteJump{})
		}
		add(jump.LandingFrame+1, jump)
	}
	add(end, RouteJump{})
	return all
}

// classify names a stretch that is one row of the card or a part of it, or else is on the ground.
func (s stretch) classify(trace *plan.Trace, jump RouteJump, blocks []physics.Box) SectionKind {
	// A drop is deeper than a jump can climb back.
	const leastDrop = 64
	last := s.end - 1
	if trace.States[last].Events.Teleported {
		last--
	}
	from, to := trace.Before(s.first), trace.Before(last+1)
	rise := standingZ(trace, to) - standingZ(trace, from)
	if !to.OnGround {
		rise = min(rise, 0)
	}
	// A flight that only ends on a ladder or in water is not named for that.
	much := func(holds func(*plan.State) bool) bool {
		const leastShare = 0.25
		frames := 0
		for frame := s.first; frame < s.end; frame++ {
			if holds(&trace.States[frame]) {
				frames++
			}
		}
		return float64(frames) >= leastShare*float64(s.end-s.first)
	}
	switch {
	case much(func(s *plan.State) bool { return s.Climbing }):
		return Ladder
	case much(func(s *plan.State) bool { return s.Water >= cs16.WaistDeep }):
		return Swim
	case jump.surfs():
		return Surf
	case jump.Technique == push || jump.Technique == pad:
		return Push
	case rise < -leastDrop && jump.Technique != "" && jump.Technique != teleport:
		return Drop
	case slices.ContainsFunc(blocks, func(b physics.Box) bool { return StandsOn(&from, b) || StandsOn(&to, b) }):
		return BhopBlocks
	case jump.Technique == "" && s.rides(trace):
		return Ride
	case rise > float64(trace.Settings.Player().StepSize):
		return Climb
	case trace.Map == nil && trace.Boxes == nil:
		return Hops
	case jump.NarrowestGap > float64(trace.Body().Width()):
		return Gaps
	default:
		return OpenFloor
	}
}

// rides reports whether the player stands on something that moves for most of a stretch.
func (s stretch) rides(trace *plan.Trace) bool {
	carried := 0
	for frame := s.first; frame < min(s.end, len(trace.LiveStates)); frame++ {
		if live := &trace.LiveStates[frame]; live.Events.Mover != nil && live.Events.Mover.Model == live.On {
			carried++
		}
	}
	return 2*carried > s.end-s.first
}
