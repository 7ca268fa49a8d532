package caller

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

const (
	modulePath = "github.com/hopsolve/hopsolve"
	repository = "../../.."
)

// publicFolders hold the packages that another module can import.
var publicFolders = []string{"physics", "objectives", "search", "results"}

// module is the folder of a user's program.
type module string

// newModule requires what this module does, so that it needs no download.
func newModule(t *testing.T) module {
	m := module(t.TempDir())
	m.write(t, "go.mod", read(t, "go.mod"))
	m.write(t, "go.sum", read(t, "go.sum"))
	m.run(t, "mod", "edit", "-module=example.com/caller", "-require="+modulePath+"@v0.0.0",
		"-replace="+modulePath+"="+testkit.Must(filepath.Abs(repository))(t))
	return m
}

func (m module) write(t *testing.T, name, text string) {
	t.Helper()
	file := filepath.Join(string(m), name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// run runs the go command, and returns what it prints.
func (m module) run(t *testing.T, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env, command.Stderr = string(m), append(os.Environ(), "GOPROXY=off", "GOWORK=off"), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, output, &complaints)
	}
	return string(output)
}

func read(t *testing.T, name string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(filepath.Join(repository, name)))(t))
}

func pages(t *testing.T) []string {
	return append(testkit.Must(fs.Glob(os.DirFS(repository), "docs/*.md"))(t), "README.md")
}

// publicSources lists the Go files that are in no internal package. Reading them also
// tells go test that a cached result depends on them.
func publicSources(t *testing.T) testkit.Files {
	sources := testkit.Files{}
	for _, folder := range publicFolders {
		err := fs.WalkDir(os.DirFS(repository), folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "internal" || entry.Name() == "testdata":
				return fs.SkipDir
			case path.Ext(name) == ".go":
				sources[name] = read(t, name)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return sources
}

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

// A Go block of the manual is a whole program, whose main ends with what it prints, as an Example does.
func TestAnotherModuleRunsTheExamples(t *testing.T) {
	m := newModule(t)
	if err := os.CopyFS(filepath.Join(string(m), "released"), os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	for name, text := range publicSources(t) {
		if strings.Contains(text, "\nfunc Example") {
			m.write(t, "examples/"+name, text)
		}
	}
	programs := 0
	for _, page := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(block[1], "func main()") || !strings.Contains(block[1], "// Output:") {
				t.Errorf("%s has a Go block that is no program with its output", page)
			}
			programs++
			m.write(t, fmt.Sprintf("manual/%d/main_test.go", programs), strings.Replace(block[1], "func main()", "func Example()", 1))
		}
	}
	if programs == 0 {
		t.Error("the manual shows no program")
	}
	m.run(t, "test", "./...")
}
