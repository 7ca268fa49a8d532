package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/internal/app/web"
)

//go:embed page.html
var pageTemplate string

// Each chart is drawn twice, so that its text keeps its size on a phone.
const (
	wideChart   = 900
	narrowChart = 360
)

// page is what the template shows.
type page struct {
	Document
	*Header
	// Stopped says that the search was cut short.
	Stopped  bool
	Warnings []string
	Summary  string
	Figures  []pageFigure
	Grids    []pageTable
	Style    template.CSS
	// View is nil in a page that has no 3D view, and so no script.
	View *pageView
}

type pageView struct {
	web.Inline
	// Scene is in base64.
	Scene template.HTML
}

type pageFigure struct {
	Title, Caption string
	Wide, Narrow   template.HTML
}

type pageTable struct {
	Table
	Numeric []bool
}

// WriteHTML writes an answer as one page that needs no other file: its document and its plots, and
// a 3D view if it has a world. That also shows any other runs. Only the view needs script.
func WriteHTML(w io.Writer, answer Answer, others ...scene.Run) error {
	s := SceneOf(answer)
	if s != nil {
		s.Runs = append(s.Runs, others...)
	}
	return WritePage(w, answer, s)
}

// WritePage is WriteHTML with a scene of the caller's, or nil.
func WritePage(w io.Writer, answer Answer, s *scene.Scene) error {
	p := newPage(answer, s, func(text string) string { return text })
	if s != nil {
		var packed bytes.Buffer
		if err := s.Write(&packed); err != nil {
			return err
		}
		p.View = &pageView{web.InlineView(), template.HTML(base64.StdEncoding.EncodeToString(packed.Bytes()))}
	}
	return layout().Execute(w, p)
}

// WriteFragment writes an answer's document and plots, for a page that has their style and shows the scene. Each text is reworded first.
func WriteFragment(w io.Writer, answer Answer, s *scene.Scene, reword func(string) string) error {
	return layout().ExecuteTemplate(w, "fragment", newPage(answer, s, reword))
}

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageTemplate)) })

func newPage(answer Answer, s *scene.Scene, reword func(string) string) page {
	p := page{Document: withRunsBeside(answer.Document(), s).reworded(reword), Header: answer.Head(), Stopped: WasStopped(answer), Style: web.Style("page.css")}
	p.Warnings = rewordAll(p.Header.Warnings, reword)
	p.Summary = p.summary()
	p.Notes = slices.DeleteFunc(p.Notes, func(note string) bool { return slices.Contains(p.Warnings, note) })
	for _, c := range chartsOf(answer) {
		// The SVG writer has escaped the text in a chart.
		p.Figures = append(p.Figures, pageFigure{c.Title, c.Caption, template.HTML(c.Inline(wideChart)), template.HTML(c.Inline(narrowChart))})
	}
	for _, table := range p.Tables {
		table = table.placesLast()
		grid := pageTable{Table: table}
		for column := range table.Columns {
			grid.Numeric = append(grid.Numeric, table.Numeric(column))
		}
		if len(table.Rows) > 0 {
			p.Grids = append(p.Grids, grid)
		}
	}
	return p
}

// placesLast moves coordinates and chances to the end of a card's rows, so that a narrow screen shows what to do.
func (t Table) placesLast() Table {
	var order, places []int
	for i, name := range t.Columns {
		if t.Periods != nil && slices.Contains([]string{"chance", "from", "to", "place", "start from"}, name) {
			places = append(places, i)
		} else {
			order = append(order, i)
		}
	}
	reorder := func(row []string) (moved []string) {
		if t.IsHeading(row) {
			return row
		}
		for _, i := range slices.Concat(order, places) {
			moved = append(moved, row[i])
		}
		return moved
	}
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = reorder(row)
	}
	t.Rows, t.Columns = rows, reorder(t.Columns)
	return t
}

func rewordAll(texts []string, reword func(string) string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = reword(text)
	}
	return texts
}

func (d Document) reworded(reword func(string) string) Document {
	d.Subtitle, d.Notes = reword(d.Subtitle), rewordAll(d.Notes, reword)
	for i := range d.Facts {
		d.Facts[i].Value = reword(d.Facts[i].Value)
	}
	for i := range d.Tables {
		t := &d.Tables[i]
		t.Title = reword(t.Title)
		for row := range t.Rows {
			t.Rows[row] = rewordAll(t.Rows[row], reword)
		}
	}
	return d
}

// summary puts the facts on one line.
func (d Document) summary() string {
	parts := make([]string, len(d.Facts))
	for i, fact := range d.Facts {
		parts[i] = fact.Label + " " + fact.Value
	}
	return strings.Join(parts, " · ")
}
