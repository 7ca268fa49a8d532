package examples

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// A release holds only the embedded files, and the manual may name any.
func TestEveryExampleIsEmbedded(t *testing.T) {
	for _, entry := range testkit.Must(os.ReadDir("."))(t) {
		if _, err := Files.ReadFile(entry.Name()); err != nil && filepath.Ext(entry.Name()) != ".go" {
			t.Error(err)
		}
	}
}
