package hlstrafe

import "slices"

// Each action is given a copy of the guess to try things on.

func (f *frame) doAutojump(g guess) {
	if f.autojump.active() && !f.lgagst.active() && g.OnGround && !f.jumpHeld && !f.out.Jump {
		f.out.Jump = true
		f.autojump.use()
	}
}

func (f *frame) doDucktap(g guess) {
	switch {
	case !f.ducktap.active() || f.lgagst.active() || !g.OnGround:
	case g.Ducked:
		g.standUp()
		f.out.Duck = f.out.Duck && g.Ducked
	case g.InDuck:
		f.out.Duck = false
		f.ducktap.use()
	case g.canStandAbove():
		f.out.Duck = true
	}
}

// mayLeave holds what both kinds of lgagst need.
func (f *frame) mayLeave(g *guess) bool {
	return f.lgagst.active() && g.OnGround && f.Strafe != nil && f.Strafe.Type == MostSpeed && g.speed() >= float64(f.LeastLgagstSpeed)
}

// gainsMoreThanRunning reports whether a strafe makes a trial in the air faster than one on the ground.
func gainsMoreThanRunning(air, ground guess) bool {
	ground.OnGround = true
	ground.friction()
	ground.strafe()
	air.strafe()
	return air.speed() > ground.speed()
}

func (f *frame) lgagstJump(g guess) {
	if f.lgagstTaps || !f.mayLeave(&g) || f.jumpHeld || f.out.Jump {
		return
	}
	g.tire()
	g.slowed = g.slowed && !f.lgagst.capital
	air := g
	if air.jump(); gainsMoreThanRunning(air, g) {
		f.out.Jump = true
		f.lgagst.use()
	}
}

// lgagstTap looks a frame ahead, since a tap leaves the ground when it is released.
func (f *frame) lgagstTap(g guess) {
	if !f.lgagstTaps || !f.mayLeave(&g) || g.Ducked || g.InDuck || f.out.Duck {
		return
	}
	g.tire()
	g.friction()
	if g.strafeAndMove(); !g.canStandAbove() {
		return
	}
	if f.Version >= 5 {
		g.tire()
	}
	air := g
	air.InDuck = true
	if air.standUp(); gainsMoreThanRunning(air, g) {
		f.out.Duck = true
		f.lgagst.use()
	}
}

func (f *frame) doJumpbug(g guess) {
	if !f.jumpbug.active() || g.OnGround {
		return
	}
	if g.Ducked {
		g.standUp()
	}
	switch {
	case g.Ducked:
	case g.OnGround:
		if !f.out.Jump && !f.jumpHeld || f.out.Duck && f.duckHeld {
			f.out.Jump, f.out.Duck = true, false
		}
	default:
		if g.strafeAndMove(); g.OnGround {
			f.out.Jump, f.out.Duck = false, true
		}
	}
}

func (f *frame) duckBeforeGround(g guess) {
	if !f.beforeGround.active() || g.OnGround || f.out.Duck {
		return
	}
	if g.standUp(); g.Ducked {
		return
	}
	lands := g.OnGround
	if !lands {
		made := g.strafeAndMove()
		lands = g.OnGround || slices.ContainsFunc(made[:], isFloor)
	}
	if lands {
		f.out.Duck = true
		f.beforeGround.use()
	}
}

func (f *frame) duckBeforeCollision(g guess) {
	if !f.beforeCollision.active() || g.OnGround || f.out.Duck {
		return
	}
	if g.standUp(); g.Ducked || g.OnGround {
		return
	}
	low := g
	low.Ducked = true
	standing, ducked := g.strafeAndMove(), low.strafeAndMove()
	for i, leg := range standing {
		if isFloor(leg) || ducked[i].Fraction < leg.Fraction {
			return
		}
		if ducked[i].Fraction > leg.Fraction {
			if f.out.Duck = f.beforeCollision.capital || leg.Normal.Z != -1; f.out.Duck {
				f.beforeCollision.use()
			}
			return
		}
	}
}

// duckWithJumpNow never counts as a use.
func (f *frame) duckWithJumpNow(g guess) {
	f.out.Duck = f.out.Duck || f.duckWithJump.active() && !f.duckHeld && !g.Ducked && !g.InDuck && g.DuckTime == 0
}
