package report

import (
	"slices"
	"strconv"

	"github.com/hopsolve/hopsolve/objectives"
)

// clearFigure stands beside a figure whose JSON key misleads as the name of a column.
type clearFigure struct {
	command, beside, name string
	// value is made from the old figure, among the job's others.
	value func(old string, figures Cells) string
}

const belowBound = "below_bound"

var clearFigures = []clearFigure{
	{"chain", "gap", belowBound, sameValue},
	{"jump", "gap", belowBound, sameValue},
	{"jump", "fog", "takeoff_fog", fogAfterLanding},
	{"improve", "hardest", "hardest_jump", numberOnCard},
	{"route", "hardest", "hardest_jump", numberOnCard},
}

func sameValue(old string, _ Cells) string { return old }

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

func hasClearFigure(command, name string) bool {
	return slices.ContainsFunc(clearFigures, func(c clearFigure) bool { return c.command == command && c.beside == name })
}

// addClearFigures works on what a file holds, so the results of any release get them.
func (j *Job) addClearFigures() {
	for _, c := range clearFigures {
		if i := slices.IndexFunc(j.Figures, func(cell Cell) bool { return cell.Name == c.beside }); i >= 0 && c.command == j.Command {
			j.Figures = slices.Insert(j.Figures, i+1, Cell{c.name, c.value(j.Figures[i].Value, j.Figures)})
		}
	}
}
