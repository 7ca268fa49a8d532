package search_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search"
)

// proRoute plans for a pro's hands alone, and not for the skills below too.
func proRoute(t *testing.T, course search.Course) *search.RouteResult {
	t.Helper()
	o := quickRoute(objectives.Human, course).PlayedBy(objectives.Pro)
	o.Profile.Skill = ""
	return testkit.Must(search.Route(t.Context(), o))(t)
}

func TestARealPlayerSwingsRoundPillarsBetweenBlocks(t *testing.T) {
	course := search.Course{From: &physics.Vec3{X: -150, Y: 32, Z: 36}, Blocks: []search.Block{solid(-256, -32, -200, 0, 64, 0), solid(-256, 64, -200, 900, 80, 300)}}
	x := float32(0)
	for range 3 {
		x += 96
		course.Blocks = append(course.Blocks, solid(x-64, 8, -200, x-32, 64, 300), search.Block{Box: testkit.Box(x, 0, -200, x+64, 64, 0), Kind: search.BhopBlock})
		x += 64
	}
	course.Blocks, course.To = append(course.Blocks, solid(x+80, -64, -200, x+300, 64, 0)), boxPlace(x+80, -64, 0, x+300, 64, 40)
	r := proRoute(t, course)
	if r.Success < 0.7 || !slices.ContainsFunc(r.Way, func(leg search.Leg) bool { return leg.Round == "right" }) {
		t.Errorf("success %v, by %+v", r.Success, r.Way)
	}
}

// A pro's high jump crosses 238.7, and a count jump with FOG 1 much more.
func TestARealPlayerCountJumpsOverADeepGap(t *testing.T) {
	r := proRoute(t, search.Course{
		From: &physics.Vec3{X: -150, Z: 36}, To: boxPlace(224, -80, 0, 500, 80, 40),
		Blocks: []search.Block{solid(-300, -64, -200, 0, 64, 0), solid(240, -64, -200, 500, 64, 0)},
	})
	if r.Success < 0.3 {
		t.Errorf("success %v, by %+v", r.Success, r.Way)
	}
}

func TestARealPlayerGetsThroughAFloodedTunnel(t *testing.T) {
	course := builtMap(t,
		wall(-100, -64, -16, 400, -48, 400), wall(-100, 48, -16, 400, 64, 400), wall(150, -48, 48, 280, 48, 400),
		brush("classname func_water skin -3", 100, -48, 0, 280, 48, 30),
	)
	course.To = boxPlace(330, -48, 0, 400, 48, 40)
	if r := proRoute(t, course); r.Success < 0.9 {
		t.Errorf("success %v, by %+v", r.Success, r.Way)
	}
}

func TestTheBlockerUnderLuckIsAGapAndNotAWallBeside(t *testing.T) {
	course := search.Course{From: &physics.Vec3{X: -150, Z: 36}, To: boxPlace(600, -128, 0, 700, 128, 40), Blocks: []search.Block{
		solid(-256, -128, -300, 0, 128, 0), solid(262, -128, -300, 700, 128, 0), solid(-256, 128, -300, 700, 192, 78),
	}}
	o := quickRoute(objectives.Human, course).PlayedBy(objectives.New)
	if r, _ := search.Route(t.Context(), o); r.Reached || r.Blocker == nil || r.Blocker.To.Z != r.Blocker.From.Z || r.Blocker.To.X < 230 {
		t.Errorf("the blocker is %+v", r.Blocker)
	}
}
