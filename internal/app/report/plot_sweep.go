package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
)

// Limits of a batch's plots. A longer axis is thinned evenly.
const (
	mostChartsOfSweep = 8
	mostSweepCharts   = 24
	mostLinePoints    = 2000
	mostHeatColumns   = 120
	mostHeatRows      = 60
)

func (s *Sweeps) charts() []chart.Chart {
	var charts []chart.Chart
	for _, sweep := range s.sweeps {
		charts = append(charts, sweep.charts()...)
	}
	charts = charts[:min(len(charts), mostSweepCharts)]
	for i := range charts {
		charts[i].Name = count(i + 1)
	}
	return charts
}

// charts plots the figure over the two longest options, once for each value of the others.
func (s *sweep) charts() []chart.Chart {
	if len(s.swept) == 0 || s.figure == "" {
		return nil
	}
	g := grid{figure: s.figure, across: s.swept[0], down: sweptOption{values: []string{""}}}
	if len(s.swept) > 1 {
		g.down = s.swept[1]
	}
	others := func(job *Job) string {
		var cells Cells
		for _, option := range s.swept[min(len(s.swept), 2):] {
			cells = append(cells, Cell{option.name, job.Options.Get(option.name)})
		}
		return cells.String()
	}
	var charts []chart.Chart
	for jobs := s.jobs; len(jobs) > 0 && len(charts) < mostChartsOfSweep; {
		which := others(jobs[0])
		g.cells = map[[2]string]string{}
		for ; len(jobs) > 0 && others(jobs[0]) == which; jobs = jobs[1:] {
			g.cells[[2]string{jobs[0].Options.Get(g.across.name), jobs[0].Options.Get(g.down.name)}] = jobs[0].Figures.Get(s.figure)
		}
		c := g.chart()
		c.Title, c.Caption = s.figure+" by "+g.across.name, s.title()+" "+which
		if g.down.name != "" {
			c.Title += " and " + g.down.name
		}
		charts = append(charts, c)
	}
	return charts
}

// grid is a figure over two options.
type grid struct {
	figure       string
	across, down sweptOption
	cells        map[[2]string]string
}

func (g grid) chart() chart.Chart {
	// Lines of few distinct values, such as FOGs, would hide each other.
	distinct := map[string]bool{}
	for _, value := range g.cells {
		distinct[value] = true
	}
	switch lines := len(g.down.values); {
	case lines == 1 && !g.across.numeric:
		return g.bars()
	case lines > len(chart.Series()), !g.across.numeric, lines > 1 && len(distinct) <= len(g.cells)/2:
		return g.heatMap()
	default:
		return g.lines()
	}
}

func thinned(values []string, most int) (kept []string) {
	for chunk := range slices.Chunk(values, (len(values)+most-1)/most) {
		kept = append(kept, chunk[0])
	}
	return kept
}

// shortened keeps a long name, such as a path, from crowding out the plot.
func shortened(name string) string {
	const longest = 18
	if runes := []rune(name); len(runes) > longest {
		return "…" + string(runes[len(runes)-longest:])
	}
	return name
}

func (g grid) bars() chart.Chart {
	c := chart.Chart{X: chart.Axis{Label: g.figure}}
	for _, name := range slices.Backward(thinned(g.across.values, mostHeatRows)) {
		if value, ok := asNumber(g.cells[[2]string{name}]); ok {
			addRow(&c, shortened(name), value, chart.Blue)
		}
	}
	c.Height = 60 + 24*float64(len(c.Boxes))
	return c
}

func (g grid) lines() chart.Chart {
	c := chart.Chart{X: chart.Axis{Label: g.across.name}, Y: chart.Axis{Label: g.figure}, Height: 300}
	for i, down := range g.down.values {
		line := chart.Line{Colour: chart.Series()[i], Stroke: chart.Marked}
		for _, across := range thinned(g.across.values, mostLinePoints) {
			x, _ := asNumber(across)
			if y, ok := asNumber(g.cells[[2]string{across, down}]); ok {
				line.Points = append(line.Points, chart.Point{X: x, Y: y})
			}
		}
		c.Lines = append(c.Lines, line)
		if g.down.name != "" {
			c.Legend = append(c.Legend, chart.Key{Text: g.down.name + " " + shortened(down), Colour: line.Colour})
		}
	}
	return c
}

func (g grid) heatMap() chart.Chart {
	columns, rows := thinned(g.across.values, mostHeatColumns), thinned(g.down.values, mostHeatRows)
	c := chart.Chart{X: chart.Axis{Label: g.across.name}, Y: chart.Axis{Label: g.down.name}, Height: min(60+28*float64(len(rows)), 440)}
	low, high, allWhole := math.Inf(1), math.Inf(-1), true
	for _, text := range g.cells {
		if value, ok := asNumber(text); ok {
			low, high, allWhole = min(low, value), max(high, value), allWhole && value == math.Trunc(value)
		}
	}
	colour := func(value float64) chart.Colour { return chart.Heat((value - low) / max(high-low, 1e-9)) }
	for _, across := range columns {
		c.X.Names = append(c.X.Names, shortened(across))
	}
	for y, down := range rows {
		c.Y.Names = append(c.Y.Names, shortened(down))
		for x, across := range columns {
			text := g.cells[[2]string{across, down}]
			if value, ok := asNumber(text); ok {
				// Each cell reaches a little under the next, so that no seam shows.
				x, y := float64(x), float64(y)
				c.Boxes = append(c.Boxes, chart.Box{Min: chart.Point{X: x - 0.5, Y: y - 0.5}, Max: chart.Point{X: x + 0.56, Y: y + 0.56}, Colour: colour(value), Text: rounded(text)})
			}
		}
	}
	steps, format := 5.0, "%.2f"
	if allWhole && high-low <= 9 {
		steps, format = high-low, "%.0f"
	}
	for step := 0.0; step <= steps && low <= high; step++ {
		value := low + (high-low)*step/max(steps, 1)
		c.Legend = append(c.Legend, chart.Key{Text: fmt.Sprintf(format, value), Colour: colour(value)})
	}
	return c
}
