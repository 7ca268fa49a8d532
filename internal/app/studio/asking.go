package studio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search"
)

func (s *Studio) filling(key string) (form.Filling, error) {
	f := form.Filling{Form: form.Find(key), Store: s.store, Shelf: &s.shelf}
	if f.Form == nil {
		return f, fault.BadInput("There is no such form.")
	}
	return f, nil
}

// ask starts a search, and replies with the ID of its answer.
func (s *Studio) ask(w http.ResponseWriter, r *http.Request) error {
	f, err := s.filling(r.PathValue("form"))
	if err != nil {
		return err
	}
	a := &store.Answer{Form: f.Key, Reads: []store.ID{}}
	if a.Values, err = receive[store.Values](w, r); err != nil {
		return err
	}
	if s.desk.isFull() {
		return fault.BadInput("%d searches are running: open one in the history, and stop it.", mostRunning)
	}
	task, command, err := f.Prepare(a.Values)
	if err != nil {
		return err
	}
	a.Name, a.Command, a.On = f.Title, command, store.ID(cmp.Or(a.Values["map"], a.Values["file"]))
	for _, file := range f.Files(a.Values) {
		a.Name, a.Reads = a.Name+" "+file.Name, append(a.Reads, file.ID)
	}
	if err := s.store.Begin(a); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	j := &job{id: a.ID, stop: stop, ended: make(chan struct{})}
	s.desk.add(j)
	go s.work(ctx, j, f, task, *a)
	return reply(w, a.ID)
}

func (s *Studio) work(ctx context.Context, j *job, f form.Filling, task *question.Prepared, a store.Answer) {
	defer close(j.ended)
	defer j.stop()
	answer, err := task.Run(ctx, func(e search.Event) {
		j.update(func(p *progress) {
			p.done = float64(e.Done) / float64(max(e.Total, 1))
			if best := cmp.Or(e.Best, e.Try); best != p.best && e.Stop == "" {
				p.best, p.value, p.arrives, p.gains = best, e.Value, e.Best != nil, p.gains+1
			}
		})
	})
	if a.State = store.Finished; answer != nil && report.WasStopped(answer) || answer == nil && ctx.Err() != nil {
		a.State = store.Stopped
	}
	var result bytes.Buffer
	switch {
	case answer != nil:
		s.settleWarnings(answer, f.Files(a.Values))
		a.Name, err = s.nameOf(a, answer), writeResult(&result, answer)
	case errors.Is(err, search.ErrBadInput) || errors.Is(err, search.ErrNoPlan):
		a.Problem, err = f.Explain(err), nil
	default:
		a.Problem, err = "It ended with no answer: "+f.Explain(err), nil
	}
	err = fault.First(err, s.store.End(&a, result.Bytes()))
	j.update(func(p *progress) { p.answer, p.unkept = answer, err })
}

// settleWarnings adds the doubts about the files that were read, and hides where those are.
func (s *Studio) settleWarnings(answer report.Answer, read []*store.File) {
	head := answer.Head()
	for _, f := range read {
		if f.Doubt != "" {
			head.Warnings = append(head.Warnings, f.Name+" "+f.Doubt)
		}
	}
	for i, warning := range head.Warnings {
		head.Warnings[i] = s.store.WithoutFolders(warning)
	}
}

// named are the labels of the headlines whose figure tells answers apart, and shortFigure is that, with its unit if it is seconds.
var (
	named       = map[string]string{"distance": "", "final speed": "", "time": "", "timer": "", "saved": "saved "}
	shortFigure = regexp.MustCompile(`^\d[\d.]*( s\b)?`)
)

// nameOf says what an answer is, unless the user has renamed it meanwhile.
func (s *Studio) nameOf(asked store.Answer, answer report.Answer) string {
	if now, err := s.store.Answers.Get(asked.ID); err == nil && now.Name != asked.Name {
		return now.Name
	}
	d := answer.Document()
	name := d.Title
	if player := asked.Values["player"]; !slices.Contains([]string{"", "human"}, player) {
		name += ", " + player
	}
	prefix, tells := named[d.Headline().Label]
	if figure := shortFigure.FindString(d.Headline().Value); tells && asked.State == store.Finished && asked.Form != "review" && !strings.Contains(name, figure) {
		name += ", " + prefix + figure
	}
	return name
}

// stop ends a search, which then answers with its best plan.
func (s *Studio) stop(_ http.ResponseWriter, r *http.Request) error {
	if j := s.desk.find(idOf(r)); j != nil {
		j.stop()
	}
	return nil
}

// suggest replies with the form and the values for a command that an answer holds.
func (s *Studio) suggest(w http.ResponseWriter, r *http.Request) error {
	command, err := receive[string](w, r)
	if err != nil {
		return err
	}
	f, values, err := form.FromCommand(command)
	if err != nil {
		return err
	}
	return reply(w, struct {
		Form   string       `json:"form"`
		Values store.Values `json:"values"`
	}{f.Key, values})
}
