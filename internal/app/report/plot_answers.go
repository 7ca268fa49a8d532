package report

import (
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

// addBar appends a bar that has a name on the X axis.
func addBar(c *chart.Chart, name string, value float64, colour chart.Colour, text string) {
	c.Boxes = append(c.Boxes, chart.Bar(float64(len(c.X.Names)), value, colour, text))
	c.X.Names = append(c.X.Names, name)
}

func (a *FOG) charts() []chart.Chart {
	c := chart.Chart{
		Name: "fog", Title: "Speed that each FOG leaves", X: chart.Axis{Label: "FOG"}, Y: chart.Axis{Label: "units/s"},
		Legend: []chart.Key{{Text: "best", Colour: chart.Green}, {Text: "cut by the speed cap", Colour: chart.Red}},
	}
	for _, row := range a.Rows {
		colour := chart.Blue
		if row.FOG == a.BestFOG {
			colour = chart.Green
		} else if row.Capped {
			colour = chart.Red
		}
		addBar(&c, count(row.FOG), row.Speed, colour, figure(row.Speed))
	}
	return []chart.Chart{c}
}

func (a *Scroll) charts() []chart.Chart {
	c := chart.Chart{Name: "odds", Title: "Odds of each FOG", X: chart.Axis{Label: "FOG"}, Y: chart.Axis{Label: "percent"}}
	for i, chance := range a.FOGOdds {
		addBar(&c, count(i+1), 100*chance, chart.Blue, percentage(chance))
	}
	addBar(&c, "miss", 100*a.Miss, chart.Red, percentage(a.Miss))
	return []chart.Chart{c}
}

func (a *AllJumps) charts() []chart.Chart {
	c := chart.Chart{Name: "distance", Title: "Distance by technique", X: chart.Axis{Label: "units"}, Height: 60 + 24*float64(len(a.Jumps))}
	for _, jump := range slices.Backward(a.Jumps) {
		addRow(&c, string(jump.Technique), jump.Distance, chart.Blue)
	}
	return []chart.Chart{c}
}

// addRow appends a bar that lies along the X axis.
func addRow(c *chart.Chart, name string, value float64, colour chart.Colour) {
	bar := chart.Bar(float64(len(c.Y.Names)), value, colour, figure(value))
	bar.Min, bar.Max = chart.Point{X: bar.Min.Y, Y: bar.Min.X}, chart.Point{X: bar.Max.Y, Y: bar.Max.X}
	c.Boxes, c.Y.Names = append(c.Boxes, bar), append(c.Y.Names, name)
}

func (a *Gap) charts() []chart.Chart {
	c := chart.Chart{
		Name: "slack", Title: "Slack by technique", Caption: "How much wider the gap could be, for the profile " + string(a.Profile) + ".",
		X: chart.Axis{Label: "units"}, Legend: []chart.Key{{Text: "crosses", Colour: chart.Green}, {Text: "falls short", Colour: chart.Red}},
	}
	for _, row := range slices.Backward(a.Techniques) {
		if row.Verdict == search.Possible {
			addRow(&c, string(row.Name), row.Slack, chart.Green)
		} else if row.Slack > -a.Question.Width {
			addRow(&c, string(row.Name), row.Slack, chart.Red)
		}
	}
	if c.Boxes == nil {
		return nil
	}
	c.Height = 60 + 24*float64(len(c.Boxes))
	return append([]chart.Chart{c}, traceCharts(a.replay())...)
}

func (a *OverbounceHeights) charts() []chart.Chart {
	axis := chart.Axis{Label: "height of the drop", Include: []float64{0, float64(a.Question.MaxHeight)}}
	strip := chart.Chart{Name: "heights", Title: "Heights that overbounce", X: axis, Y: chart.Axis{Names: []string{"jump", "go"}}, Height: 130}
	speeds := chart.Chart{
		Name: "speed", Title: "Speed straight up after the bounce", X: axis, Y: chart.Axis{Label: "units/s"}, Height: 280,
		Lines:  []chart.Line{{Colour: chart.Orange, Stroke: chart.Dots}, {Colour: chart.Blue, Stroke: chart.Dots}},
		Legend: []chart.Key{{Text: "go: walk off", Colour: chart.Blue}, {Text: "jump off", Colour: chart.Orange}},
	}
	for i, row := range a.Rows {
		way := 0
		if i < len(a.Go) {
			way = 1
		}
		line := &speeds.Lines[way]
		line.Points = append(line.Points, chart.Point{X: row.Height, Y: row.Vertical})
		addTick(&strip, row.Height, way, line.Colour)
	}
	return []chart.Chart{strip, speeds}
}

// addTick marks one whole unit in a row.
func addTick(c *chart.Chart, x float64, row int, colour chart.Colour) {
	y := float64(row)
	c.Boxes = append(c.Boxes, chart.Box{Min: chart.Point{X: x - 0.5, Y: y - 0.4}, Max: chart.Point{X: x + 0.5, Y: y + 0.4}, Colour: colour})
}

func (m *Map) charts() []chart.Chart {
	c := chart.Chart{
		Name: "features", Title: "Features from above", X: chart.Axis{Label: "x"}, Y: chart.Axis{Label: "y"}, ToScale: true,
		Boxes: []chart.Box{boxFromAbove(m.Bounds, chart.Grid)},
	}
	layer := func(role world.Role, colour chart.Colour) {
		before := len(c.Boxes)
		for i := range m.Features {
			if f := &m.Features[i]; f.Role == role {
				c.Boxes = append(c.Boxes, boxFromAbove(f.Bounds, colour))
				if role == world.StartButton || role == world.StopButton {
					c.Labels = append(c.Labels, chart.Label{At: fromAbove(f.Bounds.Centre()), Text: string(role), Colour: colour})
				}
			}
		}
		if len(c.Boxes) > before {
			c.Legend = append(c.Legend, chart.Key{Text: string(role), Colour: colour})
		}
	}
	layer(world.Liquid, chart.Mix(chart.Paper, chart.Blue, 0.4))
	layer(world.Teleport, dangerColour())
	layer(world.Hazard, chart.Mix(chart.Paper, chart.Red, 0.5))
	layer(world.Trigger, chart.Mix(chart.Paper, chart.Green, 0.3))
	layer(world.Mover, chart.Mix(chart.Paper, chart.Purple, 0.4))
	layer(world.Block, chart.Orange)
	layer(world.Ladder, chart.Purple)
	layer(world.StartButton, chart.Green)
	layer(world.StopButton, chart.White)
	return []chart.Chart{c}
}
