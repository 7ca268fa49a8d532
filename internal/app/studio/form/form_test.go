package form

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
)

func TestEachFieldSetsFlagsThatExistAndNoneTakesAPathAsText(t *testing.T) {
	for _, f := range All() {
		flags, seen := f.asks.NewForm().Flags, map[string]bool{}
		for _, field := range f.Fields {
			if seen[field.Name] || field.Name == "cfg" || field.Name == "save-hands" {
				t.Errorf("%s has a field too many for %s", f.Key, field.Name)
			}
			seen[field.Name] = true
			for _, choice := range field.Choices {
				for _, flag := range choice.flags {
					if err := flags.Set(flag.Name, flag.Value); err != nil {
						t.Errorf("%s, %s: %v", f.Key, choice.Label, err)
					}
				}
			}
			if field.Choices == nil && question.NamesFile(flags.Lookup(field.Name)) != (field.Kind == FileField) {
				t.Errorf("%s takes %s as %s", f.Key, field.Name, field.Kind)
			}
		}
	}
}

func TestFlagsAreCalledByTheirFieldsAndNamesStayAsTheyAre(t *testing.T) {
	for text, want := range map[string]string{
		"show the way with --via, or --skill; --json lists them": "show the way with “Places to pass”, or “Player”; the JSON download lists them",
		`KZ--to.csv is a tape: "optimize replay" reads it`:       "KZ--to.csv is a tape",
	} {
		if got := Find("route").Reword(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASuggestedCommandFillsItsForm(t *testing.T) {
	for command, want := range map[string]store.Values{
		"optimize gap 212 --height=-8 --skill pro --set sv_airaccelerate=100":  {"width": "212", "height": "-8", "player": "pro", "movement": "surf", "set": ""},
		`optimize route "my map" --to=1,2,3,32 --set sv_gravity=700 --hands h`: {"to": "1,2,3,32", "set": "sv_gravity=700", "quick": "", "hands": "", "file": ""},
	} {
		_, got, err := FromCommand(command)
		for name := range want {
			if err != nil || got[name] != want[name] {
				t.Errorf("%s: %s is %q: %v", command, name, got[name], err)
			}
		}
	}
}
