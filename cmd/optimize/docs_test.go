package main

import (
	"cmp"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

const repository = "../.."

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	commandLine = regexp.MustCompile(`(?m)^(?:optimize|go run \./cmd/optimize) ([^#|>\n]*)(?:> *(\S+))?`)
	fileName    = regexp.MustCompile(`\S+\.[a-z]+\b`)
	pageLink    = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func pages(t *testing.T) []string {
	return append(testkit.Must(filepath.Glob(repository+"/docs/*.md"))(t), repository+"/README.md")
}

// TestDocsCommandsRun runs each page's commands in order, in a folder that holds
// only the examples. A console block must also print what it shows.
func TestDocsCommandsRun(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(repository+"/examples")); err != nil {
				t.Fatal(err)
			}
			var unwritten []string
			for _, block := range fencedBlock.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))(t)), -1) {
				if shown, ok := strings.CutPrefix(block[2], "$ optimize "); ok && block[1] == "console" {
					line, want, _ := strings.Cut(shown, "\n")
					t.Run(line, func(t *testing.T) { checkOutput(t, line, runShown(t, folder, withData(t, strings.Fields(line))), want) })
				}
				for _, match := range commandLine.FindAllStringSubmatch(block[2], -1) {
					if strings.HasPrefix(match[1], "studio") {
						continue // It runs until it is stopped, and the browser tests start it.
					}
					files := fileName.FindAllString(match[0], -1)
					t.Run(match[1], func(t *testing.T) {
						skipTogether(t, files, &unwritten)
						output := runShown(t, folder, hurried(withData(t, strings.Fields(match[1]))))
						if err := os.WriteFile(filepath.Join(folder, cmp.Or(match[2], "stdout")), []byte(output), 0o600); err != nil {
							t.Fatal(err)
						}
					})
				}
			}
		})
	}
}

// skipTogether skips a command that names a file of a skipped one, which may have been to write it.
func skipTogether(t *testing.T, files []string, unwritten *[]string) {
	t.Helper()
	t.Cleanup(func() {
		if t.Skipped() {
			*unwritten = append(*unwritten, files...)
		}
	})
	for _, file := range files {
		if slices.Contains(*unwritten, file) {
			t.Skipf("needs %s, like a command that was skipped", file)
		}
	}
}

// checkOutput wants the lines shown, in order. A line of "…" stands for any others.
func checkOutput(t *testing.T, line, got, want string) {
	t.Helper()
	rest := strings.Split(got, "\n")
	for shown := range strings.Lines(strings.ReplaceAll(want, "…\n", "")) {
		at := slices.IndexFunc(rest, func(printed string) bool {
			return slices.EqualFunc(strings.Fields(printed), strings.Fields(shown), sameWord)
		})
		if at < 0 {
			t.Fatalf("optimize %s prints\n%s\nwhich lacks\n%s", line, got, shown)
		}
		rest = rest[at+1:]
	}
}

// sameWord lets a figure's last digit differ, since a processor that fuses
// multiplication and addition may pick another, equally good plan.
func sameWord(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return a == b || errA == nil && errB == nil && math.Abs(x-y) < 0.1
}

// withData points maps and demos at the shared test data.
func withData(t *testing.T, args []string) []string {
	t.Helper()
	for i, arg := range args {
		switch name := filepath.Base(arg); filepath.Ext(name) {
		case ".dem":
			args[i] = testkit.Shared(t, "demos/kz_longjumps2_dcj274.dem")
		case ".bsp":
			if args[0] == "overbounce" {
				name = "q3/" + name
			}
			args[i] = testkit.Shared(t, "maps/"+name)
		case ".pk3":
			args[i] = testkit.Shared(t, "defrag/maps/"+name)
		}
	}
	return args
}

// hurried keeps a long search short. The last --time wins. A route must still arrive.
func hurried(args []string) []string {
	switch args[0] {
	case "chain", "jump", "gap", "overbounce", "review":
		return append(args, "--time", "200ms")
	case "route", "improve":
		return append(args, "--quick")
	default:
		return args
	}
}

func runShown(t *testing.T, folder string, args []string) string {
	t.Helper()
	command := exec.Command("optimize", args...)
	command.Dir = folder
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("optimize %s: %v\n%s", strings.Join(args, " "), err, exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestDocsLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range pageLink.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))(t)), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which is missing", filepath.Base(page), link[1])
			}
		}
	}
}
