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
	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/internal/base/textfile"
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

func parseTable(text string) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	if i := strings.IndexAny(text, ",;\t"); i >= 0 {
		reader.Comma = rune(text[i])
	}
	names, _ := reader.Read()
	var at []int
	for _, name := range append([]string{commandKey}, lastColumns...) {
		if at = append(at, slices.Index(names, name)); slices.Contains(at, -1) {
			return nil, fmt.Errorf("it has no column %q", name)
		}
	}
	command, problem, file, version := at[0], at[1], at[2], at[3]
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		if number, _ := strconv.Atoi(cells[version]); number > tableVersion {
			return nil, fmt.Errorf("this table is of format version %d, and this program reads up to %d: %w", number, tableVersion, report.ErrNewerFormat)
		}
		if cells[file] == "" && cells[problem] == "" {
			continue
		}
		r := row{report.Setback{Command: cells[command], Reason: unguarded(cells[problem])}, cells[file]}
		// A failed job has no figures, so whatever else its row holds is an option.
		for i, cell := range cells {
			if r.file == "" && cell != "" && !slices.Contains(at, i) {
				r.Options = append(r.Options, report.Cell{Name: names[i], Value: unguarded(cell)})
			}
		}
		slices.SortFunc(r.Options, byName)
		rows = append(rows, r)
	}
}

var guard = regexp.MustCompile(`((?:^|[;\t\r\n])[ "]*)'([=+@-])`)

// unguarded undoes asText.
func unguarded(cell string) string { return guard.ReplaceAllString(cell, "$1$2") }
