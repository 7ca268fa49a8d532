package objectives

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Hands is what a profile may press next. Every search asks it, and
// [Profile.Check] holds every plan to it.
type Hands struct {
	// Keyed says that input comes from held keys and a mouse, as a human's does.
	// Otherwise any whole move values and any yaw may follow any other.
	Keyed bool
	// MaxTurn limits how far the view turns in a frame, and MaxTurnChange how much
	// that differs from the frame before. Both are in angle counts.
	MaxTurn, MaxTurnChange int32

	// Settling is the milliseconds after a change of keys in which some other change must wait.
	Settling int32

	overlap, shortestPress int32
	strafes                int
	maxSpeed               float32
}

// Hands returns the profile's limits for a player of some top speed.
func (p Profile) Hands(maxSpeed float32) Hands {
	h := Hands{MaxTurn: physics.FullTurn / 2, MaxTurnChange: physics.FullTurn, strafes: p.Strafes, maxSpeed: maxSpeed}
	if h.Keyed = p.Name == Human; h.Keyed {
		turn, change := p.turnLimits()
		h.MaxTurn, h.MaxTurnChange = int32(turn), int32(change)
		h.overlap, h.shortestPress = int32(p.OverlapMsec), int32(p.ShortestPressMsec)
		h.Settling = max(h.overlap, h.shortestPress)
	}
	return h
}

// Grip is what a frame leaves of the hands, which limits the next.
type Grip struct {
	Yaw physics.Angle
	// Turn is how far the view turned, in counts and positive to the left.
	Turn int16
	Keys Keys
	// Unsettled is what is left of the hands' Settling.
	Unsettled uint8
}

// After is [Grip.After], and also keeps the time since the keys changed.
func (h *Hands) After(g Grip, in physics.Input) Grip {
	next, left := g.After(in), int32(g.Unsettled)
	if next.Keys != g.Keys {
		left = h.Settling
	}
	next.Unsettled = uint8(max(left-int32(in.Msec), 0))
	return next
}

// After returns the grip once an input has been played.
func (g Grip) After(in physics.Input) Grip {
	return Grip{Yaw: in.Yaw, Turn: int16(in.Yaw - g.Yaw), Keys: KeysOf(in)}
}

// GripAfter returns the grip that some frames leave. The view may start anywhere,
// so a single frame leaves it still.
func GripAfter(inputs []physics.Input) (g Grip) {
	for i, in := range inputs[max(len(inputs)-2, 0):] {
		if i == 0 {
			g.Yaw = in.Yaw
		}
		g = g.After(in)
	}
	return g
}

// Adopt returns a grip that other hands have left, with a turn that these can go on from.
func (h *Hands) Adopt(g Grip) Grip {
	g.Turn = int16(min(max(int32(g.Turn), -h.MaxTurn), h.MaxTurn))
	return g
}

// Turns returns the least and the most that the view may turn in the next frame.
func (h *Hands) Turns(g Grip) (least, most int32) {
	return max(int32(g.Turn)-h.MaxTurnChange, -h.MaxTurn), min(int32(g.Turn)+h.MaxTurnChange, h.MaxTurn)
}

// Turn returns the next yaw, turned by as near to some counts as is allowed.
func (h *Hands) Turn(g Grip, counts int32) physics.Angle {
	least, most := h.Turns(g)
	return g.Yaw + physics.Angle(min(max(counts, least), most))
}

// MayPress reports whether these keys may be down in the next frame.
func (h *Hands) MayPress(g Grip, keys Keys) bool {
	return !h.Keyed || !keys.PressesTwo(g.Keys) && int32(g.Unsettled) <= h.MostUnsettled(g.Keys, keys)
}

// MostUnsettled returns the highest Grip.Unsettled at which some keys may follow others,
// or −1 if they never may. Two side keys that overlap send what none does, so that is how a plan has them.
func (h *Hands) MostUnsettled(before, keys Keys) int32 {
	const sides = Left | Right
	var wait int32
	if before&^keys != 0 {
		wait = h.shortestPress
	}
	if h.overlap > 0 && keys&^before&sides != 0 {
		if before&sides != 0 {
			return -1
		}
		wait = max(wait, h.overlap)
	}
	return h.Settling - wait
}

// Move returns the move values that some keys send in the next frame. A machine
// sends a held key's at once.
func (h *Hands) Move(g Grip, keys Keys) (forward, side int16) {
	if !h.Keyed {
		g.Keys = keys
	}
	return keys.Move(g.Keys, h.maxSpeed)
}

// FullMove returns the least move value that asks for the top speed.
func (h *Hands) FullMove() int16 { return int16(math.Ceil(float64(h.maxSpeed))) }

// Strafes counts those of one flight: runs of frames in which the acceleration
// pushes to the same side of the velocity. A server's plugin counts keys instead,
// as [Flight.Measure] does.
type Strafes struct {
	// Side is that of the latest: 1 for left, −1 for right, and 0 before the first.
	Side  int8
	Count uint8
}

// After returns the count once a frame has pushed to a side, or with 0 to neither.
// It stops at 255, which is above any limit.
func (s Strafes) After(side int8) Strafes {
	if side == 0 || side == s.Side {
		return s
	}
	return Strafes{side, min(s.Count, math.MaxUint8-1) + 1}
}

// Allows reports whether a flight may have that many strafes.
func (h *Hands) Allows(s Strafes) bool { return h.strafes == 0 || int(s.Count) <= h.strafes }

// check reports how a frame's input breaks the limits. A plan's first frame may look
// anywhere, and its second turn at any allowed rate.
func (h *Hands) check(g Grip, in physics.Input, frame int) error {
	next := g.After(in)
	least, most := h.Turns(g)
	switch forward, side := h.Move(g, next.Keys); {
	case !h.Keyed:
	case in.Forward != forward || in.Side != side || in.Up != 0:
		return fmt.Errorf("keys %v send %d %d, not %d %d", next.Keys, forward, side, in.Forward, in.Side)
	case next.Keys.PressesTwo(g.Keys):
		return fmt.Errorf("keys %v go down at once", next.Keys)
	case !h.MayPress(g, next.Keys):
		return fmt.Errorf("keys %v follow %v too soon", next.Keys, g.Keys)
	case frame > 0 && max(int32(next.Turn), -int32(next.Turn)) > h.MaxTurn:
		return fmt.Errorf("the view turns more than %.3g°", float64(h.MaxTurn+1)*physics.DegreesPerCount)
	case frame > 1 && (int32(next.Turn) < least || int32(next.Turn) > most):
		return fmt.Errorf("the turn rate changes by more than %.3g°", float64(h.MaxTurnChange+1)*physics.DegreesPerCount)
	}
	return nil
}
