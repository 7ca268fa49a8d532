package bench

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search"
)

// pinned holds the hash of each fixed search's plan. A change that is meant to
// keep the answers must keep these. One that finds better plans replaces them.
var pinned = map[string]string{
	"search.Solve (most speed in 10 frames)":                            "93156a8fd10ac86f",
	"jump dcj":                                                          "c75f6a74794dc59d",
	"jump lj --profile tas --strafes 8":                                 "4f4da7f0534a4c4f",
	"gap 250 --technique lj --profile tas":                              "84763d46d28cba33",
	"chain --hops 1 --speed 310":                                        "bd3e197e09722049",
	"chain --hops 2 --speed 310 --odds 0.5,0.5 --profile tas":           "dc93d6abc2ef3eda",
	"chain --frames 100 --speed 250 --moves bhop,ducktap --profile tas": "901dc68f90e75f8b",
	"fog --speed 310":                                                   "b18903f844fa7368",
	"overbounce --height 315":                                           "f72739f10786d36d",
	"route (over one block) --profile tas --quick":                      "fa93c25f2b66d18a",
	"chain --hops 5 --speed 310 --profile tas":                          "01c4220bace4f267",
	"chain --game q3 --frames 60 --speed 320":                           "faca3271892d690e",
}

// fuses reports whether this build fuses multiplication and addition. The searches'
// estimates then round differently, and may pick other plans.
func fuses() bool { return multiplyAdd(1+0x1p-30, 1-0x1p-30, -1) != 0 }

//go:noinline
func multiplyAdd(a, b, c float64) float64 { return a*b + c }

func TestEachKindOfSearchGivesItsPinnedPlanOnAnyWorkers(t *testing.T) {
	for _, s := range fixedSearches() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			hashOn := func(workers int) string {
				return testkit.Must(testkit.Must(s.run(t.Context(), search.Budget{Workers: workers}))(t).hash())(t)
			}
			alone, shared := hashOn(1), hashOn(5)
			if alone != shared {
				t.Errorf("one worker gives %s, and five %s", alone, shared)
			}
			if alone != pinned[s.name] && !fuses() {
				t.Errorf("the plan has changed: %q: %q,", s.name, alone)
			}
		})
	}
}
