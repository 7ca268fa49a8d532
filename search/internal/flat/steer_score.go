package flat

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// judge holds what scoring needs, worked out once for a frame.
type judge struct {
	weight, coast, lookahead, brisk float32
	maxHeading                      float32
	// mostGain limits the rise in speed squared, if above 0.
	mostGain float32
	// A jump faster than levelCap is cut to cutTo, with capVZ counted in.
	levelCap, cutTo, capVZ float32
	// changesLeft is the changes of side that a flight's first strafe leaves.
	changesLeft, topLayer              int
	perHeading, perTurn, perOffset, at float32
	perMostTurn, perViewCell           float32
}

func (s *stepper) newJudge() judge {
	f, goal, q, rules := s.frame, s.guide.script.Goal.Distance, &s.quality, &s.guide.script.Rules
	_, brisk := s.guide.speedValue(f)
	j := judge{
		weight: float32(goal * f.weight), coast: float32(goal * f.coast), lookahead: float32(goal * f.lookahead), brisk: float32(brisk),
		maxHeading: physics.FullTurn, changesLeft: rules.Profile.Strafes, topLayer: len(s.outlook.headings) - 1,
		perHeading: 1 / counts(q.headingCell), perTurn: 1 / counts(q.turnCell), perOffset: 1 / counts(q.offsetCell),
		at: float32(cellOrigin + q.shift), perMostTurn: 1 / float32(max(s.keyboard.mostTurn, 1)),
	}
	if s.human {
		j.perViewCell = 1 / counts(s.guide.offsetCell)
	}
	if f.maxHeading > 0 {
		j.maxHeading = counts(f.maxHeading)
	}
	if e := &f.events[0]; !e.Walked && rules.Profile.Efficiency < 100 {
		m := s.guide.model
		j.mostGain, j.levelCap, j.cutTo, j.capVZ = float32(m.drive(e).allowed), float32(m.cap(f)), m.capLimit*cs16.CapPenalty, e.CapVZ
	}
	return j
}

// gainsTooMuch counts the gain from what the speed cap leaves.
func (j *judge) gainsTooMuch(before, after float32) bool {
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
	b, c, j := &s.batch, &s.children[i], &s.judge
	from := &c.parent.State
	vx, vy, speed, heading := b.VX[i], b.VY[i], b.Speed[i], b.Heading[i]
	if j.mostGain > 0 && j.gainsTooMuch(from.speed, speed) {
		return
	}
	earns := j.weight*b.X[i] + j.coast*vx + j.brisk*speed - c.cost
	if j.lookahead != 0 && speed > 0 {
		earns -= j.lookahead * vx / speed
	}
	if heading > j.maxHeading || heading < -j.maxHeading {
		earns -= (larger(heading, -heading) - j.maxHeading) * (strayCost * physics.DegreesPerCount)
	}
	earned := from.earned + float64(earns)
	score := earned + float64(s.outlook.speedWorth(speed)+s.headingWorth(heading, c))
	if score < s.floor && s.sink != nil {
		return
	}
	count := c.strafing
	count.idle = count.idle && vx == from.vx && vy == from.vy
	if count.idle && s.outlook.landing {
		earned, score = earned-idleStrafeCost, score-idleStrafeCost
	}
	cell := uint64(uint32(heading*j.perHeading + j.at))
	if j.changesLeft > 0 || s.human {
		cell |= uint64(count.strafes)<<16 | uint64(count.side&3)<<24
	}
	if s.human {
		offset := float32(int16(int32(c.yaw) - int32(heading)))
		score += float64(s.view.worth(offset*j.perViewCell, float32(c.turn)*j.perMostTurn))
		cell |= uint64(c.keys)<<26 | uint64(index(count.idle))<<30 |
			uint64(uint32(float32(c.turn)*j.perTurn+j.at))<<32 | uint64(uint32(offset*j.perOffset+j.at))<<48
	}
	if s.sink == nil {
		s.floor = larger(s.floor, score)
	} else if score >= s.floor {
		if slot := s.sink.Offer(cell, score, c.parent.Trail); slot != nil {
			slot.State = state{earned, vx, vy, speed, heading, c.hands, count}
			slot.Input = physics.Input{
				Msec: s.guide.script.Msec, Yaw: physics.Angle(b.Yaw[i]), Forward: c.forward, Side: c.sideMove,
				Jump: s.frame.jump, Duck: s.frame.duck,
			}
		}
	}
}

// headingWorth reads the heading table. Outside a strafe a human is committed to
// the side that the view turns to, and a machine to neither.
func (s *stepper) headingWorth(heading float32, c *child) float32 {
	j, side := &s.judge, c.side
	row := &s.outlook.headings[min(max(j.changesLeft-int(c.strafes), 0), j.topLayer)]
	if side == 0 {
		if !s.human {
			return larger(row.worth(heading), row.worth(-heading))
		}
		if side = 1; c.turn < 0 && !s.frame.runUp {
			side = -1
		}
	}
	return row.worth(heading * float32(side))
}
