package results

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// maxMapBytes is several times the largest map that either engine loads.
const maxMapBytes = bsp.MaxBytes

// ReadMap reads a game's .bsp file.
func ReadMap(path string, game plan.Game) (*plan.Map, error) {
	m, err := readMap(path, game)
	if game == plan.Q3 {
		return m, filekind.Explain(path, err, filekind.Quake3Map)
	}
	return m, filekind.Explain(path, err, filekind.GoldSrcMap)
}

func readMap(path string, game plan.Game) (*plan.Map, error) {
	data, err := textfile.ReadBytes(path, maxMapBytes)
	if err != nil {
		return nil, err
	}
	m := &plan.Map{Path: textfile.Resolve(path)}
	if !textfile.IsStream(m.Path) {
		m.Digest = fmt.Sprintf("%x", sha256.Sum256(data))
	}
	switch game {
	case plan.CS16:
		m.CS16, err = world.ParseMap(data)
		m.EntityFile = entityFileBeside(path)
	case plan.Q3:
		m.Q3, err = q3.ParseMap(data)
	default:
		err = fault.Unknown("game", string(game), plan.Games())
	}
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return m, nil
}

// entityFileBeside returns the name of the file that can replace a map's entities, or "".
func entityFileBeside(mapPath string) string {
	stem := strings.TrimSuffix(mapPath, filepath.Ext(mapPath))
	for _, path := range []string{stem + ".ent", stem + ".ENT"} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return filepath.Base(path)
		}
	}
	return ""
}

// MapError is why the map that a tape names cannot be read.
type MapError struct {
	Path string
	Err  error
}

func (e *MapError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *MapError) Unwrap() error { return e.Err }

// SaveTape writes a plan to a file, naming its map from that file's folder.
func SaveTape(path string, p *plan.Plan) error {
	return textfile.Write(path, func(w io.Writer) error { return writeFrames(w, folderOf(path), p, nil) })
}

// folderOf returns a tape's folder, or "" for a pipe or a device, which has none.
func folderOf(tape string) string {
	if textfile.IsStream(tape) {
		return ""
	}
	return filepath.Dir(textfile.Resolve(tape))
}
