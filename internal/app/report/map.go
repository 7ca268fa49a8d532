package report

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Map is the answer to what a map holds.
type Map struct {
	Header
	Name     string          `json:"name"`
	Bounds   physics.Box     `json:"bounds"`
	Spawns   []physics.Vec3  `json:"spawns"`
	Features []world.Feature `json:"features"`
	Weapons  []world.Weapon  `json:"weapons,omitempty"`

	// Rules are set for those of DeFRaG, which decide what a map holds.
	Rules  q3.Rules `json:"rules,omitempty"`
	source *plan.Map
}

// NewMap describes a map, as some settings leave it.
func NewMap(m *plan.Map, settings plan.Settings) *Map {
	layout := m.Layout(settings)
	answer := &Map{
		Header: newHeader("map", nil), Name: m.Name(), Bounds: layout.Bounds, source: m, Rules: settings.Q3.Rules,
		Spawns: append([]physics.Vec3{}, layout.Spawns...), Features: append([]world.Feature{}, layout.Features...), Weapons: layout.Weapons,
	}
	answer.Warnings = m.Warnings()
	return answer
}

// Document counts the features, and lists those that a route turns on.
func (m *Map) Document() Document {
	d := Document{Title: "Map " + m.Name, Facts: []Fact{{"bounds", position(m.Bounds.Min) + " to " + position(m.Bounds.Max)}, {"spawns", "none"}}}
	if len(m.Spawns) > 0 {
		d.Facts[1].Value = fmt.Sprintf("%d, the first at %s", len(m.Spawns), position(m.Spawns[0]))
	}
	if m.Rules != "" {
		d.Subtitle = "as " + string(m.Rules) + " has it"
	}
	d.Verdict = Fact{"a timer", "no"}
	if slices.ContainsFunc(m.Features, func(f world.Feature) bool { return f.Timer == world.TimerStop }) {
		d.Verdict.Value = "yes"
	}
	list := func(label, title, column string, keep func(*world.Feature) bool, detail func(*world.Feature) string) {
		table := Table{Title: title, Columns: []string{"entity", "min", "max", column}}
		for i := range m.Features {
			if f := &m.Features[i]; keep(f) {
				table.AddRow(f.String(), position(f.Bounds.Min), position(f.Bounds.Max), detail(f))
			}
		}
		d.Facts, d.Tables = append(d.Facts, Fact{label, count(len(table.Rows))}), append(d.Tables, table)
	}
	is := func(roles ...world.Role) func(*world.Feature) bool {
		return func(f *world.Feature) bool { return slices.Contains(roles, f.Role) }
	}
	role := func(f *world.Feature) string { return string(f.Role) }
	list("timer buttons", "Timer buttons", "kind", func(f *world.Feature) bool {
		return f.Timer != "" || f.Role == world.StartButton || f.Role == world.StopButton
	}, describeTimer)
	list("not simulated", "Not simulated", "in the game it", func(f *world.Feature) bool { return f.Unsimulated != "" }, describeUnsimulated)
	list("teleports", "Teleports", "leads to", is(world.Teleport), func(f *world.Feature) string {
		if f.Destination == nil {
			return "nowhere"
		}
		return position(*f.Destination)
	})
	list("ladders, liquids, hazards", "Ladders, liquids and hazards", "kind", is(world.Ladder, world.Liquid, world.Hazard), role)
	list("doors, movers, triggers", "Doors, movers and triggers", "what it does", func(f *world.Feature) bool {
		return f.Acts != "" && f.Role != world.Block && f.Role != world.Teleport
	}, func(f *world.Feature) string { return f.Acts })
	list("bhop blocks", "Bhop blocks", "size", is(world.Block), func(f *world.Feature) string {
		size := f.Bounds.Max.Sub(f.Bounds.Min)
		return fmt.Sprintf("%.0f by %.0f", size.X, size.Y)
	})
	if m.Rules != "" || m.source.Game() == plan.Q3 {
		// That game has no bhop blocks.
		d.Facts = d.Facts[:len(d.Facts)-1]
	}
	if len(m.Weapons) > 0 {
		table := Table{Title: "Weapons", Columns: []string{"weapon", "min", "max"}}
		for _, weapon := range m.Weapons {
			table.AddRow(weapon.Name, position(weapon.Bounds.Min), position(weapon.Bounds.Max))
		}
		d.Facts, d.Tables = append(d.Facts, Fact{"weapons", count(len(m.Weapons))}), append(d.Tables, table)
	}
	d.Notes = m.Warnings
	return d
}

func describeTimer(f *world.Feature) string {
	// An older result has only the role.
	text := string(f.Role)
	if f.Timer != "" {
		text = timerKind(f)
	}
	if f.OwnClock {
		text += ", of the map's own clock"
	}
	if f.Shot {
		text += ", takes a shot"
	}
	return text
}

func describeUnsimulated(f *world.Feature) string {
	switch {
	case f.Role == world.Absent:
		return f.Unsimulated + "; left out here"
	case f.Role == world.Wall && f.Acts == "":
		return f.Unsimulated + "; a still wall here"
	default:
		return f.Unsimulated
	}
}
