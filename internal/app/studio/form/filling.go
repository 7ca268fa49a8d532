package form

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Problem is an error as the page shows it: beside a field, if it is about one.
type Problem struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (p *Problem) Error() string { return p.Message }

// Filling turns a form's values into its question's flags.
type Filling struct {
	*Form
	Store *store.Store
	Shelf *question.Shelf
}

// Prepare also returns the command line that asks the same. Its error is a *Problem.
func (f Filling) Prepare(given store.Values) (task *question.Prepared, command string, err error) {
	if runs := f.Files(store.Values{"file": given["file"], "other": given["other"]}); len(runs) == 2 && given["map"] == "" &&
		runs[0].World != "" && runs[1].World != "" && runs[0].World != runs[1].World {
		return nil, "", &Problem{"other", fmt.Sprintf("%s is not on the same map or course as %s", runs[1].Name, runs[0].Name)}
	}
	if task, command, err = f.prepare(given); err != nil {
		return nil, "", f.blame(given, err)
	}
	return task, command, nil
}

func (f Filling) prepare(given store.Values) (task *question.Prepared, command string, err error) {
	form, words := f.asks.NewForm(), []string{"optimize", f.Question}
	form.Share(f.Shelf)
	for _, field := range f.Fields {
		flags, shown, err := f.flagsOf(field, strings.TrimSpace(given[field.Name]))
		for _, flag := range flags {
			if invalid, ok := errors.AsType[*pflag.InvalidValueError](form.Flags.Set(flag.Name, flag.Value)); ok {
				err = question.ExplainValue(invalid)
			}
		}
		if err != nil {
			return nil, "", &Problem{field.Name, f.Explain(err)}
		}
		for _, flag := range shown {
			switch {
			case slices.Contains(f.asks.Args, flag.Name):
				words = slices.Insert(words, min(2+slices.Index(f.asks.Args, flag.Name), len(words)), quoted(flag.Value))
			case field.Kind == CheckField:
				words = append(words, "--"+flag.Name)
			default:
				words = append(words, "--"+flag.Name, quoted(flag.Value))
			}
		}
	}
	task, err = form.Prepare()
	return task, strings.Join(words, " "), err
}

// flagsOf returns the flags to set, and the same as a user would type them.
func (f Filling) flagsOf(field Field, value string) (flags, shown []Flag, err error) {
	switch {
	case field.Kind == ChoiceField:
		at := slices.IndexFunc(field.Choices, func(c Choice) bool { return value == c.Value || value == "" })
		if at < 0 {
			return nil, nil, fault.BadInput("%s is none of the choices", fault.Quote(value))
		}
		flags = field.Choices[at].flags
	case value == "" && field.needed && field.Kind == FileField:
		return nil, nil, fault.BadInput("Drop a file on the page, or choose one")
	case value == "" && field.needed:
		return nil, nil, fault.BadInput("This is needed")
	case value == "":
	case field.Kind == FileField:
		return f.fileFlags(field, store.ID(value))
	case field.Kind == CheckField:
		flags = []Flag{{field.Name, "true"}}
	case field.Kind == LinesField || field.Kind == PlacesField:
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); line != "" {
				flags = append(flags, Flag{field.Name, asInConfig.ReplaceAllString(line, "$1=$2")})
			}
		}
	default:
		flags = []Flag{{field.Name, value}}
	}
	return flags, flags, nil
}

func (f Filling) fileFlags(field Field, id store.ID) (flags, shown []Flag, err error) {
	file, err := f.Store.Files.Get(id)
	if err != nil {
		return nil, nil, err
	}
	if !slices.Contains(field.Files, file.Kind) || file.Game != f.Game {
		return nil, nil, fault.BadInput("%s is a %s of %s, which does not fit here", file.Name, file.Kind, file.Game)
	}
	name := file.Argument(file.Stored)
	if file.Example {
		name = "examples/" + name
	}
	return []Flag{{field.Name, file.Argument(f.Store.Path(file))}}, []Flag{{field.Name, name}}, nil
}

// Files returns those that some values name, in the order of their fields.
func (f Filling) Files(given store.Values) (files []*store.File) {
	for _, field := range f.Fields {
		if file, err := f.Store.Files.Get(store.ID(given[field.Name])); field.Kind == FileField && err == nil {
			files = append(files, file)
		}
	}
	return files
}

var (
	// asInConfig is a setting with no equals sign.
	asInConfig = regexp.MustCompile(`^([A-Za-z]\w*)\s+"?([-\d.,]+)"?$`)
	plainWord  = regexp.MustCompile(`^[\w.,=+/:-]+$`)
	// No value that a question takes needs these, and a shell acts on them even in quotes.
	activeInQuotes = regexp.MustCompile("[\"$`%!\\\\\\p{Cc}]")
)

// quoted suits the shells of Windows and of Unix.
func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return `"` + strings.TrimSpace(activeInQuotes.ReplaceAllString(word, " ")) + `"`
}

// Explain words an error for the page.
func (f Filling) Explain(err error) string {
	text := f.Store.WithoutFolders(err.Error())
	if first, rest, _ := strings.Cut(text, " "); f.fieldOf(first) != nil {
		text = "--" + first + " " + rest
	}
	return f.Reword(text)
}

// blame finds the field that an error is about: one that it begins with or asks for, unless a change to another has brought it about.
func (f Filling) blame(given store.Values, err error) *Problem {
	if known, ok := errors.AsType[*Problem](err); ok {
		return known
	}
	first, _, _ := strings.Cut(err.Error(), " ")
	named := f.fieldOf(strings.Trim(first, "-:"))
	if asked := f.fieldOf(strings.TrimPrefix(flagName.FindString(err.Error()), "--")); named == nil && asked != nil && given[asked.Name] == "" {
		named = asked
	}
	if named == nil || named.Start != "" && given[named.Name] == named.Start {
		named = cmp.Or(f.cause(given, err), named, new(Field))
	}
	return &Problem{named.Name, f.Explain(err)}
}

// cause returns the last changed field without which there would be no error, or else another error. It is nil if there is none.
func (f Filling) cause(given store.Values, err error) (changes *Field) {
	for _, field := range slices.Backward(f.Fields) {
		without := maps.Clone(given)
		if without[field.Name] = field.Start; given[field.Name] == field.Start || given[field.Name] == "" {
			continue
		}
		if _, _, other := f.prepare(without); other == nil {
			return &field
		} else if changes == nil && other.Error() != err.Error() {
			changes = &field
		}
	}
	if at := slices.IndexFunc(f.asks.Args, func(arg string) bool { return given[arg] == "" && f.fieldOf(arg) != nil }); at >= 0 && changes != nil && changes.needed {
		// What is wrong with one argument is that the next is missing.
		return f.fieldOf(f.asks.Args[at])
	}
	return changes
}
