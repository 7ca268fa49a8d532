package flat

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// Policy decides each hop of a chain whose FOG is left to a scroll wheel. Once
// it has seen a stay's FOG, it picks the kind of hop and the speed to land at,
// for the best average or the best worst case of what follows.
//
// No keys are pressed on the ground, since any frame there may be the jump.
type Policy struct {
	course *Course
	column *column
	model  *model
	goal   Goal
	// odds holds the chance of each FOG from 1 up, and sums to 1.
	odds  []float64
	worst bool
	known map[takeOffKey]decision
}

// takeOffKey rounds the speed, which keeps the states few.
type takeOffKey struct {
	stance     *stance
	hop, speed int
}

type decision struct {
	kind Kind
	// ceiling is the speed to land at, or infinite for as fast as possible.
	ceiling, worth float64
}

// Landing is where a chain stands between two hops.
type Landing struct {
	stance *stance
	// Hop is the number of hops made.
	Hop int
}

// NewPolicy returns the policy for a course that is limited by hops.
func NewPolicy(course *Course, goal Goal, odds []float64, worst bool) *Policy {
	return &Policy{
		course: course, column: newColumn(course), model: newModel(course.Rules, course.Likely()),
		goal: goal, odds: odds, worst: worst, known: map[takeOffKey]decision{},
	}
}

// Start returns the landing that the chain begins with.
func (p *Policy) Start() Landing { return Landing{stance: p.column.start()} }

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
		frame, next := p.slide(at.stance)
		after, covered := p.model.through(speed, &frame)
		at.stance, speed, slid = next, after, slid+covered
	}
	if p.worst {
		// The mean breaks ties, so that good luck is not thrown away.
		return least + (mean-least)*1e-3
	}
	return mean
}

func (p *Policy) slide(from *stance) (Frame, *stance) {
	walk, next := p.column.walk(from)
	frame := *walk
	frame.handsOff = true
	return frame, next
}

// decide returns the best hop for a jump at this speed, before the speed cap.
func (p *Policy) decide(at Landing, speed float64) decision {
	kinds := p.course.Stages[at.Hop].Kinds
	if f := p.column.flight(at.stance, kinds[0]); f != nil && speed > f.cap {
		speed = p.model.cutSpeed(speed)
	}
	// Steps of about 0.2%.
	const perOctave = 350
	key := takeOffKey{at.stance, at.Hop, int(math.Log2(speed+16) * perOctave)}
	if best, ok := p.known[key]; ok {
		return best
	}
	best := decision{kind: kinds[0], ceiling: math.Inf(1), worth: -math.MaxFloat32}
	for _, kind := range kinds {
		f := p.column.flight(at.stance, kind)
		if f == nil {
			continue
		}
		next := Landing{f.landing, at.Hop + 1}
		top, covered := p.model.fly(speed, f, math.MaxInt)
		for _, ceiling := range p.ceilings(next, top) {
			landing := min(top, ceiling)
			worth := p.goal.Distance*(covered-p.model.brakingInFlight(f, top, landing)) + p.Worth(next, landing)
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
		if f := p.column.flight(at.stance, Jump); f != nil && chance > 0 && at.Hop < len(p.course.Stages) {
			limit := f.cap - safety
			for i := len(stay) - 1; i >= 0; i-- {
				limit = p.model.before(limit-p.model.drive(stay[i]).brake, stay[i])
			}
			if limit < top*surprise {
				ceilings = append(ceilings, limit)
			}
		}
		frame, next := p.column.walk(at.stance)
		for i := range frame.events {
			stay = append(stay, &frame.events[i])
		}
		at.stance = next
	}
	return append(ceilings, math.Inf(1))
}

// Choice is one decided hop, ready to steer.
type Choice struct {
	Script *Script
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
	s := &Script{Rules: p.course.Rules, byLuck: true, TakeOffs: []int{fog - 1}}
	s.start.Velocity = velocity
	if n := len(inputs); n > 1 && s.Profile.Name == objectives.Human {
		s.hands = &hands{inputs[n-1].Yaw, int16(inputs[n-1].Yaw - inputs[n-2].Yaw), objectives.KeysOf(inputs[n-1])}
	}
	speed, slid := velocity.Horizontal(), 0.0
	for range fog - 1 {
		frame, next := p.slide(at.stance)
		s.frames, at.stance = append(s.frames, frame), next
		after, covered := p.model.through(speed, &frame)
		speed, slid = after, slid+covered
	}
	best := p.decide(at, speed)
	f := p.column.flight(at.stance, best.kind)
	if f == nil {
		return Choice{}, false
	}
	s.Hops, s.frames = []Hop{{Kind: best.kind, FOG: fog, Cut: true}}, append(s.frames, f.frames...)
	s.frames[fog-1].cut = true
	choice, last := Choice{Script: s, Worth: best.worth + p.goal.Distance*slid, Next: Landing{f.landing, at.Hop + 1}}, &s.frames[len(s.frames)-1]
	s.Goal = p.goal
	if choice.Next.Hop < len(p.course.Stages) {
		// Landing speed and a straight heading both serve the hops to come.
		const carries, headingCarries = 0.5, 0.2
		s.Goal.Speed, last.coast = carries*max(p.goal.Distance, p.goal.Speed), headingCarries
	}
	if !math.IsInf(best.ceiling, 1) {
		choice.Aim, last.ceiling = best.ceiling, best.ceiling
	}
	return choice, true
}
