package studio

import (
	"cmp"
	"errors"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
)

func (s *Studio) upload(w http.ResponseWriter, r *http.Request) error {
	f, err := s.files.add(r.URL.Query().Get("name"), r.Body, r.ContentLength)
	if err != nil {
		return err
	}
	return reply(w, f)
}

// kindsByName are for files whose contents do not tell, so that the right reader says what is wrong with them.
var kindsByName = map[string]filekind.Kind{".bsp": filekind.GoldSrcMap, ".toml": filekind.Course}

// admit settles a file's kind, and checks that it names no other file.
func (l *library) admit(f *file) (err error) {
	if f.Kind = filekind.Of(f.path); f.Kind == (filekind.Kind{}) {
		f.Kind = kindsByName[strings.ToLower(filepath.Ext(f.Name))]
	}
	switch f.Kind {
	case filekind.GoldSrcMap, filekind.Course:
		_, err = results.ReadCourse(f.path)
	case filekind.Demo, filekind.Quake3Map, filekind.Hands:
	case filekind.Script, filekind.BotRecord, filekind.TextRecord:
		_, err = results.ReadRun(f.path, results.RunSetting{Locate: func(string) (string, error) { return "", fault.BadInput("only a tape names a map") }})
		if errors.Is(err, results.ErrNoWorld) {
			err = nil
		}
	case filekind.Tape, filekind.Kind{}:
		f.Kind, err = filekind.Tape, l.rehome(f)
	default:
		err = f.Kind.Check(f.Name, filekind.GoldSrcMap, filekind.Course, filekind.Demo, filekind.Tape)
	}
	return err
}

// rehome writes a tape again, so that it names the dropped map of the same name in place of any path.
func (l *library) rehome(tape *file) error {
	run, err := results.ReadRun(tape.path, results.RunSetting{Locate: func(named string) (string, error) {
		name := plainName(named)
		if f := l.latest(func(f *file) bool { return strings.EqualFold(f.Name, name) }); f != nil {
			return f.path, nil
		}
		return "", fault.BadInput("its map is %s: drop that first, or both together", name)
	}})
	if err != nil {
		return err
	}
	if run.Played == nil {
		return fault.BadInput("%s: %w", tape.Name, cmp.Or(run.NoTape, errors.New("it is no tape")))
	}
	return results.SaveTape(tape.path, run.Played.Plan)
}

// traceOf replays a dropped tape.
func (s *Studio) traceOf(id string) (*plan.Trace, error) {
	f, err := s.files.get(id, filekind.Tape)
	if err != nil {
		return nil, err
	}
	tape, err := results.ReadTape(f.path)
	if err != nil {
		return nil, err
	}
	return tape.Replay()
}

// fileScene sends a map, a course, or a tape in its world. Any other file has an empty scene.
func (s *Studio) fileScene(w http.ResponseWriter, r *http.Request) error {
	shown := new(scene.Scene)
	f, err := s.files.get(r.PathValue("file"), filekind.GoldSrcMap, filekind.Course)
	if f == nil {
		return err
	}
	if err == nil {
		course, err := results.ReadCourse(f.path)
		if err != nil {
			return err
		}
		shown = scene.OfCourse(course)
	} else if trace, err := s.traceOf(f.ID); err == nil && scene.OfPlan(trace.Plan) != nil {
		shown = scene.OfPlan(trace.Plan)
		shown.Runs = []scene.Run{scene.RunOf(f.Name, trace)}
	}
	return shown.Write(w)
}
