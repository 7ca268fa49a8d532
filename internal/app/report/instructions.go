package report

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
)

func instructionTable(steps []objectives.Instruction) Table {
	t := Table{Title: "What to do", Columns: []string{"frame", "for", "where", "hold", "turn", "fastest", "speed", "first"}}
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
		t.AddRow(count(step.FirstFrame+1), count(step.Frames), where, step.Keys, turn, fmt.Sprintf("%.1f°", step.FastestTurn), figure(step.Speed), step.Action)
	}
	return t
}
