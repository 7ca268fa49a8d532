package studio

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// opened is an answer at one moment.
type opened struct {
	*store.Answer
	progress
	filling  form.Filling
	reopened bool
}

// open reads the result of an answer that is not at hand.
func (s *Studio) open(id store.ID) (o opened, err error) {
	j := s.desk.find(id)
	// A job that has ended has written its record.
	running := j != nil && j.isRunning()
	if o.Answer, err = s.store.Answers.Get(id); err != nil {
		return o, err
	}
	if o.filling, err = s.filling(o.Form); err != nil {
		return o, err
	}
	if s.desk.settle(o.Answer); j == nil && o.Bytes > 0 {
		if j, err = s.reopen(o.Answer); err != nil {
			return o, err
		}
	}
	if j != nil {
		o.progress, o.reopened = j.now(), j.reopened
	}
	if running {
		o.State, o.answer = store.Running, nil
	} else if o.State == store.Running {
		// It could not be stored.
		o.State = store.Finished
	}
	return o, nil
}

func (s *Studio) reopen(a *store.Answer) (*job, error) {
	data, err := s.store.Result(a)
	if err != nil {
		return nil, err
	}
	j := &job{id: a.ID, stop: func() {}, ended: make(chan struct{}), reopened: true}
	close(j.ended)
	if j.answer, err = question.Catalogue().ParseResultOn(data, s.mapPath(a)); err != nil {
		return nil, err
	}
	s.desk.add(j)
	return j, nil
}

// mapPath returns where the map of an answer is now: its own, or that of a tape which it read.
func (s *Studio) mapPath(a *store.Answer) string {
	for _, id := range append([]store.ID{a.On}, a.Reads...) {
		f, err := s.store.Files.Get(id)
		if err == nil && f.Kind == store.Tape {
			f, err = s.store.Files.Get(f.On)
		}
		if err == nil && f.Kind == store.Map {
			return s.store.Path(f)
		}
	}
	return ""
}

// status is what the page shows of an answer.
type status struct {
	*store.Answer
	Done float64 `json:"done"`
	// Best words the best so far, and Gains counts how often that has changed.
	Best  string `json:"best"`
	Gains int    `json:"gains"`
	// Label and Headline are the answer in short, and HTML is all of it. Formats are those that it can be saved in.
	Label    string   `json:"label"`
	Headline string   `json:"headline"`
	HTML     string   `json:"html"`
	Formats  []format `json:"formats"`
	// Trouble is about something beside the answer.
	Trouble string `json:"trouble"`
}

// pollWait is how long a poll waits for the job to end.
const pollWait = 250 * time.Millisecond

func (s *Studio) poll(w http.ResponseWriter, r *http.Request) error {
	if j := s.desk.find(idOf(r)); j != nil {
		select {
		case <-j.ended:
		case <-time.After(pollWait):
		}
	}
	o, err := s.open(idOf(r))
	if err != nil {
		return err
	}
	st := status{Answer: o.Answer, Done: o.done, Best: o.describeBest(), Gains: o.gains, Formats: formatsOf(o.answer)}
	if o.answer != nil {
		shown, trouble := s.sceneOf(o, r)
		var html strings.Builder
		if err := report.WriteFragment(&html, o.answer, shown, o.filling.Reword); err != nil {
			return err
		}
		headline := o.answer.Document().Headline()
		if o.State == store.Stopped && (report.FallsShort(o.answer) || !strings.ContainsAny(headline.Value, "0123456789")) {
			headline = report.Fact{}
		}
		if st.HTML, st.Label, st.Headline = html.String(), headline.Label, o.filling.Reword(headline.Value); trouble != nil {
			st.Trouble = o.filling.Explain(trouble)
		}
	}
	if o.unkept != nil {
		st.Trouble = "This answer could not be kept, so download it now: " + o.unkept.Error()
	}
	return reply(w, st)
}

func (o opened) describeBest() string {
	switch {
	case o.best == nil || len(o.best.Inputs) == 0:
		return ""
	case !o.arrives:
		return "Looking for a way"
	case o.filling.Question == "check":
		return "An easy way is found, and its sections are being rated"
	case o.filling.Measure != "":
		return fmt.Sprintf("Best %s so far: %.2f", o.filling.Measure, o.value)
	default:
		return fmt.Sprintf("Best so far: %.2f s", -o.value*float64(o.best.Inputs[0].Msec)/1000)
	}
}

// sceneOf returns what an answer shows in 3D, or nil. An error is about the run that the request wants beside it, and leaves the rest.
func (s *Studio) sceneOf(o opened, r *http.Request) (*scene.Scene, error) {
	shown := report.SceneOf(o.answer)
	if o.reopened {
		shown = s.withInputs(o, shown)
	}
	with := store.ID(r.URL.Query().Get("with"))
	if with == "" || shown == nil {
		return shown, nil
	}
	f, err := s.store.Files.Get(with)
	if err != nil || !slices.Contains(store.Runs(), f.Kind) {
		return shown, fault.First(err, store.ErrMissing)
	}
	others, err := scene.ReadRun(s.store.Path(f), f.Name, shown)
	shown.Runs = append(shown.Runs, others...)
	return shown, err
}

// withInputs adds what a result does not hold: the runs that were asked about, and their world.
func (s *Studio) withInputs(o opened, shown *scene.Scene) *scene.Scene {
	if f, err := s.store.Files.Get(o.On); err == nil && shown == nil {
		if shown, _ = s.worldOf(f); shown != nil {
			shown.Runs = nil
		}
	}
	for _, f := range o.filling.Files(store.Values{"file": o.Values["file"], "other": o.Values["other"]}) {
		if !slices.Contains(store.Runs(), f.Kind) || o.filling.Question == "replay" {
			continue
		}
		// One that cannot be drawn must not cost the answer.
		runs, _ := scene.ReadRun(s.store.Path(f), f.Name, shown)
		for _, run := range runs {
			run.Role = ""
			shown.Runs = append(shown.Runs, run)
		}
	}
	return shown
}

// answerScene leaves out the world if the page has it from a file.
func (s *Studio) answerScene(w http.ResponseWriter, r *http.Request) error {
	o, err := s.open(idOf(r))
	if err != nil {
		return err
	}
	var shown *scene.Scene
	if o.answer != nil {
		shown, _ = s.sceneOf(o, r)
	} else if o.best != nil && o.On != "" {
		shown = &scene.Scene{Runs: []scene.Run{scene.RunOf("best so far", o.best)}}
	}
	if shown = cmp.Or(shown, new(scene.Scene)); !r.URL.Query().Has("world") {
		shown.Map, shown.Blocks = nil, nil
	}
	return shown.Write(w)
}
