package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheCheckoutIsFoundFromATestsOwnFolder(t *testing.T) {
	InFolder(t, Files{"maps/a.txt": "text"})
	if got := string(Must(os.ReadFile("maps/a.txt"))(t)); got != "text" {
		t.Errorf("the file holds %q", got)
	}
	if _, err := os.Stat(filepath.Join(checkout(t), "internal", "dev", "testkit")); err != nil {
		t.Error(err)
	}
}
