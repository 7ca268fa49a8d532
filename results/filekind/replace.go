package filekind

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// byExtension is what a file is taken for when its contents do not tell, as they may not
// in a damaged map or a config of a plugin's variables.
var byExtension = map[string]Kind{
	".bsp":   {name: "a map"},
	".pk3":   archive,
	".ent":   entityList,
	".dem":   {name: "a demo"},
	".toml":  {name: "a course, a job file or a player's hands"},
	".cfg":   Config,
	".rc":    Config,
	".hltas": Script,
	".nav":   BotRecord,
}

// CheckReplaces refuses to let a file of this kind take the place of one of another.
// A file that is empty, or of no known kind, is the user's to replace.
func (k Kind) CheckReplaces(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	old := Of(path)
	if old == (Kind{}) {
		old = byExtension[strings.ToLower(filepath.Ext(path))]
	}
	if old == (Kind{}) || old == k {
		return nil
	}
	return fault.BadInput("will not replace %s, which is %s, with %s: give another name", path, old.name, k.name)
}

// EntityLists returns the names under which a file beside a map replaces its entities.
func EntityLists(mapPath string) []string {
	stem := strings.TrimSuffix(mapPath, filepath.Ext(mapPath))
	return []string{stem + ".ent", stem + ".ENT"}
}

// WithEntityLists adds to some files the .ent of each map among them. It need not exist:
// writing it would change the map.
func WithEntityLists(paths []string) []string {
	all := slices.Clone(paths)
	for _, path := range paths {
		if Of(path) == GoldSrcMap {
			all = append(all, EntityLists(path)...)
		}
	}
	return all
}
