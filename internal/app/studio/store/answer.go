package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

const maxAnswers, maxResultBytes = 5000, 512 * textfile.MiB

// State says how far an answer's search has come.
type State string

// One that is Running after its program has ended has no result. A Stopped one has the best so far, if there was any.
const (
	Running  State = "running"
	Finished State = "finished"
	Stopped  State = "stopped"
)

// Answer is a question that has been asked. Its result lies beside it, as --json prints it.
type Answer struct {
	Record
	Form    string `json:"form"`
	Values  Values `json:"values"`
	Command string `json:"command"`
	// Reads lists the files that it was asked about, and On is the one that has its world, or "".
	Reads []ID  `json:"reads"`
	On    ID    `json:"on"`
	State State `json:"state"`
	// Problem says why it has no result.
	Problem string `json:"problem,omitempty"`
}

// Begin gives an answer its identity.
func (s *Store) Begin(a *Answer) error {
	// Each has a record and a result.
	if entries, _ := os.ReadDir(string(s.Answers)); len(entries) >= 2*maxAnswers {
		return fmt.Errorf("the history is %w: the limit is %d answers, so delete some", ErrTooLarge, maxAnswers)
	}
	a.ID, a.Added, a.State = ID(strings.ToLower(rand.Text()[:16])), time.Now(), Running
	return s.Answers.Put(a)
}

const resultSuffix = ".result.json"

// End writes an answer with its result, which may be empty.
func (s *Store) End(a *Answer, result []byte) error {
	if a.Bytes = int64(len(result)); len(result) > 0 {
		if err := textfile.Write(s.Answers.path(a.ID, resultSuffix), func(w io.Writer) error {
			_, err := w.Write(result)
			return err
		}); err != nil {
			return err
		}
	}
	return s.Answers.Put(a)
}

// Result reads that of an answer.
func (s *Store) Result(a *Answer) ([]byte, error) {
	return textfile.ReadBytes(s.Answers.path(a.ID, resultSuffix), maxResultBytes)
}

// DeleteAnswer deletes its result too.
func (s *Store) DeleteAnswer(id ID) error {
	if _, err := s.Answers.Get(id); err != nil {
		return err
	}
	err := os.Remove(s.Answers.path(id, resultSuffix))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return fault.First(err, os.Remove(s.Answers.path(id, ".json")))
}
