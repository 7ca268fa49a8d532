package batch

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// mostSpeltItems keeps the message about a long list to a line.
const mostSpeltItems = 8

// reading is what a list under a flag's key means.
type reading int

const (
	sweep reading = iota
	oneValue
	either
)

// asSweep returns a key's value so that a list at its top is a sweep. For a flag that takes
// several items, a list of bare items may be one value. If it may be either, it is refused.
func asSweep(n *textfile.Node, flag *pflag.Flag) (*textfile.Node, error) {
	placeholder, _ := pflag.UnquoteUsage(flag)
	repeats := kindOf(flag) == repeatingFlag
	if repeats {
		n = withPlacesJoined(n)
	}
	items, bare := scalars(n)
	if len(items) < 2 {
		return n, nil
	}
	switch {
	case repeats && !bare:
		return nil, ambiguous(n, items, "[["+spell(items, ", ")+"]]")
	case !bare:
		return n, nil
	}
	switch readBare(items, placeholder) {
	case oneValue:
		separator := ","
		if placeholder == "A-B" {
			separator = "-"
		}
		return &textfile.Node{Key: n.Key, Line: n.Line, Text: strings.Join(items, separator)}, nil
	case either:
		return nil, ambiguous(n, items, strconv.Quote(strings.Join(shortened(items), ",")))
	default:
		return n, nil
	}
}

// readBare judges single words or numbers by the placeholder in their flag's help.
func readBare(items []string, placeholder string) reading {
	parts := strings.Count(placeholder, ",") + 1
	switch {
	case placeholder == "LIST", strings.Contains(placeholder, "[,") && len(items) <= parts:
		if repeatsAnItem(items) || areOdds(items) {
			return oneValue
		}
		return either
	case placeholder == "PLACE", parts > 1 && !strings.Contains(placeholder, "[,"):
		// One number is no place.
		return oneValue
	case placeholder == "A-B" && !strings.ContainsFunc(strings.Join(items, ""), func(r rune) bool { return r < '0' || r > '9' }):
		return oneValue
	default:
		return sweep
	}
}

// scalars returns the items of a list that holds no list or range. They are bare if none has several parts.
func scalars(n *textfile.Node) (items []string, bare bool) {
	bare = true
	for _, item := range n.Children {
		if n.Kind != textfile.List || item.Kind != textfile.Scalar {
			return nil, false
		}
		items, bare = append(items, item.Text), bare && len(question.Items(item.Text)) <= 1
	}
	return items, bare
}

// withPlacesJoined turns each list of coordinates within a value into one place.
func withPlacesJoined(n *textfile.Node) *textfile.Node {
	if n.Kind != textfile.List {
		return n
	}
	if items, bare := scalars(n); bare && len(items) > 1 {
		return &textfile.Node{Key: n.Key, Line: n.Line, Text: strings.Join(items, ",")}
	}
	list := &textfile.Node{Key: n.Key, Line: n.Line, Kind: textfile.List}
	for _, item := range n.Children {
		list.Children = append(list.Children, withPlacesJoined(item))
	}
	return list
}

// repeatsAnItem tells a list from a sweep, which would ask the same question twice.
func repeatsAnItem(items []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(items)))) < len(items)
}

// areOdds reports whether the items are fractions of one whole.
func areOdds(items []string) bool {
	const rounding = 0.011
	total := 0.0
	for _, item := range items {
		share, err := strconv.ParseFloat(item, 64)
		if err != nil || share < 0 {
			return false
		}
		total += share
	}
	return math.Abs(total-1) < rounding
}

func ambiguous(n *textfile.Node, items []string, oneJob string) error {
	return n.Fail("%[1]s could be one value or a sweep: write %[1]s = %[2]s for one job, or %[1]s = [[%[3]s]] for %[4]d jobs", n.Key, oneJob, spell(items, "], ["), len(items))
}

func shortened(items []string) []string {
	if len(items) > mostSpeltItems {
		return append(items[:mostSpeltItems:mostSpeltItems], "...")
	}
	return items
}

// spell writes items as TOML values.
func spell(items []string, separator string) string {
	words := slices.Clone(shortened(items))
	for i, word := range words {
		if _, err := strconv.ParseFloat(word, 64); err != nil {
			words[i] = strconv.Quote(word)
		}
	}
	return strings.Join(words, separator)
}
