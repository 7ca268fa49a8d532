package batch

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// maxTableBytes has room for MaxJobs rows.
const maxTableBytes = 1024 * textfile.MiB

// row is a job with the name of its result, or else with the reason why it failed.
type row struct {
	report.Setback
	file string
}

// readTable reads what writeTable wrote, and a spreadsheet may have saved again.
func readTable(path string) ([]row, error) {
	text, err := textfile.Read(path, maxTableBytes)
	if err != nil {
		return nil, err
	}
	rows, err := parseTable(text)
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return rows, nil
}

// tableReader reads the rows of a table, whose header it has checked.
type tableReader struct {
	*csv.Reader
	names []string
	// These are the places of the columns that every table has.
	command, problem, file, version int
}

func newTableReader(text string) (*tableReader, error) {
	t := &tableReader{Reader: csv.NewReader(strings.NewReader(text))}
	if i := strings.IndexAny(text, ",;\t"); i >= 0 {
		t.Comma = rune(text[i])
	}
	t.names, _ = t.Read()
	places := []*int{&t.command, &t.problem, &t.file, &t.version}
	for i, name := range append([]string{commandKey}, lastColumns...) {
		if *places[i] = slices.Index(t.names, name); *places[i] < 0 {
			return nil, fmt.Errorf("it has no column %q", name)
		}
	}
	return t, nil
}

// isFixed reports whether a column is neither an option nor a figure.
func (t *tableReader) isFixed(column int) bool {
	return column == t.command || column == t.problem || column == t.file || column == t.version
}

// next returns io.EOF after the last row.
func (t *tableReader) next() ([]string, error) {
	cells, err := t.Read()
	if err != nil {
		return cells, err
	}
	if number, _ := strconv.Atoi(cells[t.version]); number > tableVersion {
		return nil, fmt.Errorf("this table is of format version %d, and this program reads up to %d: %w", number, tableVersion, report.ErrNewerFormat)
	}
	return cells, nil
}

func parseTable(text string) (rows []row, err error) {
	t, err := newTableReader(text)
	if err != nil {
		return nil, err
	}
	for {
		cells, err := t.next()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		if cells[t.file] == "" && cells[t.problem] == "" {
			continue
		}
		r := row{report.Setback{Command: cells[t.command], Reason: unguarded(cells[t.problem])}, cells[t.file]}
		// A failed job has no figures, so whatever else its row holds is an option.
		for i, cell := range cells {
			if r.file == "" && cell != "" && !t.isFixed(i) {
				r.Options = append(r.Options, report.Cell{Name: t.names[i], Value: unguarded(cell)})
			}
		}
		slices.SortFunc(r.Options, byName)
		rows = append(rows, r)
	}
}

var guard = regexp.MustCompile(`((?:^|[;\t\r\n])[ "]*)'([=+@-])`)

// unguarded undoes asText.
func unguarded(cell string) string { return guard.ReplaceAllString(cell, "$1$2") }
