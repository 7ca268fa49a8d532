package results

import (
	"errors"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
)

var pastedPositions = []string{
	"-128,64.5,36", "-128 64.5 36", " -128, 64.5, 36 ", "(-128 64.5 36)", "[-128; 64,5; 36]", "−128\t64,5\t36",
	"-128.000000 64.500000 36.000000",
	"(-128 64.5 36) : 90",
	"X: -128.00 Y: 64.50 Z: 36.00", "x=-128, y=64.5, z=36", "Origin:\nX: -128\nY: 64.5\nZ: 36\n",
	"setpos -128 64.5 36;setang 0 90 0", "bxt_set_angles 0 90 0;bxt_ch_set_pos -128 64.5 36", "bxt_ch_set_pos -128 64.5 36;",
	`"origin" "-128 64.5 36"`, "Position: (-128, 64.5, 36)",
}

func TestAPositionCanBePasted(t *testing.T) {
	want := physics.Vec3{X: -128, Y: 64.5, Z: 36}
	for _, text := range pastedPositions {
		if got, err := ParseVec("--from", text); err != nil || got != want {
			t.Errorf("%q is %v: %v", text, got, err)
		}
		// A yaw must not pass for a radius, nor angles for a second corner.
		if got, err := ParsePlace("--to", text); err != nil || got.Min != want || got.Max != want || got.Radius != defaultRadius {
			t.Errorf("%q is the place %v: %v", text, got, err)
		}
	}
}

func TestADoubtfulPositionIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1,5 2":           "ambiguous",
		"1 2":             "needs 3 numbers",
		"y: 1 x: 2 z: 3":  "needs 3 numbers",
		"setang 0 90 0":   "needs 3 numbers",
		"origin 1 2 3; 4": "needs 3 numbers",
		"x: 1 y: 2 z: up": "finite number",
		"1 2 NaN":         "finite number",
		"1 2 1e30":        "must be from",
	} {
		if _, err := ParseVec("--from", text); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := ParsePlace("--to", "-128, 64,5, 36"); err == nil || !strings.Contains(err.Error(), "4 numbers or 3") {
		t.Errorf("a decimal comma among commas gives %v", err)
	}
}

func FuzzParsePlace(f *testing.F) {
	for _, text := range pastedPositions {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		point, notPoint := ParseVec("--from", text)
		place, err := ParsePlace("--to", text)
		if err != nil && !errors.Is(err, fault.ErrBadInput) {
			t.Fatal(err)
		}
		if err == nil && notPoint == nil && place.Min != point {
			t.Fatalf("the point is %v, and the place %v", point, place)
		}
	})
}
