package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
)

var (
	flagName = regexp.MustCompile(`\B--[a-z][a-z-]*`)
	// readBy is the advice on which command reads a file.
	readBy = regexp.MustCompile(`: "optimize .*$`)
	// outputs are what the page has for the flags that say where an answer goes.
	outputs = map[string]string{"json": "the JSON download", "tape": "the tape", "hltas": "a script", "save-hands": "a review"}
)

// commandStart begins a text that suggests another question. The page makes a button of it.
const commandStart = "optimize "

// fieldOf returns the field that sets a flag, or nil.
func (f *Form) fieldOf(flag string) *Field {
	if at := slices.IndexFunc(f.Fields, func(field Field) bool { return field.sets(flag) }); at >= 0 {
		return &f.Fields[at]
	}
	return nil
}

// Reword calls each flag by the label of its field, and leaves out what is about commands.
func (f *Form) Reword(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), commandStart) {
		return text
	}
	text = strings.Replace(readBy.ReplaceAllString(text, ""), "the command map lists", "“What is in it” lists", 1)
	return flagName.ReplaceAllStringFunc(text, func(flag string) string {
		if field := f.fieldOf(flag[2:]); field != nil {
			return "“" + field.Label + "”"
		}
		return cmp.Or(outputs[flag[2:]], "“"+strings.ReplaceAll(flag[2:], "-", " ")+"”")
	})
}

var commandWord = regexp.MustCompile(`"[^"]*"|\S+`)

// FromCommand returns the form and the values for a command that an answer suggests. It leaves out the files.
func FromCommand(command string) (*Form, store.Values, error) {
	words := commandWord.FindAllString(strings.TrimPrefix(strings.TrimSpace(command), commandStart), -1)
	if len(words) == 0 || Find(words[0]) == nil {
		return nil, nil, fault.BadInput("There is no form for that.")
	}
	f, given := Find(words[0]), []Flag{}
	flags := f.asks.NewForm().Flags
	err := flags.ParseAll(words[1:], func(flag *pflag.Flag, value string) error {
		given = append(given, Flag{flag.Name, value})
		return nil
	})
	if err != nil {
		return nil, nil, fault.BadInput("There is no form for that.")
	}
	for i, word := range flags.Args()[:min(flags.NArg(), len(f.asks.Args))] {
		given = append(given, Flag{f.asks.Args[i], word})
	}
	values := store.Values{}
	for _, field := range f.Fields {
		if field.Kind != FileField {
			values[field.Name], given = field.take(given)
		}
	}
	return f, values, nil
}

// take returns the value that stands for some of the flags, and the others.
func (f Field) take(given []Flag) (value string, left []Flag) {
	for _, c := range slices.Backward(f.Choices) {
		if !slices.ContainsFunc(c.flags, func(flag Flag) bool { return !slices.Contains(given, flag) }) {
			return c.Value, slices.DeleteFunc(given, func(flag Flag) bool { return slices.Contains(c.flags, flag) })
		}
	}
	for _, flag := range given {
		if flag.Name == f.Name {
			value += "\n" + flag.Value
		}
	}
	return strings.TrimSpace(value), given
}
