package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Limits of what is dropped.
const (
	MaxFileBytes = 256 * textfile.MiB
	maxAllBytes  = 2000 * textfile.MiB
	maxFiles     = 2000
	maxNameRunes = 60
)

// ErrTooLarge marks what is past a limit.
var ErrTooLarge = errors.New("too large")

// Kind says which fields take a file.
type Kind string

// The kinds.
const (
	Map    Kind = "map"
	Course Kind = "course"
	Tape   Kind = "tape"
	Demo   Kind = "demo"
	Script Kind = "script"
	Bot    Kind = "bot"
	Hands  Kind = "hands"
)

// Runs lists the kinds that hold a run.
func Runs() []Kind { return []Kind{Tape, Demo, Script, Bot} }

// File is a copy of one that was dropped. Each map of an archive has a record of its own.
type File struct {
	Record
	Contents
	// Folder holds the copy alone, so that none lies beside another. Stored is its name there.
	Folder  ID     `json:"folder"`
	Stored  string `json:"stored"`
	Example bool   `json:"example"`
}

// Contents is what a file has been found to be.
type Contents struct {
	Kind Kind      `json:"kind"`
	Game plan.Game `json:"game"`
	// World is the same for all that is on one map or course, and On is the file that has it, for a run.
	World ID `json:"world"`
	On    ID `json:"on"`
	// Doubt says why that may not be the run's own map.
	Doubt string `json:"doubt,omitempty"`
	// Entry names one of several maps in an archive.
	Entry string `json:"entry,omitempty"`
}

// Path returns where the copy is.
func (s *Store) Path(f *File) string {
	return filepath.Join(string(s.Files), plainName(string(f.Folder)), plainName(f.Stored))
}

// Argument returns a path for a file as a command takes it.
func (c Contents) Argument(path string) string {
	if c.Entry == "" {
		return path
	}
	return path + ":" + c.Entry
}

// oddCharacters are those that a file system or a shell might act on.
var oddCharacters = regexp.MustCompile(`[^\pL\pN._+() -]|^[-. ]|[. ]$`)

// plainName keeps the end of a long name, which has its extension.
func plainName(name string) string {
	runes := []rune(name[strings.LastIndexAny(name, `/\`)+1:])
	name = oddCharacters.ReplaceAllString(string(runes[max(len(runes)-maxNameRunes, 0):]), "_")
	if !filepath.IsLocal(name) {
		return "_" + name
	}
	return name
}

// Upload is a file on its way in.
type Upload struct {
	Name    string
	Content io.Reader
	Size    int64
	Example bool
}

func (s *Store) checkRoom(u Upload) error {
	all, _ := s.Files.List()
	bytes := u.Size
	for _, f := range all {
		bytes += f.Bytes
	}
	switch {
	case u.Size < 0:
		return fault.BadInput("The size of %s is not given.", u.Name)
	case u.Size > MaxFileBytes:
		return fmt.Errorf("%s is %w: the limit is %d MiB", u.Name, ErrTooLarge, MaxFileBytes/textfile.MiB)
	case !u.Example && (bytes > maxAllBytes || len(all) >= maxFiles):
		return fmt.Errorf("the files together are %w: the limit is %d files and %d MiB, so delete some in the history", ErrTooLarge, maxFiles, maxAllBytes/textfile.MiB)
	default:
		return nil
	}
}

// Add copies a file, and keeps it if admit finds anything in it. The same name and bytes give the same records again.
func (s *Store) Add(u Upload, admit func(path string) ([]Contents, error)) (added []*File, err error) {
	u.Name = plainName(u.Name)
	if err := s.checkRoom(u); err != nil {
		return nil, err
	}
	arriving, err := os.MkdirTemp(string(s.Files), "arriving-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(arriving)) }()
	path, sum := filepath.Join(arriving, u.Name), sha256.New()
	fmt.Fprintln(sum, u.Name, u.Example)
	if err := textfile.Write(path, func(w io.Writer) error {
		_, err := io.CopyN(io.MultiWriter(w, sum), u.Content, u.Size)
		return err
	}); err != nil {
		return nil, err
	}
	found, err := admit(path)
	if err != nil {
		return nil, err
	}
	folder := ID(fmt.Sprintf("%.8x", sum.Sum(nil)))
	if err := fault.First(os.MkdirAll(s.Files.path(folder), private), os.Rename(path, filepath.Join(s.Files.path(folder), u.Name))); err != nil {
		return nil, err
	}
	for i, contents := range found {
		f := &File{Record{ID: ID(fmt.Sprint(folder, "-", i)), Name: contents.Argument(u.Name), Added: time.Now(), Bytes: u.Size / int64(len(found))}, contents, folder, u.Name, u.Example}
		if old, err := s.Files.Get(f.ID); err == nil {
			f.Name = old.Name
		}
		if err := s.Files.Put(f); err != nil {
			return nil, err
		}
		added = append(added, f)
	}
	return added, nil
}

// Dependents returns the tapes that are on a file, and the answers that read it or one of those.
func (s *Store) Dependents(id ID) (tapes []*File, answers []*Answer) {
	tapes, _ = s.Files.List()
	tapes = slices.DeleteFunc(tapes, func(f *File) bool { return f.Kind != Tape || f.On != id })
	answers, _ = s.Answers.List()
	return tapes, slices.DeleteFunc(answers, func(a *Answer) bool {
		return !slices.Contains(a.Reads, id) && !slices.ContainsFunc(tapes, func(f *File) bool { return slices.Contains(a.Reads, f.ID) })
	})
}

// DeleteFile deletes its Dependents too.
func (s *Store) DeleteFile(id ID) error {
	f, err := s.Files.Get(id)
	if err != nil {
		return err
	}
	tapes, answers := s.Dependents(id)
	for _, a := range answers {
		err = errors.Join(err, s.DeleteAnswer(a.ID))
	}
	for _, f := range append(tapes, f) {
		err = errors.Join(err, os.Remove(s.Files.path(f.ID, ".json")))
		// The other maps of an archive are in the same copy.
		if others, _ := s.Files.List(); !slices.ContainsFunc(others, func(other *File) bool { return other.Folder == f.Folder }) {
			err = errors.Join(err, os.RemoveAll(filepath.Dir(s.Path(f))))
		}
	}
	return err
}
