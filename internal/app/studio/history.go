package studio

import (
	"errors"
	"maps"
	"net/http"

	"github.com/hopsolve/hopsolve/internal/app/studio/store"
)

// kept is all that the folder holds.
type kept struct {
	Folder  string          `json:"folder"`
	Files   []*store.File   `json:"files"`
	Answers []*store.Answer `json:"answers"`
	Places  []*store.Places `json:"places"`
	// Trouble names the records that cannot be read.
	Trouble string `json:"trouble"`
}

func (s *Studio) history(w http.ResponseWriter, _ *http.Request) error {
	k, errs := kept{Folder: s.store.Folder}, [3]error{}
	k.Files, errs[0] = s.store.Files.List()
	k.Answers, errs[1] = s.store.Answers.List()
	k.Places, errs[2] = s.store.Places.List()
	if err := errors.Join(errs[:]...); err != nil {
		k.Trouble = err.Error()
	}
	for _, a := range k.Answers {
		s.desk.settle(a)
	}
	return reply(w, k)
}

func (s *Studio) renameFile(w http.ResponseWriter, r *http.Request) error {
	name, err := receive[string](w, r)
	if err != nil {
		return err
	}
	f, err := s.store.Files.Get(idOf(r))
	if err == nil {
		err = f.Rename(name)
	}
	if err != nil {
		return err
	}
	return s.store.Files.Put(f)
}

func (s *Studio) renameAnswer(w http.ResponseWriter, r *http.Request) error {
	name, err := receive[string](w, r)
	if err != nil {
		return err
	}
	a, err := s.store.Answers.Get(idOf(r))
	if err == nil {
		err = a.Rename(name)
	}
	if err != nil {
		return err
	}
	return s.store.Answers.Put(a)
}

func (s *Studio) deleteFile(_ http.ResponseWriter, r *http.Request) error {
	_, answers := s.store.Dependents(idOf(r))
	for _, a := range answers {
		s.desk.clear(a.ID)
	}
	return s.store.DeleteFile(idOf(r))
}

func (s *Studio) deleteAnswer(_ http.ResponseWriter, r *http.Request) error {
	s.desk.clear(idOf(r))
	return s.store.DeleteAnswer(idOf(r))
}

func (s *Studio) keepPlaces(w http.ResponseWriter, r *http.Request) error {
	values, err := receive[store.Values](w, r)
	if err != nil {
		return err
	}
	// Another tab may have changed the other fields.
	places := &store.Places{Record: store.Record{ID: idOf(r)}, Values: store.Values{}}
	if old, err := s.store.Places.Get(idOf(r)); err == nil {
		maps.Copy(places.Values, old.Values)
	}
	maps.Copy(places.Values, values)
	return s.store.Places.Put(places)
}
