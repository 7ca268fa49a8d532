package question

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func TestEveryRowIsWhole(t *testing.T) {
	for _, q := range All() {
		if q.Summary == "" || !strings.Contains(q.Examples, "optimize "+q.Name) || q.Answers.Blank == nil || q.NewForm().Flags.Lookup("workers") == nil {
			t.Errorf("%s lacks a part", q.Name)
		}
	}
	if len(Catalogue()) != len(All()) {
		t.Error("two rows have one name")
	}
}

// A Go caller who starts from a constructor asks what the command asks.
func TestConstructorsHaveTheCommandsDefaults(t *testing.T) {
	fill := func(q Question, flags ...string) options {
		form := q.NewForm()
		if err := form.Flags.Parse(flags); err != nil {
			t.Fatal(err)
		}
		testkit.Must(form.Prepare())(t)
		return form.options
	}
	cs16, q3 := search.DefaultRules(plan.CS16), search.DefaultRules(plan.Q3)
	if got, want := fill(chainQuestion, "--hops=2", "--speed=300").(*chainOptions).WithDefaults(), search.NewChainOptions(cs16, 2, 300).WithDefaults(); !reflect.DeepEqual(got, want) {
		t.Errorf("chain has %+v, want %+v", got, want)
	}
	if got, want := fill(fogQuestion, "--speed=300").(*fogOptions).FOGOptions, search.NewFOGOptions(cs16, 300); got != want {
		t.Errorf("fog has %+v, want %+v", got, want)
	}
	if got, want := fill(overbounceQuestion, "--height=300").(*overbounceOptions).drop.Speed, search.NewFall(q3).Speed; got != want {
		t.Errorf("overbounce has the speed %v, want %v", got, want)
	}
	got := fill(routeQuestion, "--file=../../../examples/blocks.toml").(*routeOptions).RouteOptions
	want := search.NewRouteOptions(cs16, got.Course)
	if want.Moves = objectives.Moves(); !reflect.DeepEqual(got, want) {
		t.Errorf("route has %+v, want %+v", got, want)
	}
}
