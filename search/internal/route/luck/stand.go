package luck

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/pool"
)

// A person takes a hard leap alone: stop, back up, wait for the stamina timer, run and jump. A stand
// wipes out all luck before it, so such jumps are searched for once for each patch of floor.

// site names a patch of floor.
type site uint64

func siteOf(r *run) site {
	const width, height = 72, 12
	at := r.Rest()
	return site(evaluate.Hash(physics.Vec3{X: at.X / width, Y: at.Y / width, Z: at.Z / height}, float32(r.Leg)))
}

// stand is a jump from a stand, with what it is worth and where it ends.
type stand struct {
	Step
	worth float64
	site  site
}

var worthless = math.Inf(-1)

// findStands fills in the stands of a run's site, if it is near a leap and the run can stop there.
func (p *Planner) findStands(from *run) {
	first, here := p.workers[0], siteOf(from)
	if _, known := p.stands[here]; known {
		return
	}
	if _, near := first.nextLeap(from); !near {
		return
	}
	rested, _, stops := first.pilot.Record(&from.Stop, pilot.Move{Action: pilot.Halt, Rests: true, Spot: from.At(), Target: from.Origin}, nil)
	if !stops || rested.Arrived {
		return
	}
	ledges := first.ledgesFrom(&rested)
	var best []stand
	for generation := uint64(0); generation < standGenerations && ledges != nil; generation++ {
		brood := make([]stand, standBrood)
		pool.Run(p.Workers, len(brood), func(worker, i int) {
			w, dice := p.workers[worker], rand.New(rand.NewPCG(p.Seed+uint64(here), p.sweeps<<32+generation<<16+uint64(i)))
			if best != nil && i%3 > 0 {
				brood[i] = w.guess(&rested, w.varied(best[dice.IntN(len(best))].Step, dice))
			} else {
				ledge := ledges[dice.IntN(len(ledges))]
				brood[i] = w.guess(&rested, w.jumpTo(&rested, ledge[dice.IntN(len(ledge))], dice))
			}
		})
		brood = bestOfEach(brood, standTests)
		pool.Run(p.Workers, len(brood), func(worker, i int) { p.workers[worker].testStand(&rested, &brood[i]) })
		best = bestOfEach(append(best, brood...), keptStands)
	}
	p.stands[here] = nil
	for _, s := range best {
		p.stands[here] = append(p.stands[here], s.Step)
	}
}

// bestOfEach returns some of the best stands, with at most two that end at one site.
func bestOfEach(all []stand, count int) (best []stand) {
	slices.SortStableFunc(all, func(a, b stand) int { return cmp.Compare(b.worth, a.worth) })
	taken := map[site]int{}
	for _, s := range all {
		if taken[s.site]++; taken[s.site] <= 2 && s.worth > worthless && len(best) < count {
			best = append(best, s)
		}
	}
	return best
}

// ledgesFrom returns the points that are nearer the goal and that no straight walk gets to, site by site.
func (w *worker) ledgesFrom(from *pilot.Stop) (ledges [][]physics.Vec3) {
	guide, at, pace := w.Evaluator.Guides[from.Leg], from.Rest(), w.Evaluator.Pace
	ahead, _ := w.Evaluator.Look(from)
	points, index := guide.Floors(at, standReach), map[site]int{}
	for _, on := range guide.Path(ahead, standReach, nil) {
		if !on.InAir {
			points = append(points, on.At)
		}
	}
	for _, point := range points {
		there, known := guide.Look(point)
		if !known || there.Time >= ahead.Time || geom.Level(point.Sub(at)).Length() > longestRunUp+pace.Reach(pace.Jump(w.pilot.Top, 0), point.Z-at.Z) {
			continue
		}
		var r run
		r.Origin, r.Ducked = point, true
		if _, seen := index[siteOf(&r)]; !seen {
			index[siteOf(&r)], ledges = len(ledges), append(ledges, nil)
		}
		ledges[index[siteOf(&r)]] = append(ledges[index[siteOf(&r)]], point)
	}
	ledges = slices.DeleteFunc(ledges, func(ledge []physics.Vec3) bool {
		return w.walk(at, geom.Level(ledge[0].Sub(at))).Sub(ledge[0]).Length() < strafe.NearSpot
	})
	if len(ledges) == 0 {
		return nil
	}
	return ledges
}

// walk returns the point of rest that a straight walk by some offset gets to.
func (w *worker) walk(from physics.Vec3, offset geom.XY) physics.Vec3 {
	const shortOfEdge = 0.5
	length := w.pilot.World.FloorAlong(from, offset.Unit().At(0), offset.Length()+shortOfEdge) - shortOfEdge
	to, leeway := from.AddScaled(max(length, 0), offset.Unit().At(0)), physics.Vec3{Z: w.pilot.Settings.StepSize}
	var hit world.Hit
	if w.pilot.World.Sweep(world.Ducked, to.Add(leeway), to.Sub(leeway), &hit) && !hit.StartSolid {
		return hit.End
	}
	return to
}

// jumpTo makes up a jump from a stand to some target.
func (w *worker) jumpTo(from *pilot.Stop, target physics.Vec3, dice *rand.Rand) Step {
	const mostBend, scatter = 0.9, 8
	around := func() float32 { return 2*dice.Float32() - 1 }
	edge := from.Rest()
	edge = w.walk(edge, geom.Heading(math.Pi*around()).Scale(longestRunUp/2*dice.Float32()))
	edge = w.walk(edge, geom.Level(target.Sub(edge)))
	m := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Rests: true, Target: target, Wait: uint16(w.pilot.Frames(beyondAnyEdge)), Duck: w.pilot.Standup}
	back := geom.Level(edge.Sub(target)).Unit()
	if dice.IntN(3) == 0 {
		// On a narrow ledge the run-up goes along it, and the flight turns.
		back, m.Corners.Count, m.Corners.At[0] = back.Turn(geom.Heading(mostBend*around())), 1, geom.Level(edge)
	}
	room := w.walk(edge, back.Scale(longestRunUp+grazeRoom)).Sub(edge).Length() - grazeRoom
	length := max(room, 0) * max(dice.Float32(), dice.Float32())
	m.Spot = geom.Level(edge).AddScaled(length, back)
	if dice.IntN(2) == 0 {
		m.Wait = uint16(w.pilot.Frames(dice.Float32() * (stopTime/2 + length/w.pilot.Top)))
	}
	if dice.IntN(3) > 0 {
		m.Target, m.Style = w.centred(target), pilot.Style(dice.IntN(int(pilot.Brake)+1))
	}
	m.Target.X, m.Target.Y = m.Target.X+scatter*around(), m.Target.Y+scatter*around()
	return Step{Move: m}
}

// placed returns a run that stands ready near a step's spot, or false if no walk gets there.
func (w *worker) placed(from *pilot.Stop, s *Step, off geom.XY) (run, bool) {
	r, at, spot := run{Stop: *from}, from.Rest(), s.Spot.AddScaled(1, off)
	to := w.walk(at, spot.Sub(from.At()))
	r.Origin, r.Grip.Yaw, r.Grip.Turn = r.Origin.Add(to.Sub(at)), s.Facing(), 0
	r.Frame += int32(w.pilot.Frames(to.Sub(at).Length() / w.pilot.Top))
	return r, geom.Level(to).Sub(spot).Length() < 1 && !w.pilot.World.Inside(r.Hull(), r.Origin)
}

// guess plays a step once, as badly as a player does, so that the best guesses are not those at the limit.
func (w *worker) guess(from *pilot.Stop, s Step) stand {
	r, ok := w.placed(from, &s, geom.XY{})
	if !ok {
		return stand{worth: worthless}
	}
	m := s.Move
	m.Haste, m.Slump = uint8(w.overFortune.TimingError), w.overFortune.slump
	r.Stop, _, ok = w.pilot.Record(&r.Stop, m, nil)
	before, _ := w.Evaluator.Rate(from)
	if after, known := w.Evaluator.Rate(&r.Stop); ok && known && after.Left < before.Left && siteOf(&r) != siteOf(&run{Stop: *from}) {
		return stand{s, after.Score - w.price*alarmRisk*grazes(w.pilot, &r.Stop), siteOf(&r)}
	}
	return stand{worth: worthless}
}

// testStand prices what a few runs with errors make of a stand, and whether they can stop after it.
func (w *worker) testStand(from *pilot.Stop, s *stand) {
	const runs, lossAlarm, stopping = 6, 40, 0.15
	s.worth = 0
	for i := range runs {
		r, ok := w.placed(from, &s.Step, geom.Heading(2*math.Pi*float32(i)/runs).Scale(strafe.NearSpot-1))
		if r.Seed = uint64(s.site) + uint64(i); i > 0 {
			ok = ok && r.play(w.pilot, &s.Step, 0, &w.overFortune, nil) && s.reaches(&r.Stop)
		} else if !ok || !w.lead(&s.Step, &r, 0, &w.overFortune) {
			s.worth = worthless
			return
		}
		rating, known := w.Evaluator.Rate(&r.Stop)
		if !ok || !known {
			stop := s.Stop()
			stop.Frame, stop.Started = r.Frame, r.Started
			rating, _ = w.Evaluator.Rate(&stop)
			r.alarm = lossAlarm
		} else if end, _, stays := w.pilot.Record(&r.Stop, pilot.Move{Action: pilot.Stand, Wait: uint16(w.pilot.Frames(stopping)), Target: r.Origin}, nil); !r.Arrived && (!stays || !s.reaches(&end)) {
			r.alarm += rescueAlarm
		}
		s.worth += (rating.Score - w.price*alarmRisk*r.alarm) / runs
	}
}
