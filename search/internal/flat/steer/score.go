package steer

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// scoring holds what scoring needs, worked out once for a frame.
type scoring struct {
	weight, coast, lookahead, anyWay float32
	maxHeading                       float32
	// mostGain limits the rise in speed squared, if above 0.
	mostGain float32
	// A jump faster than levelCap is cut to cutTo, with capVZ counted in.
	levelCap, cutTo, capVZ float32
	// changesLeft is the changes of side that a flight's first strafe leaves.
	changesLeft, topLayer              int
	perHeading, perTurn, perOffset, at float32
	perMostTurn, perViewCell           float32
}

func (s *stepper) newScoring() scoring {
	f, goal, q, rules := s.frame, s.guide.script.Goal.Distance, &s.quality, &s.guide.script.Rules
	_, anyWay := s.guide.speedValue(f)
	j := scoring{
		weight: float32(goal * f.Weight), coast: float32(goal * f.Coast), lookahead: float32(goal * f.Lookahead), anyWay: float32(anyWay),
		maxHeading: physics.FullTurn, changesLeft: rules.Profile.Strafes, topLayer: len(s.tables.headings) - 1,
		perHeading: 1 / counts(q.headingCell), perTurn: 1 / counts(q.turnCell), perOffset: 1 / counts(q.offsetCell),
		at: float32(cellOrigin + q.shift), perMostTurn: 1 / float32(max(s.keyboard.MaxTurn, 1)),
	}
	if s.keyboard.Keyed {
		j.perViewCell = 1 / counts(s.guide.offsetCell)
	}
	if f.MaxHeading > 0 {
		j.maxHeading = counts(f.MaxHeading)
	}
	if e := &f.Events[0]; !e.Walked && rules.Profile.Efficiency < 100 {
		m := s.guide.model
		j.mostGain, j.levelCap, j.cutTo, j.capVZ = float32(m.Drive(e).Allowed), float32(m.Cap(f)), m.CapLimit*cs16.CapPenalty, e.CapVZ
	}
	return j
}

// gainsTooMuch counts the gain from what the speed cap leaves.
func (j *scoring) gainsTooMuch(before, after float32) bool {
	if before > j.levelCap {
		before *= j.cutTo / physics.Sqrt(before*before+j.capVZ*j.capVZ)
	}
	return (after-before)*(after+before) > j.mostGain-after*after*1e-6 && after != before
}

// idleStrafeCost keeps a flight from ending on a key that never accelerated.
const idleStrafeCost = 0.5

// cellOrigin keeps the numbers of cells positive.
const cellOrigin = 1 << 13

func (s *stepper) offer(i int) {
	b, c, j := &s.batch, &s.children[i], &s.scoring
	from := &c.parent.State
	vx, vy, speed, heading := b.VX[i], b.VY[i], b.Speed[i], b.Heading[i]
	if j.mostGain > 0 && j.gainsTooMuch(from.speed, speed) {
		return
	}
	earns := j.weight*b.X[i] + j.coast*vx + j.anyWay*speed - c.cost
	if j.lookahead != 0 && speed > 0 {
		earns -= j.lookahead * vx / speed
	}
	if heading > j.maxHeading || heading < -j.maxHeading {
		earns -= (num.Larger(heading, -heading) - j.maxHeading) * (strayCost * physics.DegreesPerCount)
	}
	earned := from.earned + float64(earns)
	score := earned + float64(s.tables.speedWorth(speed)+s.headingWorth(heading, c))
	if score < s.floor && s.sink != nil {
		return
	}
	count := c.strafing
	count.idle = count.idle && vx == from.vx && vy == from.vy
	if count.idle && s.tables.landing {
		earned, score = earned-idleStrafeCost, score-idleStrafeCost
	}
	cell := uint64(uint32(heading*j.perHeading + j.at))
	if j.changesLeft > 0 || s.keyboard.Keyed {
		cell |= uint64(count.Count)<<16 | uint64(count.Side&3)<<24
	}
	if s.keyboard.Keyed {
		offset := float32(int16(int32(c.Yaw) - int32(heading)))
		score += float64(s.tables.view.worth(offset*j.perViewCell, float32(c.Turn)*j.perMostTurn))
		cell |= uint64(c.Keys)<<26 | uint64(num.Bit(count.idle))<<30 |
			uint64(uint32(float32(c.Turn)*j.perTurn+j.at))<<32 | uint64(uint32(offset*j.perOffset+j.at))<<48
	}
	if s.sink == nil {
		s.floor = num.Larger(s.floor, score)
	} else if score >= s.floor {
		if slot := s.sink.Offer(cell, score, c.parent.Trail); slot != nil {
			slot.State = state{earned, vx, vy, speed, heading, c.Grip, count}
			slot.Input = physics.Input{
				Msec: s.guide.script.Msec, Yaw: physics.Angle(b.Yaw[i]), Forward: c.forward, Side: c.sideMove,
				Jump: s.frame.Jump, Duck: s.frame.Duck,
			}
		}
	}
}

// headingWorth reads the heading table. Outside a strafe a human is committed to
// the side that the view turns to, and a machine to neither.
func (s *stepper) headingWorth(heading float32, c *child) float32 {
	j, side := &s.scoring, c.Side
	row := &s.tables.headings[min(max(j.changesLeft-int(c.Count), 0), j.topLayer)]
	if side == 0 {
		if !s.keyboard.Keyed {
			return num.Larger(row.worth(heading), row.worth(-heading))
		}
		if side = 1; c.Turn < 0 && !s.frame.RunUp {
			side = -1
		}
	}
	return row.worth(heading * float32(side))
}
