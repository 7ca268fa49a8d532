// Package studio serves the questions as a web application, to this computer alone.
package studio

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/web"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Studio keeps the files that were dropped and each question's latest answer, until it ends.
type Studio struct {
	listener net.Listener
	token    string
	files    *library
	desk     desk
}

// Open listens on a loopback port. Port 0 takes any that is free.
func Open(port int) (*Studio, error) {
	if err := fault.Range("port", port, 0, 1<<16-1); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, fault.BadInput("cannot use port %d, so choose another or leave out --port: %w", port, err)
	}
	files, err := newLibrary()
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return &Studio{listener: listener, token: rand.Text(), files: files}, nil
}

// URL returns the address of the page. Whoever knows it can use the studio.
func (s *Studio) URL() string { return fmt.Sprintf("http://%s/?token=%s", s.listener.Addr(), s.token) }

// Serve answers until ctx ends, and then deletes its copies of the files.
func (s *Studio) Serve(ctx context.Context) error {
	server := &http.Server{Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(s.listener)
	if s.desk.stopAll(); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, os.RemoveAll(s.files.folder))
}

// routes are those below the token.
func (s *Studio) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /web/", http.StripPrefix("/web", http.FileServerFS(web.Files)))
	for pattern, serve := range map[string]handler{
		"GET /state":                            s.state,
		"POST /files":                           s.upload,
		"GET /files/{file}/scene":               s.fileScene,
		"POST /answers/{question}":              s.ask,
		"GET /answers/{question}":               s.poll,
		"POST /answers/{question}/stop":         s.stop,
		"GET /answers/{question}/scene":         s.answerScene,
		"GET /answers/{question}/save/{format}": s.download,
	} {
		mux.Handle(pattern, s.explaining(serve))
	}
	return mux
}

// index links to all else by a path that begins with the token.
func (s *Studio) index(w http.ResponseWriter, _ *http.Request) error {
	page, err := template.ParseFS(web.Files, "studio/index.html")
	if err != nil {
		return err
	}
	return page.Execute(w, s.token)
}

// form is a question as the page shows it.
type form struct {
	Name    string           `json:"name"`
	Title   string           `json:"title"`
	Summary string           `json:"summary"`
	Fields  []question.Field `json:"fields"`
	// Asked are the values of its latest answer, or nil.
	Asked values `json:"asked"`
}

func (s *Studio) state(w http.ResponseWriter, _ *http.Request) error {
	state := struct {
		Forms []form  `json:"forms"`
		Files []*file `json:"files"`
	}{Files: s.files.list()}
	for _, q := range question.All() {
		if q.Title == "" {
			continue
		}
		f := form{q.Name, q.Title, q.Summary, q.AllFields(), nil}
		if j, err := s.desk.job(q.Name); err == nil {
			f.Asked = j.values
		}
		state.Forms = append(state.Forms, f)
	}
	return reply(w, state)
}
