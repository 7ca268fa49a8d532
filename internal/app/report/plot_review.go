package report

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// charts draws the player's flight and the best one on the same axes.
func (a *Review) charts() []chart.Chart {
	focus := a.Focus
	if focus == nil {
		return nil
	}
	seconds := chart.Axis{Label: "seconds from the take-off"}
	path := chart.Chart{
		Name: "path", Title: "Path from above", X: chart.Axis{Label: "along the jump"}, Y: chart.Axis{Label: "to the left"},
		Caption: "Each flight is turned to end on the axis. The axes differ in scale, so that the strafes show.",
	}
	speed := chart.Chart{Name: "speed", Title: "Speed", X: seconds, Y: chart.Axis{Label: "units/s"}}
	turn := chart.Chart{Name: "turn", Title: "Turn of the view", X: seconds, Y: chart.Axis{Label: "degrees a frame, to the left"}}
	draw := func(flight *plan.Trace, side float64, key chart.Key) {
		t := newTimeline(flight)
		add := func(c *chart.Chart, first int, point func(played int) chart.Point) {
			line := chart.Line{Colour: key.Colour}
			for played := first; played <= len(t.States); played++ {
				line.Points = append(line.Points, point(played))
			}
			c.Lines, c.Legend = append(c.Lines, line), append(c.Legend, key)
		}
		add(&path, 0, func(played int) chart.Point {
			p := alongFlight(flight, played)
			return chart.Point{X: p.X, Y: side * p.Y}
		})
		add(&speed, 0, func(played int) chart.Point {
			return chart.Point{X: t.seconds[played], Y: t.Before(played).Velocity.Horizontal()}
		})
		add(&turn, 2, func(played int) chart.Point {
			return chart.Point{X: t.seconds[played], Y: side * (t.Inputs[played-1].Yaw - t.Inputs[played-2].Yaw).Signed()}
		})
	}
	if best := focus.BestFlight; best != nil {
		side, name := 1.0, "best, "+figure(focus.SearchedDistance)
		if firstTurn(best)*firstTurn(focus.Flight) < 0 {
			side, path.Caption = -1, path.Caption+" The best is mirrored, to start on the player's side."
		}
		draw(best, side, chart.Key{Text: name, Colour: chart.Green})
	}
	draw(focus.Flight, 1, chart.Key{Text: "player, " + figure(focus.Distance), Colour: chart.Orange})
	charts := []chart.Chart{path, speed, turn}
	if focus.Comparison != nil && focus.Lost >= search.WorthFixing {
		charts = append(charts, lossChart(focus.Losses))
	}
	return charts
}

// alongFlight returns a place in axes that run from the take-off to the landing.
func alongFlight(flight *plan.Trace, played int) chart.Point {
	way, at := fromAbove(flight.End().Origin.Sub(flight.Start.Origin)), fromAbove(flight.Before(played).Origin.Sub(flight.Start.Origin))
	sin, cos := math.Sincos(math.Atan2(way.Y, way.X))
	return chart.Point{X: at.X*cos + at.Y*sin, Y: at.Y*cos - at.X*sin}
}

// firstTurn is positive if a flight's first frames bend it to the left.
func firstTurn(flight *plan.Trace) float32 {
	const frames = 5
	return flight.Start.Velocity.Cross(flight.Before(min(frames, len(flight.States))).Velocity).Z
}

func lossChart(losses []recorded.Loss) chart.Chart {
	c := chart.Chart{
		Name: "losses", Title: "Where the distance went", X: chart.Axis{Label: "units lost"}, Height: 60 + 24*float64(len(losses)),
		Legend: []chart.Key{{Text: "lost", Colour: chart.Red}, {Text: "better than the best plan", Colour: chart.Green}},
	}
	for i, units := range slices.Backward(printedUnits(losses)) {
		colour := chart.Red
		if units < 0 {
			colour = chart.Green
		}
		addRow(&c, lossName(losses[i]), units, colour)
	}
	return c
}
