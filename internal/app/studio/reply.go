package studio

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// handler returns an error only before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

// problem is an error as the page shows it: beside a field, if it is about one.
type problem struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (p *problem) Error() string { return p.Message }

var errTooLarge = errors.New("too large")

func (s *Studio) explaining(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		p, known := errors.AsType[*problem](err)
		status := http.StatusInternalServerError
		if errors.Is(err, errTooLarge) {
			status = http.StatusRequestEntityTooLarge
		} else if known || errors.Is(err, fault.ErrBadInput) {
			status = http.StatusBadRequest
		}
		if !known {
			p = &problem{Message: s.files.withoutFolders(err.Error())}
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		// The page has gone, if this fails.
		_ = reply(w, p)
	})
}

func reply[Value any](w http.ResponseWriter, value Value) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
