package studio

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

// format is a kind of file that an answer can be saved as.
type format string

const (
	asTape   format = "tape"
	asScript format = "script"
	asBot    format = "bot"
	asPage   format = "page"
)

func formatsOf(answer report.Answer) []format {
	formats := []format{}
	if answer == nil {
		return formats
	}
	for _, f := range [...]format{asTape, asScript, asBot} {
		if _, err := f.write(io.Discard, answer, nil); err == nil {
			formats = append(formats, f)
		}
	}
	return append(formats, asPage)
}

// write returns the name that the file should get.
func (f format) write(w io.Writer, answer report.Answer, others []scene.Run) (name string, err error) {
	best := portable(answer.Head().Tape.Plan)
	if name = answer.Head().Command; best != nil && results.CheckNav(best) == nil {
		name = strings.TrimSuffix(best.Map.Path, filepath.Ext(best.Map.Path)) + "_" + name
	}
	switch {
	case f == asPage:
		return name + ".html", report.WriteHTML(w, answer, others...)
	case best == nil:
		return "", fault.BadInput("this answer has no plan")
	case f == asTape:
		return name + ".csv", results.WriteTape(w, best)
	case report.FallsShort(answer):
		return "", fault.BadInput("this run does not arrive")
	case f == asScript:
		return name + ".hltas", results.WriteHLTAS(w, best, best.Start.Origin)
	case f == asBot:
		run, err := best.Replay()
		if err = fault.First(err, results.CheckNav(best)); err != nil {
			return "", err
		}
		name, _ := results.NavName(run)
		return name, results.WriteNav(w, run)
	default:
		return "", fault.BadInput("there is no such format")
	}
}

// portable returns a plan that looks for its map beside itself, and not among the studio's copies.
func portable(p *plan.Plan) *plan.Plan {
	if p == nil || p.Map == nil || p.Map.Path == "" {
		return p
	}
	own, level := *p.Whole(), *p.Map
	own.Map, level.Path = &level, filepath.Base(level.Path)
	return &own
}

func (s *Studio) download(w http.ResponseWriter, r *http.Request) error {
	j, err := s.desk.job(r.PathValue("question"))
	if err != nil {
		return err
	}
	answer := j.now().answer
	others, err := s.otherRuns(r, answer)
	if err != nil || answer == nil {
		return fault.First(err, fault.BadInput("there is no answer yet"))
	}
	var content bytes.Buffer
	name, err := format(r.PathValue("format")).write(&content, answer, others)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, err = content.WriteTo(w)
	return err
}
