package results

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// maxMapBytes is several times the largest map that either engine loads.
const maxMapBytes = bsp.MaxBytes

// MapFile names a map: a .bsp file, or a .pk3 archive. Entry picks one of several maps in that.
type MapFile struct{ Path, Entry string }

// ParseMapFile takes a path, or "pack.pk3:NAME" for one map of an archive.
func ParseMapFile(text string) MapFile {
	const mark = ".pk3:"
	if _, err := os.Stat(text); err != nil {
		if at := strings.LastIndex(text, ":"); at >= len(mark) && strings.EqualFold(text[at+1-len(mark):at+1], mark) {
			return MapFile{text[:at], text[at+1:]}
		}
	}
	return MapFile{Path: text}
}

// GameOfMap returns the game that a map's file is for, as far as its beginning or its name tells.
func GameOfMap(path string) plan.Game {
	if file := ParseMapFile(path); isArchive(file.Path) || filekind.Of(file.Path) == filekind.Quake3Map {
		return plan.Q3
	}
	return plan.CS16
}

// ReadMap reads a game's map, named as for ParseMapFile. A CS 1.6 map takes its entities from a .ent file beside it, if there is one.
func ReadMap(path string, game plan.Game) (*plan.Map, error) {
	m, err := readMap(path, game)
	return m, explainMap(ParseMapFile(path).Path, game, err)
}

func explainMap(path string, game plan.Game, err error) error {
	if game == plan.Q3 && isArchive(path) {
		return err
	} else if game == plan.Q3 {
		return filekind.Explain(path, err, filekind.Quake3Map)
	}
	return filekind.Explain(path, err, filekind.GoldSrcMap)
}

func readMap(path string, game plan.Game) (*plan.Map, error) {
	file := entityFileBeside(path, game)
	if file == "" {
		return readMapWith(ParseMapFile(path), game, "")
	}
	entities, err := readEntities(file)
	if err != nil {
		return nil, err
	}
	m, err := readMapWith(MapFile{Path: path}, game, entities)
	if err != nil {
		return nil, fault.BadInput("%w, with the entities of %s", err, file)
	}
	m.EntityFile = textfile.Resolve(file)
	return m, nil
}

// readTapeMap gives a map the entities that a tape holds, or else its own, whatever lies beside it.
func readTapeMap(named MapFile, game plan.Game, entities string) (*plan.Map, error) {
	path := named.Path
	m, err := readMapWith(named, game, entities)
	if err != nil {
		return nil, explainMap(path, game, err)
	}
	if file := entityFileBeside(path, game); file != "" {
		beside, err := readEntities(file)
		m.EntityFile, m.StaleEntityFile = textfile.Resolve(file), err != nil || beside != entities
	}
	return m, nil
}

func readMapWith(named MapFile, game plan.Game, entities string) (*plan.Map, error) {
	path, data, err := named.Path, []byte(nil), error(nil)
	if game == plan.Q3 && isArchive(path) {
		data, named.Entry, err = readFromArchive(named)
	} else {
		data, err = textfile.ReadBytes(path, maxMapBytes)
		named.Entry = ""
	}
	if err != nil {
		return nil, err
	}
	m := &plan.Map{Path: textfile.Resolve(path), Entry: named.Entry, Entities: entities}
	if !textfile.IsStream(m.Path) {
		m.Digest = fmt.Sprintf("%x", sha256.Sum256(data))
	}
	switch game {
	case plan.CS16:
		m.CS16, err = world.ParseMap(bsp.WithEntities(data, entities))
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

// maxEntityBytes is several times the entities of the largest map that the engine loads.
const maxEntityBytes = 8 * textfile.MiB

// readEntities reads a .ent file.
func readEntities(path string) (string, error) {
	text, err := textfile.Read(path, maxEntityBytes)
	if err != nil {
		return "", err
	}
	list, err := entity.Parse([]byte(text))
	if err == nil && len(list.All) == 0 {
		err = fault.BadInput("it has none")
	}
	if err != nil {
		return "", fault.BadInput("%s replaces the entities of the map beside it, and %w", path, err)
	}
	return text, nil
}

// entityFileBeside returns the path of the file that replaces a map's entities, or "".
func entityFileBeside(mapPath string, game plan.Game) string {
	stem := strings.TrimSuffix(mapPath, filepath.Ext(mapPath))
	for _, path := range []string{stem + ".ent", stem + ".ENT"} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && game == plan.CS16 && path != mapPath {
			return path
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

var copySuffix = regexp.MustCompile(` ?\(\d+\)$`)

// MapName returns what the game calls the map in a file. It leaves out the "(1)" that a browser gives a second copy.
func MapName(path string) string {
	name := filepath.Base(path)
	return copySuffix.ReplaceAllString(strings.TrimSuffix(name, filepath.Ext(name)), "")
}
