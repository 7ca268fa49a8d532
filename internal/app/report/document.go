package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// Document is an answer laid out for people. It says what to show, and a
// writer decides how.
type Document struct {
	Title string
	// Subtitle says under which rules the answer holds.
	Subtitle string
	// Facts are the headline figures.
	Facts []Fact
	// Verdict answers the question in a few words, where the first fact does not.
	Verdict Fact
	Tables  []Table
	Notes   []string
}

// Headline returns the answer in short.
func (d Document) Headline() Fact {
	if d.Verdict == (Fact{}) && len(d.Facts) > 0 {
		return d.Facts[0]
	}
	return cmp.Or(d.Verdict, Fact{"answer", d.Title})
}

// Fact is one labelled figure.
type Fact struct{ Label, Value string }

// Table is a titled grid of text.
type Table struct {
	Title   string
	Columns []string
	// A row of one cell, among several columns, is a heading for those that follow.
	Rows [][]string
	// Periods, if set, has the part of the run that each row is about.
	Periods []Period
	// Prose says that the cells are sentences, which a page may wrap.
	Prose bool
	// Leads puts it before the plots of a page, as Periods do.
	Leads bool
}

// AddRow appends a row.
func (t *Table) AddRow(cells ...string) { t.Rows = append(t.Rows, cells) }

// addTimedRow appends a row that is about a part of the run.
func (t *Table) addTimedRow(period Period, cells ...string) {
	t.AddRow(cells...)
	t.Periods = append(t.Periods, period)
}

// IsHeading reports whether a row is one.
func (t *Table) IsHeading(row []string) bool { return len(row) < len(t.Columns) }

// Numeric reports whether a column holds figures, which line up on the right.
func (t *Table) Numeric(column int) bool {
	for _, row := range t.Rows {
		if !t.IsHeading(row) && strings.Trim(row[column], "0123456789+-.%°") != "" {
			return false
		}
	}
	return true
}

// WriteText writes the document for a terminal.
func (d Document) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintln(&text, d.Title)
	if d.Subtitle != "" {
		fmt.Fprintln(&text, d.Subtitle)
	}
	if len(d.Facts) > 0 {
		text.WriteString("\n")
	}
	width := 0
	for _, fact := range d.Facts {
		width = max(width, utf8.RuneCountInString(fact.Label))
	}
	for _, fact := range d.Facts {
		fmt.Fprintf(&text, "  %-*s  %s\n", width, fact.Label, fact.Value)
	}
	for _, table := range d.Tables {
		table.writeText(&text)
	}
	if len(d.Notes) > 0 {
		fmt.Fprintf(&text, "\n%s\n", strings.Join(d.Notes, "\n"))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (t *Table) writeText(text *strings.Builder) {
	if len(t.Rows) == 0 {
		return
	}
	text.WriteString("\n")
	if t.Title != "" {
		fmt.Fprintln(text, t.Title)
	}
	rows := append([][]string{t.Columns}, t.Rows...)
	// A negative width pads on the right.
	widths := make([]int, len(t.Columns))
	for column := range widths {
		for _, row := range rows {
			if !t.IsHeading(row) {
				widths[column] = max(widths[column], utf8.RuneCountInString(row[column]))
			}
		}
		if !t.Numeric(column) {
			widths[column] = -widths[column]
		}
	}
	for _, row := range rows {
		if t.IsHeading(row) {
			fmt.Fprintf(text, "  -- %s\n", row[0])
			continue
		}
		var line strings.Builder
		for column, cell := range row {
			fmt.Fprintf(&line, "  %*s", widths[column], cell)
		}
		fmt.Fprintln(text, strings.TrimRight(line.String(), " "))
	}
}

// figure formats a distance or a speed.
func figure(value float64) string {
	if text := fmt.Sprintf("%.2f", value); text != "-0.00" {
		return text
	}
	return "0.00"
}

func count(value int) string { return fmt.Sprint(value) }

// counted returns "1 hop" or "5 hops".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func percentage(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) }

func joinCounts(values []int, separator string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = count(value)
	}
	return strings.Join(words, separator)
}

func (t *Table) dropColumn(name string) {
	column := slices.Index(t.Columns, name)
	t.Columns = slices.Delete(t.Columns, column, column+1)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Delete(row, column, column+1)
	}
}
