// Package textfile reads text as people and their programs save it, and
// writes files so that a crash loses nothing. Of the project it imports only
// fault, so that every layer can use it.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// MiB is the unit of the size limits.
const MiB = 1 << 20

// Open opens one of the user's files for reading.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.BadInput("cannot read %s: %w", path, cause(err))
	}
	return file, nil
}

// ReadBytes returns a file's contents, and refuses one of more than limit bytes.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fault.BadInput("%s is larger than the limit of %d MiB", path, limit/MiB)
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if info.Size() > limit {
			return nil, tooLarge
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, fault.BadInput("cannot read %s: %w", path, cause(err))
	}
	if int64(data.Len()) > limit {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// cause strips the operation and path that a message already names.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// Read returns a text file's contents, decoded as Decode does it.
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fault.BadInput("%s: %w", path, err)
	}
	return text, nil
}

// Decode turns UTF-8, or UTF-16 with its byte-order mark, into UTF-8 with "\n" line
// ends and ordinary spaces. Any other byte becomes U+FFFD, which is harmless in a comment.
func Decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", fault.BadInput("this is a binary file, not text in UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\u202f", " ", "\x1a", "").
		Replace(string(data)), nil
}
