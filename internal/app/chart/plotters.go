package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// plotters returns the chart's parts from back to front, for data of about that width.
func (c *Chart) plotters(width vg.Length) (parts []plot.Plotter) {
	if len(c.Y.Names) == 0 && !c.ToScale {
		parts = append(parts, &plotter.Grid{Horizontal: draw.LineStyle{Color: Grid, Width: 1}})
	}
	if image := c.Image; image != nil {
		parts = append(parts, plotter.NewImage(image.Pixels, image.Min.X, image.Min.Y, image.Max.X, image.Max.Y))
	}
	parts = append(parts, boxes(c.Backdrop))
	for _, shape := range c.Shapes {
		// The outline hides the seam between neighbours.
		outline := draw.LineStyle{Color: shape.Colour, Width: 0.6}
		parts = append(parts, &plotter.Polygon{XYs: []plotter.XYs{shape.Corners}, Color: shape.Colour, LineStyle: outline})
	}
	var bands boxes
	_, y := c.spans()
	for _, band := range c.Bands {
		bands = append(bands, Box{Min: Point{X: band.From, Y: y.low}, Max: Point{X: band.To, Y: y.high}, Colour: band.Colour})
	}
	parts = append(parts, bands, boxes(c.Boxes))
	for _, line := range c.Lines {
		parts = append(parts, line.plotters(width)...)
	}
	return append(parts, badges{c.Labels, c.Lines})
}

func (l Line) plotters(width vg.Length) (parts []plot.Plotter) {
	const roomForDot = 10
	pen := draw.LineStyle{Color: l.Colour, Width: 2.2}
	if l.Stroke == Dashed {
		pen.Width, pen.Dashes = 1.2, []vg.Length{5, 4}
	}
	if l.Stroke != Dots && len(l.Points) > 1 {
		parts = append(parts, &plotter.Line{XYs: l.Points, LineStyle: pen})
	}
	if l.Stroke == Dots || l.Stroke == Marked && vg.Length(len(l.Points))*roomForDot < width {
		parts = append(parts, &plotter.Scatter{XYs: l.Points, GlyphStyle: draw.GlyphStyle{Color: l.Colour, Radius: 3, Shape: draw.CircleGlyph{}}})
	}
	return parts
}

// boxes and badges are what package plotter lacks: a bar that is never too thin to see, and labels that give way.
type (
	boxes  []Box
	badges struct {
		labels []Label
		lines  []Line
	}
)

// Plot draws each box.
func (b boxes) Plot(c draw.Canvas, p *plot.Plot) {
	a := areaOf(c, p)
	for _, box := range b {
		a.box(box)
	}
}

// Plot draws each label that has room.
func (b badges) Plot(c draw.Canvas, p *plot.Plot) {
	a := areaOf(c, p)
	var taken []vg.Rectangle
	for _, label := range b.labels {
		taken = a.label(label, taken, b.lines)
	}
}

// area is the part of a canvas that holds the data.
type area struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

func (a area) at(p Point) vg.Point { return vg.Point{X: a.x(p.X), Y: a.y(p.Y)} }

func areaOf(c draw.Canvas, p *plot.Plot) area {
	x, y := p.Transforms(&c)
	return area{c, x, y}
}

func (a area) box(box Box) {
	const hairline = 1
	low, high := a.at(box.Min), a.at(box.Max)
	r := rectangle(max(low.X, a.Min.X), max(low.Y, a.Min.Y), min(max(high.X, low.X+hairline), a.Max.X), min(max(high.Y, low.Y+hairline), a.Max.Y))
	size := r.Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	fill(a.Canvas, box.Colour, r)
	words := style(smallText-1, inkOn(box.Colour))
	if box.Text != "" && words.Width(box.Text)+2 <= size.X && size.Y >= smallText {
		write(a.Canvas, words, r.Min.Add(size.Scale(0.5)), box.Text)
	}
}

// inkOn returns the colour of text that can be read on a background.
func inkOn(c Colour) Colour {
	if 0.3*float64(c.R)+0.59*float64(c.G)+0.11*float64(c.B) > 120 {
		return Paper
	}
	return White
}

// label draws a badge where it hides least of the lines, and adds it to those taken.
func (a area) label(label Label, taken []vg.Rectangle, lines []Line) []vg.Rectangle {
	words, at := style(smallText-1, inkOn(label.Colour)), a.at(label.At)
	half := vg.Point{X: max(words.Width(label.Text)/2+3, 7), Y: 7}
	var best vg.Rectangle
	least := math.MaxInt
	for _, reach := range []vg.Length{1, 2.2} {
		for _, way := range []vg.Point{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}} {
			centre := at.Add(vg.Point{X: way.X * (half.X + 8), Y: way.Y * (half.Y + 8)}.Scale(reach))
			badge := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			hides := func(r vg.Rectangle) bool { return overlap(r, badge) }
			if least == 0 || !a.Contains(badge.Min) || !a.Contains(badge.Max) || slices.ContainsFunc(taken, hides) {
				continue
			}
			if hidden := a.pointsUnder(badge, lines); hidden < least {
				best, least = badge, hidden
			}
		}
	}
	if least == math.MaxInt {
		return taken
	}
	centre := best.Min.Add(half)
	a.StrokeLine2(draw.LineStyle{Color: label.Colour, Width: 0.8}, at.X, at.Y, centre.X, centre.Y)
	fill(a.Canvas, label.Colour, best)
	write(a.Canvas, words, centre, label.Text)
	return append(taken, best)
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

func (a area) pointsUnder(badge vg.Rectangle, lines []Line) (count int) {
	for _, line := range lines {
		for _, p := range line.Points {
			if at := a.at(p); overlap(badge, vg.Rectangle{Min: at, Max: at}) {
				count++
			}
		}
	}
	return count
}
