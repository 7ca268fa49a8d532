package bench

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search"
)

// pinned holds the hash of each fixed search's plan. A change that is meant to
// keep the answers must keep these. One that finds better plans replaces them.
var pinned = map[string]string{
	"search.Solve (most speed in 10 frames)":                            "93156a8fd10ac86f",
	"route (over two blocks) --quick":                                   "d20dbfb5cbd30fea",
	"jump dcj":                                                          "c9e33b1d9da3204d",
	"jump lj --profile tas --strafes 8":                                 "54dc1830bedd782c",
	"gap 250 --technique lj --profile tas":                              "ef4280250f5593b7",
	"chain --hops 1 --speed 310":                                        "04583030b3ae8a35",
	"chain --hops 2 --speed 310 --odds 0.5,0.5 --profile tas":           "3784ac7118ab86f2",
	"chain --frames 100 --speed 250 --moves bhop,ducktap --profile tas": "f01995999dbe4d39",
	"fog --speed 310":                                                   "b18903f844fa7368",
	"overbounce --height 315":                                           "f72739f10786d36d",
	"route (over one block) --profile tas --quick":                      "62bc39dbf890e637",
	"chain --hops 5 --speed 310 --profile tas":                          "c70c45c15452cfbd",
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

func TestTheKernelsAndTheirTwinsGiveTheSamePlans(t *testing.T) {
	if !simd.AVX2 || fuses() {
		t.Skip("this build has no kernels, or its twins fuse what the kernels do not")
	}
	defer func() { simd.AVX2 = true }()
	simd.AVX2 = false
	for _, s := range fixedSearches() {
		if hash := testkit.Must(testkit.Must(s.run(t.Context(), search.Budget{}))(t).hash())(t); hash != pinned[s.name] {
			t.Errorf("%s: the twins give the plan %s, and the kernels %s", s.name, hash, pinned[s.name])
		}
	}
}
