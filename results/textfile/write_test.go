package textfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path, full := filepath.Join(folder, "plan.csv"), errors.New("disk full")
	write := func(text string, err error) error {
		return Write(path, func(w io.Writer) error { _, _ = io.WriteString(w, text); return err })
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("half of the new", full); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	kept, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(folder); string(kept) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, among %v", kept, entries)
	}
}

func TestAFileThatIsHeldOpenIsCalledSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.csv")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o666), CheckWritable(path)); err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS == "windows" {
		// Like a spreadsheet, os.Open does not let others delete the file.
		held, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer held.Close()
		if err := Write(path, func(io.Writer) error { return nil }); !errors.Is(err, errHeldOpen) {
			t.Errorf("writing gives %v", err)
		}
	} else {
		heldOpen = func(string) bool { return true }
		defer func() { heldOpen = isHeldOpen }()
	}
	if err := CheckWritable(path); !errors.Is(err, errHeldOpen) || !strings.Contains(err.Error(), path) {
		t.Errorf("checking gives %v", err)
	}
}

func TestWriteRespectsPermissions(t *testing.T) {
	folder := t.TempDir()
	mode := func(name string) fs.FileMode {
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return info.Mode()
	}
	empty := func(io.Writer) error { return nil }
	err := errors.Join(os.WriteFile(filepath.Join(folder, "usual"), nil, 0o666), os.WriteFile(filepath.Join(folder, "private"), nil, 0o600),
		os.WriteFile(filepath.Join(folder, "locked"), nil, 0o444))
	private := mode("private")
	if err := errors.Join(err, Write(filepath.Join(folder, "new"), empty), Write(filepath.Join(folder, "private"), empty)); err != nil {
		t.Fatal(err)
	}
	if mode("new") != mode("usual") || mode("private") != private {
		t.Errorf("a new file is %v, want %v; a replaced one is %v, want %v", mode("new"), mode("usual"), mode("private"), private)
	}
	if err := CheckWritable(filepath.Join(folder, "locked")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("a read-only file gives %v", err)
	}
}
