package fault

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestASlipGetsASuggestionAndNonsenseTheChoices(t *testing.T) {
	known := []string{"sv_gravity", "sv_friction"}
	for name, want := range map[string]string{"sv_gravtiy": `did you mean "sv_gravity"`, "friction": `did you mean "sv_friction"`, "x": "choose from sv_gravity, sv_friction"} {
		if err := Unknown("setting", name, known); !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNaNIsInNoRange(t *testing.T) {
	if Range("x", math.NaN(), 0, 1) == nil || Range("x", 1.0, 0, 1) != nil {
		t.Error("the range is wrong")
	}
}
