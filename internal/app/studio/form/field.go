// Package form lays the questions out as the studio's forms, turns a form's values into flags, and words messages in its terms.
package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Form is one way to ask a question.
type Form struct {
	// Key is kept with each answer, so it never changes.
	Key      string    `json:"key"`
	Job      Job       `json:"job"`
	Title    string    `json:"title"`
	Summary  string    `json:"summary"`
	Question string    `json:"question"`
	Game     plan.Game `json:"game"`
	Fields   []Field   `json:"fields"`
	// Measure names the value of the best plan so far, if that is no time.
	Measure string `json:"-"`

	// without are the flags that it has no field for.
	without []string
	asks    question.Question
}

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
	// Choices begins with the one that an empty value means.
	Choices []Choice `json:"choices,omitempty"`
	// Files are the kinds that it takes.
	Files []store.Kind `json:"files,omitempty"`
	// More keeps it out of the short form.
	More   bool `json:"more"`
	needed bool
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

// Choice stands for some flags. Its Value is kept with an answer.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	flags []Flag
}

// Flag is one flag with its value.
type Flag struct{ Name, Value string }

// sets reports whether the field stands for a flag. Settings have a field of their own, beside the choices that set some.
func (f Field) sets(flag string) bool {
	return f.Name == flag || flag != "set" && slices.ContainsFunc(f.Choices, func(c Choice) bool { return c.flags != nil && c.flags[0].Name == flag })
}

// moreFiles are the flags outside a short form that may name a file. A form has no field for any
// other that does: a config may run further files, and a path to write is for the command line.
var moreFiles = map[string][]store.Kind{"hands": {store.Hands}, "after": store.Runs()}

// otherGames are the flags that a form for each game leaves out.
var otherGames = map[plan.Game][]string{
	plan.CS16: {"game", "rules"},
	plan.Q3: {"game", "weapon", "profile", "skill", "hands", "max-turn", "max-turn-change", "efficiency", "fuser2", "front", "odds", "gaps", "notches",
		"worst-case", "draw", "rate", "moves", "server", "blocks", "block-time", "health"},
}

// complete adds a field for each further flag, and what follows from the flags.
func (f *Form) complete() {
	all := question.All()
	f.asks, f.Game = all[slices.IndexFunc(all, func(q question.Question) bool { return q.Name == f.Question })], cmp.Or(f.Game, plan.CS16)
	f.Summary = cmp.Or(f.Summary, f.asks.Summary)
	flags, left := f.asks.NewForm().Flags, slices.Concat(f.asks.Idle, f.without, otherGames[f.Game])
	flags.VisitAll(func(flag *pflag.Flag) {
		shown := slices.ContainsFunc(f.Fields, func(field Field) bool { return field.sets(flag.Name) })
		if !shown && !flag.Hidden && !slices.Contains(left, flag.Name) && !question.NamesOutput(flag) && question.NamesFile(flag) == (moreFiles[flag.Name] != nil) {
			label := strings.ToUpper(flag.Name[:1]) + strings.ReplaceAll(flag.Name[1:], "-", " ")
			f.Fields = append(f.Fields, Field{Name: flag.Name, Label: label, Files: moreFiles[flag.Name], More: true})
		}
	})
	for i := range f.Fields {
		field := &f.Fields[i]
		field.complete(flags.Lookup(field.Name))
		field.Help, field.needed = f.Reword(field.Help), field.needed || f.asks.Needs(field.Name)
	}
}

// complete takes its flag, which is nil for a choice of several.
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
		if f.Kind = TextField; flag.DefValue != "0" {
			f.Hint = cmp.Or(f.Hint, flag.DefValue)
		}
	}
}
