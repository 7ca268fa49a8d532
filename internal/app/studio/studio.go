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
	"path/filepath"
	"sync"
	"time"

	"github.com/adrg/xdg"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/internal/app/web"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Studio answers the page, and keeps its work in a folder.
type Studio struct {
	listener net.Listener
	token    string
	store    *store.Store
	shelf    question.Shelf
	desk     desk
	// doors are the files that hold the address.
	doors []string

	lock    sync.Mutex
	welcome welcome
}

// welcome is what a page starts from. Only the first gets what the program was started on.
type welcome struct {
	Forms   []*form.Form  `json:"forms"`
	Dropped []*store.File `json:"dropped,omitempty"`
	Trouble string        `json:"trouble"`
}

// DefaultFolder is in the user's own data folder.
func DefaultFolder() string { return filepath.Join(xdg.DataHome, "hopsolve", "studio") }

// Open listens on a loopback port. Port 0 takes any that is free.
func Open(port int, folder string) (*Studio, error) {
	if err := fault.Range("port", port, 0, 1<<16-1); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, fault.BadInput("cannot use port %d, so choose another or leave out --port: %w", port, err)
	}
	s := &Studio{listener: listener, token: rand.Text()}
	if s.store, err = store.Open(folder); err == nil {
		err = s.addExamples()
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return s, nil
}

// URL returns the address of the page. Whoever knows it can use the studio.
func (s *Studio) URL() string { return fmt.Sprintf("http://%s/?token=%s", s.listener.Addr(), s.token) }

// Door writes a page that only this user can read, and that leads to the URL. A browser's arguments are for all users to see, so it gets that.
func (s *Studio) Door() (path string, err error) {
	file, err := os.CreateTemp(s.store.Folder, "open-*.html")
	if err != nil {
		return "", err
	}
	s.doors = append(s.doors, file.Name())
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0; url=%[1]s"><a href="%[1]s">Open the studio</a>`, s.URL())
	return file.Name(), errors.Join(err, file.Close())
}

// Serve answers until ctx ends. Searches that are running then keep their best so far.
func (s *Studio) Serve(ctx context.Context) error {
	server := &http.Server{Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(s.listener)
	if s.desk.clearAll(); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	for _, door := range s.doors {
		err = errors.Join(err, os.Remove(door))
	}
	return err
}

// routes are those below the token.
func (s *Studio) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /web/", http.StripPrefix("/web", http.FileServerFS(web.Files)))
	for pattern, serve := range map[string]handler{
		"GET /alive":                      func(http.ResponseWriter, *http.Request) error { return nil },
		"GET /welcome":                    s.greet,
		"GET /history":                    s.history,
		"PUT /places/{id}":                s.keepPlaces,
		"POST /files":                     s.upload,
		"GET /files/{id}/scene":           s.fileScene,
		"PUT /files/{id}/name":            s.renameFile,
		"DELETE /files/{id}":              s.deleteFile,
		"POST /suggestions":               s.suggest,
		"POST /forms/{form}":              s.ask,
		"GET /answers/{id}":               s.poll,
		"POST /answers/{id}/stop":         s.stop,
		"POST /answers/{id}/keep":         s.keep,
		"GET /answers/{id}/scene":         s.answerScene,
		"GET /answers/{id}/save/{format}": s.download,
		"PUT /answers/{id}/name":          s.renameAnswer,
		"DELETE /answers/{id}":            s.deleteAnswer,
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

func (s *Studio) greet(w http.ResponseWriter, _ *http.Request) error {
	s.lock.Lock()
	first := s.welcome
	s.welcome = welcome{}
	s.lock.Unlock()
	first.Forms = form.All()
	return reply(w, first)
}
