package chart

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Inline returns the chart as an svg element for a page, without its title.
func (c *Chart) Inline(width float64) string {
	canvas := vgsvg.New(vg.Length(width), c.height(vg.Length(width)))
	c.draw(draw.New(canvas))
	_, element, _ := strings.Cut(svgText(canvas), "<svg")
	return "<svg" + element
}

// svgWords matches a text as vgsvg writes it: its place, size, colour and words.
var svgWords = regexp.MustCompile(`(<text [^>]*?)\s+style="[^"]*font-size:([\d.]+)px([^"]*)">([^<]*)<`)

// pinWidth names fonts of the measure that the layout used, and holds a text to
// that width on a machine that has neither.
func pinWidth(element string) string {
	parts := svgWords.FindStringSubmatch(element)
	size, _ := strconv.ParseFloat(parts[2], 64)
	width := style(vg.Length(size), White).Width(html.UnescapeString(parts[4]))
	return fmt.Sprintf(`%s textLength="%.1f" lengthAdjust="spacingAndGlyphs" style="font-family:Arial,Liberation Sans,sans-serif;font-size:%spx%s">%s<`,
		parts[1], width, parts[2], parts[3], parts[4])
}

// svgText drops the characters that XML forbids.
func svgText(canvas *vgsvg.Canvas) string {
	var text strings.Builder
	_, _ = canvas.WriteTo(&text)
	clean := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || r == '\v' || r == '\f' {
			return -1
		}
		return r
	}, text.String())
	return strings.ReplaceAll(svgWords.ReplaceAllStringFunc(clean, pinWidth), "data:image/jpg", "data:image/png")
}

// Sheet is a picture of charts, one below the other.
type Sheet struct {
	Title string
	// Lines of small print follow the title.
	Lines  []string
	Charts []Chart
}

const (
	sheetWidth = 900
	margin     = 24
)

// WriteSVG writes the sheet as an SVG file.
func (s Sheet) WriteSVG(w io.Writer) error {
	canvas := vgsvg.New(sheetWidth, s.height())
	s.draw(draw.New(canvas))
	_, err := io.WriteString(w, svgText(canvas))
	return err
}

// WritePNG writes the sheet as a PNG file, at two pixels to the point.
func (s Sheet) WritePNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(sheetWidth, s.height()), vgimg.UseDPI(2*int(vg.Inch)))
	s.draw(draw.New(canvas))
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

// row is a line of text or a chart.
type row struct {
	height vg.Length
	draw   func(draw.Canvas)
}

func (s Sheet) rows() []row {
	const width = sheetWidth - 2*margin
	var rows []row
	paragraph := func(words string, size vg.Length, colour Colour) {
		pen := style(size, colour)
		for rest := strings.Fields(words); len(rest) > 0; {
			count := 1
			for count < len(rest) && pen.Width(strings.Join(rest[:count+1], " ")) <= width {
				count++
			}
			line := strings.Join(rest[:count], " ")
			rows, rest = append(rows, row{size * 1.5, func(c draw.Canvas) { c.FillText(pen, c.Min.Add(vg.Point{Y: size / 4}), line) }}), rest[count:]
		}
	}
	paragraph(s.Title, 24, White)
	for _, line := range s.Lines {
		paragraph(line, 13, Grey)
	}
	for _, c := range s.Charts {
		rows = append(rows, row{14, func(draw.Canvas) {}})
		paragraph(c.Title, 16, White)
		paragraph(c.Caption, smallText, Grey)
		rows = append(rows, row{c.height(width), c.draw})
	}
	return rows
}

func (s Sheet) height() vg.Length {
	height := vg.Length(2 * margin)
	for _, r := range s.rows() {
		height += r.height
	}
	return height
}

func (s Sheet) draw(canvas draw.Canvas) {
	fill(canvas, Paper, canvas.Rectangle)
	top := canvas.Max.Y - margin
	for _, r := range s.rows() {
		r.draw(draw.Canvas{Canvas: canvas.Canvas, Rectangle: rectangle(margin, top-r.height, sheetWidth-margin, top)})
		top -= r.height
	}
}
