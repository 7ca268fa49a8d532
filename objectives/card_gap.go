package objectives

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// edgeRounding is how exactly an edge is found.
const edgeRounding = 0.5

// crouched returns where the origin of a ducked player with the same feet is.
func crouched(trace *plan.Trace, s plan.State) physics.Vec3 {
	return trace.Body().Lower(s.Hull(), s.Origin)
}

// footing is where a ducked player stands, in the world of that moment.
type footing struct {
	world *world.World
	at    physics.Vec3
}

// walk goes level by an offset, or as far as the floor does, and returns how far that was.
func (f *footing) walk(x, y float32) float64 {
	offset := physics.Vec3{X: x, Y: y}
	walked := f.world.FloorAlong(f.at, offset.Unit(), offset.Length())
	f.at = f.at.AddScaled(walked, offset.Unit())
	return float64(walked)
}

// sidle goes along an edge toward a point, on each axis in turn.
func (f *footing) sidle(to physics.Vec3) {
	// Farther along, it would be another jump.
	const most = 96
	f.walk(min(max(to.X-f.at.X, -most), most), 0)
	f.walk(0, min(max(to.Y-f.at.Y, -most), most))
}

// measure finds the gap, the demand and the slack.
func (j *RouteJump) measure(trace *plan.Trace, worldBefore func(frame int) *world.World) {
	if !trace.States[j.LandingFrame].OnGround {
		return
	}
	near, far := footing{at: crouched(trace, trace.Before(j.TakeOffFrame))}, footing{at: crouched(trace, trace.States[j.LandingFrame])}
	line := far.at.Sub(near.at)
	length, width := line.Horizontal(), float64(trace.Body().Width())
	near.world = worldBefore(j.TakeOffFrame)
	spare := near.walk(line.X, line.Y)
	// A live world is posed in place, so the take-off's must be done with before the landing's is asked for.
	nearEdge := near.at
	if length-spare > edgeRounding {
		near.sidle(far.at)
	}
	far.world = worldBefore(j.LandingFrame + 1)
	spare += far.walk(-line.X, -line.Y)
	if length-spare > edgeRounding {
		j.Gap, j.Slack = length-spare+width, &spare
		if !walkable(trace, far, nearEdge) {
			far.sidle(near.at)
			// Whole units, as maps are built, so that like gaps rank alike.
			j.NarrowestGap = math.Round(min(j.Gap, far.at.Sub(near.at).Horizontal()+width))
		}
	}
	j.Demand = Demand(&trace.Settings, j.NarrowestGap, j.Height)
	if j.Height <= float64(trace.Settings.Player().StepSize) || spare > length+edgeRounding {
		return
	}
	above := 0.0
	for _, state := range trace.States[j.TakeOffFrame:j.LandingFrame] {
		rise := max(float64(state.Velocity.Z), 0)
		above = max(above, float64(state.Origin.Z-j.To.Z)+rise*rise/(2*float64(trace.Settings.Player().Gravity)))
	}
	if j.Slack == nil || above < spare {
		j.Slack = &above
	}
}

// walkable reports whether mere steps lead straight to a point, past nothing that ends a run.
// A flight over stairs or a dip crosses no gap that needs a jump.
func walkable(trace *plan.Trace, from footing, to physics.Vec3) bool {
	const stride = 8
	step, at := physics.Vec3{Z: trace.Settings.Player().StepSize}, from.at
	for left := int(math.Ceil(to.Sub(at).Horizontal() / stride)); left > 0; left-- {
		next := at.AddScaled(1/float32(left), physics.Vec3{X: to.X - at.X, Y: to.Y - at.Y})
		var hit world.Hit
		if !from.world.Sweep(world.Ducked, next.Add(step), next.Sub(step), &hit) || hit.StartSolid {
			return false
		}
		at = hit.End
		touches := func(box physics.Box) bool { return trace.Body().Touching(world.Ducked, box).Contains(at) }
		if from.world.Trigger(world.Ducked, at) != nil || slices.ContainsFunc(trace.Limits.Fail, touches) || slices.ContainsFunc(trace.Limits.Avoid, touches) {
			return false
		}
	}
	return true
}
