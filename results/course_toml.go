package results

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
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
				return fault.AtLine(e.line, fault.BadInput("%s belongs at the top of the file, above the first [table]", e.key))
			}
			return fault.AtLine(e.line, fault.Unknown("key", e.key, known))
		}
		if first, _ := s.find(e.key); first != e {
			return fault.AtLine(e.line, fault.BadInput("%s is already set on line %d", e.key, first.line))
		}
	}
	return nil
}

// checkVersion refuses a format that is newer than this program reads.
func (s *section) checkVersion(kind string, newest int) error {
	e, ok := s.find("format")
	if !ok {
		return nil
	}
	version, err := textfile.Number(e.key, e.value)
	if err == nil && version > float64(newest) {
		err = fault.BadInput("%s format %v is newer than this program, which reads up to %d", kind, version, newest)
	}
	return fault.AtLine(e.line, err)
}

// sectionReader flattens TOML into sections, keeping the line of everything.
type sectionReader struct {
	textfile.TOML
	sections []*section
}

func readSections(text string, kind textfile.TOML) ([]*section, error) {
	current := &section{line: 1}
	r := sectionReader{kind, []*section{current}}
	err := r.Walk(text, func(node *unstable.Node) error {
		if node.Kind == unstable.KeyValue {
			r.add(current, node)
		} else {
			current = r.open(r.Key(node))
		}
		return nil
	})
	return r.sections, err
}

func (r *sectionReader) open(name string, line int) *section {
	r.sections = append(r.sections, &section{name: name, line: line})
	return r.sections[len(r.sections)-1]
}

func (r *sectionReader) add(to *section, pair *unstable.Node) {
	key, line := r.Key(pair)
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
