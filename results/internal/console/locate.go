package console

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// locate finds the file that exec names. The game looks from its own folder. A
// config that was copied out of it has only its neighbours, so they come next.
func locate(game plan.Game, name, first, current string) (string, error) {
	name, err := execName(game, name)
	if err != nil {
		return "", err
	}
	parts := strings.Split(path.Clean(name), "/")
	folders := slices.Compact(append(gameFolders(filepath.Dir(first), parts), filepath.Dir(first), filepath.Dir(current)))
	for _, folder := range folders {
		if found, ok := findFile(folder, parts); ok {
			return found, nil
		}
	}
	return "", fmt.Errorf("the file is missing (looked for from %q)", folders[0])
}

// execName returns the name that the game opens, or why it opens none.
func execName(game plan.Game, name string) (string, error) {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case strings.Contains(name, "..") || strings.Contains(name, ":") || game == plan.CS16 && strings.HasPrefix(name, "/"):
		return "", errors.New("the game refuses a path that leaves its folder")
	case game == plan.Q3 && extension == "":
		return strings.ReplaceAll(name, `\`, "/") + ".cfg", nil
	case game == plan.Q3:
		return strings.ReplaceAll(name, `\`, "/"), nil
	case strings.ContainsAny(name, `\~`):
		return "", errors.New(`the game refuses a path with \ or ~ in it`)
	case extension != ".cfg" && extension != ".rc":
		return "", errors.New("the game runs only a name that ends in .cfg or .rc")
	}
	return name, nil
}

// quakeBase is where Quake 3 looks for what a mod's folder lacks.
const quakeBase = "baseq3"

var gameFolderNames = []string{"cstrike", "czero", quakeBase, "baseoa", "defrag", "osp", "cpma"}

// gameFolders returns the game's folder that holds this one, if there is one. It
// is known by its name, or as the place from which the wanted path leads back down.
func gameFolders(folder string, wanted []string) []string {
	absolute, err := filepath.Abs(folder)
	for ; err == nil && absolute != filepath.Dir(absolute); absolute = filepath.Dir(absolute) {
		name, parent := strings.ToLower(filepath.Base(absolute)), filepath.Join(folder, "..")
		if slices.Contains(gameFolderNames, name) {
			return []string{folder, filepath.Join(parent, quakeBase)}
		}
		if len(wanted) > 1 && strings.EqualFold(name, wanted[0]) {
			return []string{parent}
		}
		folder = parent
	}
	return nil
}

// findFile looks for a regular file in any letter case, as a server on Windows does.
func findFile(folder string, parts []string) (string, bool) {
	found := folder
	for _, part := range parts {
		if _, err := os.Stat(filepath.Join(found, part)); err != nil {
			entries, _ := os.ReadDir(found)
			if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
				part = entries[i].Name()
			}
		}
		found = filepath.Join(found, part)
	}
	info, err := os.Stat(found)
	return found, err == nil && info.Mode().IsRegular()
}
