package studio

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
)

// kindsByName are for files whose contents do not tell, so that the right reader says what is wrong with them.
var kindsByName = map[string]filekind.Kind{".bsp": filekind.GoldSrcMap, ".toml": filekind.Course}

var mapless = map[filekind.Kind]store.Kind{filekind.Demo: store.Demo, filekind.Script: store.Script, filekind.BotRecord: store.Bot, filekind.TextRecord: store.Bot}

// An archive may hold mostPacked maps. A run is tried on the mostTried likeliest, and a new map on the mostRematched latest runs.
const mostPacked, mostTried, mostRematched = 64, 16, 4

// admit says what a dropped file is. It opens no path that the file names.
func (s *Studio) admit(path string) ([]store.Contents, error) {
	switch kind := cmp.Or(filekind.Of(path), kindsByName[strings.ToLower(filepath.Ext(path))]); kind {
	case filekind.Quake3Archive:
		return admitArchive(path)
	case filekind.GoldSrcMap, filekind.Quake3Map, filekind.Course:
		world, err := admitWorld(path, "")
		return []store.Contents{world}, err
	case filekind.Hands:
		_, err := results.ReadHands(path)
		return []store.Contents{{Kind: store.Hands, Game: plan.CS16}}, err
	case filekind.Demo, filekind.Script, filekind.BotRecord, filekind.TextRecord:
		run, err := s.admitMapless(path, mapless[kind])
		return []store.Contents{run}, err
	case filekind.Tape, filekind.Kind{}:
		tape, err := s.admitTape(path)
		return []store.Contents{tape}, err
	case filekind.Config:
		return nil, fault.BadInput("%s is a server config, which may run other files: type its settings under “Set”, in “More options”", filepath.Base(path))
	default:
		return nil, kind.Check(path, filekind.Named("a map, a course, a run or a player's hands"))
	}
}

func admitWorld(path, entry string) (store.Contents, error) {
	found := store.Contents{Kind: store.Map, Entry: entry}
	course, err := results.ReadCourse(found.Argument(path))
	if err != nil {
		return found, err
	}
	if found.Game, found.World = course.OwnGame(), store.ID(scene.OfCourse(course).World()); course.Map == nil {
		found.Kind = store.Course
	}
	return found, nil
}

// admitArchive leaves out a damaged map, if there are others.
func admitArchive(path string) (all []store.Contents, err error) {
	archive, err := results.OpenArchive(path)
	if err != nil {
		return nil, err
	}
	entries := archive.Maps()
	if archive.Close(); len(entries) <= 1 {
		entries = []string{""}
	} else if len(entries) > mostPacked {
		return nil, fault.BadInput("%s holds %d maps, and the limit is %d: unzip it, and drop one", path, len(entries), mostPacked)
	}
	for _, entry := range entries {
		world, failed := admitWorld(path, entry)
		if err = cmp.Or(err, failed); failed == nil {
			all = append(all, world)
		}
	}
	if all != nil {
		return all, nil
	}
	return nil, err
}

func isNamed(f *store.File, name string) bool {
	return strings.EqualFold(results.MapName(f.Stored), name)
}

// likelyMaps returns the latest, with those of some name first.
func (s *Studio) likelyMaps(name string) []*store.File {
	all, _ := s.store.Files.List()
	all = slices.DeleteFunc(all, func(f *store.File) bool { return f.Kind != store.Map })
	otherName := func(f *store.File) int {
		if isNamed(f, name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b *store.File) int { return otherName(a) - otherName(b) })
	return all
}

// admitMapless finds the map on whose floors a recording stands, if that is here.
func (s *Studio) admitMapless(path string, kind store.Kind) (store.Contents, error) {
	found := store.Contents{Kind: kind, Game: plan.CS16}
	setting := results.RunSetting{Locate: func(results.NamedMap) (results.MapFile, error) {
		return results.MapFile{}, fault.BadInput("only a tape names a map")
	}}
	run, err := results.ReadRun(path, setting)
	if errors.Is(err, results.ErrNoWorld) {
		return found, nil
	} else if err != nil {
		return found, err
	}
	maps := s.likelyMaps(run.MapName)
	for _, f := range maps[:min(len(maps), mostTried)] {
		level, err := results.ReadMap(s.store.Path(f), plan.CS16)
		if err != nil {
			continue
		}
		setting.World = &plan.Plan{Map: level}
		if run, err := results.ReadRun(path, setting); err == nil && run.StandsOnScene() {
			found.World, found.On = f.World, f.ID
			break
		}
	}
	return found, nil
}

// rematch looks again for the maps of the latest recordings, now that another map is here. A bot's file names none, so it keeps one that fits.
func (s *Studio) rematch() (err error) {
	all, _ := s.store.Files.List()
	all = slices.DeleteFunc(all, func(f *store.File) bool { return f.Kind != store.Demo && (f.Kind != store.Bot || f.On != "") })
	for _, f := range all[:min(len(all), mostRematched)] {
		if found, failed := s.admitMapless(s.store.Path(f), f.Kind); failed == nil && found != f.Contents {
			f.Contents = found
			err = errors.Join(err, s.store.Files.Put(f))
		}
	}
	return err
}

// admitTape writes it again, so that it names a dropped map in place of any path: the one with its digest, or else one on which it plays.
func (s *Studio) admitTape(path string) (store.Contents, error) {
	var named *results.NamedMap
	read := func(on *store.File) (*plan.Recording, error) {
		return results.ReadRun(path, results.RunSetting{Locate: func(own results.NamedMap) (results.MapFile, error) {
			if named = &own; on == nil {
				return results.MapFile{}, fault.BadInput("its map is %s: drop that too", filepath.Base(own.Path))
			}
			return results.MapFile{Path: s.store.Path(on), Entry: on.Entry}, nil
		}})
	}
	found := store.Contents{Kind: store.Tape}
	run, err := read(nil)
	if named != nil {
		for _, f := range s.mapsFor(*named) {
			if there, failed := read(f); failed == nil && there.Played != nil && (string(f.World) == named.Digest || playsThere(there, *named, f)) {
				if run, err, found.On = there, nil, f.ID; string(f.World) != named.Digest && (named.Digest != "" || !isNamed(f, results.MapName(named.Path))) {
					found.Doubt = fmt.Sprintf("was made on a %s that is not here, and is played on %s, which may be another map", filepath.Base(named.Path), f.Name)
				}
				break
			}
		}
	}
	if err != nil {
		return found, err
	}
	if run.Played == nil {
		return found, fault.BadInput("%s: %w", path, cmp.Or(run.NoTape, errors.New("it is no tape")))
	}
	found.Game, found.World = run.Played.Settings.Game, store.ID(scene.OfPlan(run.Played.Plan).World())
	return found, results.SaveTape(path, run.Played.Plan)
}

func (s *Studio) mapsFor(named results.NamedMap) []*store.File {
	all := s.likelyMaps(results.MapName(named.Path))
	if at := slices.IndexFunc(all, func(f *store.File) bool { return string(f.World) == named.Digest }); at >= 0 {
		return all[at : at+1]
	}
	// Of the maps with other names, only the one that was dropped last can be meant.
	others := slices.IndexFunc(all, func(f *store.File) bool { return !isNamed(f, results.MapName(named.Path)) })
	if others >= 0 {
		all = all[:others+1]
	}
	return all[:min(len(all), mostTried)]
}

// playsThere judges a map that is not known to be the tape's. One of the same name needs room at the start, and must let the run through if it is
// known to be another version. Any other must do both, and have a floor there.
func playsThere(run *plan.Recording, named results.NamedMap, f *store.File) bool {
	const near = 2
	trace := run.Played
	start, w := trace.Before(0), trace.World()
	if w.Inside(start.Hull(), start.Origin.Add(physics.Vec3{Z: near})) {
		return false
	}
	_, fails := trace.Failure()
	if isNamed(f, results.MapName(named.Path)) {
		return named.Digest == "" || !fails
	}
	return named.Digest == "" && run.Source == plan.FromTape && !fails && w.Inside(start.Hull(), start.Origin.Sub(physics.Vec3{Z: near}))
}
