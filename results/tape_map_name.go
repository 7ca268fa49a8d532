package results

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// A map is named by mapKey, or percent-encoded by escapedMapKey if a header line
// cannot hold its name.
const mapKey, escapedMapKey = "map", "map_escaped"

// cellPadding is what a spreadsheet puts around a header's value, and a reader trims.
const cellPadding = " \t,;\""

// mapName is what a tape in folder calls the plan's map, or "" if it has no file.
// Where the folder is unknown or on another drive, only the absolute path will do.
func mapName(folder string, p *plan.Plan) string {
	if p.Map == nil || shapesOf(p) != nil {
		return ""
	}
	name := p.Map.Path
	if relative, err := filepath.Rel(folder, name); err == nil && folder != "" {
		name = relative
	}
	if name = filepath.ToSlash(name); strings.TrimLeft(name, cellPadding) != name {
		return "./" + name
	}
	return name
}

// needsEscape reports that a name would not be read back as it is.
func needsEscape(name string) bool {
	return strings.TrimRight(name, cellPadding) != name || !utf8.ValidString(name) ||
		strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || !unicode.IsPrint(r) })
}

func writeMapName(w io.Writer, name string) {
	switch {
	case needsEscape(name):
		parts := strings.Split(name, "/")
		for i, part := range parts {
			parts[i] = url.PathEscape(part)
		}
		fmt.Fprintf(w, "# %s = %s\n", escapedMapKey, strings.Join(parts, "/"))
	case name != "":
		fmt.Fprintf(w, "# %s = %s\n", mapKey, name)
	}
}

// mapPath finds the file that an entry of a tape in folder names.
func mapPath(folder string, e tapeEntry) (string, error) {
	name := strings.ReplaceAll(e.value, `\`, "/")
	if e.escaped {
		var err error
		if name, err = url.PathUnescape(name); err != nil {
			return "", fault.BadInput("%s: %w", escapedMapKey, err)
		}
	}
	if name == "" {
		return "", fault.BadInput("map is empty: name a .bsp file, or remove the line")
	}
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Join(folder, name), nil
}

// NamedMap is what a tape says of its map. Digest is "" if it does not say.
type NamedMap struct {
	MapFile
	Digest string
}

// digestComment lets a map be found under another name. It is no key, so that other simulators skip it.
const digestComment = "made on the map with SHA-256"

var (
	digestPattern = regexp.MustCompile(`(?i)^\s*` + digestComment + ` ([0-9a-f]{64})`)
	mapLine       = regexp.MustCompile(`(?m)^# (` + mapKey + `|` + escapedMapKey + `) = .*\n`)
)

// WithMapAt returns the text of a tape that we wrote, with another path for its map.
func WithMapAt(tape, path string) string {
	var line strings.Builder
	writeMapName(&line, filepath.ToSlash(path))
	return mapLine.ReplaceAllLiteralString(tape, line.String())
}
