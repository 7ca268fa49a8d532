package report

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// Sweeps is what a batch's folder holds.
type Sweeps struct {
	Header
	Name string `json:"name"`
	Listing

	sweeps []*sweep
}

// Listing is what became of a batch's jobs.
type Listing struct {
	Jobs []*Job `json:"jobs"`
	// Failed are the jobs that ended in an error.
	Failed []Setback `json:"failed,omitempty"`
	// Missing are those whose result is not in the folder, or cannot be read.
	Missing []Setback `json:"missing,omitempty"`
	// Others counts the folder's results of other jobs or other input files.
	Others int `json:"others,omitempty"`
}

// Setback is a job and what is wrong with it.
type Setback struct {
	Command string `json:"command"`
	Options Cells  `json:"options"`
	Reason  string `json:"reason"`
}

// sweep is the jobs of one command that give the same options.
type sweep struct {
	jobs  []*Job
	fixed Cells
	// swept has the option with most values first.
	swept []sweptOption
	// figure is the one to plot, or "".
	figure string
}

type sweptOption struct {
	name    string
	values  []string
	numeric bool
}

// NewSweeps lays out the results in a batch's folder. Its plots show the figure
// of that name, or for "" each command's main one.
func NewSweeps(folder string, listing Listing, figure string) (*Sweeps, error) {
	// The absolute path gives "." a name.
	absolute, _ := filepath.Abs(folder)
	s := &Sweeps{Header: newHeader("batch", nil), Name: filepath.Base(absolute), Listing: listing}
	if lacking := len(s.Failed) + len(s.Missing); lacking > 0 {
		s.Warnings = []string{fmt.Sprintf("there is no result for %d of %s", lacking, counted(lacking+len(s.Jobs), "job"))}
	}
	byShape := map[string]*sweep{}
	for _, job := range s.Jobs {
		shape := job.Command
		for _, option := range job.Options {
			shape += " " + option.Name
		}
		if inObjectiveUnits(figure) {
			shape += " " + job.Options.Get("objective")
		}
		if byShape[shape] == nil {
			byShape[shape] = new(sweep)
			s.sweeps = append(s.sweeps, byShape[shape])
		}
		byShape[shape].jobs = append(byShape[shape].jobs, job)
	}
	var known []string
	for _, sweep := range s.sweeps {
		sweep.arrange()
		numeric := sweep.numericFigures()
		known = append(known, numeric...)
		sweep.figure = chooseFigure(figure, numeric)
	}
	if slices.Sort(known); figure != "" && len(s.Jobs) > 0 && !slices.Contains(known, figure) {
		return nil, fault.Unknown("figure", figure, slices.Compact(known))
	}
	return s, nil
}

func asNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && math.Abs(value) < 1e30
}

// compareValues puts numbers first, by size.
func compareValues(a, b string) int {
	rank := func(text string) float64 {
		if value, ok := asNumber(text); ok {
			return value
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// arrange finds what is swept, and sorts the jobs by it.
func (s *sweep) arrange() {
	for _, option := range s.jobs[0].Options {
		var values []string
		for _, job := range s.jobs {
			values = append(values, job.Options.Get(option.Name))
		}
		slices.Sort(values)
		if values = slices.Compact(values); len(values) == 1 {
			s.fixed = append(s.fixed, option)
			continue
		}
		slices.SortFunc(values, compareValues)
		_, numeric := asNumber(values[len(values)-1])
		s.swept = append(s.swept, sweptOption{option.Name, values, numeric})
	}
	slices.SortStableFunc(s.swept, func(a, b sweptOption) int { return len(b.values) - len(a.values) })
	slices.SortFunc(s.jobs, func(a, b *Job) int {
		for _, option := range slices.Backward(s.swept) {
			if x, y := a.Options.Get(option.name), b.Options.Get(option.name); x != y {
				return compareValues(x, y)
			}
		}
		return 0
	})
}

// figures lists the names that any job has, and for which keep holds in all of them.
func (s *sweep) figures(keep func(value string) bool) []string {
	var names []string
	kept := map[string]bool{}
	for _, job := range s.jobs {
		for _, cell := range job.Figures {
			so, known := kept[cell.Name]
			if !known {
				names = append(names, cell.Name)
			}
			kept[cell.Name] = (so || !known) && keep(cell.Value)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !kept[name] })
}

func (s *sweep) numericFigures() []string {
	return s.figures(func(value string) bool { _, ok := asNumber(value); return ok })
}

// mainFigures are those that commands are asked for. Any other command's is its first.
var mainFigures = []string{"luck.mean", "value", "distance", "slack", "expected_speed", "seconds", "best_fog"}

// inObjectiveUnits reports whether a figure, or for "" the main one, is a speed
// for one objective and a length for another. Such values can share no scale.
func inObjectiveUnits(figure string) bool {
	return slices.Contains([]string{"", "value", "bound", belowBound, "machine", "luck.mean", "luck.deviation", "luck.worst", "luck.best"}, figure)
}

func chooseFigure(wanted string, numeric []string) string {
	for _, name := range slices.Concat([]string{wanted}, mainFigures, numeric) {
		if slices.Contains(numeric, name) {
			return name
		}
	}
	return ""
}

func (s *sweep) title() string { return strings.TrimSpace(s.jobs[0].Command + " " + s.fixed.String()) }

// Limits of what is shown of a sweep. results.csv has the rest.
const (
	mostSweepRows    = 200
	mostSweepFigures = 9
	longestSweepCell = 24
)

// Document has a table for each sweep.
func (s *Sweeps) Document() Document {
	d := Document{Title: "Batch " + s.Name, Facts: []Fact{{"results", count(len(s.Jobs))}}}
	addSetbacks(&d, "failed", "Failed jobs", s.Failed)
	addSetbacks(&d, "missing", "Missing results", s.Missing)
	var warned []Setback
	for _, job := range s.Jobs {
		if warnings := job.Figures.Get(warningsFigure); warnings != "" {
			warned = append(warned, Setback{job.Command, job.Options, warnings})
		}
	}
	addSetbacks(&d, "with warnings", "Results with warnings", warned)
	jobs := map[string]int{}
	var commands []string
	for _, sweep := range s.sweeps {
		command := sweep.jobs[0].Command
		if jobs[command] == 0 {
			commands = append(commands, command)
		}
		jobs[command] += len(sweep.jobs)
		d.Tables = append(d.Tables, sweep.table())
	}
	for _, command := range commands {
		d.Facts = append(d.Facts, Fact{command, counted(jobs[command], "job")})
	}
	d.Facts = append(d.Facts, s.outcomeFacts()...)
	d.Notes = []string{"Every row and figure is in results.csv, which a run without --shard writes."}
	if s.Others > 0 {
		d.Facts = append(d.Facts, Fact{"left out", counted(s.Others, "other result")})
		d.Notes = append(d.Notes, "The results that are left out belong to other jobs, or to other versions of the input files.")
	}
	return d
}

func titleOfRows(title string, rows int) string {
	if rows > mostSweepRows {
		title += fmt.Sprintf(": the first %d of %d", mostSweepRows, rows)
	}
	return title
}

// addSetbacks counts and lists them, if there are any.
func addSetbacks(d *Document, label, title string, setbacks []Setback) {
	if len(setbacks) == 0 {
		return
	}
	t := Table{Title: titleOfRows(title, len(setbacks)), Columns: []string{"job", "why"}, Prose: true}
	for _, setback := range setbacks[:min(len(setbacks), mostSweepRows)] {
		t.AddRow(strings.TrimSpace(setback.Command+" "+setback.Options.String()), setback.Reason)
	}
	d.Facts, d.Tables = append(d.Facts, Fact{label, count(len(setbacks))}), append(d.Tables, t)
}

func (s *sweep) table() Table {
	if s.ranksMaps() {
		return s.ranking()
	}
	t := Table{Title: titleOfRows(s.title(), len(s.jobs))}
	for _, option := range slices.Backward(s.swept) {
		t.Columns = append(t.Columns, option.name)
	}
	options := slices.Clone(t.Columns)
	figures := slices.DeleteFunc(s.figures(func(value string) bool { return len(rounded(value)) <= longestSweepCell }), func(name string) bool {
		says := func(job *Job) bool {
			value := job.Figures.Get(name)
			return value != "" && value != "false" && value != job.Options.Get(name)
		}
		return name == s.figure || name == warningsFigure || !slices.ContainsFunc(s.jobs, says)
	})
	if s.figure != "" {
		figures = slices.Insert(figures, 0, s.figure)
	}
	figures = figures[:min(len(figures), mostSweepFigures)]
	t.Columns = append(t.Columns, figures...)
	for _, job := range s.jobs[:min(len(s.jobs), mostSweepRows)] {
		var row []string
		for _, name := range options {
			row = append(row, job.Options.Get(name))
		}
		for _, name := range figures {
			row = append(row, rounded(job.Figures.Get(name)))
		}
		t.AddRow(row...)
	}
	return t
}

// rounded shortens a fraction or a list of them, and leaves any other text as it is.
func rounded(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		value, ok := asNumber(word)
		if !ok {
			return text
		}
		if strings.Contains(word, ".") {
			words[i] = figure(value)
		}
	}
	return strings.Join(words, " ")
}
