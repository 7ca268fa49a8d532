// Package chart draws the project's plots with gonum/plot. A [Chart] is plain
// data that says what to show, so that it can be drawn at any width.
package chart

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/plotter"
)

// Chart is one plot. Its parts are drawn in the order of the fields, and the
// axes grow to hold all but the Backdrop, the Shapes and the Bands.
type Chart struct {
	// Name is one word for a file name. Caption may be empty.
	Name, Title, Caption string
	X, Y                 Axis
	// Height is in pixels, or 0 for the usual.
	Height float64
	// ToScale gives a unit the same length on both axes, and sets the height.
	ToScale bool

	Image    *Image
	Backdrop []Box
	Shapes   []Shape
	Bands    []Band
	Boxes    []Box
	Lines    []Line
	Labels   []Label
	Legend   []Key
}

// Axis is a scale of numbers, or of Names if it has any.
type Axis struct {
	Label string
	// Names stand at 0, 1, 2 and so on.
	Names []string
	// Include lists values that the axis must reach.
	Include []float64
}

// Point is a place in the units of the axes.
type Point = plotter.XY

// Image is a bitmap between two corners. It must lie within the axes.
type Image struct {
	Min, Max Point
	Pixels   image.Image
}

// Box is a filled rectangle, never thinner than a hairline. Its Text is left
// out where it does not fit.
type Box struct {
	Min, Max Point
	Colour   Colour
	Text     string
}

// Shape is a filled convex polygon.
type Shape struct {
	Corners []Point
	Colour  Colour
}

// Band shades a stretch of the X axis from top to bottom.
type Band struct {
	From, To float64
	Colour   Colour
}

// Stroke is how a Line is drawn.
type Stroke int

// The strokes.
const (
	Solid Stroke = iota
	Dashed
	// Marked is solid, with a dot on each point.
	Marked
	// Dots leaves the points unjoined.
	Dots
)

// Line joins points.
type Line struct {
	Points []Point
	Colour Colour
	Stroke Stroke
}

// Label is a short text on a badge. One that would hide an earlier label
// moves aside, or is left out if there is no room.
type Label struct {
	At     Point
	Text   string
	Colour Colour
}

// Key is an entry of the legend.
type Key struct {
	Text   string
	Colour Colour
}

// Colour is an opaque colour.
type Colour = color.RGBA

// The palette, which the page's style sheet shares.
var (
	Paper  = rgb(0x171c26)
	Grid   = rgb(0x28303f)
	Shade  = rgb(0x323c4f)
	Grey   = rgb(0x97a3b6)
	White  = rgb(0xeef2f7)
	Blue   = rgb(0x4cc2ff)
	Orange = rgb(0xffa347)
	Green  = rgb(0x7ee787)
	Red    = rgb(0xff6b81)
	Purple = rgb(0xc49bff)
	Yellow = rgb(0xf2e263)
)

func rgb(hex uint32) Colour {
	return Colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Series returns the colours that tell lines apart.
func Series() []Colour { return []Colour{Blue, Orange, Green, Red, Purple, Yellow, White, Grey} }

// Mix returns a at 0 and b at 1.
func Mix(a, b Colour, share float64) Colour {
	share = min(max(share, 0), 1)
	part := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return Colour{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 0xff}
}

// Heat returns a colour that brightens from 0 to 1.
func Heat(share float64) Colour {
	stops := [...]Colour{rgb(0x3b3a7a), rgb(0x2c728e), rgb(0x28ae80), rgb(0xe5e45a)}
	at := min(max(share, 0), 1) * float64(len(stops)-1)
	low := min(max(int(at), 0), len(stops)-2)
	return Mix(stops[low], stops[low+1], at-float64(low))
}

// Bar returns the box of a bar that stands at x.
func Bar(x, value float64, colour Colour, text string) Box {
	const half = 0.4
	return Box{Point{X: x - half, Y: min(value, 0)}, Point{X: x + half, Y: max(value, 0)}, colour, text}
}

// span is the stretch of an axis.
type span struct{ low, high float64 }

func (s *span) include(values ...float64) {
	for _, value := range values {
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			s.low, s.high = min(s.low, value), max(s.high, value)
		}
	}
}

func (s span) size() float64 { return s.high - s.low }

func (s span) resized(size float64) span {
	middle := (s.low + s.high) / 2
	return span{middle - size/2, middle + size/2}
}

// padded leaves some air at both ends, and gives a single value a range.
func (s span) padded(share float64) span {
	if s.low > s.high {
		return span{0, 1}
	}
	if least := max(1e-3, 1e-5*math.Abs(s.high)); s.size() < least {
		return s.resized(max(2, least))
	}
	return s.resized(s.size() * (1 + 2*share))
}

func (c *Chart) spans() (x, y span) {
	x = span{math.Inf(1), math.Inf(-1)}
	y = x
	add := func(points ...Point) {
		for _, p := range points {
			x.include(p.X)
			y.include(p.Y)
		}
	}
	if c.Image != nil {
		add(c.Image.Min, c.Image.Max)
	}
	for _, box := range c.Boxes {
		add(box.Min, box.Max)
	}
	for _, line := range c.Lines {
		add(line.Points...)
	}
	for _, label := range c.Labels {
		add(label.At)
	}
	return c.X.fit(x, 0.015), c.Y.fit(y, 0.06)
}

func (a Axis) fit(s span, padding float64) span {
	if len(a.Names) > 0 {
		return span{-0.5, float64(len(a.Names)) - 0.5}
	}
	s.include(a.Include...)
	return s.padded(padding)
}
