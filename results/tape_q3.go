package results

import (
	"fmt"
	"io"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// rulesKey names a Quake 3 tape's game, worldKey says what of its map counts, and entryKey which map of an archive it is.
const rulesKey, worldKey, entryKey = "rules", "world", "map_in_archive"

const wholeWorld, brushesOnly = "whole", "brushes"

// chooseRules reads what only a Quake 3 tape has. One that we wrote before rulesVersion was played without patches and liquids.
func (h *tapeHeader) chooseRules(p *plan.Plan) error {
	for _, key := range [...]string{rulesKey, worldKey, entryKey} {
		if e, given := h.find(key); given && p.Settings.Game != plan.Q3 {
			return fault.AtLine(e.line, fault.BadInput("%s is for q3, but the game is %s", key, p.Settings.Game))
		}
	}
	rulesEntry, hasRules := h.find(rulesKey)
	if hasRules {
		rules, err := fault.Choose("rules", rulesEntry.value, q3.AllRules())
		if p.Settings.Q3 = p.Settings.Q3.Under(rules); err != nil {
			return fault.AtLine(rulesEntry.line, err)
		}
	}
	_, hasMap := h.find(mapKey)
	p.BrushesOnly = p.Settings.Game == plan.Q3 && hasMap && h.version > 0 && h.version < rulesVersion && !hasRules && p.Live == nil
	if e, given := h.find(worldKey); given {
		kind, err := fault.Choose("kind of world", e.value, []string{wholeWorld, brushesOnly})
		p.BrushesOnly = kind == brushesOnly
		return fault.AtLine(e.line, err)
	}
	return nil
}

func writeQ3Header(w io.Writer, p *plan.Plan) {
	entry := func(holds bool, key, value string) {
		if holds {
			fmt.Fprintf(w, "# %s = %s\n", key, value)
		}
	}
	if p.Map != nil {
		entry(p.Map.Entry != "", entryKey, p.Map.Entry)
	}
	entry(p.Settings.Q3.Rules != "", rulesKey, string(p.Settings.Q3.Rules))
	entry(p.Live != nil, entitiesKey, "live")
	entry(p.SolidEntities && p.Live == nil, entitiesKey, solidEntities)
	entry(p.BrushesOnly, worldKey, brushesOnly)
}

// q3Columns are the state columns that a Quake 3 plan's world adds.
func q3Columns(p *plan.Plan) []string {
	switch {
	case p.Live != nil:
		return []string{"water", "health", "timer", "running", "checkpoints"}
	case p.Map != nil && p.World().HasWater():
		return []string{"water"}
	default:
		return nil
	}
}

func (c cells) q3State(trace *plan.Trace, frame int) cells {
	if c = c.numbers(float32(trace.States[frame].Water)); trace.Live == nil {
		return c
	}
	live := &trace.LiveStates[frame]
	return c.numbers(live.Health, float32(live.Timer.Msec)).flags(live.Timer.Running).numbers(float32(live.Timer.Checkpoints))
}
