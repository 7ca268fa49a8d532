package studio

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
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
	asJSON   format = "json"
)

func formatsOf(answer report.Answer) []format {
	formats := []format{}
	if answer == nil {
		return formats
	}
	for _, f := range [...]format{asTape, asScript, asBot} {
		if _, err := f.writePlan(io.Discard, answer, ""); err == nil {
			formats = append(formats, f)
		}
	}
	return append(formats, asPage, asJSON)
}

// writePlan returns the name that the file should get: the stem and an extension, or what the bot expects.
func (f format) writePlan(w io.Writer, answer report.Answer, stem string) (name string, err error) {
	switch best := portable(answer.Head().Tape.Plan); {
	case best == nil:
		return "", fault.BadInput("This answer has no plan.")
	case f == asTape:
		return stem + ".csv", results.WriteTape(w, best)
	case report.FallsShort(answer):
		return "", fault.BadInput("This run does not arrive.")
	case f == asScript:
		return stem + ".hltas", results.WriteHLTAS(w, best, best.Start.Origin)
	case f == asBot:
		run, err := best.Replay()
		if err = fault.First(err, results.CheckNav(best)); err != nil {
			return "", err
		}
		name, _ := results.NavName(run)
		return name, results.WriteNav(w, run)
	default:
		return "", fault.BadInput("There is no such format.")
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

// writeResult makes an answer's plans portable while it writes them, so nothing else may read it meanwhile.
func writeResult(w io.Writer, answer report.Answer) error {
	head := answer.Head()
	own := *head
	defer func() { *head = own }()
	head.Tape.Plan, head.MoreTapes = portable(own.Tape.Plan), nil
	for _, more := range own.MoreTapes {
		head.MoreTapes = append(head.MoreTapes, report.Tape{Plan: portable(more.Plan)})
	}
	return report.WriteJSON(w, answer)
}

var (
	// A name's stem has no extension of a file that it mentions, and none of a title's later clauses.
	notInStem    = regexp.MustCompile(`(?i)\.(bsp|pk3|toml|csv|dem|nav|hltas)\b|, with a chance of [\d.]+%|°|'`)
	betweenWords = regexp.MustCompile(`[^\pL\pN._+]+`)
)

func stemOf(name string) string {
	const longest = 55
	stem := []rune(betweenWords.ReplaceAllString(notInStem.ReplaceAllString(name, ""), "-"))
	if len(stem) > longest {
		// Its end has the figure.
		stem = slices.Concat(stem[:longest/2], []rune("-"), stem[len(stem)-longest/2:])
	}
	return cmp.Or(strings.Trim(string(stem), "-."), "answer")
}

// save returns an answer as a file, with its name.
func (s *Studio) save(r *http.Request, f format) (name string, content *bytes.Buffer, err error) {
	o, err := s.open(idOf(r))
	if err != nil || o.answer == nil {
		return "", nil, fault.First(err, fault.BadInput("There is no answer yet."))
	}
	name, content = stemOf(o.Name), new(bytes.Buffer)
	switch f {
	case asPage:
		var shown *scene.Scene
		// The page has said why a run is not shown beside it.
		shown, _ = s.sceneOf(o, r)
		return name + ".html", content, report.WritePage(content, o.answer, shown)
	case asJSON:
		data, err := s.store.Result(o.Answer)
		return name + ".json", bytes.NewBuffer(data), err
	default:
		name, err = f.writePlan(content, o.answer, name)
		return name, content, err
	}
}

func (s *Studio) download(w http.ResponseWriter, r *http.Request) error {
	name, content, err := s.save(r, format(r.PathValue("format")))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, err = content.WriteTo(w)
	return err
}

// keep adds an answer's tape to the files.
func (s *Studio) keep(w http.ResponseWriter, r *http.Request) error {
	name, content, err := s.save(r, asTape)
	if err != nil {
		return err
	}
	added, err := s.store.Add(store.Upload{Name: name, Content: content, Size: int64(content.Len())}, s.admit)
	if err != nil {
		return err
	}
	return reply(w, added[0])
}
