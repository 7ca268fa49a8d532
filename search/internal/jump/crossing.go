package jump

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump/platform"
)

// replayAcross replays a plan between two platforms, up to the landing of its
// measured jump. It reports whether that is safely on the far one.
func replayAcross(c *platform.Crossing, script *flat.Script, p plan.Plan, near, far float64) (*plan.Trace, bool) {
	p.Boxes = c.Boxes(near, far)
	trace, err := p.Replay()
	if err != nil {
		return nil, false
	}
	if flights := objectives.Flights(trace); len(flights) >= len(script.TakeOffs) {
		frames := flights[len(script.TakeOffs)-1].Landing + 1
		p.Inputs, trace.States = p.Inputs[:frames], trace.States[:frames]
	}
	return trace, isAcross(c, trace.End().Player, far) && followsScript(trace, script)
}

func isAcross(c *platform.Crossing, end cs16.Player, far float64) bool {
	beyond := c.Across.Along(flat.Point{X: float64(end.Origin.X), Y: float64(end.Origin.Y)}) >= far+c.Margin()
	return beyond && end.Ducked && restsAt(plan.State{Player: end}, c.Height)
}

// landsAcross is replayAcross for the measured jump alone, from the player before it.
func landsAcross(c *platform.Crossing, script *flat.Script, player cs16.Player, flight []physics.Input, far float64) bool {
	sim := cs16.NewSim(script.Settings, world.New(c.Boxes(c.Near, far)))
	for _, in := range flight {
		if sim.Step(&player, in); player.OnGround {
			break
		}
	}
	return isAcross(c, player, far)
}

// widestCrossing moves the far platform out until the plan only just makes it,
// and returns the replay there and the gap's width.
func widestCrossing(gap platform.Gap, script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	c := gap.Cross(script, &p)
	if gap.Length > 0 && c.RunUp(c.Near) > gap.Length {
		return nil, 0
	}
	const steps, halvings = 32, 8
	from, to := c.LastFrames()
	// The approach does not depend on the far platform, so it is played once.
	approach, jump := p, script.JumpFrame()
	approach.Inputs, approach.Boxes = p.Inputs[:jump], c.Boxes(c.Near, to)
	before, err := approach.Replay()
	if err != nil {
		return nil, 0
	}
	lands := func(far float64) bool { return landsAcross(c, script, before.End().Player, p.Inputs[jump:], far) }
	step := max(to-from, 1) / steps
	far := to
	for ; !lands(far); far -= step {
		if far < to-steps*step {
			return nil, 0
		}
	}
	for range halvings {
		if step /= 2; lands(far + step) {
			far += step
		}
	}
	far -= c.Margin()
	if trace, ok := replayAcross(c, script, p, c.Near, far); ok {
		return trace, c.Width(c.Near, far)
	}
	return nil, 0
}

// fitCrossing replays a plan over a gap of the given width, which is at most
// its widest. The far wall then comes sooner, so the plan must duck sooner or
// take off farther from the edge. It slides up the wall only if nothing else
// fits, and returns nil if not even that does.
func fitCrossing(gap platform.Gap, t *steer.Trial, p plan.Plan, width float64) *plan.Trace {
	c, slack := gap.Cross(t.Script, &p), t.Value-width
	takeOff := t.Script.JumpFrame()
	// From here on a standing hull would meet the platform, if it were there.
	const groundReach = 2
	low := len(p.Inputs) - 1
	for low > takeOff+1 && t.Trace.States[low-1].Origin.Z <= gap.Height+cs16.RestHeight+groundReach {
		low--
	}
	const shifts = 8
	var scraping *plan.Trace
	for shift := range shifts + 1 {
		near := c.Near + slack*float64(shift)/shifts
		if gap.Length > 0 && c.RunUp(near) > gap.Length {
			break
		}
		far := near + width - 2*c.Overhang()
		// A long duck gains less, so one that is just in time for the wall may do better.
		for _, duck := range slices.Compact([]int{low, max(low, c.Reaches(far)-1), len(p.Inputs) - 1}) {
			ducked := p
			ducked.Inputs = slices.Clone(p.Inputs)
			for i := duck; i < len(p.Inputs); i++ {
				ducked.Inputs[i].Duck = true
			}
			if _, safe := replayAcross(c, t.Script, ducked, near, far+c.Margin()/2); !safe {
				continue
			}
			trace, ok := replayAcross(c, t.Script, ducked, near, far)
			if !ok || t.Script.Profile.Check(trace) != nil {
				continue
			}
			if !slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.Events.Collided && !s.OnGround }) {
				return trace
			}
			scraping = cmp.Or(scraping, trace)
		}
	}
	return scraping
}
