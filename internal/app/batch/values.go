package batch

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// valuesOf returns what a key sweeps over. A list within its list is one value.
func valuesOf(n *textfile.Node, kind optionKind) ([]string, error) {
	items := []*textfile.Node{n}
	if n.Kind == textfile.List {
		items = n.Children
	}
	var values []string
	for _, item := range items {
		more, err := []string{item.Text}, error(nil)
		switch item.Kind {
		case textfile.Table:
			more, err = steps(item)
		case textfile.List:
			more[0], err = joined(item, kind)
		}
		if err != nil {
			return nil, err
		}
		if values = append(values, more...); len(values) > MaxJobs {
			return nil, tooMany(n)
		}
	}
	if values == nil {
		return nil, n.Fail("%s is an empty list", n.Key)
	}
	for i, value := range values {
		if kind != pathFlag && kind != outputFlag {
			values[i] = strings.ToLower(value)
		}
	}
	return values, nil
}

func joined(n *textfile.Node, kind optionKind) (string, error) {
	var words []string
	for _, item := range n.Children {
		if item.Kind != textfile.Scalar {
			return "", n.Fail("%s has lists within lists within a list", n.Key)
		}
		words = append(words, item.Text)
	}
	if kind == repeatingFlag {
		return strings.Join(words, repeatMark), nil
	}
	return strings.Join(words, ","), nil
}

// steps returns the values of { from, to, step }, with no more decimals than it has.
func steps(n *textfile.Node) ([]string, error) {
	keys := []string{"from", "to", "step"}
	for _, entry := range n.Children {
		if !slices.Contains(keys, entry.Key) {
			return nil, fault.AtLine(entry.Line, fault.Unknown("key of a range", entry.Key, keys))
		}
	}
	var numbers [3]float64
	decimals := 0
	for i, key := range keys {
		entry := n.Find(key)
		if entry == nil || entry.Kind != textfile.Scalar {
			return nil, cmp.Or(entry, n).Fail("the range of %s needs a number for %s, as in { from = 280, to = 340, step = 20 }", n.Key, key)
		}
		var err error
		if numbers[i], err = textfile.Number(key, entry.Text); err != nil {
			return nil, fault.AtLine(entry.Line, err)
		}
		_, fraction, _ := strings.Cut(strconv.FormatFloat(numbers[i], 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	const rounding = 1e-6
	last := math.Floor((to-from)/step + rounding)
	switch {
	case step == 0 || last < 0:
		return nil, n.Fail("the range of %s never gets from %v to %v in steps of %v", n.Key, from, to, step)
	case last >= MaxJobs:
		return nil, tooMany(n)
	}
	values := make([]string, int(last)+1)
	for i := range values {
		value, _ := strconv.ParseFloat(strconv.FormatFloat(from+float64(i)*step, 'f', decimals, 64), 64)
		values[i] = strconv.FormatFloat(value+0, 'f', -1, 64)
	}
	return values, nil
}
