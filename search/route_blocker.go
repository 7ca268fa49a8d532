package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// Blocker is the step that is missing from a route. It comes from the survey, so its
// places are right to within about 16 units.
type Blocker struct {
	// From and To are the origins of a standing player.
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	Why  string       `json:"why"`
}

func newBlocker(step terrain.Step, try *RouteResult) *Blocker {
	up := physics.Vec3{Z: try.Trace.Body().DuckDrop()}
	b := &Blocker{From: step.From.Add(up), To: step.To.Add(up)}
	health := try.LowestHealth
	if live := try.Trace.LiveStates; len(live) > 0 {
		health = live[len(live)-1].Health
	}
	if try.Trace.Live.Server == server.Kreedz && len(try.Injuries) > 0 {
		// It comes back.
		health = max(try.Trace.Live.Health, server.FullHealth)
	}
	leap := describeLeap(step)
	switch {
	case try.Stop.CutShort():
		// A survey that was cut short has holes, so its step means nothing.
		return &Blocker{From: try.End, To: try.End, Why: "the search was stopped before it got past here"}
	case slices.ContainsFunc(try.Trace.Limits.Avoid, func(box physics.Box) bool {
		return try.Trace.Body().Touching(world.Standing, box).Contains(try.Goal.Bounds().Centre())
	}):
		b.Why = "the goal lies in a place to avoid"
		return b
	case crossesAny(step, try.Trace.Limits.Avoid):
		b.Why = "a place to avoid closes the way"
		return b
	case step.Kind == terrain.Walled:
		b.To, b.Why = step.To, "no opening leads there: it is walled off, or behind a door that nothing in reach opens"
	case step.Damage >= health:
		b.Why = fmt.Sprintf("the fall of %.0f units does about %.0f damage, and the player has %v health", step.From.Z-step.To.Z, step.Damage, health)
	case step.Kind == terrain.Bridge:
		b.Why = leap + " is beyond a jump, and nothing there was found to carry the player"
	case step.Kind == terrain.FastLeap:
		b.Why = fmt.Sprintf("%s takes about %.0f units/s, and no try made it", leap, step.Speed)
	case step.Kind == terrain.Leap:
		b.Why = leap + " looks within reach, but no try made it"
	default:
		b.Why = "the way looks open on foot, but no try got through"
	}
	shunned := shunnedAlong(step.From, step.To, try)
	if step.Kind >= terrain.Bridge {
		// The survey leaves out what is shunned, so its step may be a long way round that.
		shunned = cmp.Or(shunned, shunnedAlong(try.End, try.Goal.Nearest(try.End), try))
	}
	if try.Trace.Settings.Game == plan.Q3 {
		b.Why = strings.TrimSuffix(b.Why+"; "+leftOutOfQ3(try.Trace.Plan, step.From, step.To), "; ")
	} else if shunned != "" {
		b.Why += "; a route keeps clear of " + shunned
	}
	return b
}

func crossesAny(step terrain.Step, boxes []physics.Box) bool {
	const samples, near = 32, 16
	for i := range samples + 1 {
		at := step.From.AddScaled(float32(i)/samples, step.To.Sub(step.From))
		if slices.ContainsFunc(boxes, func(box physics.Box) bool { return box.Nearest(at).Sub(at).Length() < near }) {
			return true
		}
	}
	return false
}

// shunnedAlong names the lava, the beam or the weapon that lies along a line, or returns "".
func shunnedAlong(from, to physics.Vec3, try *RouteResult) string {
	const samples, near, deep = 32, 64, 256
	w, beams := try.Trace.World(), try.Trace.Beams()
	for i := range samples + 1 {
		at := from.AddScaled(float32(i)/samples, to.Sub(from))
		for _, weapon := range try.Trace.Pickups() {
			if weapon.Bounds.Nearest(at).Sub(at).Length() < near {
				return weapon.String() + ", which the player would pick up"
			}
		}
		if slices.ContainsFunc(beams, func(box physics.Box) bool { return box.Nearest(at).Sub(at).Length() < near }) {
			return fmt.Sprintf("the laser or beam near %.0f %.0f %.0f, whose damage is not simulated", at.X, at.Y, at.Z)
		}
		hit := world.Hit{End: at.Sub(physics.Vec3{Z: deep})}
		w.Sweep(world.Point, at, hit.End, &hit)
		if !try.Harmless && w.Contents(hit.End.Add(physics.Vec3{Z: 1})).Hurts() {
			return fmt.Sprintf("the lava or slime at %.0f %.0f %.0f, whose damage is not simulated", hit.End.X, hit.End.Y, hit.End.Z)
		}
	}
	return ""
}

func describeLeap(step terrain.Step) string {
	way := step.To.Sub(step.From)
	text := fmt.Sprintf("a leap of about %.0f units", way.Horizontal())
	switch {
	case way.Z >= 1:
		return fmt.Sprintf("%s and %.0f up", text, way.Z)
	case way.Z <= -1:
		return fmt.Sprintf("%s and %.0f down", text, -way.Z)
	default:
		return text
	}
}
