package demokit

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
)

func TestHopsComeAtTheirFOGs(t *testing.T) {
	want := []int{1, 3, 2}
	var got []int
	for _, flight := range objectives.Flights(testkit.Must(Hops(want...).Replay())(t))[1:] {
		got = append(got, flight.FOG)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the FOGs are %v, want %v", got, want)
	}
}
