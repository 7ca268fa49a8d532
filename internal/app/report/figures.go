package report

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// figuresOf returns what an answer adds to a row of a spreadsheet: each of its
// numbers, words and lists of them, under its JSON key. Tables are left out,
// unless the answer picks from them with a moreFigures method.
func figuresOf(answer Answer) Cells {
	cells := appendFields(Cells{}, "", reflect.ValueOf(answer))
	if more, ok := answer.(interface{ moreFigures() Cells }); ok {
		cells = append(cells, more.moreFigures()...)
	}
	if warnings := answer.Head().Warnings; len(warnings) > 0 {
		cells = append(cells, Cell{warningsFigure, strings.Join(warnings, " | ")})
	}
	return cells
}

// warningsFigure keeps the row of a doubtful answer from looking clean.
const warningsFigure = "warnings"

// notFigures are the keys that repeat the question or describe the search.
var notFigures = []string{"-", "question", "profile", "frames_simulated", "stop_reason", "shown"}

func appendFields(cells Cells, prefix string, object reflect.Value) Cells {
	object = reflect.Indirect(object)
	if object.Kind() != reflect.Struct {
		return cells
	}
	for i := range object.NumField() {
		field, value := object.Type().Field(i), reflect.Indirect(object.Field(i))
		key, omit, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || !value.IsValid() || field.Type == reflect.TypeFor[Header]():
		case slices.Contains(notFigures, key), omit != "" && value.IsZero():
		case field.Anonymous && key == "":
			cells = appendFields(cells, prefix, value)
		case value.Kind() == reflect.Struct:
			if prefix == "" {
				cells = appendFields(cells, key+".", value)
			}
		default:
			if text, ok := cellText(value); ok {
				cells = append(cells, Cell{prefix + key, text})
			}
		}
	}
	return cells
}

func cellText(value reflect.Value) (string, bool) {
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), true
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits()), true
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool()), true
	case value.Kind() == reflect.String:
		return value.String(), true
	case value.Kind() == reflect.Slice:
		if _, ok := cellText(reflect.Zero(value.Type().Elem())); !ok {
			return "", false
		}
		items := make([]string, value.Len())
		for i := range items {
			items[i], _ = cellText(value.Index(i))
		}
		return strings.Join(items, " "), true
	default:
		return "", false
	}
}

func exact(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// moreFigures begins with the verdict on the gap, and the slack of the plan's technique.
func (a *Gap) moreFigures() (cells Cells) {
	for _, row := range a.Techniques {
		if row.Name == a.Technique {
			cells = append(Cells{{"verdict", string(a.verdict())}, {"slack", exact(row.Slack)}}, cells...)
		}
		cells = append(cells, Cell{string(row.Name) + ".verdict", string(row.Verdict)}, Cell{string(row.Name) + ".slack", exact(row.Slack)})
	}
	return cells
}

// moreFigures describes the hardest jump as its row of the card does.
func (r *Route) moreFigures() Cells {
	cells := Cells{{"jumps", count(len(r.Jumps))}}
	if r.Hardest < 0 {
		return cells
	}
	jump := r.Jumps[r.Hardest]
	return append(cells, Cell{"hardest_technique", jump.Technique}, Cell{"hardest_gap", exact(jump.Gap)},
		Cell{"hardest_height", exact(jump.Height)}, Cell{"hardest_slack", exact(*jump.Slack)})
}

func (a *Improve) moreFigures() Cells { return a.route().moreFigures() }

func (a *AllJumps) moreFigures() (cells Cells) {
	for _, jump := range a.Jumps {
		cells = append(cells, Cell{string(jump.Technique) + ".distance", exact(jump.Distance)})
	}
	return cells
}

func (a *FOG) moreFigures() Cells {
	for _, row := range a.Rows {
		if row.FOG == a.BestFOG {
			return Cells{{"best_speed", exact(row.Speed)}}
		}
	}
	return nil
}

func (a *OverbounceHeights) moreFigures() Cells {
	return Cells{{"go_count", count(len(a.Go))}, {"jump_count", count(len(a.Jump))}}
}
