package batch

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// keepIfEdited copies a table to a free name beside it if a cell is not what its result
// holds, and returns that name or "". An edit cannot be told from a spreadsheet's rounding,
// so both are kept.
func keepIfEdited(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", nil
	}
	data, err := textfile.ReadBytes(path, maxTableBytes)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil || !(oldTable{filepath.Dir(path), info.ModTime()}).isEdited(text) {
		return "", err
	}
	kept := textfile.Beside(path, "edited")
	for n := 2; isFile(kept); n++ {
		kept = textfile.Beside(path, "edited"+strconv.Itoa(n))
	}
	return kept, textfile.Write(kept, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (o oldTable) isEdited(text string) bool {
	t, err := newTableReader(text)
	if err != nil {
		return false
	}
	for {
		cells, err := t.next()
		if err != nil {
			return false
		}
		if job := o.result(cells[t.file]); job != nil && !t.agrees(cells, job) {
			return true
		}
	}
}

// agrees reports whether each filled cell of a row is the job's own.
func (t *tableReader) agrees(cells []string, job *report.Job) bool {
	for column, name := range t.names {
		cell, figure := cells[column], strings.TrimPrefix(name, figurePrefix)
		switch {
		case cell == "", t.isFixed(column) && column != t.problem, job.HadColumn(figure):
		case cell != asText(job.Options.Get(name)) && cell != asText(job.Figures.Get(figure)):
			return false
		}
	}
	return true
}
