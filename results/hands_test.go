package results_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/results"
)

func TestHandsOfFormat1OpenAndSaveWhole(t *testing.T) {
	want := objectives.Person{Odds: []float64{0.558, 0.4, 0.042}, Profile: objectives.Profile{
		Name: objectives.Human, Prestrafe: 273.6, HopPrestrafe: 299.8, Strafes: 8, MaxTurn: 4.6, MaxTurnChange: 1.3, Efficiency: 95,
		OverlapMsec: 10, ShortestPressMsec: 80, AimError: 4, TimingErrorMsec: 20,
	}}
	saved := filepath.Join(t.TempDir(), "me.toml")
	if err := results.SaveHands(saved, want); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"testdata/hands-v1.toml", saved} {
		if got := testkit.Must(results.ReadHands(path))(t); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v", path, got)
		}
	}
}

func TestBadHandsNameTheirLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "me.toml")
	for text, want := range map[string]string{
		"format = 2":                    "line 1: hands format 2 is newer",
		"format = 1\nstrafs = 4":        "line 2: unknown key",
		"strafes = 4.5":                 "line 1: strafes must be a whole number",
		"strafes = 4\nprestrafe = 9000": "line 2: prestrafe",
		"odds = [0.9, 0.9]":             "line 1: odds add up",
		"":                              "no limits",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := results.ReadHands(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
