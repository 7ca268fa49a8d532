package report

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
)

func (a *OverbounceFloors) charts() []chart.Chart {
	if len(a.Pairs) == 0 {
		return nil
	}
	c := chart.Chart{
		Name: "drops", Title: "Drops from above", X: chart.Axis{Label: "x"}, Y: chart.Axis{Label: "y"}, ToScale: true,
		Caption: "A straight line joins each take-off to its landing, and is numbered as in the table.",
		Legend:  []chart.Key{{Text: "take-off", Colour: chart.White}, {Text: "landing", Colour: chart.Orange}},
	}
	takeOffs, landings := chart.Line{Colour: chart.White, Stroke: chart.Dots}, chart.Line{Colour: chart.Orange, Stroke: chart.Dots}
	for i, pair := range a.Pairs {
		from, to := fromAbove(pair.From), fromAbove(pair.To)
		takeOffs.Points, landings.Points = append(takeOffs.Points, from), append(landings.Points, to)
		c.Lines = append(c.Lines, chart.Line{Points: []chart.Point{from, to}, Colour: chart.Blue})
		c.Labels = append(c.Labels, chart.Label{At: from, Text: count(i + 1), Colour: chart.White})
		c.X.Include = append(c.X.Include, min(from.X, to.X)-planMargin/2, max(from.X, to.X)+planMargin/2)
		c.Y.Include = append(c.Y.Include, min(from.Y, to.Y)-planMargin/2, max(from.Y, to.Y)+planMargin/2)
	}
	c.Lines = append(c.Lines, takeOffs, landings)
	if p := a.Tape.Plan; p != nil && p.Map != nil && p.Map.Q3 != nil {
		addDropFloors(&c, p.Q3Level().LevelFaces(), a.Pairs)
	}
	return []chart.Chart{c}
}

// addDropFloors draws the faces of the pairs' floors, the highest last. Their
// bounds alone would fill the holes that the drops go through.
func addDropFloors(c *chart.Chart, faces []q3.Face, pairs []bounce.Pair) {
	ledge, below := chart.Key{Text: "ledge", Colour: chart.Mix(chart.Shade, chart.Grey, 0.4)}, chart.Key{Text: "floor below", Colour: chart.Grid}
	c.Legend = append(c.Legend, ledge, below)
	c.Caption += " Only the floors of these drops are drawn, without walls. A landing can lie under a ledge, and the player's centre can be 15 units past an edge."
	slices.SortStableFunc(faces, func(a, b q3.Face) int { return cmp.Compare(a[0].Z, b[0].Z) })
	for _, face := range faces {
		shape, bounds := chart.Shape{Colour: below.Colour}, physics.Box{Min: face[0], Max: face[0]}
		for _, corner := range face {
			shape.Corners, bounds = append(shape.Corners, fromAbove(corner)), bounds.Include(corner)
		}
		if slices.ContainsFunc(pairs, func(p bounce.Pair) bool { return partOf(bounds, p.Upper) }) {
			shape.Colour = ledge.Colour
		} else if !slices.ContainsFunc(pairs, func(p bounce.Pair) bool { return partOf(bounds, p.Lower) }) {
			continue
		}
		c.Shapes = append(c.Shapes, shape)
	}
}

// partOf reports whether a face is level with a floor and reaches into its bounds.
func partOf(face, floor physics.Box) bool {
	return face.Max.Z == floor.Max.Z && face.Min.X < floor.Max.X && face.Max.X > floor.Min.X && face.Min.Y < floor.Max.Y && face.Max.Y > floor.Min.Y
}
