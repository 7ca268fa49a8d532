package luck

import (
	"math/rand/v2"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// runner is one run of a way.
type runner struct {
	*Player
	*Fortune
	Luck
	way   Way
	start physics.Vec3
	at    pilot.Stop
	// hops counts those of a draw, and slips the misses that it has gone on from.
	hops, slips int
}

// pass plays on until the nth step is done, or the run is lost. It also returns the FOG of the first try.
// A miss that ends on a floor where one of the latest steps begins is only a slip: the player goes on from there.
func (r *runner) pass(n int) (fog int, through bool) {
	fog, through = r.try(&r.way[n], n)
	for slips := 0; !through && slips < tuned.MostSlips; slips++ {
		from, again := r.resume(n)
		if again == nil {
			break
		}
		r.slips++
		_, through = r.try(again, from)
		for from++; through && from <= n && !r.at.Arrived; from++ {
			_, through = r.try(&r.way[from], from)
		}
	}
	return fog, through
}

// try plays the nth step or its stand-in. After a miss the runner is where that has ended, or nowhere.
func (r *runner) try(s *Step, n int) (fog int, through bool) {
	slip, m := r.slip(r.Fortune, n+r.slips*len(r.way)), s.moveAt(&r.at)
	if isHop(m) && r.Draw != nil {
		slip.FOG, r.hops = r.Draw[r.hops%len(r.Draw)], r.hops+1
	}
	r.plunges = !r.Restarts
	through = r.play(&r.at, s, r.Fortune, slip)
	r.plunges = false
	return slip.FOG * num.Bit(m.Timing == pilot.OnWheel), through
}

// resume returns the latest step up to the nth that a runner who has slipped can walk to, as it is played from a stand.
func (r *runner) resume(n int) (from int, again *Step) {
	if r.fell || r.Restarts || r.at.Footing != pilot.Ground {
		return 0, nil
	}
	r.lookFrom(&r.at)
	for from = n; from >= max(n-tuned.SlipBack, 0); from-- {
		begins, leg, step := r.start, uint8(0), r.way[from]
		if from > 0 {
			begins, leg = r.way[from-1].End, r.way[from-1].Leg
		}
		if way := geom.Level(begins.Sub(r.at.Rest())); leg > r.at.Leg || geom.Abs(begins.Z-r.at.Rest().Z) > r.Settings.StepSize/2 ||
			way.Length() > tuned.SlipReach || r.floorAlong(r.at.Rest(), way.Unit().At(0), way.Length()) < way.Length() {
			continue
		}
		switch {
		case step.Otherwise != nil:
			step.Move = *step.Otherwise
		case step.Timing == pilot.OnWheel && step.Action == pilot.Jump:
			r.takeRunUp(&step, begins, rand.New(rand.NewPCG(r.Seed, uint64(r.slips))))
		case step.Timing == pilot.OnWheel:
			continue
		}
		if !step.Rests {
			step.Spot = geom.Level(begins)
		}
		step.Rests, step.Brief, step.LeastSpeed = step.Action != pilot.Hold && step.Action != pilot.Kick, false, 0
		return from, &step
	}
	return 0, nil
}
