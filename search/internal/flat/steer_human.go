package flat

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
)

const keySets = 16

// keyboard tabulates what each set of keys sends after each other.
type keyboard struct {
	rules Rules
	// fullMove is the least move value that asks for the top speed, and fullWish
	// what the server makes of it.
	fullMove int16
	fullWish float32
	presses  [keySets][keySets]press
	// mostTurn and mostChange are the profile's limits in counts.
	mostTurn, mostChange int32
}

type press struct {
	forward, side         int16
	wishForward, wishSide float32
	// yaw is the angle from the view to the wish direction, in counts.
	yaw int32
}

func newKeyboard(rules Rules) keyboard {
	k := keyboard{rules: rules, fullMove: int16(math.Ceil(float64(rules.Settings.MaxSpeed())))}
	_, k.fullWish = limited(0, k.fullMove, rules.Settings)
	turn, change := rules.Profile.TurnLimits()
	k.mostTurn, k.mostChange = int32(turn), int32(change)
	for before := range objectives.Keys(keySets) {
		for now := range objectives.Keys(keySets) {
			p := &k.presses[before][now]
			p.forward, p.side = now.Move(before, rules.Settings.MaxSpeed())
			p.wishForward, p.wishSide = limited(p.forward, p.side, rules.Settings)
			p.yaw = radiansToCounts(math.Atan2(-float64(p.side), float64(p.forward)))
		}
	}
	return k
}

func radiansToCounts(radians float64) int32 {
	return int32(radians * (physics.FullTurn / (2 * math.Pi)))
}

// A plan strafes with a side key alone, as plugins expect. On the ground it may
// add forward, and its prestrafe holds both.
var (
	noKeys     = []objectives.Keys{0}
	firstKeys  = []objectives.Keys{objectives.Forward}
	runUpKeys  = []objectives.Keys{objectives.Forward | objectives.Left}
	flightKeys = []objectives.Keys{objectives.Left, objectives.Right, 0}
	groundKeys = []objectives.Keys{
		objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Forward,
		objectives.Left, objectives.Right, 0,
	}
)

// What a plan is charged for changing keys, and for changing its turn rate by
// the most allowed, in units. Without them it would flicker for a thousandth.
const (
	keyChangeCost  = 0.01
	turnChangeCost = 0.001
	// Changes on the ground cost more, and tapping one key again within a strafe most.
	groundKeyFactor = 5
	retapFactor     = 30
)

// expandHuman tries each set of keys with the turn rates within reach.
func (s *stepper) expandHuman(parent *beam.Candidate[state], count strafing, speed float64, d *drive) {
	from, choices := &parent.State, groundKeys
	switch {
	case !s.frame.events[0].Walked && speed < 2*d.limit && d.best > 0 && !s.outlook.brakes:
		// This slow, waiting always looks as good as starting, and never is.
		choices = flightKeys[:2]
	case !s.frame.events[0].Walked:
		choices = flightKeys
	case s.frame.runUp && from.keys == 0:
		choices = firstKeys
	case s.frame.runUp:
		choices = runUpKeys
	case s.frame.handsOff:
		choices = noKeys
	}
	aims := s.humanAims(speed, d)
	// lag is how far the view would be left of the heading if it stood still.
	lag := int32(int16(int32(from.yaw) - int32(from.heading)))
	for _, keys := range choices {
		if keys.PressesTwo(from.keys) {
			continue
		}
		p := &s.keyboard.presses[from.keys][keys]
		// wish is the angle from the heading to the wish direction, at the present rate.
		wish := int32(int16(lag + int32(from.turn) + p.yaw))
		next, ok := count, true
		if s.frame.inFlight && keys != 0 {
			side := int8(index(p.yaw > 0 || p.yaw == 0 && wish > 0)*2 - 1)
			next, ok = count.after(side, s.guide.script.Profile.Strafes)
		} else if keys != 0 && keys != from.keys && !s.outlook.brakes && !s.frame.runUp {
			ok = max(wish, -wish) < physics.FullTurn/4
		}
		if ok {
			s.tryTurns(parent, child{parent: parent, hands: hands{keys: keys}, strafing: next, forward: p.forward, sideMove: p.side}, p, wish, aims)
		}
	}
}

// pushesToItsSide reports that a key's wish, at that angle from the heading,
// lies on the side that its strafe is counted for. At rest there are no sides.
func pushesToItsSide(c *child, wish int32) bool {
	const rounding = 2
	wish = int32(int16(wish)) * int32(c.side)
	return c.keys == 0 || c.side == 0 || c.parent.State.speed == 0 || wish > rounding && wish < physics.FullTurn/2-rounding
}

// aims are angles from the heading to the wish direction, in counts, that are
// worth hitting exactly.
type aims struct {
	angles [3]int32
	count  int
}

func (s *stepper) humanAims(speed float64, d *drive) (a aims) {
	add := func(along float64) {
		if along > -speed && speed > 0 {
			a.angles[a.count] = radiansToCounts(math.Acos(min(along/speed, 1)))
			a.count++
		}
	}
	add(d.bestAllowed())
	if target := s.pieceTarget(speed, float64(s.outlook.ceiling)-capSlack); s.outlook.brakes && target < speed+d.best {
		strong, weak := d.alongsFor(speed, target)
		add(strong)
		add(weak)
	}
	return a
}

// tryTurns fills a lane for each turn rate: the extremes, no change, and those
// that hit an aim.
func (s *stepper) tryTurns(parent *beam.Candidate[state], c child, p *press, wish int32, a aims) {
	from, k := &parent.State, &s.keyboard
	rate := int32(from.turn)
	least, most := max(rate-k.mostChange, -k.mostTurn), min(rate+k.mostChange, k.mostTurn)
	var buffer [8]int32
	turns := buffer[:0]
	add := func(turn int32) {
		if turn >= least && turn <= most && !slices.Contains(turns, turn) && pushesToItsSide(&c, wish+turn-rate) {
			turns = append(turns, turn)
		}
	}
	if c.keys != 0 {
		for _, angle := range a.angles[:a.count] {
			if wish < 0 {
				angle = -angle
			}
			add(rate + angle - wish)
		}
	}
	add(rate)
	add(least)
	add(most)
	if c.keys != 0 {
		add(rate - k.mostChange*2/5)
		add(rate + k.mostChange*2/5)
	}
	scale := float32(s.guide.script.Goal.Distance + s.guide.script.Goal.Speed/8)
	keyCost := keyChangeCost * scale * float32(index(c.keys != from.keys))
	if s.frame.events[0].Walked {
		keyCost *= groundKeyFactor
	} else if c.keys != 0 && from.keys == 0 && c.side == from.side && !s.frame.takeOff {
		keyCost *= retapFactor
	}
	for _, turn := range turns {
		i := s.lane(parent)
		change := float32(turn-rate) / float32(k.mostChange)
		c.turn, c.yaw, c.cost = int16(turn), from.yaw+physics.Angle(turn), keyCost+turnChangeCost*scale*change*change
		s.children[i] = c
		s.batch.Forward[i], s.batch.Side[i], s.batch.Yaw[i] = p.wishForward, p.wishSide, int32(c.yaw)
	}
}

// humanStarts returns the views and turn rates that a plan may begin with.
func (k *keyboard) humanStarts(start state) []state {
	const degreesApart = 2
	var starts []state
	for degrees := -180; degrees < 180; degrees += degreesApart {
		for _, fifths := range [...]int32{0, -2, 2, -4, 4} {
			start.turn = int16(k.mostTurn * fifths / 5)
			start.yaw = physics.AngleFromDegrees(float64(degrees)) - physics.Angle(start.turn)
			starts = append(starts, start)
		}
	}
	return starts
}
