// Package batch runs a TOML file of questions. Each finished job is one file,
// named by its question, so that a run can be repeated, resumed or shared out
// with nothing else to keep in step.
package batch

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Limits of a job file.
const (
	MaxJobs      = 1_000_000
	maxFileBytes = 16 * textfile.MiB
	// fileVersion is the newest format that is read.
	fileVersion = 1
)

const (
	jobKey     = "job"
	setKey     = "set"
	commandKey = "command"
	workersKey = "workers"
	// repeatMark separates the values of a flag that repeats, such as via.
	repeatMark = " | "
)

// File is a job file whose keys are known. Check looks at its values.
type File struct {
	path   string
	tables []table
	jobs   int
	inputs digests
	shelf  question.Shelf
	// outputs are the files that jobs write besides their results, once Check has run.
	outputs map[string]job
	// warnings are of the jobs' settings.
	warnings []string
}

// table is one [[job]] with one command. Its jobs are every combination of its
// options' values, and the last option changes fastest.
type table struct {
	question question.Question
	// folder is that of the job file.
	folder      string
	line        int
	options     []option
	first, jobs int
}

// option is a flag or a setting, with the values that it takes in turn.
type option struct {
	name   string
	line   int
	kind   optionKind
	values []string
	// matched holds the values that a pattern has given.
	matched map[string]bool
}

type optionKind int

const (
	plainFlag optionKind = iota
	repeatingFlag
	pathFlag
	// outputFlag names a file to write, in the batch's folder.
	outputFlag
	setting
)

// Default is a flag of the command line, for the jobs that do not set it.
type Default struct{ Flag, Value string }

// Read reads a job file.
func Read(path string, defaults ...Default) (*File, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	f := &File{path: path}
	if err := f.parse(text, defaults); err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return f, nil
}

// Jobs returns the number of combinations.
func (f *File) Jobs() int { return f.jobs }

// Warnings returns what Check has found doubtful in the jobs' settings.
func (f *File) Warnings() []string { return f.warnings }

func (f *File) parse(text string, defaults []Default) error {
	root, err := textfile.TOML{Kind: "a job file", Keys: []string{commandKey}}.Parse(text)
	if err != nil {
		return err
	}
	if err := checkTop(root); err != nil {
		return err
	}
	jobs := root.Find(jobKey)
	if jobs == nil || jobs.Kind != textfile.List || len(jobs.Children) == 0 {
		return fault.BadInput("there is no job: begin each with a line [[job]]")
	}
	for _, job := range jobs.Children {
		if err := f.addJob(job, defaults); err != nil {
			return err
		}
	}
	return nil
}

func checkTop(root *textfile.Node) error {
	if format := root.Find("format"); format != nil {
		if version, err := strconv.Atoi(format.Text); err != nil || version < 1 {
			return format.Fail("format must be a whole number from 1, not %s", fault.Quote(format.Text))
		} else if version > fileVersion {
			return format.Fail("this job file is of format %d, and this program reads up to %d: upgrade hopsolve", version, fileVersion)
		}
	}
	known := []string{"format", "title", jobKey}
	for _, entry := range root.Children {
		if slices.Contains(known, entry.Key) {
			continue
		}
		if _, near := fault.Nearest(entry.Key, known); near {
			return fault.AtLine(entry.Line, fault.Unknown("key", entry.Key, known))
		}
		return entry.Fail("%s is outside every job: put it below a line [[job]]", fault.Quote(entry.Key))
	}
	return nil
}

func (f *File) addJob(job *textfile.Node, defaults []Default) error {
	command := job.Find(commandKey)
	if job.Kind != textfile.Table || command == nil {
		for _, entry := range job.Children {
			if _, near := fault.Nearest(entry.Key, []string{commandKey}); near {
				return fault.AtLine(entry.Line, fault.Unknown("key", entry.Key, []string{commandKey}))
			}
		}
		return job.Fail(`this job has no command, such as command = "chain"`)
	}
	given, err := valuesOf(command, plainFlag)
	if err != nil {
		return err
	}
	var names []string
	for _, q := range question.All() {
		names = append(names, q.Name)
	}
	for _, text := range given {
		name, err := fault.Choose("command", text, names)
		if err != nil {
			return fault.AtLine(command.Line, err)
		}
		t := table{question: question.All()[slices.Index(names, name)], folder: filepath.Dir(f.path), line: job.Line, first: f.jobs, jobs: 1}
		if err := t.read(job, defaults); err != nil {
			return err
		}
		f.tables, f.jobs = append(f.tables, t), f.jobs+t.jobs
	}
	return nil
}

func (t *table) read(job *textfile.Node, defaults []Default) error {
	flags := t.question.NewForm().Flags
	for _, entry := range job.Children {
		var err error
		switch {
		case entry.Key == commandKey:
		case entry.Key == setKey && entry.Kind != textfile.Table:
			err = entry.Fail("set is a table, as in set = { sv_airaccelerate = [10, 100] }")
		case entry.Key == setKey:
			for _, value := range entry.Children {
				err = fault.First(err, t.add(value.Key, setting, value))
			}
		default:
			err = t.addFlag(flags, entry)
		}
		if err != nil {
			return err
		}
	}
	for _, d := range defaults {
		o := option{d.Flag, job.Line, kindOf(flags.Lookup(d.Flag)), []string{d.Value}, nil}
		if d.Flag == setKey {
			name, value, _ := strings.Cut(d.Value, "=")
			o = option{strings.ToLower(strings.TrimSpace(name)), job.Line, setting, []string{strings.TrimSpace(value)}, nil}
		} else if o.kind == pathFlag {
			o.values[0], _ = filepath.Abs(d.Value)
		}
		if t.find(o.name) == nil {
			t.options = append(t.options, o)
		}
	}
	for _, name := range t.question.Args {
		if t.find(name) == nil && t.question.Needs(name) {
			return job.Fail("%s needs the key %s", t.question.Name, name)
		}
	}
	return t.checkCount(job)
}

func (t *table) find(name string) *option {
	if i := slices.IndexFunc(t.options, func(o option) bool { return o.name == name }); i >= 0 {
		return &t.options[i]
	}
	return nil
}

func kindOf(flag *pflag.Flag) optionKind {
	switch {
	case question.NamesFile(flag):
		return pathFlag
	case question.NamesOutput(flag):
		return outputFlag
	case flag.Value.Type() == "stringArray":
		return repeatingFlag
	default:
		return plainFlag
	}
}

func (t *table) addFlag(flags *pflag.FlagSet, entry *textfile.Node) error {
	name := strings.NewReplacer("_", "-", " ", "-").Replace(strings.TrimLeft(entry.Key, "-"))
	if flag := flags.Lookup(name); flag != nil {
		swept, err := asSweep(entry, flag)
		if err != nil {
			return err
		}
		return t.add(name, kindOf(flag), swept)
	}
	if slices.Contains([]string{"json", "tape", "html", "plot", "hltas"}, name) {
		return entry.Fail("%s is no key of a job: each result holds its plan, and \"optimize show RESULT --%s\" writes it out", name, name)
	}
	if name == "nav" {
		return entry.Fail("nav is no key of a job: give batch --nav a folder")
	}
	if isSetting(entry.Key) {
		return entry.Fail("%s is a setting: write set = { %s = ... }", entry.Key, entry.Key)
	}
	var known []string
	flags.VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	return fault.AtLine(entry.Line, fault.Unknown("key of "+t.question.Name, entry.Key, known))
}

func isSetting(name string) bool {
	return slices.ContainsFunc(plan.Games(), func(game plan.Game) bool { return slices.Contains(plan.Defaults(game).Names(), name) })
}

func (t *table) add(name string, kind optionKind, entry *textfile.Node) error {
	if first := t.find(name); first != nil {
		return entry.Fail("%s is already set on line %d", name, first.line)
	}
	if err := t.checkCount(entry); err != nil {
		return err
	}
	values, err := valuesOf(entry, kind)
	if err != nil {
		return err
	}
	o := option{name, entry.Line, kind, values, nil}
	if kind == pathFlag {
		if err := o.expand(t.folder); err != nil {
			return fault.AtLine(entry.Line, err)
		}
	}
	t.options = append(t.options, o)
	t.jobs = int(min(int64(t.jobs)*int64(len(o.values)), MaxJobs+1))
	return t.checkCount(entry)
}

func (t *table) checkCount(at *textfile.Node) error {
	if t.first+t.jobs > MaxJobs {
		return tooMany(at)
	}
	return nil
}

func tooMany(at *textfile.Node) error {
	return at.Fail("this takes the file past the limit of %d jobs: split it, or take larger steps", MaxJobs)
}
