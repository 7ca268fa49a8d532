package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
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
}

type pageFigure struct {
	Title, Caption string
	Wide, Narrow   template.HTML
}

type pageTable struct {
	Table
	Numeric []bool
}

// WriteHTML writes an answer as one page that needs no other file and runs no
// script: its document and its plots.
func WriteHTML(w io.Writer, answer Answer) error {
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{Document: answer.Document(), Header: answer.Head()}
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
	return layout.Execute(w, p)
}

// summary puts the facts on one line.
func (d Document) summary() string {
	parts := make([]string, len(d.Facts))
	for i, fact := range d.Facts {
		parts[i] = fact.Label + " " + fact.Value
	}
	return strings.Join(parts, " · ")
}
