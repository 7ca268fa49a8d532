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
	// warnings are of keys that may not mean what was meant, and of the jobs' settings.
	warnings []string
}

// table is one [[job]] with one command. Its jobs are every combination of its
// options' values, and the last option changes fastest.
type table struct {
	question    question.Question
	line        int
	options     []option
	first, jobs int
	doubts      []error
}

// option is a flag or a setting, with the values that it takes in turn.
type option struct {
	name   string
	line   int
	kind   optionKind
	values []string
}

type optionKind int

const (
	plainFlag optionKind = iota
	repeatingFlag
	pathFlag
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

// Warnings returns what is doubtful in the file, and after Check in its jobs' settings.
func (f *File) Warnings() []string { return f.warnings }

func (f *File) parse(text string, defaults []Default) error {
	root, err := readTOML(text)
	if err != nil {
		return err
	}
	if err := checkTop(root); err != nil {
		return err
	}
	jobs := root.find(jobKey)
	if jobs == nil || jobs.kind != listNode || len(jobs.children) == 0 {
		return fault.BadInput("there is no job: begin each with a line [[job]]")
	}
	for _, job := range jobs.children {
		if err := f.addJob(job, defaults); err != nil {
			return err
		}
	}
	return nil
}

func checkTop(root *node) error {
	if format := root.find("format"); format != nil {
		if version, err := strconv.Atoi(format.text); err != nil || version < 1 {
			return format.fail("format must be a whole number from 1, not %s", fault.Quote(format.text))
		} else if version > fileVersion {
			return format.fail("this job file is of format %d, and this program reads up to %d: upgrade hopsolve", version, fileVersion)
		}
	}
	known := []string{"format", "title", jobKey}
	for _, entry := range root.children {
		if slices.Contains(known, entry.key) {
			continue
		}
		if _, near := fault.Nearest(entry.key, known); near {
			return fault.AtLine(entry.line, fault.Unknown("key", entry.key, known))
		}
		return entry.fail("%s is outside every job: put it below a line [[job]]", fault.Quote(entry.key))
	}
	return nil
}

func (f *File) addJob(job *node, defaults []Default) error {
	command := job.find(commandKey)
	if job.kind != tableNode || command == nil {
		for _, entry := range job.children {
			if _, near := fault.Nearest(entry.key, []string{commandKey}); near {
				return fault.AtLine(entry.line, fault.Unknown("key", entry.key, []string{commandKey}))
			}
		}
		return job.fail(`this job has no command, such as command = "chain"`)
	}
	given, err := command.values(plainFlag)
	if err != nil {
		return err
	}
	var names []string
	for _, q := range question.All() {
		names = append(names, q.Name)
	}
	since := len(f.warnings)
	for _, text := range given {
		name, err := fault.Choose("command", text, names)
		if err != nil {
			return fault.AtLine(command.line, err)
		}
		t := table{question: question.All()[slices.Index(names, name)], line: job.line, first: f.jobs, jobs: 1}
		if err := t.read(job, defaults); err != nil {
			return err
		}
		f.tables, f.jobs = append(f.tables, t), f.jobs+t.jobs
		for _, doubt := range t.doubts {
			// Each command of a swept list reads the same keys.
			if warning := filepath.Base(f.path) + ": " + doubt.Error(); !slices.Contains(f.warnings[since:], warning) {
				f.warnings = append(f.warnings, warning)
			}
		}
	}
	return nil
}

func (t *table) read(job *node, defaults []Default) error {
	flags := t.question.NewForm().Flags
	for _, entry := range job.children {
		var err error
		switch {
		case entry.key == commandKey:
		case entry.key == setKey && entry.kind != tableNode:
			err = entry.fail("set is a table, as in set = { sv_airaccelerate = [10, 100] }")
		case entry.key == setKey:
			for _, value := range entry.children {
				err = fault.First(err, t.add(value.key, setting, value))
			}
		default:
			err = t.addFlag(flags, entry)
		}
		if err != nil {
			return err
		}
	}
	for _, d := range defaults {
		o := option{d.Flag, job.line, kindOf(flags.Lookup(d.Flag)), []string{d.Value}}
		if d.Flag == setKey {
			name, value, _ := strings.Cut(d.Value, "=")
			o = option{strings.ToLower(strings.TrimSpace(name)), job.line, setting, []string{strings.TrimSpace(value)}}
		} else if o.kind == pathFlag {
			o.values[0], _ = filepath.Abs(d.Value)
		}
		if t.find(o.name) == nil {
			t.options = append(t.options, o)
		}
	}
	for _, name := range t.question.Args {
		if t.find(name) == nil && !t.question.Optional {
			return job.fail("%s needs the key %s", t.question.Name, name)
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
	case flag.Value.Type() == "stringArray":
		return repeatingFlag
	default:
		return plainFlag
	}
}

func (t *table) addFlag(flags *pflag.FlagSet, entry *node) error {
	name := strings.NewReplacer("_", "-", " ", "-").Replace(strings.TrimLeft(entry.key, "-"))
	if flag := flags.Lookup(name); flag != nil {
		if doubt := entry.doubtAsSweep(flag); doubt != nil {
			t.doubts = append(t.doubts, doubt)
		}
		return t.add(name, kindOf(flag), entry)
	}
	if slices.Contains([]string{"json", "tape", "html", "plot", "hltas"}, name) {
		return entry.fail("%s is no key of a job: each result holds its plan, and \"optimize show RESULT --%s\" writes it out", name, name)
	}
	if isSetting(entry.key) {
		return entry.fail("%s is a setting: write set = { %s = ... }", entry.key, entry.key)
	}
	var known []string
	flags.VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	return fault.AtLine(entry.line, fault.Unknown("key of "+t.question.Name, entry.key, known))
}

func isSetting(name string) bool {
	return slices.ContainsFunc(plan.Games(), func(game plan.Game) bool { return slices.Contains(plan.Defaults(game).Names(), name) })
}

func (t *table) add(name string, kind optionKind, entry *node) error {
	if first := t.find(name); first != nil {
		return entry.fail("%s is already set on line %d", name, first.line)
	}
	if err := t.checkCount(entry); err != nil {
		return err
	}
	values, err := entry.values(kind)
	if err != nil {
		return err
	}
	t.options = append(t.options, option{name, entry.line, kind, values})
	t.jobs = int(min(int64(t.jobs)*int64(len(values)), MaxJobs+1))
	return t.checkCount(entry)
}

func (t *table) checkCount(at *node) error {
	if t.first+t.jobs > MaxJobs {
		return at.tooMany()
	}
	return nil
}

func (n *node) tooMany() error {
	return n.fail("this takes the file past the limit of %d jobs: split it, or take larger steps", MaxJobs)
}
