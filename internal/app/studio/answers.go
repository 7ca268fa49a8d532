package studio

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/search"
)

const (
	maxFormBytes = 64 << 10
	// pollWait is how long a poll waits for the job to end.
	pollWait = 250 * time.Millisecond
)

func (s *Studio) ask(w http.ResponseWriter, r *http.Request) error {
	all := question.All()
	at := slices.IndexFunc(all, func(q question.Question) bool { return q.Name == r.PathValue("question") && q.Title != "" })
	if at < 0 {
		return fault.BadInput("there is no such question")
	}
	j := &job{values: values{}, filling: filling{all[at], all[at].AllFields(), s.files, &s.desk.shelf}}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxFormBytes)).Decode(&j.values); err != nil {
		return fault.BadInput("the form cannot be read: %w", err)
	}
	task, command, err := j.filling.prepare(j.values)
	if err != nil {
		return j.filling.blame(j.values, err)
	}
	j.command = command
	s.desk.start(j, task)
	return s.poll(w, r)
}

// status is what the page shows of a job.
type status struct {
	Number   int     `json:"number"`
	Values   values  `json:"values"`
	Command  string  `json:"command"`
	Finished bool    `json:"finished"`
	Done     float64 `json:"done"`
	Gains    int     `json:"gains"`
	Arrives  bool    `json:"arrives"`
	// Problem says why a finished job has no answer.
	Problem *problem `json:"problem"`
	// HTML is the answer, and Formats are those that it can be saved in.
	HTML    string   `json:"html"`
	Formats []format `json:"formats"`
}

func (s *Studio) poll(w http.ResponseWriter, r *http.Request) error {
	j, err := s.desk.job(r.PathValue("question"))
	if err != nil {
		return err
	}
	select {
	case <-j.ended:
	case <-time.After(pollWait):
	}
	now := j.now()
	st := status{Number: j.number, Values: j.values, Command: j.command, Finished: now.finished, Done: now.done, Gains: now.gains, Arrives: now.arrives, Formats: formatsOf(now.answer)}
	switch {
	case now.answer != nil:
		var html strings.Builder
		if err := report.WriteFragment(&html, now.answer); err != nil {
			return err
		}
		st.HTML = s.files.withoutFolders(html.String())
	case errors.Is(now.err, search.ErrBadInput), errors.Is(now.err, search.ErrNoPlan):
		st.Problem = &problem{Message: j.filling.reword(now.err)}
	case now.err != nil:
		st.Problem = &problem{Message: "It ended with no answer: " + j.filling.reword(now.err)}
	}
	return reply(w, st)
}

// stop ends a search, which then answers with its best plan.
func (s *Studio) stop(w http.ResponseWriter, r *http.Request) error {
	j, err := s.desk.job(r.PathValue("question"))
	if err == nil {
		j.stop()
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// otherRuns returns the one which a request names as "with", if any, in the world of an answer.
func (s *Studio) otherRuns(r *http.Request, answer report.Answer) ([]scene.Run, error) {
	if r.URL.Query().Get("with") == "" {
		return nil, nil
	}
	f, err := s.files.get(r.URL.Query().Get("with"), filekind.Runs()...)
	if err != nil {
		return nil, err
	}
	// A run that cannot be drawn here must not cost the answer.
	runs, _ := scene.ReadRun(f.path, f.Name, cmp.Or(report.SceneOf(answer), new(scene.Scene)))
	return runs, nil
}

// answerScene sends only runs and marks. The page has the world from its file.
func (s *Studio) answerScene(w http.ResponseWriter, r *http.Request) error {
	j, err := s.desk.job(r.PathValue("question"))
	if err != nil {
		return err
	}
	now := j.now()
	others, err := s.otherRuns(r, now.answer)
	if err != nil {
		return err
	}
	var shown scene.Scene
	if whole := report.SceneOf(now.answer); whole != nil {
		shown.Runs, shown.Marks = whole.Runs, whole.Marks
	} else if now.best != nil && !now.finished {
		shown.Runs = []scene.Run{scene.RunOf("best so far", now.best)}
	}
	shown.Runs = append(shown.Runs, others...)
	return shown.Write(w)
}
