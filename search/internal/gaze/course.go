package gaze

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// headings returns the way that the player goes around each frame, over some frames to either side. Where they
// go nowhere, it is the way that they will go next.
func headings(run *plan.Trace, around int) []physics.Angle {
	const leastSpeed = 20
	sums := make([]geom.XY, len(run.States)+1)
	for i := range run.States {
		sums[i+1] = sums[i].AddScaled(1, geom.Level(run.Before(i).Velocity))
	}
	all, unknown := make([]physics.Angle, len(run.States)), 0
	for i := range all {
		from, to := max(i-around, 0), min(i+around+1, len(all))
		way := sums[to].Sub(sums[from])
		if around == 0 {
			way = geom.Level(run.Before(i).Velocity)
		}
		for ; unknown <= i && way.Length() > leastSpeed*float32(to-from); unknown++ {
			all[unknown] = way.Angle()
		}
	}
	for ; unknown < len(all); unknown++ {
		if all[unknown] = run.Inputs[0].Yaw; unknown > 0 {
			all[unknown] = all[unknown-1]
		}
	}
	return all
}

// course returns a view for each frame that is as near to the wanted one as smooth turns allow, and that is the wanted one in each bound frame.
func course(wanted []View, bound []bool) []View {
	// easyTurn is how fast the view turns where it has the time, in counts.
	const easyTurn = 8 / physics.DegreesPerCount
	views, next := make([]View, len(wanted)), 0
	for i := range views {
		for next < len(bound) && (next < i || !bound[next]) {
			next++
		}
		views[i] = wanted[i]
		if i > 0 && next > i {
			views[i] = views[i-1].toward(wanted[i], easyTurn)
		}
		left := float64(next - i)
		switch {
		case next == len(bound) || next == i || views[i].apart(wanted[next]) <= left*easyTurn:
		case i == 0:
			views[i] = wanted[next].toward(wanted[i], left*easyTurn)
		default:
			way := views[i-1].apart(wanted[next])
			views[i] = views[i-1].toward(wanted[next], max(way/(left+1), way-left*plannedTurn))
		}
	}
	return views
}
