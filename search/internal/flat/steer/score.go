package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// scoring holds what scoring needs, worked out once for a frame.
type scoring struct {
	tables *valueTables
	// Children under floor are dropped.
	floor                            float32
	weight, coast, lookahead, anyWay float32
	maxHeading, idleCost             float32
	// mostGain limits the rise in speed squared.
	mostGain float32
	// changesLeft is the changes of side that a flight's first strafe leaves.
	changesLeft, topLayer              int32
	perHeading, perTurn, perOffset, at float32
	perMostTurn, perViewCell           float32
	// A human's run-up is to the left, so only after it is a mirror image as good as its original.
	runUp bool
}

// idleStrafeCost keeps a flight from ending on a key that never accelerated.
const idleStrafeCost = 0.5

// cellOrigin keeps the numbers of cells positive.
const cellOrigin = 1 << 13

func (s *stepper) newScoring() scoring {
	f, goal, q, rules, tables := s.frame, s.guide.script.Goal.Distance, &s.quality, &s.guide.script.Rules, &s.guide.frames[s.played]
	_, anyWay := s.guide.speedValue(f)
	j := scoring{
		tables: tables, floor: -math.MaxFloat32, mostGain: math.MaxFloat32, runUp: f.RunUp,
		weight: float32(goal * f.Weight), coast: float32(goal * f.Coast), lookahead: float32(goal * f.Lookahead), anyWay: float32(anyWay),
		maxHeading: physics.FullTurn, changesLeft: int32(rules.Profile.Strafes), topLayer: int32(len(tables.headings) - 1),
		perHeading: 1 / counts(q.headingCell), perTurn: 1 / counts(q.turnCell), perOffset: 1 / counts(q.offsetCell),
		at: float32(cellOrigin + q.shift), perMostTurn: 1 / float32(max(s.keyboard.MaxTurn, 1)),
		idleCost: idleStrafeCost * float32(num.Bit(tables.landing)),
	}
	if s.keyboard.Keyed {
		j.perViewCell = 1 / counts(s.guide.offsetCell)
	}
	if f.MaxHeading > 0 {
		j.maxHeading = counts(f.MaxHeading)
	}
	if e := &f.Events[0]; !e.Walked && rules.Profile.Efficiency < 100 {
		j.mostGain = float32(s.guide.model.Drive(e).Allowed)
	}
	return j
}

// stepped is a child after its frame.
type stepped struct {
	hand hand
	// score has yet to count the heading and the view.
	earned, score float32
	allowed       bool
}

func (j *scoring) stepped(c *children, i int) stepped {
	const rounding, tiny = 1e-6, 1e-9
	vx, speed, before, h := c.VX[i], c.Speed[i], c.fromSpeed[i], c.hand[i]
	earns := j.weight*c.X[i] + j.coast*vx + j.anyWay*speed - j.lookahead*vx/num.Larger(speed, tiny)
	earns -= num.Larger(geom.Abs(c.Heading[i])-j.maxHeading, 0) * (strayCost * physics.DegreesPerCount)
	if vx != c.fromVX[i] || speed != before {
		h &^= idleBit
	}
	if h.idle() {
		earns -= j.idleCost
	}
	earned := c.earned[i] + earns
	return stepped{h, earned, earned + j.tables.speedWorth(speed), (speed-before)*(speed+before) <= j.mostGain-speed*speed*rounding || speed == before}
}

// headingWorth takes the heading as a strafe to the left would have it.
func (j *scoring) headingWorth(heading float32, h hand) float32 {
	return j.tables.headings[min(max(j.changesLeft-h.count(), 0), j.topLayer)].worth(heading)
}

func (j *scoring) cell(cells float32) int32 { return int32(cells + j.at) }

func (to *contenders) put(at int, c *children, i int, s stepped, cell beam.Cell) {
	to.vx[at], to.vy[at], to.speed[at], to.heading[at], to.earned[at] = c.VX[i], c.VY[i], c.Speed[i], c.Heading[i], s.earned
	to.yaw[at], to.hand[at], to.trail[at], to.rank[at], to.cell[at] = c.Yaw[i], s.hand, c.trail[i], beam.RankOf(s.score), cell
}

// scoreMachineGo adds the children that reach the floor to the contenders. Mirror images share a cell.
//
//vector:loop
func scoreMachineGo(to *contenders, count int, c *children, n int, j *scoring) int {
	for i := range n {
		s, heading := j.stepped(c, i), c.Heading[i]
		// A machine that is free to choose its side turns toward +X.
		side := s.hand.side() * min(j.changesLeft, 1)
		if side < 0 || side == 0 && heading > 0 {
			heading = -heading
		}
		if s.score += j.headingWorth(heading, s.hand); s.allowed && s.score >= j.floor {
			to.put(count, c, i, s, beam.Cell(0).With(s.hand.count()<<16+j.cell(heading*j.perHeading)))
			count++
		}
	}
	return count
}

// scoreHumanGo is the same for a human, who outside a strafe is committed to the side that the view turns to.
//
//vector:loop
func scoreHumanGo(to *contenders, count int, c *children, n int, j *scoring) int {
	for i := range n {
		s, heading := j.stepped(c, i), c.Heading[i]
		offset, turn, keys := float32(signed(c.Yaw[i]-int32(heading))), float32(s.hand.turn()), s.hand&keysBits
		s.score += j.tables.view.worth(offset*j.perViewCell, turn*j.perMostTurn)
		if side := s.hand.side(); side < 0 || side == 0 && turn < 0 && !j.runUp {
			const left, right = hand(objectives.Left), hand(objectives.Right)
			heading, offset, turn, keys = -heading, -offset, -turn, keys&^(left|right)|keys&left<<1|keys&right>>1
		}
		if s.score += j.headingWorth(heading, s.hand); s.allowed && s.score >= j.floor {
			strafes := s.hand & (strafeBits &^ (2 << sideShift))
			cell := beam.Cell(0).With(int32(strafes|keys)<<16 + j.cell(heading*j.perHeading))
			to.put(count, c, i, s, cell.With(j.cell(turn*j.perTurn)<<16+j.cell(offset*j.perOffset)))
			count++
		}
	}
	return count
}
