package studio

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// handler returns an error only before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

func (s *Studio) explaining(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		p, known := errors.AsType[*form.Problem](err)
		status := http.StatusInternalServerError
		if errors.Is(err, store.ErrTooLarge) {
			status = http.StatusRequestEntityTooLarge
		} else if known || errors.Is(err, fault.ErrBadInput) {
			status = http.StatusBadRequest
		}
		if !known {
			p = &form.Problem{Message: s.explain(err)}
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		// The page has gone, if this fails.
		_ = reply(w, p)
	})
}

// explain words an error that is about no form.
func (s *Studio) explain(err error) string {
	return new(form.Form).Reword(s.store.WithoutFolders(err.Error()))
}

func idOf(r *http.Request) store.ID { return store.ID(r.PathValue("id")) }

func receive[Value any](w http.ResponseWriter, r *http.Request) (value Value, err error) {
	const maxBytes = 64 << 10
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBytes)).Decode(&value); err != nil {
		return value, fault.BadInput("What the page sent cannot be read: %w", err)
	}
	return value, nil
}

func reply[Value any](w http.ResponseWriter, value Value) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
