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
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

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

// Decode turns UTF-8, UTF-16 or Windows-1252, with or without a byte-order
// mark, into UTF-8 with "\n" line ends and ordinary spaces.
func Decode(data []byte) (string, error) {
	if charset := guessCharset(data); charset != nil {
		var err error
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return "", fault.BadInput("cannot decode the text: %w", err)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", fault.BadInput("this is a binary file, not text")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\u202f", " ", "\x1a", "").
		Replace(string(data)), nil
}

// guessCharset returns nil for UTF-8.
func guessCharset(data []byte) encoding.Encoding {
	if len(data) >= 4 {
		switch {
		case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
			return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
		case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
			return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
		}
	}
	if !utf8.Valid(data) {
		return charmap.Windows1252
	}
	return nil
}
