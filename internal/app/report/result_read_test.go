package report

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// samples returns a result file of each kind, by its name.
func samples(tb testing.TB) map[string][]byte {
	files := map[string][]byte{}
	for _, path := range testkit.Must(filepath.Glob("testdata/results-v1/*.json"))(tb) {
		files[strings.TrimSuffix(filepath.Base(path), ".json")] = testkit.Must(os.ReadFile(path))(tb)
	}
	return files
}

// TestCatalogue is that of the program.
var TestCatalogue Catalogue

var tapeVersion = regexp.MustCompile(`tape, format version \d+`)

// holds reports whether every key and value of part is in whole.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for key, value := range part {
			if !holds(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		for i, value := range part {
			if len(list) != len(part) || !holds(list[i], value) {
				return false
			}
		}
		return true
	case string:
		// A tape is written in the current version.
		text, _ := whole.(string)
		return tapeVersion.ReplaceAllString(text, "") == tapeVersion.ReplaceAllString(part, "")
	default:
		return reflect.DeepEqual(whole, part)
	}
}

func TestResultsOfVersion1LoseNothing(t *testing.T) {
	missing := map[string]bool{}
	for command := range TestCatalogue {
		missing[command] = true
	}
	for name, data := range samples(t) {
		answer := testkit.Must(TestCatalogue.parse(data))(t)
		delete(missing, answer.Head().Command)
		var before, after any
		_ = errors.Join(json.Unmarshal(data, &before), json.Unmarshal(testkit.Must(json.Marshal(answer))(t), &after))
		if before == nil || !holds(after, before) {
			t.Errorf("%s is not written as it was read", name)
		}
	}
	if len(missing) > 0 {
		t.Errorf("no sample of %v", missing)
	}
}

func TestBadResults(t *testing.T) {
	route := string(samples(t)["route"])
	for text, want := range map[string]string{
		route[:len(route)/2]:                          "not a whole result",
		`{"name": "other"}`:                           "no format_version",
		`{"format_version": 2, "question": []}`:       "format version 2, and this program reads up to 1: upgrade",
		`{"format_version": 1, "command": "fogg"}`:    `did you mean "fog"`,
		`{"format_version": 1, "command": "route"}`:   "damaged or incomplete",
		`{"format_version": 1, "command": "replay"}`:  "needs its tape",
		strings.Replace(route, "= cs16", "= cs17", 1): "cs17",
	} {
		if _, err := TestCatalogue.parse([]byte(text)); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAResultOpensWithoutItsMap(t *testing.T) {
	text := strings.Replace(string(samples(t)["route"]), `# origin`, `# map = gone.bsp\n# origin`, 1)
	answer := testkit.Must(TestCatalogue.parse([]byte(text)))(t)
	if head := answer.Head(); head.Tape.Plan != nil || len(head.Warnings) != 1 || !strings.Contains(head.Warnings[0], "gone.bsp") {
		t.Errorf("got %+v", head)
	}
	if err := WriteHTML(io.Discard, answer); err != nil {
		t.Error(err)
	}
}

func FuzzResult(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parseJob(data)
		answer, err := TestCatalogue.parse(data)
		if err == nil {
			err = fault.First(WriteText(io.Discard, answer), WriteHTML(io.Discard, answer))
		}
		if err != nil && !errors.Is(err, fault.ErrBadInput) {
			t.Fatal(err)
		}
	})
}

func TestAnEditedResultOfABatchWarns(t *testing.T) {
	folder := t.TempDir()
	testkit.Must(SaveJob(folder, "a.json", nil, testkit.Must(TestCatalogue.parse(samples(t)["fog"]))(t)))(t)
	path := filepath.Join(folder, "a.json")
	for edits := range 2 {
		if warnings := testkit.Must(TestCatalogue.ReadResult(path))(t).Head().Warnings; len(warnings) != edits {
			t.Errorf("after %d edits the warnings are %q", edits, warnings)
		}
		edited := strings.Replace(string(testkit.Must(os.ReadFile(path))(t)), `"best_fog": 2`, `"best_fog": 3`, 1)
		if err := os.WriteFile(path, []byte(edited), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAResultWithNoStopReasonStillOpensAsCutShort(t *testing.T) {
	for _, name := range []string{"chain", "gap", "jump-all", "overbounce-heights", "review", "route"} {
		text := strings.ReplaceAll(string(samples(t)[name]), `"cut_short": false`, `"cut_short": true`)
		answer := testkit.Must(TestCatalogue.parse([]byte(text)))(t)
		if notes := strings.Join(answer.Document().Notes, " "); !strings.Contains(notes, "Cut short") || figuresOf(answer).Get("cut_short") != "true" {
			t.Errorf("%s has the notes %q", name, notes)
		}
	}
}
