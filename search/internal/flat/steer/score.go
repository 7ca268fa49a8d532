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
	tables                           *valueTables
	weight, coast, lookahead, anyWay float32
	maxHeading, idleCost             float32
	// mostGain limits the rise in speed squared.
	mostGain float32
	// changesLeft is the changes of side that a flight's first strafe leaves.
	changesLeft, topLayer              int32
	perHeading, perTurn, perOffset, at float32
	perMostTurn, perViewCell           float32
	// A human's run-up is to the left, so only after it is a mirror image as good as its original.
	runUp                         bool
	perNicheHeading, perNicheTurn float32
}

// idleStrafeCost keeps a flight from ending on a key that never accelerated.
const idleStrafeCost = 0.5

// cellOrigin keeps the numbers of cells positive.
const cellOrigin = 1 << 13

func (s *stepper) newScoring() scoring {
	f, goal, q, rules, tables := s.frame, s.guide.script.Goal.Distance, &s.quality, &s.guide.script.Conditions, &s.guide.frames[s.played]
	_, anyWay := s.guide.speedValue(f)
	j := scoring{
		tables: tables, mostGain: math.MaxFloat32, runUp: f.RunUp,
		weight: float32(goal * f.Weight), coast: float32(goal * f.Coast), lookahead: float32(goal * f.Lookahead), anyWay: float32(anyWay),
		maxHeading: physics.FullTurn, changesLeft: int32(rules.Profile.Strafes), topLayer: int32(len(tables.headings) - 1),
		perHeading: 1 / counts(q.headingCell), perTurn: 1 / counts(q.turnCell), perOffset: 1 / counts(q.offsetCell),
		at: float32(cellOrigin + q.shift), perMostTurn: 1 / float32(max(s.keyboard.MaxTurn, 1)),
		idleCost: idleStrafeCost * float32(num.Bit(tables.landing)),
	}
	if s.keyboard.Keyed {
		j.perViewCell = 1 / counts(s.guide.offsetCell)
		j.perNicheHeading, j.perNicheTurn = 1/counts(nicheHeading), 1/counts(max(nicheTurn*turnStep(rules.Profile), finestTurnCell))
	}
	if f.MaxHeading > 0 {
		j.maxHeading = counts(f.MaxHeading)
	}
	if e := &f.Events[0]; !e.Walked && rules.Profile.Efficiency < 100 {
		j.mostGain = float32(s.guide.model.Drive(e).Allowed)
	}
	return j
}

func (j *scoring) cell(cells float32) int32 { return int32(cells + j.at) }

// The loops of scoring are short, so that the passes of each overlap.

// earnGo adds what the frame earned to each child, and begins its score with the worth of its speed.
//
//vector:loop twice
func earnGo(c *children, n int, j *scoring) {
	for i := range n {
		const tiny = 1e-9
		vx, speed, h := c.VX[i], c.Speed[i], c.hand[i]
		earns := j.weight*c.X[i] + j.coast*vx + j.anyWay*speed - j.lookahead*vx/num.Larger(speed, tiny)
		earns -= num.Larger(geom.Abs(c.Heading[i])-j.maxHeading, 0) * (strayCost * physics.DegreesPerCount)
		if vx != c.fromVX[i] || speed != c.fromSpeed[i] {
			h &^= idleBit
		}
		if h.idle() {
			earns -= j.idleCost
		}
		c.earned[i], c.hand[i] = c.earned[i]+earns, h
	}
	for i := range n {
		const rounding = 1e-6
		speed, before := c.Speed[i], c.fromSpeed[i]
		score := c.earned[i] + j.tables.speedWorth(speed)
		if (speed-before)*(speed+before) > j.mostGain-speed*speed*rounding && speed != before {
			score = -math.MaxFloat32
		}
		c.score[i] = score
	}
}

// placeMachineGo finds each child's cell, which it shares with its mirror image.
//
//vector:loop twice
func placeMachineGo(c *children, n int, j *scoring) {
	for i := range n {
		// A machine that is free to choose its side turns toward +X.
		heading, side := c.Heading[i], c.hand[i].side()&-min(j.changesLeft, 1)
		if side < 0 || side == 0 && heading > 0 {
			heading = -heading
		}
		c.leftward[i], c.cell[i] = heading, beam.Cell(0).With(c.hand[i].count()<<16+j.cell(heading*j.perHeading))
	}
}

// placeHumanGo is the same for a human, who outside a strafe is committed to the side that
// the view turns to. It also adds the worth of the view.
//
//vector:loop twice
func placeHumanGo(c *children, n int, j *scoring) {
	for i := range n {
		h, heading := c.hand[i], c.Heading[i]
		offset, turn, keys := float32(signed(c.Yaw[i]-int32(heading))), float32(h.turn()), h&keysBits
		c.offset[i] = offset
		if side := h.side(); side < 0 || side == 0 && turn < 0 && !j.runUp {
			const left, right = hand(objectives.Left), hand(objectives.Right)
			heading, offset, turn, keys = -heading, -offset, -turn, keys&^(left|right)|keys&left<<1|keys&right>>1
		}
		cell := beam.Cell(c.unsettled[i]).With(int32(h&(strafeBits&^rightBit)|keys)<<16 + j.cell(heading*j.perHeading))
		c.niche[i] = beam.Cell(0).With(int32(h&(strafeBits&^rightBit&^idleBit))<<16 + j.cell(heading*j.perNicheHeading)).With(j.cell(turn * j.perNicheTurn))
		c.leftward[i], c.cell[i] = heading, cell.With(j.cell(turn*j.perTurn)<<16+j.cell(offset*j.perOffset))
	}
	for i := range n {
		c.score[i] += j.tables.view.worth(c.offset[i]*j.perViewCell, float32(c.hand[i].turn())*j.perMostTurn)
	}
}

//vector:loop twice
func addHeadingWorthGo(c *children, n int, j *scoring) {
	for i := range n {
		c.score[i] += j.tables.headings[min(max(j.changesLeft-c.hand[i].count(), 0), j.topLayer)].worth(c.leftward[i])
	}
}

// contendGo adds the children that are above the floor to the contenders.
//
//vector:loop
func contendGo(to *contenders, count int, c *children, n int, floor float32) int {
	for i := range n {
		if c.score[i] > floor {
			to.vx[count], to.vy[count], to.speed[count], to.heading[count] = c.VX[i], c.VY[i], c.Speed[i], c.Heading[i]
			to.earned[count], to.yaw[count], to.hand[count], to.trail[count] = c.earned[i], c.Yaw[i], c.hand[i], c.trail[i]
			to.rank[count], to.cell[count] = beam.RankOf(c.score[i]), c.cell[i]
			to.niche[count], to.unsettled[count] = c.niche[i], c.unsettled[i]
			count++
		}
	}
	return count
}
