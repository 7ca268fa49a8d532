package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hopsolve/hopsolve/examples"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Limits of what is dropped.
const (
	maxFileBytes = 256 * textfile.MiB
	maxAllBytes  = 2000 * textfile.MiB
	maxFiles     = 500
	maxNameRunes = 60
)

// file is a copy of one that was dropped. The page knows it only by its ID.
type file struct {
	ID      string        `json:"id"`
	Name    string        `json:"name"`
	Kind    filekind.Kind `json:"kind"`
	Example bool          `json:"example"`

	path string
}

// library keeps each file in a numbered folder of its own, so that none lies beside another.
type library struct {
	folder string

	lock  sync.Mutex
	files []*file
	// added and bytes count toward the limits.
	added int
	bytes int64
}

func newLibrary() (*library, error) {
	folder, err := os.MkdirTemp("", "hopsolve-studio")
	if err != nil {
		return nil, err
	}
	l := &library{folder: textfile.Resolve(folder)}
	names, _ := fs.Glob(examples.Files, "*")
	for _, name := range names {
		data, _ := examples.Files.ReadFile(name)
		if kind := filekind.OfData(data); kind != filekind.Course && kind != filekind.Tape {
			continue
		}
		f, err := l.add(name, bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, errors.Join(err, os.RemoveAll(folder))
		}
		f.Example = true
	}
	return l, nil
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

// reserve returns the ID for a file of some size.
func (l *library) reserve(name string, size int64) (string, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	switch {
	case size < 0:
		return "", fault.BadInput("the size of %s is not given", name)
	case size > maxFileBytes:
		return "", fmt.Errorf("%s is %w: the limit is %d MiB", name, errTooLarge, maxFileBytes/textfile.MiB)
	case l.bytes+size > maxAllBytes || l.added == maxFiles:
		return "", fmt.Errorf("the files together are %w: the limit is %d files and %d MiB, so start the studio again", errTooLarge, maxFiles, maxAllBytes/textfile.MiB)
	}
	l.added, l.bytes = l.added+1, l.bytes+size
	return strconv.Itoa(l.added), nil
}

// add copies a file, and keeps it if some question can read it.
func (l *library) add(name string, content io.Reader, size int64) (*file, error) {
	name = plainName(name)
	id, err := l.reserve(name, size)
	if err != nil {
		return nil, err
	}
	f := &file{ID: id, Name: name, path: filepath.Join(l.folder, id, name)}
	if err = os.Mkdir(filepath.Dir(f.path), 0o700); err == nil {
		err = textfile.Write(f.path, func(w io.Writer) error {
			_, err := io.CopyN(w, content, size)
			return err
		})
	}
	if err == nil {
		err = l.admit(f)
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if err != nil {
		l.bytes -= size
		return nil, fault.First(err, os.RemoveAll(filepath.Dir(f.path)))
	}
	l.files = append(l.files, f)
	return f, nil
}

func (l *library) list() []*file {
	l.lock.Lock()
	defer l.lock.Unlock()
	return slices.Clone(l.files)
}

// latest returns the file that was added last of those that fit, or nil.
func (l *library) latest(fits func(*file) bool) *file {
	for _, f := range slices.Backward(l.list()) {
		if fits(f) {
			return f
		}
	}
	return nil
}

// get returns a file that is of one of some kinds.
func (l *library) get(id string, kinds ...filekind.Kind) (*file, error) {
	f := l.latest(func(f *file) bool { return f.ID == id })
	if f == nil {
		return nil, fault.BadInput("that file has not been dropped here")
	}
	return f, f.Kind.Check(f.Name, kinds...)
}

// withoutFolders leaves only the names of the files that a message mentions.
func (l *library) withoutFolders(message string) string {
	return regexp.MustCompile(regexp.QuoteMeta(l.folder)+`[/\\]\d+[/\\]`).ReplaceAllString(message, "")
}
