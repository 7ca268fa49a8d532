package steer

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// blockLanes is how many parents make one choice together. A few choices fill a batch.
const blockLanes = lanes.Width / 3

// column has room for a packing pass beyond its last lane.
type column[T any] = [blockLanes + simd.Lanes]T

// block holds some survivors. On a flat floor position does not matter, only what it has earned.
type block struct {
	// earned is counted from the best score of its frame, so that float32 is fine enough.
	vx, vy, speed, heading, earned column[float32]
	yaw, unsettled                 column[int32]
	hand                           column[hand]
	trail                          column[beam.Trail]
}

// children are those in the lanes of the step.
type children struct {
	lanes.Batch
	// earned is the parent's, less what the choice costs, and so are fromVX and fromSpeed.
	earned, fromVX, fromSpeed [lanes.Width]float32
	hand                      [lanes.Width]hand
	unsettled                 [lanes.Width]int32
	trail                     [lanes.Width]beam.Trail

	// leftward is the heading, mirrored in a strafe to the right, and offset is the view's from the heading.
	score, leftward, offset [lanes.Width]float32
	cell, niche             [lanes.Width]beam.Cell
}

// contenders are the children of a frame that may survive.
type contenders struct {
	vx, vy, speed, heading, earned []float32
	yaw, unsettled                 []int32
	hand                           []hand
	trail                          []beam.Trail
	rank                           []beam.Rank
	cell, niche                    []beam.Cell
}

// makeRoom lengthens the columns to hold a number of lanes.
func (c *contenders) makeRoom(count int) {
	if count <= len(c.vx) {
		return
	}
	count *= 2
	for _, floats := range [...]*[]float32{&c.vx, &c.vy, &c.speed, &c.heading, &c.earned} {
		lengthen(floats, count)
	}
	lengthen(&c.yaw, count)
	lengthen(&c.unsettled, count)
	lengthen(&c.hand, count)
	lengthen(&c.trail, count)
	lengthen(&c.rank, count)
	lengthen(&c.cell, count)
	lengthen(&c.niche, count)
}

func lengthen[T any](list *[]T, length int) { *list = slices.Grow(*list, length-len(*list))[:length] }

// surviveGo copies the picked contenders to a block.
//
//vector:loop
func surviveGo(to *block, from *contenders, picks []int32, n int, best float32) {
	for i := range n {
		at := picks[i]
		to.vx[i], to.vy[i], to.speed[i], to.heading[i] = from.vx[at], from.vy[at], from.speed[at], from.heading[at]
		to.earned[i], to.yaw[i], to.hand[i], to.trail[i] = from.earned[at]-best, from.yaw[at], from.hand[at], from.trail[at]
		to.unsettled[i] = from.unsettled[at]
	}
}

// hand is a candidate's keys, strafes and turn rate in one lane.
type hand int32

const (
	keysBits  hand = 0xf
	sideShift      = 4
	rightBit  hand = 2 << sideShift
	// idleBit says that the strafe's key has not accelerated the player yet.
	idleBit    hand = 1 << 6
	countShift      = 8
	turnShift       = 16
	strafeBits      = 1<<turnShift - 1 - keysBits
)

func handOf(g objectives.Grip) hand { return hand(g.Keys).turning(int32(g.Turn)) }

func (h hand) keys() objectives.Keys { return objectives.Keys(h & keysBits) }
func (h hand) turn() int32           { return int32(h >> turnShift) }
func (h hand) idle() bool            { return h&idleBit != 0 }

// side is that of the latest strafe: 1 for left, −1 for right, and 0 before the first.
func (h hand) side() int32  { return int32(h) << (30 - sideShift) >> 30 }
func (h hand) count() int32 { return int32(uint8(h >> countShift)) }

func (h hand) pressing(keys objectives.Keys) hand { return h&^keysBits | hand(keys) }
func (h hand) turning(turn int32) hand            { return h&(1<<turnShift-1) | hand(turn)<<turnShift }

// strafing returns the hand once a key pushes to that side, and false if that is not
// allowed. A strafe that never accelerated cannot end, so that a plugin, which counts
// keys, agrees with the physics.
func (h hand) strafing(side int32, k *keyboard) (hand, bool) {
	if side == h.side() {
		return h, true
	}
	next := objectives.Strafes{Side: int8(h.side()), Count: uint8(h.count())}.After(int8(side))
	// Without a limit, candidates that differ only in their count are the same.
	count := hand(next.Count) * hand(num.Bit(k.rules.Profile.Strafes > 0))
	return h&^strafeBits | hand(side&3)<<sideShift | idleBit | count<<countShift, !h.idle() && k.Allows(next)
}
