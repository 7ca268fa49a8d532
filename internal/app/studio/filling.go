package studio

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// values are what the fields of a form hold, by their names. A file is its ID, and a choice its label.
type values map[string]string

// filling turns a form's values into its question's flags.
type filling struct {
	question.Question
	fields []question.Field
	files  *library
	shelf  *question.Shelf
}

// prepare also returns the command line that asks the same.
func (f filling) prepare(given values) (task *question.Prepared, command string, err error) {
	form, words := f.NewForm(), []string{"optimize", f.Name}
	form.Share(f.shelf)
	for _, field := range f.fields {
		flags, shown, err := f.flagsOf(field, strings.TrimSpace(given[field.Name]))
		for _, flag := range flags {
			if invalid, ok := errors.AsType[*pflag.InvalidValueError](form.Flags.Set(flag.Name, flag.Value)); ok {
				err = question.ExplainValue(invalid)
			}
		}
		if err != nil {
			return nil, "", &problem{field.Name, f.reword(err)}
		}
		for _, flag := range shown {
			switch {
			case slices.Contains(f.Args, flag.Name):
				words = slices.Insert(words, min(2+slices.Index(f.Args, flag.Name), len(words)), quoted(flag.Value))
			case field.Kind == question.CheckField:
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
func (f filling) flagsOf(field question.Field, value string) (flags, shown []question.Flag, err error) {
	switch {
	case field.Kind == question.ChoiceField:
		at := slices.IndexFunc(field.Choices, func(c question.Choice) bool { return value == c.Label || value == "" })
		if at < 0 {
			return nil, nil, fault.BadInput("%s is none of the choices", fault.Quote(value))
		}
		flags = field.Choices[at].Flags
	case value == "" && f.Needs(field.Name):
		if field.Kind == question.FileField {
			return nil, nil, fault.BadInput("drop a file on the page, or choose one")
		}
		return nil, nil, fault.BadInput("this is needed")
	case value == "":
	case field.Kind == question.FileField:
		file, err := f.files.get(value, field.Files...)
		if err != nil {
			return nil, nil, err
		}
		name := file.Name
		if file.Example {
			name = "examples/" + name
		}
		return []question.Flag{{Name: field.Name, Value: file.path}}, []question.Flag{{Name: field.Name, Value: name}}, nil
	case field.Kind == question.CheckField:
		flags = []question.Flag{{Name: field.Name, Value: "true"}}
	case field.Kind == question.LinesField || field.Kind == question.PlacesField:
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); line != "" {
				flags = append(flags, question.Flag{Name: field.Name, Value: line})
			}
		}
	default:
		flags = []question.Flag{{Name: field.Name, Value: value}}
	}
	return flags, flags, nil
}

var (
	plainWord = regexp.MustCompile(`^[\w.,=+/-]+$`)
	// No value that a question takes needs these, and a shell acts on them even in quotes.
	activeInQuotes = regexp.MustCompile("[\"$`%!\\\\\\p{Cc}]")
	flagName       = regexp.MustCompile(`--[a-z][\w-]*`)
)

// quoted suits the shells of Windows and of Unix.
func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return `"` + strings.TrimSpace(activeInQuotes.ReplaceAllString(word, " ")) + `"`
}

// fieldOf returns the index of the field that sets a flag, or -1.
func (f filling) fieldOf(flag string) int {
	if own := slices.IndexFunc(f.fields, func(field question.Field) bool { return field.Name == flag }); own >= 0 {
		return own
	}
	return slices.IndexFunc(f.fields, func(field question.Field) bool {
		return slices.ContainsFunc(field.Choices, func(c question.Choice) bool { return c.Flags != nil && c.Flags[0].Name == flag })
	})
}

// reword calls each flag by the label of its field.
func (f filling) reword(err error) string {
	return flagName.ReplaceAllStringFunc(f.files.withoutFolders(err.Error()), func(flag string) string {
		if at := f.fieldOf(flag[2:]); at >= 0 {
			return "“" + f.fields[at].Label + "”"
		}
		return flag
	})
}

// blame finds the field that an error is about: the one that it names, or else the last without which it would be another.
func (f filling) blame(given values, err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	first, _, _ := strings.Cut(err.Error(), " ")
	for _, name := range []string{first, flagName.FindString(err.Error())} {
		if at := f.fieldOf(strings.TrimPrefix(name, "--")); at >= 0 {
			return &problem{f.fields[at].Name, f.reword(err)}
		}
	}
	for _, field := range slices.Backward(f.fields) {
		if given[field.Name] == "" {
			continue
		}
		without := maps.Clone(given)
		delete(without, field.Name)
		if _, _, other := f.prepare(without); other == nil || other.Error() != err.Error() {
			return &problem{field.Name, f.reword(err)}
		}
	}
	return &problem{Message: f.reword(err)}
}
