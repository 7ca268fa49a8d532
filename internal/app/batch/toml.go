package batch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// node is a value of a job file, however TOML spelt it.
type node struct {
	key  string
	line int
	kind nodeKind
	text string
	// children are a list's items or a table's entries.
	children []*node
}

type nodeKind int

const (
	scalarNode nodeKind = iota
	listNode
	tableNode
)

// Limits far above what any command takes, which keep reading quick.
const (
	mostKeys     = 200
	mostKeyParts = 8
)

func (n *node) find(key string) *node {
	if i := slices.IndexFunc(n.children, func(child *node) bool { return child.key == key }); i >= 0 {
		return n.children[i]
	}
	return nil
}

func (n *node) fail(format string, args ...any) error {
	return fault.AtLine(n.line, fault.BadInput(format, args...))
}

// tomlReader builds the tree of a file.
type tomlReader struct{ textfile.TOML }

func readTOML(text string) (*node, error) {
	r := tomlReader{textfile.TOML{Kind: "a job file", Keys: []string{"command"}}}
	root := &node{line: 1, kind: tableNode}
	current := root
	return root, r.Walk(text, func(expression *unstable.Node) (err error) {
		if expression.Kind == unstable.KeyValue {
			return r.add(current, expression)
		}
		current, err = r.open(root, expression)
		return err
	})
}

// open returns the table that a heading begins. [job] counts as [[job]].
func (r *tomlReader) open(root *node, heading *unstable.Node) (*node, error) {
	key, line := r.Key(heading)
	table := &node{line: line, kind: tableNode}
	if key != jobKey {
		return table, root.put(key, table)
	}
	if jobs := root.find(jobKey); jobs != nil && jobs.kind == listNode {
		jobs.children = append(jobs.children, table)
		return table, nil
	}
	return table, root.put(key, &node{line: line, kind: listNode, children: []*node{table}})
}

func (r *tomlReader) add(table *node, pair *unstable.Node) error {
	key, line := r.Key(pair)
	value, err := r.value(pair.Value(), line)
	if err != nil {
		return err
	}
	return table.put(key, value)
}

// put enters a value under a dotted key. A list on the way stands for its last table.
func (n *node) put(dotted string, value *node) error {
	parts := strings.Split(dotted, ".")
	if len(parts) > mostKeyParts {
		return value.fail("the key %s has too many parts", fault.Quote(dotted))
	}
	for i, key := range parts {
		if len(n.children) > mostKeys {
			return value.fail("a table has more than %d keys", mostKeys)
		}
		next, last := n.find(key), i == len(parts)-1
		switch {
		case next == nil && last:
			next, value.key = value, key
			n.children = append(n.children, next)
		case next == nil:
			next = &node{key: key, line: value.line, kind: tableNode}
			n.children = append(n.children, next)
		case !last && next.kind == listNode && len(next.children) > 0 && next.children[len(next.children)-1].kind == tableNode:
			next = next.children[len(next.children)-1]
		case last || next.kind != tableNode:
			return value.fail("%s is already set on line %d", key, next.line)
		}
		n = next
	}
	return nil
}

func (r *tomlReader) value(source *unstable.Node, line int) (*node, error) {
	n, children := &node{line: line, text: strings.TrimSpace(string(source.Data))}, source.Children()
	switch source.Kind {
	case unstable.InlineTable:
		for n.kind = tableNode; children.Next(); {
			if err := r.add(n, children.Node()); err != nil {
				return nil, err
			}
		}
	case unstable.Array:
		for n.kind = listNode; children.Next(); {
			item, err := r.value(children.Node(), line)
			if err != nil {
				return nil, err
			}
			n.children = append(n.children, item)
		}
	case unstable.Integer:
		n.text = strings.TrimPrefix(strings.ReplaceAll(n.text, "_", ""), "+")
	case unstable.Float:
		// 310.0 is the same question as 310.
		if value, err := strconv.ParseFloat(strings.ReplaceAll(n.text, "_", ""), 64); err == nil {
			n.text = strconv.FormatFloat(value+0, 'f', -1, 64)
		}
	}
	return n, nil
}
