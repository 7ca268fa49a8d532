package results

import (
	"fmt"
	"io"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// The header keys of a course's slopes and ladders.
const slopeKey, ladderKey = "slope", "ladder"

// shapesOf returns those of a plan's world, or nil.
func shapesOf(p *plan.Plan) []world.Shape {
	if p.Map == nil || p.Map.CS16 == nil {
		return nil
	}
	return p.Map.CS16.Shapes
}

// buildMap makes the plan's map of the header's slopes and ladders, if it has any.
func (h *tapeHeader) buildMap(p *plan.Plan) error {
	var shapes []world.Shape
	_, hasMap := h.find(mapKey)
	for _, e := range h.entries {
		if e.key != slopeKey && e.key != ladderKey {
			continue
		}
		shape, err := parseShape(e)
		switch {
		case p.Settings.Game != plan.CS16 || hasMap:
			err = fault.BadInput("a %s is for a cs16 tape without a map", e.key)
		case len(shapes) == world.MaxShapes:
			err = fault.BadInput("more slopes and ladders than the limit of %d", world.MaxShapes)
		}
		if shapes = append(shapes, shape); err != nil {
			return fault.AtLine(e.line, err)
		}
	}
	if shapes != nil {
		p.Map = &plan.Map{CS16: world.Build(shapes)}
	}
	return nil
}

// parseShape reads a box, which for a slope is followed by the side that it rises to.
func parseShape(e tapeEntry) (shape world.Shape, err error) {
	numbers := strings.TrimRight(e.value, ` ,;"`)
	if e.key == slopeKey {
		last := strings.LastIndexAny(numbers, " ,;\t")
		if shape.Rises, err = fault.Choose("direction at the end of a slope", numbers[last+1:], world.Sides()); err != nil {
			return shape, err
		}
		numbers = numbers[:last+1]
	}
	if shape.Box, err = parseBox(e.key, numbers); err != nil {
		return shape, err
	}
	return shape, shape.Validate()
}

func writeShapes(w io.Writer, shapes []world.Shape) {
	for _, s := range shapes {
		if s.Rises == "" {
			fmt.Fprintf(w, "# %s = %s\n", ladderKey, boxText(s.Box))
		} else {
			fmt.Fprintf(w, "# %s = %s %s\n", slopeKey, boxText(s.Box), s.Rises)
		}
	}
}
