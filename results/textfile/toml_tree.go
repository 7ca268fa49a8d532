package textfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// Node is a value of a TOML file, however it was spelt.
type Node struct {
	// Key is in lower case. A list's items have the list's.
	Key  string
	Line int
	Kind NodeKind
	// Text is a scalar's. Equal numbers have the same.
	Text string
	// Children are a list's items or a table's entries, in the file's order.
	Children []*Node
}

// NodeKind says what a Node holds.
type NodeKind int

// The kinds of node. A heading of one word adds a table to a list, so [job] is [[job]].
const (
	Scalar NodeKind = iota
	List
	Table
)

// Limits far above what any file needs, which keep reading quick.
const (
	mostKeys     = 200
	mostKeyParts = 8
)

// Find returns a table's entry, or nil.
func (n *Node) Find(key string) *Node {
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Key == key }); i >= 0 && n.Kind == Table {
		return n.Children[i]
	}
	return nil
}

// Fail returns bad input at the node's line.
func (n *Node) Fail(format string, args ...any) error {
	return fault.AtLine(n.Line, fault.BadInput(format, args...))
}

// put enters a value under a dotted key. A list on the way stands for its last table.
func (n *Node) put(path []string, value *Node) error {
	key, next := path[0], n.Find(path[0])
	switch {
	case len(path) > mostKeyParts:
		return value.Fail("the key %s has too many parts", fault.Quote(strings.Join(path, ".")))
	case len(n.Children) > mostKeys:
		return value.Fail("a table has more than %d keys", mostKeys)
	case next == nil && len(path) == 1:
		n.Children = append(n.Children, value)
		return nil
	case next == nil:
		next = &Node{Key: key, Line: value.Line, Kind: Table}
		n.Children = append(n.Children, next)
	case next.Kind == List && len(next.Children) > 0 && len(path) > 1:
		next = next.Children[len(next.Children)-1]
	}
	if len(path) == 1 || next.Kind != Table {
		return value.Fail("%s is already set on line %d", key, next.Line)
	}
	return next.put(path[1:], value)
}

// treeBuilder takes a file's expressions in order.
type treeBuilder struct {
	root, current *Node
	// lineEnds holds the offset of each line's end.
	lineEnds []int
}

func (b *treeBuilder) add(expression *unstable.Node) error {
	if expression.Kind == unstable.KeyValue {
		return b.addPair(b.current, expression)
	}
	path, line := b.key(expression)
	b.current = &Node{Key: path[len(path)-1], Line: line, Kind: Table}
	if len(path) > 1 {
		return b.root.put(path, b.current)
	}
	if list := b.root.Find(path[0]); list != nil && list.Kind == List {
		list.Children = append(list.Children, b.current)
		return nil
	}
	return b.root.put(path, &Node{Key: path[0], Line: line, Kind: List, Children: []*Node{b.current}})
}

func (b *treeBuilder) key(source *unstable.Node) (path []string, line int) {
	for parts := source.Key(); parts.Next(); {
		path = append(path, strings.Split(strings.ToLower(strings.TrimSpace(string(parts.Node().Data))), ".")...)
		line, _ = slices.BinarySearch(b.lineEnds, int(parts.Node().Raw.Offset))
	}
	return path, line + 1
}

func (b *treeBuilder) addPair(table *Node, pair *unstable.Node) error {
	path, line := b.key(pair)
	value, err := b.value(pair.Value(), path[len(path)-1], line)
	if err != nil {
		return err
	}
	return table.put(path, value)
}

func (b *treeBuilder) value(source *unstable.Node, key string, line int) (*Node, error) {
	n, children := &Node{Key: key, Line: line, Text: strings.TrimSpace(string(source.Data))}, source.Children()
	switch source.Kind {
	case unstable.InlineTable:
		for n.Kind = Table; children.Next(); {
			if err := b.addPair(n, children.Node()); err != nil {
				return nil, err
			}
		}
	case unstable.Array:
		for n.Kind = List; children.Next(); {
			item, err := b.value(children.Node(), key, line)
			if err != nil {
				return nil, err
			}
			n.Children = append(n.Children, item)
		}
	case unstable.Integer:
		n.Text = strings.TrimPrefix(strings.ReplaceAll(n.Text, "_", ""), "+")
	case unstable.Float:
		if value, err := strconv.ParseFloat(strings.ReplaceAll(n.Text, "_", ""), 64); err == nil {
			n.Text = strconv.FormatFloat(value+0, 'f', -1, 64)
		}
	}
	return n, nil
}
