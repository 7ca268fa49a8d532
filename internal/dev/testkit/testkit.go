// Package testkit holds what tests in several packages need.
package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Shared returns the path of a file among the maps, demos and traces that may
// not be published with the project. They live in a folder named shared beside
// the checkout. Without it the test is skipped, or fails if CI is set.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(filepath.Dir(checkout(tb)), "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			tb.Fatalf("CI needs the shared test data: %v", err)
		}
		tb.Skipf("needs %s from the shared test data, which is not beside this checkout", name)
	}
	return path
}

// packageFolder is where a test starts, whatever folder it moves to later.
var packageFolder, _ = os.Getwd()

// checkout returns the nearest folder above the package that has a go.mod.
func checkout(tb testing.TB) string {
	for folder := packageFolder; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	tb.Fatalf("%s is in no checkout", packageFolder)
	return ""
}

// Must returns a function that fails the test on an error, for use as
// Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// Files holds the text of each file by its path, with forward slashes.
type Files map[string]string

// InFolder moves the test to a new folder that holds these files.
func InFolder(tb testing.TB, files Files) {
	tb.Helper()
	tb.Chdir(tb.TempDir())
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			tb.Fatal(err)
		}
	}
}
