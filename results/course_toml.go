package results

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/internal/fault"
)

// section is one table of a course file, however TOML spelt it. The keys at
// the top of the file form the section without a name.
type section struct {
	name    string
	line    int
	entries []entry
}

// entry is a key and its value as text, with spaces between a list's items.
type entry struct {
	key, value string
	line       int
}

func (s *section) find(key string) (entry, bool) {
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		return s.entries[i], true
	}
	return entry{}, false
}

// check refuses a key that is unknown or, in another letter case, repeated.
func (s *section) check(known ...string) error {
	for _, e := range s.entries {
		if !slices.Contains(known, e.key) {
			if s.name != "" && slices.Contains(courseKeys, e.key) {
				return atLine(e.line, fault.BadInput("%s belongs at the top of the file, above the first [table]", e.key))
			}
			return atLine(e.line, fault.Unknown("key", e.key, known))
		}
		if first, _ := s.find(e.key); first != e {
			return atLine(e.line, fault.BadInput("%s is already set on line %d", e.key, first.line))
		}
	}
	return nil
}

func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fault.BadInput("line %d: %w", line, err)
}

// sectionReader flattens TOML into sections, keeping the line of everything.
type sectionReader struct {
	sections []*section
	// lineEnds holds the offset of each line's end.
	lineEnds []int
}

// mostOpenBrackets bounds the parser's recursion.
const mostOpenBrackets = 1000

func readSections(text string) ([]*section, error) {
	// A course pasted from a chat or a forum has typographic marks and a code fence.
	data := []byte(withoutTitle(strings.NewReplacer("“", `"`, "”", `"`, "−", "-", "```", "#").Replace(text)))
	r := sectionReader{sections: []*section{{line: 1}}}
	depth := 0
	for offset, c := range data {
		switch c {
		case '\n':
			r.lineEnds = append(r.lineEnds, offset)
		case '[', '{':
			if depth++; depth > mostOpenBrackets {
				return nil, atLine(len(r.lineEnds)+1, fault.BadInput("too many open brackets"))
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	var parser unstable.Parser
	parser.Reset(data)
	for current := r.sections[0]; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			r.add(current, node)
		} else {
			current = r.open(r.key(node))
		}
	}
	if parser.Error() == nil {
		return r.sections, nil
	}
	// The decoder knows where a syntax error is.
	if located, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(data, new(struct{}))); ok {
		line, _ := located.Position()
		return nil, atLine(line, fault.BadInput("%s (a course is TOML, with text in quotes and lists in [ ])", strings.TrimPrefix(located.Error(), "toml: ")))
	}
	return nil, fault.BadInput("%w", parser.Error())
}

// withoutTitle blanks the free text above the first key or table.
func withoutTitle(text string) string {
	blank := 0
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		word, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(bare, ":", " ")), " ")
		if !strings.HasPrefix(bare, "#") && (strings.ContainsAny(bare, "=[") || slices.Contains(courseKeys, word)) {
			break
		}
		blank += len(line)
	}
	return strings.Repeat("\n", strings.Count(text[:blank], "\n")) + text[blank:]
}

func (r *sectionReader) key(node *unstable.Node) (name string, line int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		parts = append(parts, strings.ToLower(strings.TrimSpace(string(keys.Node().Data))))
		line = 1 + sort.SearchInts(r.lineEnds, int(keys.Node().Raw.Offset))
	}
	return strings.Join(parts, "."), line
}

func (r *sectionReader) open(name string, line int) *section {
	r.sections = append(r.sections, &section{name: name, line: line})
	return r.sections[len(r.sections)-1]
}

func (r *sectionReader) add(to *section, pair *unstable.Node) {
	key, line := r.key(pair)
	if table, rest, dotted := strings.Cut(key, "."); dotted && to.name == "" {
		if to = r.sections[len(r.sections)-1]; to.name != table {
			to = r.open(table, line)
		}
		key = rest
	}
	opened := len(r.sections)
	if items := r.flatten(nil, pair.Value(), strings.TrimPrefix(to.name+"."+key, "."), line); items != nil || len(r.sections) == opened {
		to.entries = append(to.entries, entry{key, strings.Join(items, " "), line})
	}
}

// flatten appends the items of a value, and opens a section for each table in it.
func (r *sectionReader) flatten(items []string, value *unstable.Node, name string, line int) []string {
	children := value.Children()
	switch value.Kind {
	case unstable.InlineTable:
		for table := r.open(name, line); children.Next(); {
			r.add(table, children.Node())
		}
	case unstable.Array:
		for children.Next() {
			items = r.flatten(items, children.Node(), name, line)
		}
	case unstable.Integer, unstable.Float:
		items = append(items, strings.ReplaceAll(string(value.Data), "_", ""))
	default:
		items = append(items, strings.TrimSpace(string(value.Data)))
	}
	return items
}
