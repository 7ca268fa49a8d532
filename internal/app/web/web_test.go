package web

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// A page of one file has only what InlineView finds by this one form of import.
func TestTheViewImportsOnlyItsOwnModules(t *testing.T) {
	scripts := string(InlineView().Scripts)
	for _, name := range testkit.Must(fs.Glob(Files, "view/*.js"))(t) {
		for _, line := range regexp.MustCompile(`(?m)^import .*`).FindAllString(read(name), -1) {
			_, module, _ := strings.Cut(line, ` from "./`)
			if !strings.Contains(scripts, `"view/`+strings.TrimSuffix(module, ";")+`:"data:`) {
				t.Errorf("%s has %s", name, line)
			}
		}
	}
}
