package chart

import (
	"math"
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
	x, y := c.spans()
	room := canvas.Size().Sub(vg.Point{X: gutter, Y: footer})
	p.Add(c.plotters(room.X)...)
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
