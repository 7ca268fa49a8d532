package search_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// gapCourse is the world of search.Gap, whose pit is too shallow for edge friction. Here it must not be entered.
func gapCourse(width, height, runUp float32) search.Course {
	pit := min(height, 0) - 40
	return search.Course{
		Blocks: []search.Block{
			solid(-runUp, -256, pit, 0, 256, 0), solid(width, -256, pit, width+256, 256, height),
			solid(0, -256, pit-16, width, 256, pit), {Box: testkit.Box(0, -256, pit, width, 256, pit+1), Kind: search.FailBlock},
		},
		From: &physics.Vec3{X: -runUp / 2, Z: 40}, To: boxPlace(width-16, -272, height+18, width+256, 272, height+37),
	}
}

// routeGaps is how many gaps the property test draws. More are a sweep.
var routeGaps = flag.Int("route-gaps", 4, "the number of seeded gaps that route must cross")

func TestRouteCrossesAnyGapThatGapCrosses(t *testing.T) {
	for seed := range uint64(*routeGaps) {
		random := rand.New(rand.NewPCG(seed, 14))
		rules := search.DefaultRules(plan.CS16)
		rules.Profile = objectives.NewProfile(objectives.ProfileNames()[seed%2])
		if random.IntN(3) == 0 {
			rules.Profile.Strafes = 2 + random.IntN(5)
		}
		rules.Settings.CS16.AirAccelerate = []float32{10, 10, 100}[random.IntN(3)]
		rules.Settings.CS16.Gravity = []float32{800, 800, 700}[random.IntN(3)]
		height, technique := random.IntN(140)-80, []objectives.Technique{objectives.LongJump, objectives.CountJump, objectives.DoubleCountJump}[random.IntN(3)]
		// A gap that is too wide tells how wide one can be.
		const tooWide, spare = 1000, 0.3
		gap := search.GapOptions{Rules: rules, Width: tooWide, Height: float64(height), Techniques: []objectives.Technique{technique}}
		width := tooWide + testkit.Must(search.Gap(t.Context(), gap))(t).Techniques[0].Slack - spare
		t.Run(fmt.Sprintf("%s %s of %.2f, %d up", rules.Profile.Name, technique, width, height), func(t *testing.T) {
			o := quickRoute(rules.Profile.Name, gapCourse(float32(width), float32(height), 900))
			o.Rules = rules
			findRoute(t, o)
		})
	}
}

func TestRouteBuildsSpeedForALongLeapWithoutACap(t *testing.T) {
	o := quickRoute(objectives.TAS, gapCourse(480, 0, 1200))
	o.Settings.CS16.EnableBunnyHopping = 1
	if r := findRoute(t, o); r.Jumps[r.Hardest].Speed < 550 {
		t.Errorf("the hardest jump is %+v", r.Jumps[r.Hardest])
	}
}

// In 600 frames the best chain gets to 2268.74, and none to 2270.43.
func TestRouteOverABareFloorIsAsGoodAsAChain(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-200, -200, -64, 2600, 200, 0)}, From: &physics.Vec3{Z: 40}, To: boxPlace(2268, -200, 0, 2600, 200, 60),
	}))
	if r.Frames < 600 || r.Frames > 606 {
		t.Errorf("takes %d frames", r.Frames)
	}
}

func TestMoreWorkNeverGivesASlowerRoute(t *testing.T) {
	for seed := range uint64(3) {
		o, last := quickRoute(objectives.TAS, sinkingCourse(t, seed)), math.MaxInt
		o.Seed = seed
		for _, effort := range []int{1, 2, 4, 0} {
			// 0 stands for the full search.
			o.Effort, o.Quick = effort, effort > 0
			frames := findRoute(t, o).Frames
			if frames > last {
				t.Errorf("seed %d: effort %d takes %d frames, after %d", seed, effort, frames, last)
			}
			last = frames
		}
	}
}

// A flawless long jump crosses 260, with a run-up that curves 260 to the side.
func TestRouteCrossesAWideGapBetweenNarrowPlatforms(t *testing.T) {
	for _, c := range []struct{ gap, side, pit float32 }{{250, 16, 40}, {255, 32, 40}, {250, 32, 200}} {
		o := quickRoute(objectives.Human, search.Course{
			Blocks: []search.Block{
				solid(-300, -c.side, -c.pit, 0, c.side, 0), solid(c.gap, -c.side, -c.pit, c.gap+256, c.side, 0),
				solid(0, -256, -c.pit-16, c.gap, 256, -c.pit), {Box: testkit.Box(0, -256, -c.pit, c.gap, 256, 1-c.pit), Kind: search.FailBlock},
			},
			From: &physics.Vec3{X: -150, Z: 40}, To: boxPlace(c.gap-16, -64, 18, c.gap+256, 64, 37),
		})
		o.Moves = []objectives.Move{objectives.Bhop, objectives.Standup}
		t.Run(fmt.Sprint(c), func(t *testing.T) { findRoute(t, o) })
	}
}

func TestRouteDucksOverAPitThatATeleportFills(t *testing.T) {
	for _, gap := range []float32{240, 254} {
		far := 400 + gap
		o := quickRoute(objectives.Human, builtMap(t,
			wall(400, -48, -56, far, 48, -40), wall(far, -48, -56, far+200, 48, 0), brush("classname trigger_teleport target back", 400, -48, -40, far, 48, -1),
			testkit.Entity{Keys: `classname info_teleport_destination targetname back origin "0 0 10"`},
		))
		o.Course.To, o.Moves = boxPlace(far, -48, 0, far+200, 48, 40), []objectives.Move{objectives.Bhop, objectives.Standup}
		t.Run(fmt.Sprint(gap), func(t *testing.T) { findRoute(t, o) })
	}
}
