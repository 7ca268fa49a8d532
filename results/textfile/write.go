package textfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// Write fills a temporary file beside path and renames it into place, so that
// path is always either its old self or complete. A device or a pipe, which
// a rename would destroy, is written directly.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	// A new file, as each of a batch's is, needs no more looking at.
	if _, err := os.Lstat(path); err != nil {
		return replace(path, nil, fill)
	}
	if IsStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fillBuffered(stream, fill), stream.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, _ := os.Stat(path)
	return replace(path, old, fill)
}

var errHeldOpen = errors.New("another program, such as a spreadsheet, has it open: close it there and run this again")

// heldOpen is a variable so that a test on any system can stand in for Windows.
var heldOpen = isHeldOpen

// replace keeps the permissions of the old file, if there is one.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	temp, err := createBeside(path)
	if err != nil {
		return err
	}
	if old != nil {
		// Some file systems have no permissions to set.
		_ = temp.Chmod(old.Mode().Perm())
	}
	err = fault.First(fillBuffered(temp, fill), temp.Close())
	if err == nil {
		if err = os.Rename(temp.Name(), path); err != nil && heldOpen(path) {
			err = errHeldOpen
		}
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

func fillBuffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// IsStream reports whether path is a device or a pipe.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

const tempPattern = ".hopsolve-*.tmp"

// createBeside leaves the permissions to the umask, which os.CreateTemp would
// not: a batch's folder may be shared by a group.
func createBeside(path string) (*os.File, error) {
	name := strings.Replace(tempPattern, "*", rand.Text(), 1)
	return os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// RemoveLeftovers removes the temporary files of at least that age which a
// killed Write left in a folder.
func RemoveLeftovers(folder string, age time.Duration) {
	listing, err := os.Open(folder)
	if err != nil {
		return
	}
	defer listing.Close()
	for err == nil {
		var names []string
		names, err = listing.Readdirnames(1024)
		for _, name := range names {
			if temporary, _ := filepath.Match(tempPattern, name); !temporary {
				continue
			}
			path := filepath.Join(folder, name)
			if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > age {
				_ = os.Remove(path)
			}
		}
	}
}

// CheckWritable finds out before a long search whether Write could succeed,
// and refuses a path that is one of the inputs, even one that is not there.
func CheckWritable(path string, inputs ...string) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return fault.BadInput("cannot write %s: it is a folder", path)
		}
		if info.Mode().IsRegular() && info.Mode().Perm()&0o222 == 0 {
			return fault.BadInput("cannot write %s: it is read-only", path)
		}
		if info.Mode().IsRegular() && heldOpen(path) {
			return fault.BadInput("cannot write %s: %w", path, errHeldOpen)
		}
	}
	for _, input := range inputs {
		if IsSame(path, input) {
			return fault.BadInput("cannot write %s: it would replace the input %s", path, input)
		}
	}
	if IsStream(path) {
		return nil
	}
	temp, err := createBeside(path)
	if err != nil {
		return fault.BadInput("cannot write %s: %w", path, cause(err))
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}
