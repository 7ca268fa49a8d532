package report

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
)

func instructionTable(steps []objectives.Instruction) Table {
	t := Table{Title: "What to do", Columns: []string{"from frame", "frames", "where", "begin with", "hold keys", "move the mouse", "most per frame", "speed after"}}
	for _, step := range steps {
		where, turn := "ground", "still"
		if step.InAir {
			where = "air"
		}
		if degrees := math.Round(step.Turn); degrees > 0 {
			turn = fmt.Sprintf("left %v°", degrees)
		} else if degrees < 0 {
			turn = fmt.Sprintf("right %v°", -degrees)
		}
		t.AddRow(count(step.FirstFrame+1), count(step.Frames), where, step.Action, step.Keys, turn, fmt.Sprintf("%.1f°", step.FastestTurn), figure(step.Speed))
	}
	return t
}
