// Package store keeps the studio's files, answers and places in a private folder. Each is a record in a JSON file
// of its own, which is written last and by rename. Nothing is held in memory, so two studios can share a folder.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// formatVersion is that of the folder, and of each record.
const formatVersion = 1

const (
	private        = 0o700
	maxRecordBytes = textfile.MiB
	maxLabelRunes  = 200
)

// ID names a record.
type ID string

var validID = regexp.MustCompile(`^[0-9a-z-]{1,80}$`)

// Record is what all that is kept has.
type Record struct {
	FormatVersion int `json:"format_version"`
	ID            ID  `json:"id"`
	// Name is the user's to change.
	Name  string    `json:"name"`
	Added time.Time `json:"added"`
	Bytes int64     `json:"bytes"`
}

func (r *Record) record() *Record { return r }

// Rename refuses a name that is empty or more than a line.
func (r *Record) Rename(name string) error {
	if name = strings.TrimSpace(name); name == "" || len([]rune(name)) > maxLabelRunes || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.BadInput("A name is one line of 1 to %d letters.", maxLabelRunes)
	}
	r.Name = name
	return nil
}

// Shelf is the folder for one type of record.
type Shelf[R any, P interface {
	*R
	record() *Record
}] string

// ErrMissing marks a record that is not there.
var ErrMissing = fault.BadInput("That is not here any more: it has been deleted.")

func (s Shelf[R, P]) path(id ID, more ...string) string {
	return filepath.Join(string(s), string(id)+strings.Join(more, ""))
}

// Get reads one.
func (s Shelf[R, P]) Get(id ID) (P, error) {
	if !validID.MatchString(string(id)) {
		return nil, ErrMissing
	}
	kept := P(new(R))
	if err := readVersioned(s.path(id, ".json"), kept); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	} else if err != nil {
		return nil, err
	}
	kept.record().ID = id
	return kept, nil
}

// List returns the latest first. What cannot be read is left as it is, and is named in the error.
func (s Shelf[R, P]) List() (all []P, err error) {
	entries, err := os.ReadDir(string(s))
	all = []P{}
	for _, entry := range entries {
		id, isRecord := strings.CutSuffix(entry.Name(), ".json")
		if kept, failed := s.Get(ID(id)); isRecord && failed == nil {
			all = append(all, kept)
		} else if isRecord && !errors.Is(failed, ErrMissing) {
			err = errors.Join(err, failed)
		}
	}
	slices.SortStableFunc(all, func(a, b P) int { return b.record().Added.Compare(a.record().Added) })
	return all, err
}

// Put writes one.
func (s Shelf[R, P]) Put(kept P) error {
	r := kept.record()
	if !validID.MatchString(string(r.ID)) {
		return ErrMissing
	}
	r.FormatVersion = formatVersion
	return writeJSON(s.path(r.ID, ".json"), kept)
}

func writeJSON[Value any](path string, value Value) error {
	return textfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

type versioned struct {
	FormatVersion int `json:"format_version"`
}

func readVersioned[Value any](path string, value *Value) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	data, err := textfile.ReadBytes(path, maxRecordBytes)
	var v versioned
	switch err = fault.First(err, json.Unmarshal(data, &v)); {
	case v.FormatVersion > formatVersion:
		return fault.BadInput("%s is of format version %d, and this program reads up to %d: upgrade hopsolve", path, v.FormatVersion, formatVersion)
	case err != nil || v.FormatVersion < 1 || json.Unmarshal(data, value) != nil:
		return fault.BadInput("%s is damaged, or is not the studio's", path)
	default:
		return nil
	}
}

// Store is an open folder.
type Store struct {
	Folder  string
	Files   Shelf[File, *File]
	Answers Shelf[Answer, *Answer]
	Places  Shelf[Places, *Places]
}

// Open makes the folder if need be. One that holds other things keeps its permissions, and only the studio's parts are private.
func Open(folder string) (*Store, error) {
	s := &Store{Folder: textfile.Resolve(folder)}
	s.Files, s.Answers = Shelf[File, *File](filepath.Join(s.Folder, "files")), Shelf[Answer, *Answer](filepath.Join(s.Folder, "answers"))
	s.Places = Shelf[Places, *Places](filepath.Join(s.Folder, "places"))
	if err := s.prepare(); err != nil {
		return nil, fault.BadInput("cannot keep the studio's work in %s: %w", folder, err)
	}
	return s, nil
}

func (s *Store) prepare() error {
	if err := os.MkdirAll(s.Folder, private); err != nil {
		return err
	}
	if entries, err := os.ReadDir(s.Folder); err == nil && len(entries) == 0 {
		// Some file systems have no permissions to set.
		_ = os.Chmod(s.Folder, private)
	}
	shelves, mark := []string{string(s.Files), string(s.Answers), string(s.Places)}, filepath.Join(s.Folder, "studio.json")
	err := readVersioned(mark, new(versioned))
	if errors.Is(err, fs.ErrNotExist) {
		if at := slices.IndexFunc(shelves, func(shelf string) bool { _, err := os.Lstat(shelf); return err == nil }); at >= 0 {
			return fmt.Errorf("it has no studio.json, so %s is not the studio's: choose another folder", shelves[at])
		}
		err = writeJSON(mark, versioned{formatVersion})
	}
	for i := 0; i < len(shelves) && err == nil; i++ {
		err = os.MkdirAll(shelves[i], private)
	}
	return err
}

// WithoutFolders leaves only the names of the kept files that a text mentions.
func (s *Store) WithoutFolders(text string) string {
	if !strings.Contains(text, string(s.Files)) {
		return text
	}
	return regexp.MustCompile(regexp.QuoteMeta(string(s.Files))+`[/\\][\w-]+[/\\]`).ReplaceAllString(text, "")
}

// Places are those that were clicked on a world, by the names of their fields. The ID is the world's.
type Places struct {
	Record
	Values Values `json:"values"`
}

// Values are what the fields of a form hold, by their names. A file is its ID.
type Values map[string]string
