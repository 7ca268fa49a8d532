package results

import (
	"slices"
	"strings"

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

// check refuses a key that is unknown or, in another spelling, repeated.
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

// readSections returns the top of a file, and then each of its tables.
func readSections(text string, kind textfile.TOML) ([]*section, error) {
	root, err := kind.Parse(text)
	if err != nil {
		return nil, err
	}
	return sectionsOf("", root), nil
}

func sectionsOf(name string, table *textfile.Node) []*section {
	own := &section{name: name, line: table.Line}
	sections := []*section{own}
	for _, child := range table.Children {
		words, tables := flatten(child)
		if words != nil || tables == nil {
			own.entries = append(own.entries, entry{child.Key, strings.Join(words, " "), child.Line})
		}
		for _, inner := range tables {
			sections = append(sections, sectionsOf(strings.TrimPrefix(name+"."+child.Key, "."), inner)...)
		}
	}
	return sections
}

// flatten returns what a value holds, through any lists.
func flatten(value *textfile.Node) (words []string, tables []*textfile.Node) {
	switch value.Kind {
	case textfile.Scalar:
		return []string{value.Text}, nil
	case textfile.Table:
		return nil, []*textfile.Node{value}
	}
	for _, item := range value.Children {
		moreWords, moreTables := flatten(item)
		words, tables = append(words, moreWords...), append(tables, moreTables...)
	}
	return words, tables
}
