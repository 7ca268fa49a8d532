package report

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

const flaggedSurface = "a surface with the no-overbounce flag, which DeFRaG heeds and plain Quake 3 does not"

// gravityWarnings says that an answer is not for its map's own gravity.
func gravityWarnings(m *plan.Map, settings plan.Settings) []string {
	own := m.Adjust(settings)
	if own == settings {
		return nil
	}
	return []string{fmt.Sprintf("the map sets its own g_gravity, %v, but this answer is for %v: --set g_gravity=%[1]v gives the map's", own.Q3.Gravity, settings.Q3.Gravity)}
}

// q3MapWarnings names what a tape passes over of its Quake 3 map. A tape plays as
// its header says, so that it never changes.
func q3MapWarnings(trace *plan.Trace) []string {
	if trace.Map == nil || trace.Map.Q3 == nil {
		return nil
	}
	warnings, m := gravityWarnings(trace.Map, trace.Settings), trace.Q3Level()
	if frame := trace.DepartureInGame(); frame >= 0 && trace.BrushesOnly {
		warnings = append(warnings, fmt.Sprintf(`in frame %d the player meets a patch, a liquid or an entity, which the tape leaves out: add "# world = whole", and set "# entities = live"`, frame+1))
	} else if frame >= 0 {
		warnings = append(warnings, fmt.Sprintf(`in frame %d the player meets an entity of the map, which the tape leaves out: set "# entities = live"`, frame+1))
	}
	for frame := 1; frame < len(trace.States); frame++ {
		// A fall that ends in the window is on the ground with its speed.
		s := &trace.States[frame]
		if !s.OnGround || trace.States[frame-1].OnGround || s.Velocity.Z >= 0 {
			continue
		}
		if ground := m.Sweep(s.Origin, s.Origin.Sub(physics.Vec3{Z: q3.GroundReach})); ground.Normal.Z == 1 && ground.NoOverbounce() {
			return append(warnings, fmt.Sprintf("the overbounce after frame %d is on %s", frame+1, flaggedSurface))
		}
	}
	return warnings
}

// leftOutOfQ3 names what a plan's map has and the plan does without.
func leftOutOfQ3(p *plan.Plan) (notes []string) {
	if p == nil || p.Map.Game() != plan.Q3 {
		return nil
	}
	level := p.Q3Level()
	if len(level.Shunned) > 0 {
		notes = append(notes, fmt.Sprintf("Movers are not simulated, so this keeps clear of all that they can reach: %s, such as %s.", counted(len(level.Shunned), "place"), level.Shunned[0]))
	}
	if level.SpawnActs != "" {
		notes = append(notes, fmt.Sprintf("A spawn point %s, and this plan starts without that, so it may not play in the game.", level.SpawnActs))
	}
	if weapons := level.Layout.Weapons; len(weapons) > 0 && p.Map.Q3.Entities.HasTimer {
		notes = append(notes, fmt.Sprintf("Weapons are not simulated, and the map has a %s.", weapons[0].Name))
	}
	return notes
}
