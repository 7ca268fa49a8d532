package batch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// checkOwnTable refuses to let a run replace a table that holds anything which a batch
// did not write. One that was only sorted, cut short or saved again is still a batch's.
func checkOwnTable(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := textfile.ReadBytes(path, maxTableBytes)
	if err != nil {
		return err
	}
	text, err := textfile.Decode(data)
	if err == nil && strings.TrimSpace(text) != "" {
		err = oldTable{filepath.Dir(path), info.ModTime()}.findAdditions(text)
	}
	switch {
	case errors.Is(err, report.ErrNewerFormat):
		return fault.BadInput("will not replace %s: %w", path, err)
	case err != nil:
		return fault.BadInput("will not replace %s, which is not as a batch wrote it (%w): move or rename it, or give another --out", path, err)
	default:
		return nil
	}
}

// oldTable is one that a run is about to replace.
type oldTable struct {
	folder  string
	written time.Time
}

// findAdditions reports the first row or column that is not a batch's.
func (o oldTable) findAdditions(text string) error {
	t, err := newTableReader(text)
	if err != nil {
		return err
	}
	// One result that has a column's option or figure vouches for the column.
	vouched := make([]bool, len(t.names))
	for {
		cells, err := t.next()
		switch {
		case errors.Is(err, report.ErrNewerFormat):
			return err
		case errors.Is(err, io.EOF), err != nil && t.endsMidRow(text, cells):
			return nil
		case err != nil:
			return err
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case cells[t.file] == "" && cells[t.problem] == "":
			line, _ := t.FieldPos(0)
			return fmt.Errorf("line %d is no job's", line)
		default:
			if err := o.vouch(t, cells, vouched); err != nil {
				return err
			}
		}
	}
}

// endsMidRow reports that the cells just read are the start of a job's row, and the last of the text.
func (t *tableReader) endsMidRow(text string, cells []string) bool {
	return t.InputOffset() == int64(len(text)) && !strings.HasSuffix(text, "\n") && len(cells) > 0 && len(cells) < len(t.names) &&
		slices.ContainsFunc(question.All(), func(q question.Question) bool { return strings.HasPrefix(q.Name, cells[0]) })
}

// result is nil unless the file is still the one that the table was made from.
func (o oldTable) result(name string) *report.Job {
	path := filepath.Join(o.folder, filepath.Base(name))
	if info, err := os.Stat(path); err != nil || info.ModTime().After(o.written) {
		return nil
	}
	job, _ := report.ReadJob(path)
	return job
}

// vouch holds the columns that a row is the first to fill against the row's result.
func (o oldTable) vouch(t *tableReader, cells []string, vouched []bool) error {
	var job *report.Job
	for column, name := range t.names {
		if vouched[column] || cells[column] == "" || t.isFixed(column) {
			continue
		}
		if job == nil && cells[t.file] != "" {
			job = o.result(cells[t.file])
		}
		bare := strings.TrimPrefix(name, figurePrefix)
		named := func(cell report.Cell) bool { return cell.Name == bare }
		vouched[column] = job != nil && (job.HadColumn(bare) || slices.ContainsFunc(slices.Concat(job.Options, job.Figures), named))
		// Without a result to ask, only its place gives a column away.
		if !vouched[column] && (job != nil || column < t.command || column > t.problem) {
			return fmt.Errorf("the column %s was added", fault.Quote(name))
		}
	}
	return nil
}
