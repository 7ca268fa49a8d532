package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func add(t *testing.T, s *Store, name, content string, found Contents) *File {
	t.Helper()
	upload := Upload{Name: name, Content: strings.NewReader(content), Size: int64(len(content))}
	return testkit.Must(s.Add(upload, func(string) ([]Contents, error) { return []Contents{found}, nil }))(t)[0]
}

func filesIn(t *testing.T, folder string) (count int) {
	t.Helper()
	if err := filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			count++
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestDeletingAMapTakesWhatNeedsItAndNothingElse(t *testing.T) {
	s := testkit.Must(Open(t.TempDir()))(t)
	level, other := add(t, s, "a.bsp", "a", Contents{Kind: Map}), add(t, s, "a.bsp", "b", Contents{Kind: Map})
	add(t, s, "run.dem", "d", Contents{Kind: Demo, On: level.ID})
	before := filesIn(t, s.Folder)
	if again := add(t, s, "a.bsp", "a", Contents{Kind: Map}); again.ID != level.ID || other.ID == level.ID || filesIn(t, s.Folder) != before {
		t.Fatal("a file is not known by its name and its bytes")
	}
	a := &Answer{Reads: []ID{add(t, s, "run.csv", "t", Contents{Kind: Tape, On: level.ID}).ID}}
	if err := errors.Join(s.Begin(a), s.End(a, []byte("{}")), s.DeleteFile(level.ID)); err != nil {
		t.Fatal(err)
	}
	if left := testkit.Must(s.Files.List())(t); len(left) != 2 || filesIn(t, s.Folder) != before-2 {
		t.Errorf("%d records and %d files are left", len(left), filesIn(t, s.Folder))
	}
}

func TestAFolderIsPrivateAndOneOfOthersOrOfALaterReleaseIsRefused(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"later/studio.json": `{"format_version": 2}`, "mine/files/a.txt": "a", "file": "x"})
	for folder, want := range map[string]string{"later": "upgrade", "mine": "not the studio's", "file": "cannot keep"} {
		if _, err := Open(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", folder, err)
		}
	}
	if mode := testkit.Must(os.Stat(testkit.Must(Open("new/studio"))(t).Folder))(t).Mode(); mode&0o077 != 0 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", mode)
	}
}

func TestADamagedRecordIsNamedAndCostsNoOther(t *testing.T) {
	s := testkit.Must(Open(t.TempDir()))(t)
	add(t, s, "a.bsp", "a", Contents{Kind: Map})
	if err := os.WriteFile(s.Files.path("bad", ".json"), []byte(`{"format_ver`), 0o600); err != nil {
		t.Fatal(err)
	}
	if all, err := s.Files.List(); len(all) != 1 || err == nil || !strings.Contains(err.Error(), "bad.json is damaged") {
		t.Errorf("%d files, and %v", len(all), err)
	}
	if _, err := s.Files.Get("../studio"); !errors.Is(err, ErrMissing) {
		t.Errorf("a path as an ID gives %v", err)
	}
}

func TestADroppedFileGetsAPlainName(t *testing.T) {
	for name, want := range map[string]string{
		`C:\maps\kz_é (2).bsp`: "kz_é (2).bsp", "../a.bsp": "a.bsp", "..": "__", "": "_", "-x;$(y)<b>.bsp": "_x__(y)_b_.bsp",
		strings.Repeat("a", 999) + ".dem": strings.Repeat("a", 56) + ".dem",
	} {
		if got := plainName(name); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}

func TestTooLargeAFileIsRefusedBeforeItIsRead(t *testing.T) {
	if _, err := testkit.Must(Open(t.TempDir()))(t).Add(Upload{Name: "big.bsp", Size: MaxFileBytes + 1}, nil); err == nil || !strings.Contains(err.Error(), "the limit is 256 MiB") {
		t.Errorf("got %v", err)
	}
}
