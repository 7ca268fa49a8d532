package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/vq3"
)

func (o RouteOptions) isQ3() bool { return o.Settings.Game == plan.Q3 }

// validateQ3 refuses what only CS 1.6 has.
func (o RouteOptions) validateQ3() error {
	c := &o.Course
	switch other := slices.IndexFunc(o.Moves, func(m objectives.Move) bool { return m != objectives.Bhop }); {
	case other >= 0:
		return fault.BadInput("the move %s is for cs16: q3 has only bhop", o.Moves[other])
	case o.Odds != nil || o.Safety || o.Record:
		return fault.BadInput("odds, and the objectives safety and record, are for cs16: q3 has no wheel and only the tas profile")
	case o.Profile.Strafes > 0:
		return fault.BadInput("a q3 route has no limit on strafes: only chain and overbounce do")
	case o.Server != "" || o.Blocks != "" || o.Gone != nil || o.Health != 0 && o.Health != q3.FullHealth || c.Motion != nil && c.Motion.Stamina != 0:
		return fault.BadInput("server, blocks, health and fuser2 are for cs16: a q3 route has rules")
	case c.Map != nil && len(c.boxes(SolidBlock, BhopBlock)) > 0:
		return fault.BadInput("a q3 course has either solid blocks or a map, not both")
	}
	return vq3.Setup{Settings: o.Settings.Q3, Msec: uint16(o.Msec)}.ValidateJump()
}

func (c *Course) q3Level() *q3.Level {
	return (&plan.Plan{Settings: c.settings, Map: c.Map, Live: new(server.Live)}).Q3Level()
}

// scorers returns the triggers that a map wants passed before its stop counts, each time the nearest next.
func (c *Course) scorers() (all []rules.Checkpoint) {
	if c.Map.Game() != plan.Q3 || !c.timed() || c.Via != nil || c.ends.start.Feature == nil {
		return nil
	}
	left, at := slices.Clone(c.q3Level().Scorers[c.ends.stop.Feature]), c.ends.start.Feature.Bounds.Centre()
	for len(left) > 0 && len(all) < MaxVia {
		next := slices.MinFunc(left, func(a, b *world.Feature) int {
			return cmp.Compare(a.Bounds.Nearest(at).Sub(at).Length(), b.Bounds.Nearest(at).Sub(at).Length())
		})
		all, at = append(all, rules.Checkpoint{Visit: rules.Pass, Place: rules.Touching(c.body(), next)}), next.Bounds.Centre()
		left = slices.DeleteFunc(left, func(f *world.Feature) bool { return f == next })
	}
	return all
}

// shunnedInQ3 returns where the movers of a plan's map can be. A trigger that is not simulated need not fill its bounds, so the step alone judges that.
func shunnedInQ3(p *plan.Plan) (boxes []physics.Box) {
	for _, f := range p.Q3Level().Shunned {
		if f.Role == world.Absent {
			boxes = append(boxes, f.Bounds)
		}
	}
	return boxes
}

// leftOutOfQ3 says what a map has that a route does without, for a try that has stopped at a step, or returns "".
func leftOutOfQ3(p *plan.Plan, from, to physics.Vec3) string {
	const near = 256
	level := p.Q3Level()
	distance := func(f *world.Feature) float32 {
		return min(f.Bounds.Nearest(from).Sub(from).Length(), f.Bounds.Nearest(to).Sub(to).Length())
	}
	for _, f := range level.Layout.Timers(world.TimerStop) {
		if _, asks := level.Scorers[f]; asks && distance(f) < near {
			return fmt.Sprintf("%s %s, and a route touches each trigger that adds to the score only once", f, f.Acts)
		}
	}
	if len(level.Shunned) > 0 {
		if f := slices.MinFunc(level.Shunned, func(a, b *world.Feature) int { return cmp.Compare(distance(a), distance(b)) }); distance(f) < near {
			return fmt.Sprintf("the map may need %s there, which is not simulated: it %s", f, f.Unsimulated)
		}
	}
	switch {
	case len(level.Layout.Weapons) > 0 && p.Map.Q3.Entities.HasTimer:
		return fmt.Sprintf("the map may need its %s, and weapons are not simulated", level.Layout.Weapons[0].Name)
	case len(level.Shunned) > 0:
		return fmt.Sprintf("the map may need %s or another mover, and those are not simulated", level.Shunned[0])
	default:
		return ""
	}
}

// whyNoStop returns a clause on why a Quake 3 map's timer is of no use, or "".
func (c *Course) whyNoStop() string {
	switch {
	case c.Map.Game() != plan.Q3:
		return ""
	case c.Map.Q3.Entities.Unreadable != "":
		return ", since " + c.Map.Warnings()[0]
	case !c.Map.Q3.Entities.HasTimer:
		return ""
	case !c.settings.Q3.Rules.IsDefrag():
		return ", since only DeFRaG's rules have the timer"
	default:
		return " that a trigger sets off, and what else may stop its timer, such as a button, an item or a target_multimanager, is not simulated"
	}
}
