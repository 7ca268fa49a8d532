package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// expand replaces each pattern among the option's files by those that it matches, in order of name.
func (o *option) expand(folder string) error {
	var values []string
	for _, value := range o.values {
		pattern := withOwnSlashes(value)
		if !strings.ContainsAny(pattern, "*?") || isFile(fromFolder(folder, pattern)) {
			values = append(values, value)
			continue
		}
		matches, err := matching(folder, pattern)
		if err != nil {
			return err
		}
		if o.matched == nil {
			o.matched = map[string]bool{}
		}
		for _, match := range matches {
			values, o.matched[match] = append(values, match), true
		}
	}
	o.values = values
	return nil
}

// matching takes * and ? in a file's name, in either case, since maps come as .bsp and as .BSP.
// A bracket is only that: maps have them in their names.
func matching(folder, pattern string) (matches []string, err error) {
	dir, name := filepath.Split(pattern)
	if strings.ContainsAny(dir, "*?") {
		return nil, fault.BadInput("%s has a * or a ? in its folder: a pattern sweeps the files of one folder", fault.Quote(pattern))
	}
	entries, err := os.ReadDir(fromFolder(folder, dir))
	if err != nil {
		return nil, fault.BadInput("%w", err)
	}
	name = strings.ReplaceAll(strings.ToLower(name), "[", "[[]")
	for _, entry := range entries {
		// As in a shell, hidden files are left out. A Mac leaves one beside each map that it copies.
		if fits, _ := filepath.Match(name, strings.ToLower(entry.Name())); fits && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			matches = append(matches, filepath.ToSlash(dir+entry.Name()))
		}
	}
	if matches == nil {
		return nil, fault.BadInput("%s matches no file in %s", fault.Quote(pattern), fromFolder(folder, dir))
	}
	return matches, nil
}

// isMatched reports whether one of the job's files has come from a pattern. Nobody has vouched
// for such a file, so if it is bad only its own job fails.
func (j job) isMatched() bool {
	for i, o := range j.options {
		if o.matched[j.values[i]] {
			return true
		}
	}
	return false
}

// family names the jobs that differ only in which of a pattern's files they have.
func (j job) family() string {
	var values []string
	for i, o := range j.options {
		if !o.matched[j.values[i]] {
			values = append(values, j.values[i])
		}
	}
	return fmt.Sprintf("%d %q", j.first, values)
}
