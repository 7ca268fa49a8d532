package report

import (
	"slices"
	"strconv"

	"github.com/hopsolve/hopsolve/objectives"
)

// column is what becomes of a JSON key that would mislead in a table, or repeat an option.
type column struct {
	commands []string
	// name is "" for a key that has no column.
	key, name string
	// value, if set, is made from the key's, among the job's other figures. With "" the row has none.
	value func(stored string, figures Cells) string
}

const belowBound = "below_bound"

var columns = []column{
	{[]string{"chain", "jump"}, "gap", belowBound, nil},
	{[]string{"jump"}, "fog", "takeoff_fog", fogAfterLanding},
	{[]string{"route", "improve"}, "hardest", "hardest_jump", numberOnCard},
	{[]string{"scroll"}, "aim_speed", "aim_speed", unlessZero},
	{[]string{"jump"}, "technique", "", nil},
	{[]string{"jump"}, "practice.target", "", nil},
	{[]string{"improve", "overbounce"}, "file", "", nil},
	{[]string{"map"}, "name", "", nil},
}

// fogAfterLanding is empty for a jump from a run-up, whose "fog" is that run-up's length.
func fogAfterLanding(fog string, figures Cells) string {
	if objectives.Technique(figures.Get("technique")).FromRunUp() {
		return ""
	}
	return fog
}

// numberOnCard counts from 1, and is empty for the index −1.
func numberOnCard(index string, _ Cells) string {
	if i, err := strconv.Atoi(index); err == nil && i >= 0 {
		return count(i + 1)
	}
	return ""
}

// unlessZero is for a key whose 0 stands for no value.
func unlessZero(stored string, _ Cells) string {
	if stored == "0" {
		return ""
	}
	return stored
}

func columnOf(command, key string) (column, bool) {
	i := slices.IndexFunc(columns, func(c column) bool { return c.key == key && slices.Contains(c.commands, command) })
	if i < 0 {
		return column{}, false
	}
	return columns[i], true
}

// nameColumns turns the figures that a file holds, by their JSON keys, into columns. So the
// results of every release get the same.
func (j *Job) nameColumns() {
	named := Cells{}
	for _, cell := range j.Figures {
		c, changes := columnOf(j.Command, cell.Name)
		if !changes {
			named = append(named, cell)
			continue
		}
		if c.value != nil {
			cell.Value = c.value(cell.Value, j.Figures)
		}
		if c.name != "" && cell.Value != "" {
			named = append(named, Cell{c.name, cell.Value})
		}
	}
	j.Figures = named
}

// HadColumn reports whether an older release's table has a column of that name for this job.
func (j *Job) HadColumn(name string) bool {
	_, changed := columnOf(j.Command, name)
	return changed && j.Figures.Get(name) == ""
}
