package question

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results/filekind"
)

// Field is one entry of a form.
type Field struct {
	// Name is that of its flag, unless it has Choices.
	Name  string    `json:"name"`
	Label string    `json:"label"`
	Kind  FieldKind `json:"kind"`
	// Start is the value that it has at first, and Hint says what it means to leave it empty.
	Start string `json:"start"`
	Hint  string `json:"hint"`
	Help  string `json:"help"`
	// Choices begins with the default.
	Choices []Choice `json:"choices,omitempty"`
	// Files are the kinds that it takes.
	Files []filekind.Kind `json:"files,omitempty"`
	// More keeps it out of the short form.
	More bool `json:"more"`
}

// FieldKind says how a field is filled in.
type FieldKind string

// The kinds of field. Lines and places give their flag once for each line.
const (
	TextField   FieldKind = "text"
	CheckField  FieldKind = "check"
	LinesField  FieldKind = "lines"
	ChoiceField FieldKind = "choice"
	FileField   FieldKind = "file"
	PlaceField  FieldKind = "place"
	PlacesField FieldKind = "places"
)

// Choice stands for some flags.
type Choice struct {
	Label string `json:"label"`
	Flags []Flag `json:"-"`
}

// Flag is one flag with its value.
type Flag struct{ Name, Value string }

// choiceOf is the field of a flag that has a few values, of which the first is given too.
func choiceOf[Name ~string](flag, label string, values ...Name) Field {
	f := Field{Name: flag, Label: label}
	for _, value := range values {
		f.Choices = append(f.Choices, Choice{string(value), []Flag{{flag, string(value)}}})
	}
	return f
}

func fileOf(flag, label string, kinds ...filekind.Kind) Field {
	return Field{Name: flag, Label: label, Files: kinds}
}

func playerField() Field {
	f := Field{Name: "player", Label: "Player", Choices: []Choice{{"a flawless human", nil}, {"a machine (TAS)", []Flag{{"profile", string(objectives.TAS)}}}}}
	for _, skill := range objectives.Skills() {
		f.Choices = append(f.Choices, Choice{"a real player: " + string(skill), []Flag{{"skill", string(skill)}}})
	}
	return f
}

var rulesField = Field{Name: "server", Label: "Rules", Choices: []Choice{
	{"a public kreedz server", nil},
	{"a record, on your own server", []Flag{{"server", string(server.Record)}}},
}}

var serverField = Field{Name: "movement", Label: "Server", Choices: []Choice{
	{"kreedz", nil},
	{"surf: air acceleration 100", []Flag{{"set", "sv_airaccelerate=100"}}},
	{"bhop: that, with no speed cap", []Flag{{"set", "sv_airaccelerate=100"}, {"set", "sv_enablebunnyhopping=1"}, {"set", "sv_autobunnyhopping=1"}}},
}}

// moreFiles are the flags outside a short form that may name a file. A form has no field for any
// other that does: a config may run further files, and a path to write is for the command line.
var moreFiles = map[string][]filekind.Kind{"hands": {filekind.Hands}, "after": filekind.Runs()}

// NamesFile reports whether a flag's value is the path of a file to read.
func NamesFile(flag *pflag.Flag) bool {
	placeholder, _ := pflag.UnquoteUsage(flag)
	return flag.Name == "file" || strings.HasPrefix(placeholder, "FILE")
}

// AllFields returns the short form, and then a field for each further flag.
func (q Question) AllFields() []Field {
	flags, fields := q.NewForm().Flags, slices.Clone(q.Fields)
	flags.VisitAll(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		shown := slices.ContainsFunc(q.Fields, func(f Field) bool {
			return f.Name == flag.Name || f.Name == "player" && (flag.Name == "profile" || flag.Name == "skill")
		})
		if !shown && !slices.Contains(q.Idle, flag.Name) && placeholder != "PATH" && NamesFile(flag) == (moreFiles[flag.Name] != nil) {
			fields = append(fields, Field{Name: flag.Name, Label: strings.ReplaceAll(flag.Name, "-", " "), Files: moreFiles[flag.Name], More: true})
		}
	})
	for i := range fields {
		fields[i].complete(flags.Lookup(fields[i].Name))
	}
	return fields
}

// complete adds what follows from its flag, which is nil for a choice of several.
func (f *Field) complete(flag *pflag.Flag) {
	if flag != nil {
		_, f.Help = pflag.UnquoteUsage(flag)
	}
	switch {
	case f.Kind != "":
	case f.Choices != nil:
		f.Kind = ChoiceField
	case f.Files != nil:
		f.Kind = FileField
	case flag.Value.Type() == "bool":
		f.Kind = CheckField
	case flag.Value.Type() == "stringArray":
		f.Kind = LinesField
	default:
		if f.Kind = TextField; !slices.Contains([]string{"0", "0s"}, flag.DefValue) {
			f.Hint = cmp.Or(f.Hint, flag.DefValue)
		}
	}
}
