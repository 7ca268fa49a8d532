package search_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func TestQ3ChainPlaysTheFOGsAskedFor(t *testing.T) {
	o := search.ChainOptions{Rules: search.DefaultRules(plan.Q3), FOGs: []int{20, 2}, Speed: 0, Objective: objectives.Speed}
	result := testkit.Must(search.Chain(t.Context(), o))(t)
	if !slices.Equal(result.FOGs, o.FOGs) || result.Gap < 0 || result.Gap > 0.02*result.Value {
		t.Errorf("FOGs %v give %v with bound %v", result.FOGs, result.Value, result.Bound)
	}
	// A jump at 8 ms rises 48.528 units and lands on its 90th frame.
	if row := result.Rows[0]; math.Abs(row.Height-48.528) > 0.001 || row.AirFrames != 89 {
		t.Errorf("first hop %+v", row)
	}
}

func TestQ3ChainRefusesWhatItCannotPlay(t *testing.T) {
	for want, change := range map[string]func(*search.ChainOptions){
		"standup is for cs16": func(o *search.ChainOptions) { o.Moves = []objectives.Move{objectives.Bhop, objectives.Standup} },
		"fuser2":              func(o *search.ChainOptions) { o.Stamina = 100 },
		"only the tas":        func(o *search.ChainOptions) { o.Profile = objectives.NewProfile(objectives.Human) },
		"speed must":          func(o *search.ChainOptions) { o.Speed = -1 },
		"limit is 40000":      func(o *search.ChainOptions) { o.Hops = 500 },
		"largest coordinate":  func(o *search.ChainOptions) { o.Hops, o.Speed = 400, 100_000 },
	} {
		o := search.ChainOptions{Rules: search.DefaultRules(plan.Q3), Hops: 2, Speed: 320}
		change(&o)
		if _, err := search.Chain(t.Context(), o); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}
