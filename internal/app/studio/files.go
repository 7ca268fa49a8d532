package studio

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/hopsolve/hopsolve/examples"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

func (s *Studio) upload(w http.ResponseWriter, r *http.Request) error {
	added, err := s.store.Add(store.Upload{Name: r.URL.Query().Get("name"), Content: r.Body, Size: r.ContentLength}, s.admit)
	if err == nil && added[0].Kind == store.Map {
		err = s.rematch()
	}
	if err != nil {
		return err
	}
	return reply(w, added)
}

// addExamples also takes away those of an earlier release that nothing needs.
func (s *Studio) addExamples() error {
	var current []store.ID
	names, _ := fs.Glob(examples.Files, "*")
	for _, name := range slices.Backward(names) {
		data, _ := examples.Files.ReadFile(name)
		if kind := filekind.OfData(data); kind != filekind.Course && kind != filekind.Tape {
			continue
		}
		added, err := s.store.Add(store.Upload{Name: name, Content: bytes.NewReader(data), Size: int64(len(data)), Example: true}, s.admit)
		if err != nil {
			return err
		}
		current = append(current, added[0].ID)
	}
	all, _ := s.store.Files.List()
	for _, f := range slices.DeleteFunc(all, func(f *store.File) bool { return !f.Example || slices.Contains(current, f.ID) }) {
		if _, answers := s.store.Dependents(f.ID); len(answers) == 0 {
			// It is only in the way, if this fails.
			_ = s.store.DeleteFile(f.ID)
		}
	}
	return nil
}

// Take adds files as if they were dropped on the first page that opens. That page also shows why any was refused.
func (s *Studio) Take(paths []string) (refused error) {
	isMap := func(path string) bool {
		return slices.Contains([]filekind.Kind{filekind.GoldSrcMap, filekind.Quake3Map, filekind.Quake3Archive}, filekind.Of(path))
	}
	for _, maps := range [...]bool{true, false} {
		for _, path := range paths {
			if isMap(path) == maps {
				refused = errors.Join(refused, s.take(path))
			}
		}
	}
	if refused != nil {
		refused = errors.New(s.explain(refused))
		s.welcome.Trouble = refused.Error()
	}
	return refused
}

func (s *Studio) take(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return fault.BadInput("%s is no file", path)
	}
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	added, err := s.store.Add(store.Upload{Name: filepath.Base(path), Content: file, Size: info.Size()}, s.admit)
	if err == nil {
		s.welcome.Dropped = append(s.welcome.Dropped, added[0])
	}
	return err
}

// worldOf returns the scene of a map, a course or a tape, and nil for any other file.
func (s *Studio) worldOf(f *store.File) (*scene.Scene, error) {
	path := f.Argument(s.store.Path(f))
	switch f.Kind {
	case store.Map, store.Course:
		course, err := results.ReadCourse(path)
		if err != nil {
			return nil, err
		}
		return scene.OfCourse(course), nil
	case store.Tape:
		tape, err := results.ReadRun(path, results.RunSetting{})
		if err != nil || scene.OfPlan(tape.Scene) == nil {
			return nil, err
		}
		shown := scene.OfPlan(tape.Scene)
		shown.Runs = []scene.Run{scene.RunOf(f.Name, tape.Played)}
		return shown, nil
	default:
		return nil, nil
	}
}

func (s *Studio) fileScene(w http.ResponseWriter, r *http.Request) error {
	f, err := s.store.Files.Get(idOf(r))
	if err != nil {
		return err
	}
	shown, err := s.worldOf(f)
	if err != nil {
		return err
	}
	return cmp.Or(shown, new(scene.Scene)).Write(w)
}
