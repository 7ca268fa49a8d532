package batch

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/report"
)

const (
	tableName    = "results.csv"
	tableVersion = 1
	// figurePrefix tells a figure from an option of the same name.
	figurePrefix = "result."
)

// lastColumns follow the options and the figures.
var lastColumns = []string{"error", "result_file", "format_version"}

// figureColumns holds where each figure first comes, which gives the columns
// one order however the jobs finish.
type figureColumns map[string]place

type place struct{ job, position int }

func (a place) compare(b place) int { return cmp.Or(a.job-b.job, a.position-b.position) }

func (c figureColumns) add(job int, figures report.Cells) {
	for position, cell := range figures {
		if first, ok := c[cell.Name]; !ok || job < first.job {
			c[cell.Name] = place{job, position}
		}
	}
}

func (f *File) optionColumns() []string {
	var names []string
	for _, t := range f.tables {
		for _, o := range t.options {
			if !slices.Contains(names, o.name) && o.name != workersKey {
				names = append(names, o.name)
			}
		}
	}
	return names
}

// writeTable writes a row for each job, reading one result at a time.
func (r *run) writeTable(w io.Writer) error {
	options := r.optionColumns()
	figures := slices.SortedFunc(maps.Keys(r.columns), func(a, b string) int { return r.columns[a].compare(r.columns[b]) })
	row := append([]string{commandKey}, options...)
	for _, name := range figures {
		if slices.Contains(options, name) {
			name = figurePrefix + name
		}
		row = append(row, name)
	}
	out := csv.NewWriter(w)
	_ = out.Write(append(row, lastColumns...))
	for n, id := range r.ids {
		j, saved, problem := r.job(n), new(report.Job), ""
		if err := r.failures[n]; err != nil {
			problem = err.Error()
		} else if saved, err = report.ReadJob(filepath.Join(r.Folder, j.fileName(id))); err != nil {
			return err
		}
		cells := j.cells()
		row = append(row[:0], j.question.Name)
		for _, name := range options {
			row = append(row, asText(cells.Get(name)))
		}
		for _, name := range figures {
			row = append(row, asText(saved.Figures.Get(name)))
		}
		if err := out.Write(append(row, asText(problem), saved.File, strconv.Itoa(tableVersion))); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// asText keeps a spreadsheet from taking a cell for a formula. So that this
// holds where it splits rows at semicolons or tabs, it guards what follows those too.
func asText(cell string) string {
	if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.Trim(cell, "0123456789+-.e") == "" {
		return cell
	}
	var text strings.Builder
	begins := true
	for _, r := range cell {
		if begins && strings.ContainsRune("=+-@", r) {
			text.WriteByte('\'')
		}
		text.WriteRune(r)
		begins = strings.ContainsRune(";\t\r\n", r) || begins && (r == ' ' || r == '"')
	}
	return text.String()
}
