package batch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
)

// mostSpeltItems keeps the warning about a long list to a line.
const mostSpeltItems = 8

// doubtAsSweep returns a warning if a key's list is swept, though it reads as the one
// value of a flag that takes several items. A list that holds a list, a range or a
// whole value is plainly a sweep.
func (n *node) doubtAsSweep(flag *pflag.Flag) error {
	if n.kind != listNode || len(n.children) < 2 || slices.ContainsFunc(n.children, func(item *node) bool { return item.kind != scalarNode }) {
		return nil
	}
	var items []string
	for _, item := range n.children {
		items = append(items, item.text)
	}
	single := !slices.ContainsFunc(items, func(item string) bool { return len(question.Items(item)) > 1 })
	if len(items) > mostSpeltItems {
		items = append(items[:mostSpeltItems], "...")
	}
	meant, swept := strconv.Quote(strings.Join(items, ",")), fmt.Sprintf("; to sweep without this warning, %s = [[%s]]", n.key, spell(items, "], ["))
	switch placeholder, _ := pflag.UnquoteUsage(flag); {
	case single && placeholder == "LIST":
	case single && (placeholder == "PLACE" || placeholder == "X,Y,Z"):
		swept = ""
	case kindOf(flag) == repeatingFlag:
		meant = "[[" + spell(items, ", ") + "]]"
	default:
		return nil
	}
	return n.fail("%s is swept, as %d jobs with one item each. For one job with them all, write %s = %s%s", n.key, len(n.children), n.key, meant, swept)
}

// spell writes items as TOML values.
func spell(items []string, separator string) string {
	words := slices.Clone(items)
	for i, item := range items {
		if _, err := strconv.ParseFloat(item, 64); err != nil {
			words[i] = strconv.Quote(item)
		}
	}
	return strings.Join(words, separator)
}
