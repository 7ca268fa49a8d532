package results

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// defaultRadius is that of a place that is given as a bare point. It takes in
// a standing player even if the point is on the floor.
const defaultRadius = 40

// ParsePlace reads a box as six numbers, a point and a radius as four, or a
// point as three. The corners of a box may come in any order.
func ParsePlace(name, text string) (objectives.Place, error) {
	var values []float64
	for _, count := range []int{6, 4, 3} {
		reading, err := textfile.Numbers(name, withoutLabels(text), count)
		if err == nil && values != nil {
			return objectives.Place{}, fault.BadInput("%s: %s is ambiguous: it could be %d numbers or %d, so write decimals with a point",
				name, fault.Quote(text), len(values), count)
		} else if err == nil {
			values = reading
		}
	}
	if values == nil {
		return objectives.Place{}, fault.BadInput("%s needs a box as X,Y,Z,X,Y,Z or a point as X,Y,Z[,RADIUS], not %s", name, fault.Quote(strings.TrimSpace(text)))
	}
	place := objectives.Place{Box: physics.Box{Min: vecOf(values), Max: vecOf(values)}}
	switch len(values) {
	case 6:
		place.Box = place.Include(vecOf(values[3:]))
	case 4:
		place.Radius = float32(values[3])
	default:
		place.Radius = defaultRadius
	}
	return place, nil
}

func vecOf(xyz []float64) physics.Vec3 {
	return physics.Vec3{X: float32(xyz[0]), Y: float32(xyz[1]), Z: float32(xyz[2])}
}

// ParseVec reads three coordinates, separated by spaces or commas, or as a game
// prints a position. The name is for the message.
func ParseVec(name, text string) (physics.Vec3, error) {
	points, err := parsePoints(name, withoutLabels(text), 1)
	if err != nil {
		return physics.Vec3{}, err
	}
	return points[0], nil
}

// parseBox reads a box as min x y z, max x y z.
func parseBox(name, text string) (physics.Box, error) {
	points, err := parsePoints(name, text, 2)
	if err != nil {
		return physics.Box{}, err
	}
	box := physics.Box{Min: points[0], Max: points[1]}
	for axis, letter := range "xyz" {
		if low, high := box.Min.Axis(axis), box.Max.Axis(axis); low > high {
			return box, fault.BadInput("%s: min %c (%v) is above max %c (%v)", name, letter, low, letter, high)
		}
	}
	return box, nil
}

func parsePoints(name, text string, count int) ([]physics.Vec3, error) {
	values, err := textfile.Numbers(name, text, 3*count)
	if err != nil {
		return nil, err
	}
	for _, value := range values {
		if err := fault.Range(name, value, -plan.MaxCoordinate, plan.MaxCoordinate); err != nil {
			return nil, err
		}
	}
	var points []physics.Vec3
	for xyz := range slices.Chunk(values, 3) {
		points = append(points, vecOf(xyz))
	}
	return points, nil
}

// printedPositions match the ways in which games, their tools and map editors
// print a position. The groups hold its coordinates.
var printedPositions = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		// (128 -64 36) : 90, where the last is a yaw.
		regexp.MustCompile(`^\s*\(([^()]*)\)\s*:\s*[-+.\d]+\s*$`),
		// X: 128, Y: -64, Z: 36, with or without a word before it.
		regexp.MustCompile(`(?i)^[a-z\s:(]*\bx\s*[:=]\s*(\S+?)[,;\s]+y\s*[:=]\s*(\S+?)[,;\s]+z\s*[:=]\s*([^\s)]+)[\s)]*$`),
		// setpos 128 -64 36, among other commands; origin: 128 -64 36.
		regexp.MustCompile(`(?i)(?:^|;)[\s"]*(?:\w*pos|position|origin)"?[\s:=]+([^;]*)(?:$|;\s*(?:[a-z]|$))`),
	}
})

func withoutLabels(text string) string {
	for _, pattern := range printedPositions() {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return strings.Join(match[1:], " ")
		}
	}
	return text
}
