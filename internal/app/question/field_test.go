package question

import "testing"

func TestEachFieldSetsFlagsThatExistAndNoneTakesAPathAsText(t *testing.T) {
	for _, q := range All() {
		flags, seen := q.NewForm().Flags, map[string]bool{}
		for _, field := range q.AllFields() {
			if seen[field.Name] || field.Name == "cfg" || field.Name == "save-hands" {
				t.Errorf("%s has a field too many for %s", q.Name, field.Name)
			}
			seen[field.Name] = true
			for _, choice := range field.Choices {
				for _, flag := range choice.Flags {
					if err := flags.Set(flag.Name, flag.Value); err != nil {
						t.Errorf("%s, %s: %v", q.Name, choice.Label, err)
					}
				}
			}
			if field.Choices == nil && NamesFile(flags.Lookup(field.Name)) != (field.Kind == FileField) {
				t.Errorf("%s takes %s as %s", q.Name, field.Name, field.Kind)
			}
		}
	}
}
