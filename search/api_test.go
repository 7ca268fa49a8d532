package search_test

import (
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search"
)

// aliasDocs returns the comment of each alias of this package, by the type that it names.
func aliasDocs(t *testing.T) map[string]string {
	docs, alias := map[string]string{}, regexp.MustCompile(`((?://.*\n)+)type \w+ = (\S+)`)
	for _, path := range testkit.Must(filepath.Glob("*_types.go"))(t) {
		for _, match := range alias.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(path))(t)), -1) {
			docs[match[2]] = match[1]
		}
	}
	return docs
}

// A caller must be able to name, and look up, whatever an option or a result holds. Some
// released types live in internal packages, where they must stay for apidiff. Each has an
// alias here, whose comment describes every field.
func TestEveryTypeThatAResultHoldsCanBeNamedAndLookedUp(t *testing.T) {
	docs := aliasDocs(t)
	seen := map[reflect.Type]bool{}
	var visit func(path string, held reflect.Type)
	visit = func(path string, held reflect.Type) {
		if seen[held] {
			return
		}
		seen[held] = true
		hidden := strings.Contains(held.PkgPath(), "/internal/")
		if hidden && docs[held.String()] == "" || held.PkgPath() != "" && !token.IsExported(held.Name()) {
			t.Errorf("%s is a %v", path, held)
		}
		switch held.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(path, held.Elem())
		case reflect.Struct:
			for field := range held.Fields() {
				if hidden && field.IsExported() && !strings.Contains(docs[held.String()], field.Name) {
					t.Errorf("the alias of %v does not describe %s", held, field.Name)
				}
				if field.IsExported() {
					visit(path+"."+field.Name, field.Type)
				}
			}
		}
	}
	for _, held := range []reflect.Type{
		reflect.TypeFor[search.ChainResult](),
		reflect.TypeFor[search.JumpResult](),
		reflect.TypeFor[search.GapResult](),
		reflect.TypeFor[search.FOGResult](),
		reflect.TypeFor[search.ScrollResult](),
		reflect.TypeFor[search.RouteResult](),
		reflect.TypeFor[search.ReviewResult](),
		reflect.TypeFor[search.SolveResult](),
		reflect.TypeFor[search.OverbounceResult](),
		reflect.TypeFor[search.OverbounceFloorsResult](),
		reflect.TypeFor[search.OverbounceHeightsResult](),
		reflect.TypeFor[search.Event](),
		reflect.TypeFor[search.RouteOptions](),
		reflect.TypeFor[search.SolveOptions](),
	} {
		visit(held.Name(), held)
	}
}
