package caller

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// api is the public packages, as the compiler gives them to another module.
type api []*types.Package

func loadAPI(t *testing.T) (loaded api) {
	exports := map[string]string{}
	for name := range publicSources(t) {
		exports[path.Join(modulePath, path.Dir(name))] = ""
	}
	paths := slices.Sorted(maps.Keys(exports))
	listed := newModule(t).run(t, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)
	for line := range strings.Lines(listed) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[name] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(name string) (io.ReadCloser, error) { return os.Open(exports[name]) })
	for _, name := range paths {
		loaded = append(loaded, testkit.Must(compiled.Import(name))(t))
	}
	return loaded
}

// has looks up "Name" or "Type.Member", with or without the package's name before it.
func (a api) has(name string) bool {
	return slices.ContainsFunc(a, func(p *types.Package) bool {
		top, member, selects := strings.Cut(strings.TrimPrefix(name, p.Name()+"."), ".")
		object := p.Scope().Lookup(top)
		if object != nil && selects {
			object, _, _ = types.LookupFieldOrMethod(object.Type(), true, p, member)
		}
		return object != nil && object.Exported()
	})
}

// owns reports that a name begins with a public package or type, and so is no internal one.
func (a api) owns(name string) bool {
	first, _, qualified := strings.Cut(name, ".")
	return qualified && (a.has(first) || slices.ContainsFunc(a, func(p *types.Package) bool { return p.Name() == first }))
}

var goName = regexp.MustCompile("`((?:[a-z]\\w*\\.)?[A-Z]\\w*(?:\\.[A-Z]\\w*)?)`")

// Under this heading every name is public, with or without its package.
const forCallers = "\n## From Go\n"

func TestTheManualsGoNamesExist(t *testing.T) {
	public := loadAPI(t)
	if public.has("search.NoSuchName") || public.has("Budget.Progress") || !public.has("search.Budget.Observe") {
		t.Fatal("names are looked up wrongly")
	}
	for _, page := range pages(t) {
		text := read(t, page)
		_, section, _ := strings.Cut(text, forCallers)
		section, _, _ = strings.Cut(section, "\n## ")
		for _, match := range goName.FindAllStringSubmatch(text, -1) {
			if name := match[1]; (public.owns(name) || strings.Contains(section, match[0])) && !public.has(name) {
				t.Errorf("%s shows %s, which another module cannot use", page, name)
			}
		}
	}
}
