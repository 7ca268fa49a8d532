// Package question defines each question once: its name, its options and the
// function that answers it. The command line and a batch file both fill the
// options through one flag set, so they share every name, default and check.
package question

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// All returns the table of questions, in the order that help lists them.
func All() []Question {
	return []Question{
		fogQuestion,
		chainQuestion,
		jumpQuestion,
		gapQuestion,
		scrollQuestion,
		jumpbugQuestion,
		overbounceQuestion,
		routeQuestion,
		improveQuestion,
		compareQuestion,
		checkQuestion,
		mapQuestion,
		reviewQuestion,
		replayQuestion,
		benchQuestion,
	}
}

// Catalogue returns what opens the saved answer of any question.
func Catalogue() report.Catalogue {
	catalogue := report.Catalogue{}
	for _, q := range All() {
		catalogue[q.Name] = q.Answers
	}
	return catalogue
}

// Question is one row of the table.
type Question struct {
	Name string
	// Args names the positional arguments. Each is also a hidden flag, which is
	// how a batch file gives it.
	Args []string
	// Optional says that the arguments may be left out.
	Optional bool
	// Repeats says that the last may be left out, or given many times.
	Repeats bool
	// Choices are the values of the first argument, for shell completion.
	Choices []string
	// Idle names the common flags that it refuses, or that change nothing. Help
	// leaves them out.
	Idle []string
	// OnMap says that its plan may lie on a CS 1.6 map.
	OnMap bool
	// Summary is one line, Help a paragraph or two, and Examples command lines.
	Summary, Help, Examples string
	// Answers says how to open and draw what it finds.
	Answers report.Kind

	newOptions func() options
}

// options are the flags of one question.
type options interface {
	// bind declares the question's own flags and arguments.
	bind(flags *pflag.FlagSet)
	// prepare checks the options and reads the input files.
	prepare(shared *Shared) (*Prepared, error)
}

// Prepared is a question that has been checked and is ready to run.
type Prepared struct {
	// Inputs are the files that were read, which no output may replace.
	Inputs []string
	// HandsPath is where the caller is to save the hands that the answer measures, or "".
	HandsPath string
	// Planless says that the answer will have no plan to write.
	Planless bool
	// MorePlans is the most plans that the answer can have besides its best.
	MorePlans int
	// OnMap says that its plan lies on a CS 1.6 map.
	OnMap bool
	// Course is the one that will be searched, or nil.
	Course *search.Course

	// answer may return an answer together with search.ErrNoPlan: the best try.
	answer func(ctx context.Context, budget search.Budget) (report.Answer, error)
	shared *Shared
}

// Needs reports whether an argument must be given.
func (q Question) Needs(arg string) bool {
	at := slices.Index(q.Args, arg)
	return at >= 0 && !q.Optional && (!q.Repeats || at < len(q.Args)-1)
}

// Form is a question being filled in.
type Form struct {
	// Flags holds every option and argument.
	Flags *pflag.FlagSet

	options options
	shared  Shared
}

// NewForm returns the question's options at their defaults.
func (q Question) NewForm() *Form {
	form := &Form{Flags: pflag.NewFlagSet(q.Name, pflag.ContinueOnError), options: q.newOptions()}
	form.Flags.SortFlags = false
	form.options.bind(form.Flags)
	form.shared.bind(form.Flags)
	form.Flags.VisitAll(readNumbersAsTyped)
	for _, name := range q.Args {
		form.Flags.Lookup(name).Hidden = true
	}
	return form
}

// Share makes the form keep its map on a shelf, or take it from there.
func (f *Form) Share(shelf *Shelf) { f.shared.shelf = shelf }

// Prepare checks everything that can be checked without searching. Every
// error from it is bad input.
func (f *Form) Prepare() (*Prepared, error) {
	err := f.shared.check()
	var task *Prepared
	if err == nil {
		task, err = f.options.prepare(&f.shared)
	}
	if err != nil {
		if !errors.Is(err, fault.ErrBadInput) {
			err = fault.BadInput("%w", err)
		}
		return nil, err
	}
	if task.shared = &f.shared; f.shared.config != nil {
		task.Inputs = append(task.Inputs, f.shared.config.Files...)
	}
	if f.shared.given("hands") {
		task.Inputs = append(task.Inputs, f.shared.handsPath)
	}
	return task, nil
}

// Warnings says where the settings are not what was asked for, or not a
// server's. It holds even if Prepare failed, and may tell why.
func (f *Form) Warnings() []string { return f.shared.warnings() }

// Warnings returns those of the task's form. Its answer begins with them too.
func (t *Prepared) Warnings() []string { return t.shared.warnings() }

// Game returns the game that the question is about.
func (t *Prepared) Game() plan.Game { return t.shared.chosen }

// Run answers the question within its time limit. observe may be nil. With
// search.ErrNoPlan there may still be an answer, which holds the best try.
func (t *Prepared) Run(ctx context.Context, observe func(search.Event)) (report.Answer, error) {
	if t.shared.time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, t.shared.time)
		defer cancel()
	}
	budget := t.shared.budget
	budget.Observe = observe
	answer, err := t.answer(ctx, budget)
	if answer != nil {
		answer.Head().Warnings = append(t.Warnings(), answer.Head().Warnings...)
	}
	return answer, err
}
