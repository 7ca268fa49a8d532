package report

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// OverbounceHeights is the answer to which whole drops overbounce.
type OverbounceHeights struct {
	Header
	Question search.OverbounceHeightsOptions `json:"question"`
	search.OverbounceHeightsResult
	Ending
}

// NewOverbounceHeights wraps a list of heights as an answer.
func NewOverbounceHeights(options search.OverbounceHeightsOptions, result *search.OverbounceHeightsResult) *OverbounceHeights {
	return &OverbounceHeights{newHeader("overbounce", nil), options, *result, endingOf(result.Work)}
}

// Document lists the heights of each way off a ledge.
func (a *OverbounceHeights) Document() Document {
	d := Document{
		Title:    fmt.Sprintf("Drops up to %d units that overbounce", a.Question.MaxHeight),
		Subtitle: describeFall(a.Question.Fall),
		Facts:    []Fact{{"go", soFar(counted(len(a.Go), "height"), a.CutShort)}, {"jump", soFar(counted(len(a.Jump), "height"), a.CutShort)}},
	}
	d.Verdict = Fact{"found", soFar(counted(len(a.Rows), "drop"), a.CutShort)}
	columns := []string{"height", "frames", "impact", "vertical", fmt.Sprintf("horizontal at %v", a.Question.Speed), "margin"}
	d.Tables = []Table{{Title: "Go: walk off the ledge", Columns: columns}, {Title: "Jump: jump off the ledge", Columns: columns}}
	for i, row := range a.Rows {
		table := &d.Tables[0]
		if i >= len(a.Go) {
			table = &d.Tables[1]
		}
		table.AddRow(fmt.Sprint(row.Height), count(row.Frames), whole(row.Impact), whole(row.Vertical), whole(row.Horizontal), thin(row.Margin))
	}
	if len(a.Rows) > 0 {
		d.Notes = []string{"Vertical is the speed straight up after a landing at rest. No key is held.", marginNote}
	}
	if a.Weightless {
		d.Notes = append(d.Notes, "Snapping gives back all that gravity takes in so short a frame, so no fall gathers speed.")
	}
	d.Notes = append(d.Notes, listNotes(a.CutShort)...)
	return d
}

// OverbounceFloors is the answer to where a map overbounces.
type OverbounceFloors struct {
	Header
	File     string                         `json:"file"`
	Question search.OverbounceFloorsOptions `json:"question"`
	search.OverbounceFloorsResult
	Ending
}

// NewOverbounceFloors wraps a map's pairs of floors as an answer.
func NewOverbounceFloors(options search.OverbounceFloorsOptions, result *search.OverbounceFloorsResult) *OverbounceFloors {
	a := &OverbounceFloors{newHeader("overbounce", result.Plan), options.Map.Name(), options, *result, endingOf(result.Work)}
	a.Warnings = slices.Concat(options.Map.Warnings(), gravityWarnings(options.Map, options.Settings), leftOutOfQ3(&plan.Plan{Settings: options.Settings, Map: options.Map}))
	if flagged := a.flaggedPairs(); flagged != nil {
		a.Warnings = append(a.Warnings, fmt.Sprintf("a drop lands on %s: pair %s", flaggedSurface, joinCounts(flagged, ", ")))
	}
	return a
}

// flaggedPairs returns the numbers of those that do not overbounce in DeFRaG.
func (a *OverbounceFloors) flaggedPairs() (numbers []int) {
	for i, pair := range a.Pairs {
		if pair.NoOverbounce {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Document lists the pairs with a drop that shows each.
func (a *OverbounceFloors) Document() Document {
	table := Table{Columns: []string{"pair", "way", "height", "from", "to", "take-off", "keys", "impact", "margin", "DeFRaG flag"}}
	for i, pair := range a.Pairs {
		keys, defrag := "none", "none"
		if pair.Steered {
			keys = "steered"
		}
		if pair.NoOverbounce {
			defrag = "no overbounce"
		}
		table.AddRow(count(i+1), string(pair.Way), fmt.Sprint(float32(pair.Height)), onFloor(pair.From, pair.Upper), onFloor(pair.To, pair.Lower),
			whole(pair.Velocity.Horizontal()), keys, whole(pair.Impact), thin(pair.Margin), defrag)
	}
	if a.flaggedPairs() == nil {
		table.dropColumn("DeFRaG flag")
	}
	d := Document{
		Title:    "Floors of " + a.File + " that overbounce",
		Subtitle: fmt.Sprintf("%s, take-offs at up to %v", describeFall(a.Question.Fall), a.Question.Speed),
		Facts: []Fact{
			{"level floors", count(a.Floors)},
			{"drops of the right height", soFar(count(a.Candidates), a.CutShort)},
			{"with a way down", soFar(count(len(a.Pairs)), a.CutShort)},
		},
		Verdict: Fact{"found", soFar(counted(len(a.Pairs), "drop"), a.CutShort)},
		Tables:  []Table{table},
	}
	if len(a.Pairs) > 0 {
		d.Notes = []string{"From and to are the player's X and Y, and the floor's Z. The tape is the first drop, or that of --pair.", marginNote}
	}
	d.Notes = append(d.Notes, listNotes(a.CutShort)...)
	return d
}

const marginNote = "Margin is how far inside the 0.25 window the fall ends. Under 0.001 it may fail in other builds of the game."

// soFar marks the length of a list that may lack some.
func soFar(length string, cutShort bool) string {
	if cutShort {
		return length + " so far"
	}
	return length
}

func listNotes(cutShort bool) []string {
	if cutShort {
		return []string{"Cut short: the list is not complete."}
	}
	return nil
}

func describeFall(fall search.Fall) string {
	if fall.Offset == 0 {
		return describeGame(fall.Rules)
	}
	return fmt.Sprintf("%s, resting offset %v", describeGame(fall.Rules), fall.Offset)
}

func onFloor(origin physics.Vec3, floor physics.Box) string {
	return fmt.Sprint(whole(float64(origin.X)), " ", whole(float64(origin.Y)), " ", floor.Max.Z+0)
}

// whole formats a speed that snapping has rounded.
func whole(value float64) string {
	if text := fmt.Sprintf("%.0f", value); text != "-0" {
		return text
	}
	return "0"
}

// thin formats a height within the window of an overbounce.
func thin(value float64) string { return fmt.Sprintf("%.4f", value) }
