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
	"search.Solve (most speed in 10 frames)":                            "d37535bb68df1cbf",
	"route (over two blocks) --quick":                                   "0f3fa69a83389125",
	"jump dcj":                                                          "d1bc41d628a900ac",
	"jump lj --profile tas --strafes 8":                                 "c73f7ba4dd07380c",
	"gap 250 --technique lj --profile tas":                              "511500b0e9a927ed",
	"chain --hops 1 --speed 310":                                        "4ab1cb7153a94e53",
	"chain --hops 2 --speed 310 --odds 0.5,0.5 --profile tas":           "52e44fda6c7e0626",
	"chain --frames 100 --speed 250 --moves bhop,ducktap --profile tas": "2770c80349ebe69d",
	"fog --speed 310":                                                   "bab601e1c7d1e9f8",
	"overbounce --height 315":                                           "5122deba4a8273a9",
	"route (over one block) --profile tas --quick":                      "84ccdefbb70955e5",
	"chain --hops 5 --speed 310 --profile tas":                          "286ad8f0584d7b7f",
	"chain --game q3 --frames 60 --speed 320":                           "86d7c2f021225577",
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
