package chart

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths are in points, which a page shows as pixels.
const (
	usualHeight = 230
	smallText   = 12
	legendRow   = 20
	// gutter is the room for the Y axis. It is the same in most charts, so that
	// those over time line up.
	gutter = 62
	footer = 40
)

func style(size vg.Length, colour Colour) text.Style {
	return text.Style{Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// write centres a text on a point.
func write(c draw.Canvas, s text.Style, at vg.Point, words string) {
	s.XAlign = text.XCenter
	at.Y -= s.Font.Size * 0.56
	c.FillText(s, at, words)
}

func fill(c draw.Canvas, colour Colour, r vg.Rectangle) {
	c.SetColor(colour)
	c.Fill(r.Path())
}

func rectangle(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

// height includes the legend.
func (c *Chart) height(width vg.Length) vg.Length {
	height := vg.Length(c.Height)
	if c.ToScale {
		x, y := c.spans()
		height = min(max((width-gutter)*vg.Length(y.size()/x.size()), 180), max(width*0.8, 460)) + footer
	} else if height == 0 {
		height = usualHeight
	}
	_, rows := c.legendPlaces(width)
	return height + vg.Length(rows)*legendRow
}

// legendPlaces flows the keys into rows, and measures from the top left.
func (c *Chart) legendPlaces(width vg.Length) (places []vg.Point, rows int) {
	x := width
	for _, key := range c.Legend {
		size := style(smallText, Grey).Width(key.Text) + 30
		if x+size > width {
			x, rows = 0, rows+1
		}
		places = append(places, vg.Point{X: x, Y: vg.Length(rows) * legendRow})
		x += size
	}
	return places, rows
}

func (c *Chart) draw(canvas draw.Canvas) {
	places, rows := c.legendPlaces(canvas.Size().X)
	for i, key := range c.Legend {
		x, y := canvas.Min.X+places[i].X, canvas.Max.Y-places[i].Y+6
		fill(canvas, key.Colour, rectangle(x, y, x+11, y+11))
		canvas.FillText(style(smallText, Grey), vg.Point{X: x + 16, Y: y - 1}, key.Text)
	}
	canvas = draw.Crop(canvas, 0, -8, 0, -vg.Length(rows)*legendRow-2)

	p := plot.New()
	p.BackgroundColor = nil
	p.Add(layers{c})
	x, y := c.spans()
	room := canvas.Size().Sub(vg.Point{X: gutter, Y: footer})
	setAxes := func() {
		c.X.apply(&p.X, x, int(room.X/c.X.widestName()))
		c.Y.apply(&p.Y, y, int(room.Y/c.Y.nameHeight()))
	}
	setAxes()
	canvas.Min.X += max(gutter-(p.DataCanvas(canvas).Min.X-canvas.Min.X), 0)
	if c.ToScale {
		// New ticks can change the room a little, so the scale is set twice.
		for tightX, tightY, pass := x, y, 0; pass < 2; pass++ {
			room = p.DataCanvas(canvas).Size()
			unit := max(tightX.size()/float64(room.X), tightY.size()/float64(room.Y))
			x, y = tightX.resized(unit*float64(room.X)), tightY.resized(unit*float64(room.Y))
			setAxes()
		}
	}
	p.Draw(canvas)
}

// widestName returns the room that a tick needs on the X axis.
func (a Axis) widestName() vg.Length {
	if len(a.Names) == 0 {
		return 46
	}
	var widest vg.Length
	for _, name := range a.Names {
		widest = max(widest, style(smallText, Grey).Width(name))
	}
	return widest + 6
}

// nameHeight returns the room that a tick needs on the Y axis.
func (a Axis) nameHeight() vg.Length {
	if len(a.Names) == 0 {
		return 28
	}
	return smallText
}

func (a Axis) apply(axis *plot.Axis, s span, mostTicks int) {
	axis.Min, axis.Max, axis.Padding = s.low, s.high, 0
	axis.Label.Text = a.Label
	for _, words := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
		words.Color, words.Font = Grey, style(smallText, Grey).Font
	}
	axis.Label.Padding, axis.Tick.Length = 4, 4
	axis.Color, axis.Tick.Color = Shade, Shade
	axis.Tick.Marker = a.ticks(s, max(mostTicks, 2))
}

// ticks stand on round numbers, or on as many names as fit.
func (a Axis) ticks(s span, most int) (ticks plot.ConstantTicks) {
	if len(a.Names) > 0 {
		for i := 0; i < len(a.Names); i += (len(a.Names) + most - 1) / most {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: a.Names[i]})
		}
		return ticks
	}
	rough := s.size() / float64(most)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= rough {
			step = factor * power
		}
	}
	decimals := max(int(math.Ceil(-math.Log10(step)-1e-9)), 0)
	for i := range most + 1 {
		if value := (math.Ceil(s.low/step) + float64(i)) * step; value <= s.high {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', decimals, 64)})
		}
	}
	// One number alone gives no scale. Five steps always hold two round ones.
	if len(ticks) < 2 && most < 5 {
		return a.ticks(s, most+1)
	}
	return ticks
}

// layers is the plot.Plotter of a chart's parts.
type layers struct{ *Chart }

// area is the part of a canvas that holds the data.
type area struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

func (a area) at(p Point) vg.Point { return vg.Point{X: a.x(p.X), Y: a.y(p.Y)} }

// Plot draws every part.
func (l layers) Plot(c draw.Canvas, p *plot.Plot) {
	a := area{Canvas: c}
	a.x, a.y = p.Transforms(&c)
	if len(l.Y.Names) == 0 && !l.ToScale {
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			c.StrokeLine2(draw.LineStyle{Color: Grid, Width: 1}, c.Min.X, a.y(tick.Value), c.Max.X, a.y(tick.Value))
		}
	}
	if l.Image != nil {
		c.DrawImage(vg.Rectangle{Min: a.at(l.Image.Min), Max: a.at(l.Image.Max)}, l.Image.Pixels)
	}
	for _, box := range l.Backdrop {
		a.box(box)
	}
	for _, shape := range l.Shapes {
		a.shape(shape)
	}
	for _, band := range l.Bands {
		a.box(Box{Min: Point{band.From, p.Y.Min}, Max: Point{band.To, p.Y.Max}, Colour: band.Colour})
	}
	for _, box := range l.Boxes {
		a.box(box)
	}
	for _, line := range l.Lines {
		a.line(line)
	}
	var taken []vg.Rectangle
	for _, label := range l.Labels {
		taken = a.label(label, taken, l.Lines)
	}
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

func (a area) all(points []Point) []vg.Point {
	places := make([]vg.Point, len(points))
	for i, p := range points {
		places[i] = a.at(p)
	}
	return places
}

func (a area) shape(shape Shape) {
	if corners := a.ClipPolygonXY(a.all(shape.Corners)); len(corners) > 2 {
		a.FillPolygon(shape.Colour, corners)
		// The outline hides the seam between neighbours.
		a.StrokeLines(draw.LineStyle{Color: shape.Colour, Width: 0.6}, append(corners, corners[0]))
	}
}

func (a area) line(line Line) {
	points := a.all(line.Points)
	pen := draw.LineStyle{Color: line.Colour, Width: 2.2}
	if line.Stroke == Dashed {
		pen.Width, pen.Dashes = 1.2, []vg.Length{5, 4}
	}
	if line.Stroke != Dots && len(points) > 1 {
		a.StrokeLines(pen, points)
	}
	if line.Stroke == Dots || line.Stroke == Marked && vg.Length(len(points))*10 < a.Size().X {
		for _, p := range points {
			a.DrawGlyphNoClip(draw.GlyphStyle{Color: line.Colour, Radius: 3, Shape: draw.CircleGlyph{}}, p)
		}
	}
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
