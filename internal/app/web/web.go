// Package web holds what runs in the browser: the 3D view and the studio, as plain ES modules.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"strings"
)

// Files are served as they are by the studio.
//
//go:embed page.css view studio
var Files embed.FS

// read takes the name of an embedded file.
func read(name string) string {
	data, _ := Files.ReadFile(name)
	return string(data)
}

// Style returns a style sheet.
func Style(name string) template.CSS { return template.CSS(read(name)) }

// Inline is the 3D view for a page that is one file.
type Inline struct {
	Style   template.CSS
	Scripts template.HTML
	// Sources allow those scripts in a Content-Security-Policy.
	Sources string
}

// InlineView puts each module into an import map as a data URL. Nothing is relative to such a
// URL, so the modules there import each other by their names in the map.
func InlineView() Inline {
	var importMap struct {
		Imports map[string]string `json:"imports"`
	}
	importMap.Imports = map[string]string{}
	names, _ := fs.Glob(Files, "view/*.js")
	for _, name := range names {
		source := strings.ReplaceAll(read(name), `from "./`, `from "view/`)
		importMap.Imports[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(source))
	}
	// Strings cannot fail to encode.
	imports, _ := json.Marshal(importMap)
	inline := Inline{Style: Style("view/view.css"), Sources: "data:"}
	for _, script := range [...]struct{ kind, text string }{{"importmap", string(imports)}, {"module", `import "view/page.js";`}} {
		hash := sha256.Sum256([]byte(script.text))
		inline.Scripts += template.HTML(fmt.Sprintf("<script type=%q>%s</script>", script.kind, script.text))
		inline.Sources += " 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	}
	return inline
}
