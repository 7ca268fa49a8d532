package results

import (
	"runtime/debug"
	"sync"
)

// version is set by the linker in a release build.
var version string

// Version returns the program's version, or "devel" if the build has none.
func Version() string { return readVersion() }

// readVersion is remembered because every answer of a batch asks for it.
var readVersion = sync.OnceValue(func() string {
	const module = "github.com/hopsolve/hopsolve"
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
})
