package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// A plan strafes with a side key alone, as plugins expect. On the ground it may
// add forward, and its prestrafe begins with that and then holds both.
var (
	noKeys     = []objectives.Keys{0}
	runUpKeys  = []objectives.Keys{objectives.Forward | objectives.Left, objectives.Forward}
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

// keyChoice is one set of keys, and when a parent may press it.
type keyChoice struct {
	keys    objectives.Keys
	presses *[keySets]press
	// leastSpeed is what a parent needs to choose it.
	leastSpeed float32
	// In a run-up the keys follow from those before. forwardOnly bars a new key that would brake.
	runUp, forwardOnly    bool
	changeCost, retapCost float32
}

// pressed are the parents that have chosen some keys, and have yet to choose a turn.
type pressed struct {
	block
	met, wishForward, wishSide column[float32]
	// wish is the angle from the heading to the wish direction if the view stood still, in counts.
	wish column[int32]
	// The changes of turn rate that hit the best push and the two that brake. plain is all zero.
	best, strong, weak, plain column[int32]
}

// turnChoice is a change of the turn rate: one for each parent, plus one for all.
type turnChoice struct {
	changes *column[int32]
	change  int32
	// clamps takes the nearest allowed rate, where others would be dropped.
	clamps bool
	// leastTurn keeps a real player's run-up to one arc.
	leastTurn int32
	// cost is for the square of the change.
	cost float32
}

// expandHuman tries each set of keys with the turn rates within reach.
func (s *stepper) expandHuman(n int) {
	f, m, brakes, choices := s.frame, &s.meeting, s.scoring.tables.brakes, groundKeys
	scale := s.unit()
	choice := keyChoice{changeCost: keyChangeCost * scale * groundKeyFactor, forwardOnly: !f.InFlight && !brakes && !f.RunUp}
	switch {
	case !m.walking:
		choices, choice.changeCost = flightKeys, keyChangeCost*scale
	case f.RunUp:
		choices, choice.runUp = runUpKeys, true
	case f.HandsOff:
		choices = noKeys
	}
	if choice.retapCost = choice.changeCost; !m.walking && !f.TakeOff {
		choice.retapCost *= retapFactor
	}
	endsSoon, leavesSoon := m.keepsKeys, s.leavesDuringPress()
	for _, keys := range choices {
		choice.keys, choice.presses = keys, &s.keyboard.presses[keys]
		// Forward must be up in the air, so a late change that holds it is a dead end.
		m.keepsKeys = endsSoon || leavesSoon && keys&objectives.Forward != 0
		if keys == 0 && !m.walking && m.best > 0 && !brakes && !s.mayWait {
			if profile := &s.guide.script.Profile; profile.Efficiency == 100 && profile.OverlapMsec == 0 {
				// With all the gain wanted, a key that does not push is as good as none.
				continue
			}
			// This slow, waiting always looks as good as starting, and never is.
			choice.leastSpeed = 2 * m.limit
		}
		if count := pressKeys(&s.pressed, 0, &s.parents, n, m, &choice); count > 0 {
			s.tryTurns(count, keys != 0, turnChangeCost*scale)
		}
	}
}

// leavesDuringPress reports that the player is in the air before a key that goes down now may come up.
func (s *stepper) leavesDuringPress() bool {
	script := s.guide.script
	for i := s.played; i < len(script.Frames) && (i-s.played)*int(script.Msec) < script.Profile.ShortestPressMsec; i++ {
		if !script.Frames[i].Events[0].Walked {
			return true
		}
	}
	return false
}

// unit returns about what the script's goal makes of a unit of distance.
func (s *stepper) unit() float32 {
	const speedPerUnit = 8
	return float32(s.guide.script.Goal.Distance + s.guide.script.Goal.Speed/speedPerUnit)
}

// tryTurns tries no change of the turn rate, the extremes, and with a key down
// those that hit an aim and two between.
func (s *stepper) tryTurns(n int, keyDown bool, cost float32) {
	p, most := &s.pressed, s.keyboard.MaxTurnChange
	try := func(choice turnChoice) {
		if choice.cost, choice.leastTurn = cost/float32(most)/float32(most), math.MinInt16; s.frame.RunUp && s.keyboard.Settling > 0 {
			choice.leastTurn = 0
		}
		s.filled = turnView(&s.children, s.room(n), p, n, &s.keyboard, &choice)
	}
	if keyDown {
		aimBest(p, n, &s.meeting)
		try(turnChoice{changes: &p.best})
		try(turnChoice{changes: &p.plain, change: -most * 2 / 5})
		try(turnChoice{changes: &p.plain, change: most * 2 / 5})
	}
	if keyDown && s.scoring.tables.brakes {
		aimBrakes(p, n, &s.meeting)
		try(turnChoice{changes: &p.strong})
		try(turnChoice{changes: &p.weak})
	}
	try(turnChoice{changes: &p.plain})
	try(turnChoice{changes: &p.plain, change: -most, clamps: true})
	try(turnChoice{changes: &p.plain, change: most, clamps: true})
}

// signed takes an angle in counts to within half a turn of 0.
func signed(counts int32) int32 { return int32(int16(counts)) }

//vector:loop
func pressKeysGo(to *pressed, count int, p *parents, n int, m *meeting, choice *keyChoice) int {
	for i := range n {
		from := p.hand[i]
		press := &choice.presses[from.keys()]
		yaw, unsettled, changed := press.yaw, p.unsettled[i], choice.keys != from.keys()
		allowed := unsettled <= press.mostUnsettled && (!changed || !m.keepsKeys)
		if changed {
			unsettled = m.keyboard.Settling
		}
		wish := signed(p.yaw[i] - int32(p.heading[i]) + from.turn() + yaw)
		next, may := from, true
		if m.inFlight && choice.keys != 0 {
			next, may = from.strafing(int32(num.Bit(yaw > 0 || yaw == 0 && wish > 0))<<1-1, m.keyboard)
		} else if choice.forwardOnly && choice.keys != 0 && changed {
			may = max(wish, -wish) < physics.FullTurn/4
		}
		early := from.keys() == 0 || from.keys() == objectives.Forward && p.unsettled[i] > 0
		if !allowed || !may || p.met[i] < choice.leastSpeed || choice.runUp && early != (choice.keys == objectives.Forward) {
			continue
		}
		var cost float32
		if changed && from.keys() == 0 && next.side() == from.side() {
			cost = choice.retapCost
		} else if changed {
			cost = choice.changeCost
		}
		to.vx[count], to.vy[count], to.speed[count], to.met[count] = p.vx[i], p.vy[i], p.speed[i], p.met[i]
		to.earned[count], to.yaw[count], to.hand[count], to.trail[count] = p.earned[i]-cost, p.yaw[i], next.pressing(choice.keys), p.trail[i]
		to.wishForward[count], to.wishSide[count], to.wish[count] = press.wishForward, press.wishSide, wish
		to.unsettled[count] = max(unsettled-m.msec, 0)
		count++
	}
	return count
}

// changeFor returns the change of turn rate that gives a push, or one that is out of any reach.
func (p *pressed) changeFor(i int, along float32) int32 {
	speed, wish := p.met[i], p.wish[i]
	if along == noPush || along <= -speed || speed == 0 {
		return math.MaxInt32 / 2
	}
	angle := int32(geom.XY{X: along, Y: physics.Sqrt(num.Larger(speed*speed-along*along, 0))}.Angle())
	if wish < 0 {
		angle = -angle
	}
	return angle - wish
}

//vector:loop
func aimBestGo(p *pressed, n int, m *meeting) {
	for i := range n {
		p.best[i] = p.changeFor(i, m.bestAlong)
	}
}

//vector:loop
func aimBrakesGo(p *pressed, n int, m *meeting) {
	for i := range n {
		strong, weak := m.braking(p.met[i], capSlack)
		p.strong[i], p.weak[i] = p.changeFor(i, strong), p.changeFor(i, weak)
	}
}

// pushesToItsSide reports that a key's wish, at that angle from the heading,
// lies on the side that its strafe is counted for.
func pushesToItsSide(h hand, wish int32) bool {
	const rounding = 2
	if wish = signed(wish); h.side() < 0 {
		wish = -wish
	}
	return h&keysBits == 0 || h.side() == 0 || wish > rounding && wish < physics.FullTurn/2-rounding
}

//vector:loop
func turnViewGo(c *children, lane int, p *pressed, n int, k *keyboard, choice *turnChoice) int {
	for i := range n {
		h := p.hand[i]
		least, most := k.Turns(objectives.Grip{Turn: int16(h.turn())})
		wanted := h.turn() + choice.changes[i] + choice.change
		turn := min(max(wanted, least), most)
		change := turn - h.turn()
		// At rest there are no sides.
		if turn < choice.leastTurn || turn != wanted && (!choice.clamps || change == 0) || p.speed[i] != 0 && !pushesToItsSide(h, p.wish[i]+change) {
			continue
		}
		c.inherit(lane, &p.block, i, choice.cost*float32(change)*float32(change))
		c.hand[lane], c.Forward[lane], c.Side[lane] = h.turning(turn), p.wishForward[i], p.wishSide[i]
		c.Yaw[lane], c.unsettled[lane] = int32(physics.Angle(p.yaw[i]+turn)), p.unsettled[i]
		lane++
	}
	return lane
}
