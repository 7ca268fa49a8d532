package luck

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// expand returns the children of a proven party whose step its scouts come through. If it
// is daring, some of them may be lost.
func (w *worker) expand(from *party, salt uint64, s sweep) (children []*party) {
	first := leader(from.runs)
	w.offered = w.offered[:0]
	for i, share := range luckShares {
		slowed := first.Stop
		slowed.Velocity.X, slowed.Velocity.Y = share*slowed.Velocity.X, share*slowed.Velocity.Y
		w.proposer.Advised(&slowed, salt+uint64(i), w)
	}
	dice := rand.New(rand.NewPCG(salt, from.cell))
	// A button takes some turning to and fro.
	s.restless = s.restless || w.pilot.Checkpoints[first.Leg].Button != nil && w.pilot.Checkpoints[first.Leg].Place.Distance(first.Origin) < nearLeap
	try := func(step Step) {
		// A stand makes the steps on the same floor before it needless.
		for on := from; on != nil && on.runs != nil; on = on.parent {
			child := &party{parent: on, step: step, depth: on.depth + 1, risk: on.risk, caution: on.caution}
			if !w.screen(child, s.daring) || !s.restless && child.dithers() {
				break
			}
			if children = append(children, child); !step.Rests {
				break
			}
		}
	}
	if known := w.precedent(from); known != nil {
		try(*known)
		for range variations {
			try(w.varied(*known, dice))
		}
	}
	if leap, near := w.nextLeap(first); near {
		for range leaps {
			try(w.runningJump(first, leap, dice))
		}
		for _, step := range w.stands[siteOf(first)] {
			try(step)
		}
	}
	for _, m := range w.scripts {
		if off := m.Spot.At(m.Target.Z).Sub(first.Rest()); off.Length() < scriptReach && geom.Abs(off.Z) < 1 {
			try(Step{Move: m})
		}
	}
	runs := 0
	for _, m := range w.offered {
		if runs += num.Bit(m.Action == pilot.Run); m.Action != pilot.Replay && (m.Action != pilot.Run || runs <= mostRuns) {
			try(w.stepOf(m, first, dice))
		}
	}
	if children == nil {
		return nil
	}
	for range variations {
		try(w.varied(slices.MaxFunc(children, func(a, b *party) int { return cmp.Compare(w.score(a), w.score(b)) }).step, dice))
	}
	return children
}

// stepOf gives a move its timing, and fills in by chance how it meets each FOG.
func (w *worker) stepOf(m pilot.Move, from *run, dice *rand.Rand) Step {
	const longestScroll, seldom, often = 2, 0.3, 0.5
	chance := func(share float64) bool { return dice.Float64() < share }
	if m.Action != pilot.Jump && m.Action != pilot.Tap {
		// Short steps would crowd out the flights, and nobody could follow them.
		if m.Action <= pilot.Stand && w.pilot.Checkpoints[from.Leg].Place.Distance(from.Origin) > nearCheckpoint {
			m.Wait = max(m.Wait, uint16(w.pilot.Frames(shortestRun)))
		}
		return Step{Move: m}
	}
	if m.Timing = pilot.OffWheel; from.Stay == 0 && from.Landed() && m.Wait <= longestScroll {
		m.Timing = pilot.OnWheel
	} else if chance(seldom) {
		m.Wait += objectives.MaxTechniqueFOG
	}
	if w.pilot.JumpCap != strafe.Unlimited && chance(seldom) {
		m.MostSpeed = w.pilot.JumpCap - capRoom
	}
	if !chance(seldom) {
		m.Target = w.centred(m.Target)
	}
	m.Crouch = m.Crouch && chance(seldom)
	if m.Duck = w.pilot.Standup && chance(seldom); chance(often) {
		m.Style = pilot.Brake
	}
	s := Step{Move: m, Late: Flight{m.Style, m.Duck}}
	if chance(seldom) {
		s.Late = Flight{pilot.Style(dice.IntN(int(pilot.Brake) + 1)), w.pilot.Standup && chance(often)}
	}
	return s
}

// centred moves a target away from the edges of its floor.
func (w *worker) centred(target physics.Vec3) physics.Vec3 {
	var hit world.Hit
	up := physics.Vec3{Z: 2 * cs16.DuckDrop}
	if !w.pilot.World.Sweep(world.Ducked, target.Add(up.Scale(0.25)), target.Sub(up), &hit) || hit.StartSolid {
		return target
	}
	for _, axis := range [...]physics.Vec3{{X: 1}, {Y: 1}} {
		ahead, behind := w.pilot.World.FloorAlong(hit.End, axis, 2*edgeRoom), w.pilot.World.FloorAlong(hit.End, axis.Scale(-1), 2*edgeRoom)
		room := min(edgeRoom, (ahead+behind)/2)
		target = target.AddScaled(max(room-behind, 0)-max(room-ahead, 0), axis)
	}
	return target
}

// varied returns a step with one thing changed.
func (w *worker) varied(s Step, dice *rand.Rand) Step {
	const scatter, waitScatter, styles = 20, 6, int(pilot.CurveRight) + 1
	switch choice := dice.IntN(8); {
	case s.Action == pilot.Replay:
		s.Spot = s.Spot.AddScaled(strafe.NearSpot*(2*dice.Float32()-1), s.Script.Along)
	case s.Rests && choice%2 == 1 && choice < 4:
		s.Spot = s.Spot.AddScaled(scatter*dice.Float32(), geom.Heading(2*math.Pi*dice.Float32()))
	case choice == 0:
		s.Style = pilot.Style(dice.IntN(styles))
	case choice == 1:
		s.Late.Style = pilot.Style(dice.IntN(styles))
	case choice == 2:
		s.Duck = !s.Duck && w.pilot.Standup
	case choice == 3:
		s.Late.Duck = !s.Late.Duck && w.pilot.Standup
	case choice == 4:
		s.Early, s.Wait = dice.IntN(4) > 0, uint16(max(int(s.Wait)+dice.IntN(2*waitScatter+1)-waitScatter, 1))
	default:
		s.Target.X, s.Target.Y = s.Target.X+scatter*(2*dice.Float32()-1), s.Target.Y+scatter*(2*dice.Float32()-1)
	}
	return s
}

// precedent returns the step that the best way so far takes from about where a party is, or nil.
func (w *worker) precedent(from *party) *Step {
	var best *Step
	least := float32(likeReach)
	for _, on := range w.known {
		there := &on.parent.step
		if distance := there.End.Sub(from.step.End).Length(); distance < least && on.parent.landed == from.landed {
			best, least = &on.step, distance
		}
	}
	return best
}
