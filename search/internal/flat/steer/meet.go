package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// meeting is what a frame does to a parent before any choice is made.
type meeting struct {
	drive
	piece    flat.Piece
	keyboard *keyboard
	// A jump above levelCap is cut to cutTo, with capVZ counted in. None may be between barredFrom and barredTo.
	levelCap, cutTo, capVZ, barredFrom, barredTo float32
	// kept is the part of a hand that the frame takes over.
	kept     hand
	inFlight bool
	// msec is the frame's length. keepsKeys says that a change could not settle before the script ends.
	msec      int32
	keepsKeys bool
	// ceiling is the speed to brake to, and pieceShare the part of that which falls to the first piece.
	ceiling, pieceShare float32
}

func (s *stepper) newMeeting() meeting {
	model, f := s.guide.model, s.frame
	e, limit := &f.Events[0], min(model.Cap(f), math.MaxFloat32/2)
	m := meeting{
		drive: driveOf(model, e), keyboard: &s.keyboard, levelCap: float32(limit), cutTo: model.CapLimit * cs16.CapPenalty, capVZ: e.CapVZ,
		kept: -1, inFlight: f.InFlight, ceiling: s.guide.frames[s.played].ceiling, pieceShare: 1,
	}
	m.msec = int32(s.guide.script.Msec)
	m.keepsKeys = int32(len(s.guide.script.Frames)-s.played)*m.msec < s.keyboard.Settling
	m.piece, _ = model.Piece(f, 0)
	if s.played > 0 && !s.guide.script.ByLuck {
		m.barredFrom, m.barredTo = float32(limit-objectives.CapMargin-capSlack/8), float32(limit+objectives.CapMargin+capSlack)
	}
	if top := s.topTakeOff(); top > 0 && top < m.barredFrom {
		m.barredFrom, m.barredTo = top, math.MaxFloat32
	}
	if f.TakeOff || !f.InFlight {
		m.kept &^= strafeBits
	}
	if e.Walked {
		// On the ground the later pieces push too.
		m.pieceShare /= float32(len(f.Events))
	}
	return m
}

// topTakeOff returns the most speed with which a real player may begin this frame, or 0 for any.
// The guide only charges for more, and a beam with room to spare would keep it.
func (s *stepper) topTakeOff() float32 {
	script := s.guide.script
	if s.played == 0 || !s.frame.TakeOff || script.Profile.Flawless() || s.mayWait {
		return 0
	}
	return float32(script.Frames[s.played-1].Ceiling)
}

// braking returns the pushes that end the frame a little under its ceiling.
func (m *meeting) braking(speed, under float32) (strong, weak float32) {
	return m.alongsFor(speed, speed+(m.ceiling-under-speed)*m.pieceShare)
}

// parents are the survivors of a block that may go on. Their speed is what the cap leaves.
type parents struct {
	block
	// met is the speed that the push meets.
	met column[float32]
	// strong and weak are alongs to try, and plain is all zero.
	strong, weak, plain column[float32]
}

//vector:loop
func meetGo(to *parents, count int, from *block, n int, m *meeting) int {
	for i := range n {
		speed := from.speed[i]
		if speed > m.barredFrom && speed < m.barredTo {
			continue
		}
		if speed > m.levelCap {
			speed *= num.Smaller(m.cutTo/physics.Sqrt(speed*speed+m.capVZ*m.capVZ), 1)
		}
		to.vx[count], to.vy[count], to.speed[count], to.heading[count] = from.vx[i], from.vy[i], speed, from.heading[i]
		to.earned[count], to.yaw[count], to.hand[count], to.trail[count] = from.earned[i], from.yaw[i], from.hand[i]&m.kept, from.trail[i]
		to.met[count], to.unsettled[count] = m.piece.Coast(speed), from.unsettled[i]
		count++
	}
	return count
}

// inherit fills what any child takes from its parent.
func (c *children) inherit(lane int, from *block, i int, cost float32) {
	c.VX[lane], c.VY[lane], c.fromVX[lane], c.fromSpeed[lane] = from.vx[i], from.vy[i], from.vx[i], from.speed[i]
	c.earned[lane], c.trail[lane] = from.earned[i]-cost, from.trail[i]
}
