package objectives

import (
	"math/bits"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
)

// Keys is a set of direction keys.
type Keys uint8

// The direction keys.
const (
	Forward Keys = 1 << iota
	Back
	Left
	Right
)

// KeysOf returns the keys that an input's move values stand for.
func KeysOf(in physics.Input) Keys {
	return keyBySign(in.Forward, Forward, Back) | keyBySign(in.Side, Right, Left)
}

func keyBySign(value int16, positive, negative Keys) Keys {
	switch {
	case value > 0:
		return positive
	case value < 0:
		return negative
	default:
		return 0
	}
}

// PressesTwo reports that more than one key is new since the frame before,
// which a human plan never asks for.
func (k Keys) PressesTwo(before Keys) bool { return bits.OnesCount8(uint8(k&^before)) > 1 }

// keySpeed is the legal value of cl_forwardspeed, cl_backspeed and cl_sidespeed.
const keySpeed = 400

// Move returns what a CS 1.6 client sends while these keys are down, given
// the keys of the frame before. A key counts half on its first frame; the
// client scales the pair down to the top speed, and the network cuts each
// value to a whole number.
func (k Keys) Move(before Keys, maxSpeed float32) (forward, side int16) {
	weight := func(key Keys) float32 {
		switch {
		case k&key == 0:
			return 0
		case before&key == 0:
			return keySpeed / 2
		default:
			return keySpeed
		}
	}
	move := physics.Vec3{X: weight(Forward) - weight(Back), Y: weight(Right) - weight(Left)}
	x, y := float64(move.X), float64(move.Y)
	if length := move.Horizontal(); length > float64(maxSpeed) {
		x, y = x*float64(maxSpeed)/length, y*float64(maxSpeed)/length
	}
	return int16(x), int16(y)
}

// Opposed reports whether move values show both side keys down, given the frame
// before: a held key drops to its first frame's value when the other is pressed,
// and then to 0.
func Opposed(before, in physics.Input, opposedBefore bool) bool {
	const firstFrame = keySpeed / 2
	if in.Forward != 0 || before.Forward != 0 {
		return false
	}
	return opposedBefore && in.Side == 0 ||
		in.Side == firstFrame && before.Side > firstFrame || in.Side == -firstFrame && before.Side < -firstFrame
}

// String names the keys as on a keyboard, such as "W+A".
func (k Keys) String() string {
	var names []string
	for i, name := range []string{"W", "S", "A", "D"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, "+")
}
