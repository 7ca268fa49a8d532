package recorded_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func TestEveryKeyOfARunIsInSnakeCase(t *testing.T) {
	run := recorded.Run{
		Wheel: new(recorded.Rhythm), IllegalSettings: make([]recorded.Illegal, 1), Unexplained: make([]recorded.Stretch, 1),
		Uncounted: make([]recorded.Uncounted, 1),
	}
	text := testkit.Must(json.Marshal(run))(t)
	if key := regexp.MustCompile(`"\w*[A-Z]\w*":`).Find(text); key != nil {
		t.Errorf("%s is a Go name", key)
	}
}
