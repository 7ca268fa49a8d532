package question

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// list is a flag whose value is several items, with commas or spaces between.
// Setting it again replaces them.
type list[Item any] struct {
	items *[]Item
	parse func(string) (Item, error)
}

// Items splits the value of a flag that takes a list.
func Items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",; \t", r) })
}

func (l list[Item]) Set(text string) error {
	words := Items(text)
	if len(words) == 0 {
		return fault.BadInput("the list is empty")
	}
	items := make([]Item, len(words))
	for i, word := range words {
		var err error
		if items[i], err = l.parse(word); err != nil {
			return err
		}
	}
	*l.items = items
	return nil
}

func (l list[Item]) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*l.items), "[]"), " ", ",")
}

func (list[Item]) Type() string { return "list" }

func numbers(items *[]float64) pflag.Value {
	return list[float64]{items, func(word string) (float64, error) { return textfile.Number("each item", word) }}
}

func wholeNumbers(items *[]int) pflag.Value {
	return list[int]{items, func(word string) (int, error) {
		value, err := textfile.Number("each item", word)
		if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
			return 0, fault.BadInput("each item must be a whole number, not %s", fault.Quote(word))
		}
		return int(value), nil
	}}
}

// names is a list of known names, in any letter case. The kind is a noun such
// as "move".
func names[Name ~string](items *[]Name, kind string, known []Name) pflag.Value {
	return list[Name]{items, func(word string) (Name, error) { return fault.Choose(kind, word, known) }}
}

// anyOf words some choices for a flag's help, as "a or b".
func anyOf[Name ~string](choices []Name) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return strings.Join(words, " or ")
}
