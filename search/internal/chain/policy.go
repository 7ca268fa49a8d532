package chain

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// Policy decides each hop of a chain whose FOG is left to a scroll wheel. Once
// it has seen a stay's FOG, it picks the kind of hop and the speed to land at,
// for the best average or the best worst case of what follows.
//
// No keys are pressed on the ground, since any frame there may be the jump.
type Policy struct {
	course   *flat.Course
	vertical *flat.Vertical
	model    *flat.Model
	goal     flat.Goal
	// odds holds the chance of each FOG from 1 up, and sums to 1.
	odds  []float64
	worst bool
	known map[takeOffKey]decision
}

// takeOffKey rounds the speed, which keeps the states few.
type takeOffKey struct {
	ground     *flat.GroundState
	hop, speed int
}

type decision struct {
	kind flat.Kind
	// ceiling is the speed to land at, or infinite for as fast as possible.
	ceiling, worth float64
}

// Landing is where a chain stands between two hops.
type Landing struct {
	ground *flat.GroundState
	// Hop is the number of hops made.
	Hop int
}

// NewPolicy returns the policy for a course that is limited by hops.
func NewPolicy(course *flat.Course, goal flat.Goal, odds []float64, worst bool) *Policy {
	return &Policy{
		course: course, vertical: flat.NewVertical(course), model: flat.NewModel(course.Conditions, course.Likely()),
		goal: goal, odds: odds, worst: worst, known: map[takeOffKey]decision{},
	}
}

// Start returns the landing that the chain begins with.
func (p *Policy) Start() Landing { return Landing{ground: p.vertical.Start()} }

// Worth estimates what the rest of the chain adds, after landing at a speed.
func (p *Policy) Worth(at Landing, speed float64) float64 {
	if at.Hop == len(p.course.Stages) {
		return p.goal.Speed * speed
	}
	mean, least, slid := 0.0, math.Inf(1), 0.0
	for _, chance := range p.odds {
		if chance > 0 {
			worth := p.goal.Distance*slid + p.decide(at, speed).worth
			mean, least = mean+chance*worth, min(least, worth)
		}
		frame, next := p.slide(at.ground)
		after, covered := p.model.Through(speed, &frame)
		at.ground, speed, slid = next, after, slid+covered
	}
	if p.worst {
		// The mean breaks ties, so that good luck is not thrown away.
		return least + (mean-least)*1e-3
	}
	return mean
}

func (p *Policy) slide(from *flat.GroundState) (flat.Frame, *flat.GroundState) {
	walk, next := p.vertical.Walk(from)
	frame := *walk
	frame.HandsOff = true
	return frame, next
}

// decide returns the best hop for a jump at this speed, before the speed cap.
func (p *Policy) decide(at Landing, speed float64) decision {
	kinds := p.course.Stages[at.Hop].Kinds
	if f := p.vertical.Flight(at.ground, kinds[0]); f != nil && speed > f.Cap {
		speed = p.model.CutSpeed(speed)
	}
	// Steps of about 0.2%.
	const perOctave = 350
	key := takeOffKey{at.ground, at.Hop, int(math.Log2(speed+16) * perOctave)}
	if best, ok := p.known[key]; ok {
		return best
	}
	best := decision{kind: kinds[0], ceiling: math.Inf(1), worth: -math.MaxFloat32}
	for _, kind := range kinds {
		f := p.vertical.Flight(at.ground, kind)
		if f == nil {
			continue
		}
		next := Landing{f.Landing, at.Hop + 1}
		top, covered := p.model.Fly(speed, f, math.MaxInt)
		for _, ceiling := range p.ceilings(next, top) {
			landing := min(top, ceiling)
			worth := p.goal.Distance*(covered-p.model.BrakingInFlight(f, top, landing)) + p.Worth(next, landing)
			if worth > best.worth {
				best = decision{kind, ceiling, worth}
			}
		}
	}
	p.known[key] = best
	return best
}

// ceilings returns the landing speeds worth aiming for: no limit, and just
// under each speed from which some FOG would meet the cap. A plan may land a
// little faster than the model, so those just above top count too.
func (p *Policy) ceilings(at Landing, top float64) []float64 {
	const safety, surprise = 3 * objectives.CapMargin, 1.05
	var ceilings []float64
	var stay []*cs16.Events
	for _, chance := range p.odds {
		if f := p.vertical.Flight(at.ground, flat.Jump); f != nil && chance > 0 && at.Hop < len(p.course.Stages) {
			limit := f.Cap - safety
			for i := len(stay) - 1; i >= 0; i-- {
				limit = p.model.Before(limit-p.model.Drive(stay[i]).Brake, stay[i])
			}
			if limit < top*surprise {
				ceilings = append(ceilings, limit)
			}
		}
		frame, next := p.vertical.Walk(at.ground)
		for i := range frame.Events {
			stay = append(stay, &frame.Events[i])
		}
		at.ground = next
	}
	return append(ceilings, math.Inf(1))
}

// Choice is one decided hop, ready to steer.
type Choice struct {
	Script *flat.Script
	// Aim is the speed to land at, or 0 for as fast as possible.
	Aim float64
	// Worth estimates what the stay, the hop and all after them add.
	Worth float64
	Next  Landing
}

// Choose decides the hop after a stay of that FOG. The velocity is the one
// landed with, and the inputs are the plan so far. It returns false if the jump
// would never land.
func (p *Policy) Choose(at Landing, fog int, velocity physics.Vec3, inputs []physics.Input) (Choice, bool) {
	s := &flat.Script{Conditions: p.course.Conditions, ByLuck: true, TakeOffs: []int{fog - 1}}
	s.Start.Velocity = velocity
	if len(inputs) > 1 && s.Keyed() {
		s.Grip = new(objectives.GripAfter(inputs))
	}
	speed, slid := velocity.Horizontal(), 0.0
	for range fog - 1 {
		frame, next := p.slide(at.ground)
		s.Frames, at.ground = append(s.Frames, frame), next
		after, covered := p.model.Through(speed, &frame)
		speed, slid = after, slid+covered
	}
	best := p.decide(at, speed)
	f := p.vertical.Flight(at.ground, best.kind)
	if f == nil {
		return Choice{}, false
	}
	s.Hops, s.Frames = []flat.Hop{{Kind: best.kind, FOG: fog, Cut: true}}, append(s.Frames, f.Frames...)
	s.Frames[fog-1].Cut = true
	choice, last := Choice{Script: s, Worth: best.worth + p.goal.Distance*slid, Next: Landing{f.Landing, at.Hop + 1}}, &s.Frames[len(s.Frames)-1]
	s.Goal = p.goal
	if choice.Next.Hop < len(p.course.Stages) {
		// Landing speed and a straight heading both serve the hops to come.
		const carries, headingCarries = 0.5, 0.2
		s.Goal.Speed, last.Coast = carries*max(p.goal.Distance, p.goal.Speed), headingCarries
	}
	if !math.IsInf(best.ceiling, 1) {
		choice.Aim, last.Ceiling = best.ceiling, best.ceiling
	}
	return choice, true
}
