package textfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Resolve returns the absolute path, with no link in the part that exists, so
// that ".." means the same in the text as on the disk.
func Resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(Resolve(folder), filepath.Base(path))
	}
	return path
}

// Identity is equal for two paths that a Write would put in one place, whether
// or not the file exists yet.
func Identity(path string) string {
	// The usual file systems of these two ignore letter case.
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(Resolve(path))
	}
	return Resolve(path)
}

// IsSame reports whether two paths name one file, or would once it is written.
func IsSame(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return Identity(a) == Identity(b)
	}
	return os.SameFile(infoA, infoB)
}

// IsOpenAs reports whether path names the regular file that is open as file.
func IsOpenAs(path string, file *os.File) bool {
	named, errNamed := os.Stat(path)
	open, errOpen := file.Stat()
	return errNamed == nil && errOpen == nil && open.Mode().IsRegular() && os.SameFile(named, open)
}

// Beside names a file that goes with another, such as jump-speed.png with jump.png.
func Beside(path, word string) string {
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + word + extension
}
