package steer

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const keySets = 16

// keyboard tabulates what each set of keys sends after each other.
type keyboard struct {
	objectives.Hands
	rules flat.Rules
	// fullMove is the least move value that asks for the top speed, and fullWish
	// what the server makes of it.
	fullMove int16
	fullWish float32
	presses  [keySets][keySets]press
}

type press struct {
	forward, side         int16
	wishForward, wishSide float32
	// yaw is the angle from the view to the wish direction, in counts.
	yaw int32
}

func newKeyboard(rules flat.Rules) keyboard {
	k := keyboard{Hands: rules.Hands(), rules: rules}
	k.fullMove = k.FullMove()
	_, k.fullWish = flat.Limited(0, k.fullMove, rules.Settings)
	for before := range objectives.Keys(keySets) {
		for now := range objectives.Keys(keySets) {
			p := &k.presses[before][now]
			p.forward, p.side = k.Move(objectives.Grip{Keys: before}, now)
			p.wishForward, p.wishSide = flat.Limited(p.forward, p.side, rules.Settings)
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
func (s *stepper) expandHuman(parent *beam.Candidate[state], count strafing, speed float64, d *flat.Drive) {
	from, choices := &parent.State, groundKeys
	switch {
	case !s.frame.Events[0].Walked && speed < 2*d.Limit && d.Best > 0 && !s.tables.brakes && !s.mayWait:
		// This slow, waiting always looks as good as starting, and never is.
		choices = flightKeys[:2]
	case !s.frame.Events[0].Walked:
		choices = flightKeys
	case s.frame.RunUp && from.Keys == 0:
		choices = firstKeys
	case s.frame.RunUp:
		choices = runUpKeys
	case s.frame.HandsOff:
		choices = noKeys
	}
	aims := s.humanAims(speed, d)
	// lag is how far the view would be left of the heading if it stood still.
	lag := int32(int16(int32(from.Yaw) - int32(from.heading)))
	for _, keys := range choices {
		if !s.keyboard.MayPress(from.Grip, keys) {
			continue
		}
		p := &s.keyboard.presses[from.Keys][keys]
		// wish is the angle from the heading to the wish direction, at the present rate.
		wish := int32(int16(lag + int32(from.Turn) + p.yaw))
		next, ok := count, true
		if s.frame.InFlight && keys != 0 {
			side := int8(num.Bit(p.yaw > 0 || p.yaw == 0 && wish > 0)*2 - 1)
			next, ok = count.after(side, &s.keyboard)
		} else if keys != 0 && keys != from.Keys && !s.tables.brakes && !s.frame.RunUp {
			ok = max(wish, -wish) < physics.FullTurn/4
		}
		if ok {
			s.tryTurns(parent, child{parent: parent, Grip: objectives.Grip{Keys: keys}, strafing: next, forward: p.forward, sideMove: p.side}, p, wish, aims)
		}
	}
}

// pushesToItsSide reports that a key's wish, at that angle from the heading,
// lies on the side that its strafe is counted for. At rest there are no sides.
func pushesToItsSide(c *child, wish int32) bool {
	const rounding = 2
	wish = int32(int16(wish)) * int32(c.Side)
	return c.Keys == 0 || c.Side == 0 || c.parent.State.speed == 0 || wish > rounding && wish < physics.FullTurn/2-rounding
}

// aims are angles from the heading to the wish direction, in counts, that are
// worth hitting exactly.
type aims struct {
	angles [3]int32
	count  int
}

func (s *stepper) humanAims(speed float64, d *flat.Drive) (a aims) {
	add := func(along float64) {
		if along > -speed && speed > 0 {
			a.angles[a.count] = radiansToCounts(math.Acos(min(along/speed, 1)))
			a.count++
		}
	}
	add(d.BestAllowed())
	if target := s.pieceTarget(speed, float64(s.tables.ceiling)-capSlack); s.tables.brakes && target < speed+d.Best {
		strong, weak := d.AlongsFor(speed, target)
		add(strong)
		add(weak)
	}
	return a
}

// tryTurns fills a lane for each turn rate: the extremes, no change, and those
// that hit an aim.
func (s *stepper) tryTurns(parent *beam.Candidate[state], c child, p *press, wish int32, a aims) {
	from, k := &parent.State, &s.keyboard
	rate := int32(from.Turn)
	least, most := k.Turns(from.Grip)
	var buffer [8]int32
	turns := buffer[:0]
	add := func(turn int32) {
		if turn >= least && turn <= most && !slices.Contains(turns, turn) && pushesToItsSide(&c, wish+turn-rate) {
			turns = append(turns, turn)
		}
	}
	if c.Keys != 0 {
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
	if c.Keys != 0 {
		add(rate - k.MaxTurnChange*2/5)
		add(rate + k.MaxTurnChange*2/5)
	}
	scale := float32(s.guide.script.Goal.Distance + s.guide.script.Goal.Speed/8)
	keyCost := keyChangeCost * scale * float32(num.Bit(c.Keys != from.Keys))
	if s.frame.Events[0].Walked {
		keyCost *= groundKeyFactor
	} else if c.Keys != 0 && from.Keys == 0 && c.Side == from.Side && !s.frame.TakeOff {
		keyCost *= retapFactor
	}
	for _, turn := range turns {
		i := s.lane(parent)
		change := float32(turn-rate) / float32(k.MaxTurnChange)
		c.Turn, c.Yaw, c.cost = int16(turn), from.Yaw+physics.Angle(turn), keyCost+turnChangeCost*scale*change*change
		s.children[i] = c
		s.batch.Forward[i], s.batch.Side[i], s.batch.Yaw[i] = p.wishForward, p.wishSide, int32(c.Yaw)
	}
}

// humanStarts returns the views and turn rates that a plan may begin with.
func (k *keyboard) humanStarts(start state) []state {
	const degreesApart = 2
	var starts []state
	for degrees := -180; degrees < 180; degrees += degreesApart {
		for _, fifths := range [...]int32{0, -2, 2, -4, 4} {
			start.Turn = int16(k.MaxTurn * fifths / 5)
			start.Yaw = physics.AngleFromDegrees(float64(degrees)) - physics.Angle(start.Turn)
			starts = append(starts, start)
		}
	}
	return starts
}
