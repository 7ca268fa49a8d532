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
	Summary string
	Figures []pageFigure
	Grids   []pageTable
	Style   template.CSS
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
	p := newPage(answer)
	if s := SceneOf(answer); s != nil {
		var packed bytes.Buffer
		s.Runs = append(s.Runs, others...)
		if err := s.Write(&packed); err != nil {
			return err
		}
		p.View = &pageView{web.InlineView(), template.HTML(base64.StdEncoding.EncodeToString(packed.Bytes()))}
	}
	return layout().Execute(w, p)
}

// WriteFragment writes an answer's document and plots, for a page that has their style.
func WriteFragment(w io.Writer, answer Answer) error {
	return layout().ExecuteTemplate(w, "fragment", newPage(answer))
}

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageTemplate)) })

func newPage(answer Answer) page {
	p := page{Document: answer.Document(), Header: answer.Head(), Style: web.Style("page.css")}
	p.Summary = p.summary()
	p.Notes = slices.DeleteFunc(p.Notes, func(note string) bool { return slices.Contains(p.Warnings, note) })
	for _, c := range chartsOf(answer) {
		// The SVG writer has escaped the text in a chart.
		p.Figures = append(p.Figures, pageFigure{c.Title, c.Caption, template.HTML(c.Inline(wideChart)), template.HTML(c.Inline(narrowChart))})
	}
	for _, table := range p.Tables {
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

// summary puts the facts on one line.
func (d Document) summary() string {
	parts := make([]string, len(d.Facts))
	for i, fact := range d.Facts {
		parts[i] = fact.Label + " " + fact.Value
	}
	return strings.Join(parts, " · ")
}
