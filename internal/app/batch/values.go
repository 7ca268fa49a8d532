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

// values returns what a key sweeps over. A list within its list is one value.
func (n *node) values(kind optionKind) ([]string, error) {
	items := []*node{n}
	if n.kind == listNode {
		items = n.children
	}
	var values []string
	for _, item := range items {
		item.key = n.key
		more, err := []string{item.text}, error(nil)
		switch item.kind {
		case tableNode:
			more, err = item.steps()
		case listNode:
			more[0], err = item.joined(kind)
		}
		if err != nil {
			return nil, err
		}
		if values = append(values, more...); len(values) > MaxJobs {
			return nil, n.tooMany()
		}
	}
	if values == nil {
		return nil, n.fail("%s is an empty list", n.key)
	}
	for i, value := range values {
		if kind != pathFlag {
			values[i] = strings.ToLower(value)
		}
	}
	return values, nil
}

func (n *node) joined(kind optionKind) (string, error) {
	var words []string
	for _, item := range n.children {
		if item.kind != scalarNode {
			return "", n.fail("%s has lists within lists within a list", n.key)
		}
		words = append(words, item.text)
	}
	if kind == repeatingFlag {
		return strings.Join(words, repeatMark), nil
	}
	return strings.Join(words, ","), nil
}

// steps returns the values of { from, to, step }, with no more decimals than it has.
func (n *node) steps() ([]string, error) {
	keys := []string{"from", "to", "step"}
	for _, entry := range n.children {
		if !slices.Contains(keys, entry.key) {
			return nil, fault.AtLine(entry.line, fault.Unknown("key of a range", entry.key, keys))
		}
	}
	var numbers [3]float64
	decimals := 0
	for i, key := range keys {
		entry := n.find(key)
		if entry == nil || entry.kind != scalarNode {
			return nil, cmp.Or(entry, n).fail("the range of %s needs a number for %s, as in { from = 280, to = 340, step = 20 }", n.key, key)
		}
		var err error
		if numbers[i], err = textfile.Number(key, entry.text); err != nil {
			return nil, fault.AtLine(entry.line, err)
		}
		_, fraction, _ := strings.Cut(strconv.FormatFloat(numbers[i], 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	const rounding = 1e-6
	last := math.Floor((to-from)/step + rounding)
	switch {
	case step == 0 || last < 0:
		return nil, n.fail("the range of %s never gets from %v to %v in steps of %v", n.key, from, to, step)
	case last >= MaxJobs:
		return nil, n.tooMany()
	}
	values := make([]string, int(last)+1)
	for i := range values {
		value, _ := strconv.ParseFloat(strconv.FormatFloat(from+float64(i)*step, 'f', decimals, 64), 64)
		values[i] = strconv.FormatFloat(value+0, 'f', -1, 64)
	}
	return values, nil
}
