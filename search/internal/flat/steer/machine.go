package steer

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// straightAhead is an along that no speed reaches.
const straightAhead = 1e6

// brakingRoom is how far under the ceiling a machine tries to end a frame. The larger ones
// leave room to turn while braking.
var brakingRoom = [...]float32{capSlack / 4, capSlack, 0.25, 1.5}

// machinePush is one choice of a machine: an along for each parent, plus one for all.
type machinePush struct {
	alongs *column[float32]
	along  float32
	// A parent that is no faster than leastSpeed has made this choice under another name.
	leastSpeed float32
	// side is 0 for no push.
	side     int32
	keys     objectives.Keys
	wishSide float32
}

// expandMachine tries pushes of every useful strength to both sides, each with
// that side's key, and no push at all.
func (s *stepper) expandMachine(n int) {
	p, m := &s.parents, &s.meeting
	if !s.frame.HandsOff && n > 0 {
		leastSpeed := float32(-1)
		s.alongs = m.strengths(s.alongs[:0], s.quality.steps)
		for _, along := range s.alongs {
			s.pushBothWays(n, machinePush{alongs: &p.plain, along: along, leastSpeed: leastSpeed})
			leastSpeed = along
		}
		if slices.ContainsFunc(p.met[:n], m.mayOverTurn) {
			for _, by := range overTurns {
				overTurnAlongs(p, n, m, by.X, by.Y)
				s.pushBothWays(n, machinePush{alongs: &p.strong, leastSpeed: -1})
			}
		}
		for i := 0; i < len(brakingRoom) && s.scoring.tables.brakes; i++ {
			brakingAlongs(p, n, m, brakingRoom[i])
			s.pushBothWays(n, machinePush{alongs: &p.strong, leastSpeed: -1})
			s.pushBothWays(n, machinePush{alongs: &p.weak, leastSpeed: -1})
		}
	}
	s.filled = pushMachine(&s.children, s.room(n), p, n, m, &machinePush{alongs: &p.plain, along: straightAhead, leastSpeed: -1})
}

func (s *stepper) pushBothWays(n int, push machinePush) {
	for i, keys := range [...]objectives.Keys{objectives.Left, objectives.Right} {
		push.side, push.keys, push.wishSide = int32(1-2*i), keys, s.keyboard.presses[keys][0].wishSide
		s.filled = pushMachine(&s.children, s.room(n), &s.parents, n, &s.meeting, &push)
	}
}

//vector:loop
func overTurnAlongsGo(p *parents, n int, m *meeting, cos, sin float32) {
	for i := range n {
		p.strong[i] = m.overTurn(p.met[i], geom.XY{X: cos, Y: sin})
	}
}

//vector:loop
func brakingAlongsGo(p *parents, n int, m *meeting, under float32) {
	for i := range n {
		p.strong[i], p.weak[i] = m.braking(p.met[i], under)
	}
}

//vector:loop
func pushMachineGo(c *children, lane int, p *parents, n int, m *meeting, push *machinePush) int {
	for i := range n {
		next, allowed := p.hand[i], true
		if m.inFlight && push.side != 0 {
			next, allowed = next.strafing(push.side, m.keyboard)
		}
		if !allowed || push.alongs[i] == noPush || p.met[i] <= push.leastSpeed {
			continue
		}
		c.inherit(lane, &p.block, i, 0)
		c.hand[lane], c.Forward[lane], c.Side[lane] = next.pressing(push.keys), 0, push.wishSide
		c.Along[lane], c.TowardY[lane] = push.alongs[i]+push.along, float32(push.side|1)*lanes.TurnLeft
		c.KeyYaw[lane] = push.side * (physics.FullTurn / 4)
		lane++
	}
	return lane
}
