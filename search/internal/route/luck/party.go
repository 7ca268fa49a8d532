package luck

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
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
	// caution sums, over the steps, the runs' mean alarm.
	caution float64
	// seconds, left and handicap are the means of the runs' time and ratings.
	seconds, left, handicap float64
	arrived, landed         bool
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

// dithers reports whether a party's step brought it hardly nearer to the goal. A stand does all that such steps are good for.
func (p *party) dithers() bool {
	return !p.arrived && !p.step.Rests && p.parent.left-p.left < leastProgress*(p.seconds-p.parent.seconds)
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
func (w *worker) Try(m pilot.Move)                                          { w.offered = append(w.offered, m) }
func (w *worker) Follow(m pilot.Move, _ *evaluate.Waypoint, _ float32)      { w.Try(m) }
func (w *worker) Consider(m pilot.Move, _ evaluate.Pose, _ evaluate.Rating) { w.Try(m) }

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
		if !runs[i].Arrived {
			p.handicap += share * speedWorth * float64(max(ampleSpeed*w.pilot.Top-runs[i].LevelVelocity().Length(), 0))
		}
	}
	p.landed = first.Stay == 0
	p.cell, p.niche = w.Evaluator.Cell(new(evaluate.PoseOf(&first.Stop))), w.Evaluator.Niche(new(evaluate.PoseOf(&first.Stop)))
	if first.Stay > 0 {
		// All that stay on the ground crowd each other.
		p.niche = uint64(p.step.Action)
	}
	return known
}

// lead plays the first run through a step, which fixes the step's end. It reports false if no way is known from there.
func (w *worker) lead(s *Step, r *run, depth int, f *Fortune) bool {
	if s.velocity = nil; !r.play(w.pilot, s, depth, f, nil) {
		return false
	}
	s.End, s.Footing, s.leg, s.velocity = r.Rest(), r.Footing, min(r.Leg, uint8(len(w.pilot.Checkpoints)-1)), new(r.LevelVelocity())
	_, known := w.Evaluator.Rate(&r.Stop)
	return known
}

// screen plays a new party's step on the scouts. The first to come through fixes its end.
func (w *worker) screen(p *party, daring bool) bool {
	const firstFew = 2
	w.scouts = w.scouts[:0]
	lost, ended := 0, false
	for i := range scouts {
		r := p.parent.runs[i]
		var ok bool
		if ended {
			ok = r.play(w.pilot, &p.step, p.depth, &w.overFortune, nil)
		} else {
			ok = w.lead(&p.step, &r, p.depth, &w.overFortune)
			ended = ok && !r.Arrived
		}
		if ok && p.step.reaches(&r.Stop) {
			w.scouts, p.caution = append(w.scouts, r), p.caution+r.alarm/scouts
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
	alarms := 0.0
	for ; played < partySize && (lost < mostLost || through == nil); played++ {
		r := &runs[played]
		*r = p.parent.runs[played]
		if r.play(w.pilot, &p.step, p.depth, &w.overFortune, nil) && p.step.reaches(&r.Stop) {
			through, alarms = append(through, played), alarms+r.alarm
		} else if lost++; r.Draw != nil {
			risk += drawRisk
		}
	}
	if through == nil {
		p.risk = math.Inf(1)
		return
	}
	for i := range runs {
		if _, found := slices.BinarySearch(through, i); !found {
			runs[i] = runs[through[i%len(through)]]
			runs[i].Luck = p.parent.runs[i].Luck
		}
	}
	p.runs, p.risk = runs, p.parent.risk+risk-math.Log(float64(len(through))/float64(played))
	p.caution = p.parent.caution + alarms/float64(len(through))
	w.rate(p, runs)
}

// grazes returns 1 for a run that has stopped within grazeRoom of an edge, and else 0.
func grazes(p *pilot.Pilot, r *pilot.Stop) float64 {
	var hit world.Hit
	for _, shift := range [...]physics.Vec3{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		at := r.Rest().AddScaled(grazeRoom, shift)
		if r.Footing == pilot.Ground && !r.Arrived && !p.World.Sweep(world.Ducked, at, at.Sub(physics.Vec3{Z: p.Settings.StepSize + 1}), &hit) {
			return 1
		}
	}
	return 0
}
