package luck

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// party is some runs that have played the same steps. Parties form a tree from the start.
type party struct {
	parent *party
	step   Step
	depth  int
	// runs is nil until the party is proven: played in full. It is dropped again when it is far behind.
	runs []run
	// risk is minus the logarithm of the chance to get here.
	risk float64
	// seconds, left and handicap are the means of the runs' time and ratings.
	seconds, left, handicap float64
	arrived                 bool
	cell, niche             uint64
}

// leader returns the first run that has not arrived.
func leader(runs []run) *run {
	return &runs[max(slices.IndexFunc(runs, func(r run) bool { return !r.Arrived }), 0)]
}

// chain returns the parties from the start to this one.
func (p *party) chain() (all []*party) {
	for ; p != nil; p = p.parent {
		all = append(all, p)
	}
	slices.Reverse(all)
	return all
}

// worker plays steps on parties.
type worker struct {
	*Planner
	pilot    *pilot.Pilot
	proposer *propose.Proposer
	offered  []pilot.Move
	scouts   []run
}

// Play and Consider take the proposer's offers.
func (w *worker) Play(m pilot.Move)                { w.offered = append(w.offered, m) }
func (w *worker) Consider(m pilot.Move, _ float64) { w.Play(m) }

// rate fills in a party's means, and reports false if the guide knows no way on for its leader.
func (w *worker) rate(p *party, runs []run) bool {
	first := leader(runs)
	lead, known := w.Evaluator.Rate(&first.Stop)
	p.seconds, p.left, p.handicap, p.arrived = 0, 0, 0, first.Arrived
	for i := range runs[:min(len(runs), scouts)] {
		rating, ok := w.Evaluator.Rate(&runs[i].Stop)
		if !ok {
			rating = lead
		}
		share := 1 / float64(min(len(runs), scouts))
		p.seconds += share * float64(float32(runs[i].Frame)*w.pilot.Tau)
		p.left, p.handicap = p.left+share*float64(rating.Left), p.handicap+share*float64(rating.Handicap)
	}
	p.cell, p.niche = evaluate.Cell(&first.Runner), w.Evaluator.Niche(&first.Runner)
	return known
}

// expand returns the children of a proven party whose step its scouts come through. If it
// is daring, some of them may be lost.
func (w *worker) expand(from *party, salt uint64, daring bool) (children []*party) {
	first := leader(from.runs)
	w.offered = w.offered[:0]
	for i, share := range luckShares {
		slowed := first.Stop
		slowed.Velocity.X, slowed.Velocity.Y = share*slowed.Velocity.X, share*slowed.Velocity.Y
		w.proposer.Advised(&slowed, salt+uint64(i), w)
	}
	dice := rand.New(rand.NewPCG(salt, from.cell))
	for _, m := range w.offered {
		if m.Line != nil || m.Action == pilot.Recite {
			continue
		}
		if child := (&party{parent: from, step: w.stepOf(m, first, dice), depth: from.depth + 1, risk: from.risk}); w.screen(child, daring) {
			children = append(children, child)
		}
	}
	return children
}

// stepOf gives a move its timing, and fills in by chance how it meets each FOG.
func (w *worker) stepOf(m pilot.Move, from *run, dice *rand.Rand) Step {
	const longestScroll, seldom, often = 2, 0.3, 0.5
	chance := func(share float64) bool { return dice.Float64() < share }
	if m.Action != pilot.Jump && m.Action != pilot.Tap {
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

// screen plays a new party's step on the scouts. The first to come through fixes its end.
func (w *worker) screen(p *party, daring bool) bool {
	const firstFew = 2
	w.scouts = w.scouts[:0]
	lost, ended := 0, false
	for i := range scouts {
		r := p.parent.runs[i]
		ok := r.play(w.pilot, &p.step, p.depth, &w.lucks[i], &w.overFortune, nil)
		if ok && !ended {
			p.step.End, p.step.Footing, p.step.leg, ended = terrain.Rest(&r.Player), r.Footing, r.Leg, !r.Arrived
			if _, known := w.Evaluator.Rate(&r.Stop); !known {
				ok, ended = false, false
			}
		}
		if ok && p.step.reaches(&r.Stop) {
			w.scouts = append(w.scouts, r)
		} else if lost++; !daring || i+1 == firstFew && lost == firstFew {
			return false
		}
	}
	// Its proof will tell better, so this is hopeful.
	p.risk += float64(lost) / (2 * scouts)
	return len(w.scouts) > 0 && w.rate(p, w.scouts)
}

// prove plays a party's step on all its runs, and prices those that are lost. Copies of the others take their places.
func (w *worker) prove(p *party) {
	runs, played, lost, risk := make([]run, partySize), 0, 0, 0.0
	var through []int
	for ; played < partySize && (lost < mostLost || through == nil); played++ {
		r, l := &runs[played], &w.lucks[played]
		*r = p.parent.runs[played]
		if r.play(w.pilot, &p.step, p.depth, l, &w.overFortune, nil) && p.step.reaches(&r.Stop) {
			through = append(through, played)
		} else if lost++; l.Draw != nil {
			risk += drawRisk
		}
	}
	for i := range runs {
		if _, found := slices.BinarySearch(through, i); !found {
			runs[i] = runs[through[i%len(through)]]
		}
	}
	p.runs, p.risk = runs, p.parent.risk+risk-math.Log(float64(len(through))/float64(played))
	w.rate(p, runs)
}
