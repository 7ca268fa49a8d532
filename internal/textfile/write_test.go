package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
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
