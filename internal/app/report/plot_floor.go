package report

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Sizes of a floor plan.
const (
	// planMargin is the room around the path, in units.
	planMargin = 160
	planPixels = 900
	// planTile is the side of the square of pixels that share a survey.
	planTile = 12
	// planReach is how far above the player a floor is still shown as one.
	planReach = 100
)

// floorColour brightens with height, from below the path's lowest point to its highest.
func floorColour(z float32, path physics.Box) chart.Colour {
	const below = 130
	return chart.Mix(chart.Grid, chart.Mix(chart.Shade, chart.Grey, 0.5), float64((z-path.Min.Z+below)/(path.Max.Z-path.Min.Z+below)))
}

func dangerColour() chart.Colour { return chart.Mix(chart.Paper, chart.Red, 0.2) }

func (t timeline) bounds() physics.Box {
	box := physics.Box{Min: t.Start.Origin, Max: t.Start.Origin}
	for _, state := range t.States {
		box = box.Include(state.Origin)
	}
	return box
}

func boxFromAbove(box physics.Box, colour chart.Colour) chart.Box {
	return chart.Box{Min: fromAbove(box.Min), Max: fromAbove(box.Max), Colour: colour}
}

// addFloorPlan puts the world under a path.
func (t timeline) addFloorPlan(c *chart.Chart, dangers []physics.Box) {
	path := t.bounds()
	c.ToScale, c.Caption = true, "Dots are take-offs and landings. Lighter floors are higher."
	area := path.Widen(physics.Vec3{X: planMargin / 2, Y: planMargin / 2})
	c.X.Include, c.Y.Include = []float64{float64(area.Min.X), float64(area.Max.X)}, []float64{float64(area.Min.Y), float64(area.Max.Y)}
	if t.Map != nil && t.Layout().Shapes == nil {
		c.Image = t.surveyMap(path, dangers)
		c.Legend = append(c.Legend, chart.Key{Text: "teleport, hazard or place to avoid", Colour: dangerColour()})
		return
	}
	boxes := slices.Concat(dangers, t.Boxes)
	if t.Map != nil {
		for _, shape := range t.Layout().Shapes {
			boxes = append(boxes, shape.Box)
		}
	}
	slices.SortStableFunc(boxes, func(a, b physics.Box) int { return cmp.Compare(a.Max.Z, b.Max.Z) })
	for _, box := range boxes {
		colour := floorColour(box.Max.Z, path)
		if slices.Contains(dangers, box) {
			colour = dangerColour()
		}
		// A roof would hide all that is under it.
		if box.Min.Z < path.Max.Z {
			c.Backdrop = append(c.Backdrop, boxFromAbove(box, colour))
		}
	}
	if dangers != nil {
		c.Legend = append(c.Legend, chart.Key{Text: "must not be touched", Colour: dangerColour()})
	}
}

// surveyMap draws each spot at the storey where the path comes nearest to it.
func (t timeline) surveyMap(path physics.Box, dangers []physics.Box) *chart.Image {
	w := t.World()
	area := path.Widen(physics.Vec3{X: planMargin, Y: planMargin})
	size := area.Max.Sub(area.Min)
	area = area.Widen(physics.Vec3{X: max(size.Y*0.8-size.X, 0) / 2, Y: max(size.X/4-size.Y, 0) / 2})
	size = area.Max.Sub(area.Min)
	unit := max(size.X, size.Y) / planPixels
	pixels := image.NewRGBA(image.Rect(0, 0, int(size.X/unit), int(size.Y/unit)))
	at := func(x, y int) physics.Vec3 {
		return physics.Vec3{X: area.Min.X + (float32(x)+0.5)*unit, Y: area.Max.Y - (float32(y)+0.5)*unit}
	}
	for _, f := range slices.Concat(t.Layout().With(world.Teleport), t.Layout().With(world.Hazard)) {
		dangers = append(dangers, f.Bounds)
	}
	for top := 0; top < pixels.Rect.Dy(); top += planTile {
		for left := 0; left < pixels.Rect.Dx(); left += planTile {
			tile := physics.Box{Min: at(left-1, top+planTile), Max: at(left+planTile, top-1)}
			tile.Min.Z, tile.Max.Z = w.Bounds().Min.Z, max(w.Bounds().Max.Z, path.Max.Z+planReach)
			survey, eye := w.Survey(world.Point, tile), t.heightNear(tile.Centre())
			for i := range planTile * planTile {
				x, y := left+i%planTile, top+i/planTile
				spot, colour, found := at(x, y), chart.Paper, false
				if spot.Z, found = floorAt(survey.Column(spot.X, spot.Y), eye); found {
					colour = floorColour(spot.Z, path)
					if slices.ContainsFunc(dangers, func(box physics.Box) bool { return covers(box, spot, eye) }) {
						colour = dangerColour()
					}
				}
				pixels.SetRGBA(x, y, colour)
			}
		}
	}
	return &chart.Image{Min: fromAbove(area.Min), Max: fromAbove(area.Max), Pixels: pixels}
}

// covers reports whether a trigger lies between a spot of floor and the eye.
func covers(trigger physics.Box, floor physics.Vec3, eye float32) bool {
	return trigger.Max.Z > floor.Z+1 && trigger.Min.Z < max(eye, floor.Z+1) &&
		floor.X >= trigger.Min.X && floor.X <= trigger.Max.X && floor.Y >= trigger.Min.Y && floor.Y <= trigger.Max.Y
}

// floorAt returns the floor of the first span that is open above the eye.
func floorAt(spans []world.Span, eye float32) (float32, bool) {
	for _, span := range spans {
		if span.Ceiling > eye {
			return span.Floor, span.Level > 0 && span.Floor < eye+planReach
		}
	}
	return 0, false
}

func (t timeline) heightNear(spot physics.Vec3) float32 {
	const samples = 400
	height, nearest := t.Start.Origin.Z, math.Inf(1)
	for frame := 0; frame < len(t.States); frame += len(t.States)/samples + 1 {
		origin := t.States[frame].Origin
		if distance := origin.Sub(spot).Horizontal(); distance < nearest {
			height, nearest = origin.Z, distance
		}
	}
	return height
}
