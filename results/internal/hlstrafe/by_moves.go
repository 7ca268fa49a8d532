package hlstrafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// yawRange is where the view may be: at low, or up to more steps to its left.
type yawRange struct {
	low, more physics.Angle
	exact     bool
}

func (r yawRange) nearest(yaw physics.Angle) physics.Angle {
	switch high := r.low + r.more; {
	case yaw-r.low <= r.more:
		return yaw
	case r.low-yaw < yaw-high:
		return r.low
	default:
		return high
	}
}

// lock notes when the velocity has come round to the strafe's goal.
func (g *guess) lock(goal float64) {
	if g.locked && goal == g.lockedAt {
		return
	}
	last := headingOf(g.frame.last)
	turned, wanted := wrap(g.heading()-last), wrap(goal-last)
	g.lockedAt = goal
	g.locked = isStill(g.Velocity) || !isStill(g.frame.last) && wanted >= min(turned, 0) && wanted <= max(turned, 0)
}

func (g *guess) yawRange() yawRange {
	f := g.frame
	target, centre := f.Target, g.heading()
	switch mean := g.Velocity.Add(f.last); {
	case f.heldAt != nil:
		return yawRange{low: step(radians(*f.heldAt)), exact: true}
	case target.Aim == AtPoint:
		return yawRange{low: step(headingOf(target.Point.Sub(g.eyes))), exact: true}
	case target.Aim == InRange:
		low := step(radians(target.Yaw))
		return yawRange{low, step(radians(target.End)) - low, target.Yaw == target.End}
	case target.Aim == AtMeanVelocity && !isStill(mean):
		centre = headingOf(mean)
	case target.Aim == AtLockedVelocity && g.locked:
		centre = g.lockedAt
	}
	if centre += radians(f.targetOffset); target.Aim == AtYaw {
		centre = radians(target.Yaw)
	}
	if target.Tolerance >= 180 {
		return yawRange{more: math.MaxUint16}
	}
	low, high := step(centre-radians(target.Tolerance)), physics.Angle(int64(math.Ceil((centre+radians(target.Tolerance))/radiansPerStep)))
	return yawRange{low, max(high-low, 1), target.Tolerance == 0}
}

// steerByMoves holds the view where the target says, and aims the push by the move values.
func (g *guess) steerByMoves(side, angle float64) push {
	f, allowed := g.frame, g.yawRange()
	wanted := wrap(g.heading()+float64(side*angle)-math.Pi) + math.Pi
	var yaw physics.Angle
	switch {
	case f.Strafe.Type == ConstantTurn && g.OnGround:
		yaw = step(g.turnedView(side))
		wanted = radiansOf(yaw) + side*math.Pi/4
	case f.Strafe.Type == ConstantTurn:
		yaw = step(g.turnedView(side))
		wanted = radiansOf(yaw) + side*math.Pi/2
	case allowed.exact:
		yaw = allowed.low
	default:
		yaw = bestYaw(allowed, physics.AngleFromDegrees(f.yaw), wanted)
	}
	forward, sideways := g.pair(wrap(wanted - radiansOf(yaw)))
	ofPair := cs16.MoveAngle(forward, sideways)
	if allowed.exact && f.Version < 4 && f.Strafe.Type != ConstantTurn {
		yaw = allowed.nearest(step(wanted) - step(wrap(ofPair-math.Pi)+math.Pi))
	}
	if f.Strafe.Type == WithOffset {
		yaw += step(side * radians(f.offset))
	}
	return push{objectives.KeysOf(physics.Input{Forward: forward, Side: sideways}), max(forward, -forward), max(sideways, -sideways), yaw, g.pushed(radiansOf(yaw) + ofPair)}
}

// pair returns the move values for an angle. Their table does not wrap around.
func (g *guess) pair(angle float64) (forward, side int16) {
	switch forward, side = cs16.MoveToward(angle); {
	case side != 0 || forward > 0 || angle > 0:
		return forward, side
	case g.frame.Version < 3:
		return 0, 0
	default:
		return -cs16.MaxMove, 1
	}
}

// bestYaw returns the one, of a few dozen near the view, from which some move values push most nearly as is wanted.
// Which of the many that are as good hlstrafe takes cannot be told.
func bestYaw(allowed yawRange, view physics.Angle, wanted float64) (best physics.Angle) {
	const tries, apart = 32, 3
	least := math.Inf(1)
	for i := range physics.Angle(tries) {
		yaw := allowed.nearest(allowed.nearest(view) + (i-tries/2)*apart)
		if miss := math.Abs(wrap(radiansOf(yaw) + cs16.MoveAngle(cs16.MoveToward(wanted-radiansOf(yaw))) - wanted)); miss < least {
			best, least = yaw, miss
		}
	}
	return best
}
