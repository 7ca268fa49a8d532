package search_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func luckyRoute(t *testing.T, draw ...int) search.RouteOptions {
	t.Helper()
	o := search.NewRouteOptions(rulesOf(objectives.Pro.Person().Profile), testkit.Must(results.ReadCourse("../examples/hops.toml"))(t))
	// Without the name it is planned for these hands alone.
	o.Profile.Skill, o.Odds, o.Draw, o.Quick = "", []float64{0.5, 0.5}, draw, true
	return o
}

// hopsOf returns the jumps of a route that the wheel times.
func hopsOf(r *search.RouteResult) []objectives.Flight {
	return slices.DeleteFunc(objectives.Flights(r.Trace), func(f objectives.Flight) bool {
		return f.FOG > objectives.MaxTechniqueFOG || !r.Trace.States[f.TakeOff].Events.Jumped
	})
}

func TestTwoDrawsGiveTheSameTapeUntilTheyDiffer(t *testing.T) {
	first := testkit.Must(search.Route(t.Context(), luckyRoute(t, 2, 1)))(t)
	other := luckyRoute(t, 2, 2)
	other.Workers = 3
	second := testkit.Must(search.Route(t.Context(), other))(t)
	hops := hopsOf(first)
	if len(hops) < 2 || first.Success < 0.95 || first.Success != second.Success || first.ExpectedFrames != second.ExpectedFrames {
		t.Fatalf("%d hops, with success %v and %v", len(hops), first.Success, second.Success)
	}
	for i, hop := range hops {
		if hop.FOG != 2-i%2 {
			t.Errorf("hop %d has FOG %d", i+1, hop.FOG)
		}
	}
	if at := hops[1].TakeOff; !slices.Equal(first.Trace.Inputs[:at], second.Trace.Inputs[:at]) || second.Trace.Inputs[at].Jump {
		t.Errorf("the tapes do not part in frame %d, with the second hop", at)
	}
	checkPresses(t, first.Trace.Inputs)
}

func TestARunThatFallsIsNoPlan(t *testing.T) {
	r, err := search.Route(t.Context(), luckyRoute(t, 10))
	if !errors.Is(err, search.ErrNoPlan) || r.Reached || r.Blocker != nil || r.Success < 0.95 {
		t.Errorf("got %v, reached %v, with success %v", err, r.Reached, r.Success)
	}
}

func TestADrawNeedsOddsAndRealFOGs(t *testing.T) {
	plain := luckyRoute(t, 1)
	plain.Odds = nil
	for _, o := range []search.RouteOptions{plain, luckyRoute(t, 0), luckyRoute(t, 1, 11)} {
		if err := o.Validate(); !errors.Is(err, search.ErrBadInput) {
			t.Errorf("draw %v with odds %v: %v", o.Draw, o.Odds, err)
		}
	}
}

// seededBlocks returns a crooked row of blocks at several heights.
func seededBlocks(seed uint64, count int) search.Course {
	dice := rand.New(rand.NewPCG(seed, 0))
	course := search.Course{From: &physics.Vec3{X: -150, Z: 36}, Blocks: []search.Block{solid(-256, -128, -200, 0, 128, 0)}}
	var x, y, z float32
	for range count {
		x, y, z = x+50+30*dice.Float32(), y+80*dice.Float32()-40, z+float32(dice.IntN(3)*8-8)
		course.Blocks, x = append(course.Blocks, solid(x, y-40, -200, x+80, y+40, z)), x+80
	}
	course.Blocks, course.To = append(course.Blocks, solid(x+60, y-128, -200, x+300, y+128, z)), boxPlace(x+100, y-128, z, x+300, y+128, z+40)
	return course
}

func TestEachSkillKeepsItsLimitsAndMarginsOnEveryFrame(t *testing.T) {
	for seed, skill := range objectives.Skills() {
		o := quickRoute(objectives.Human, seededBlocks(uint64(seed), 4)).PlayedBy(skill)
		o.Profile.Skill = ""
		r, err := search.Route(t.Context(), o)
		if err != nil {
			t.Fatalf("%s: %v, with %+v", skill, err, r.Blocker)
		}
		if err := o.Profile.Check(r.Trace); err != nil || r.Success < 0.7 {
			t.Errorf("%s: %v, with success %v", skill, err, r.Success)
		}
		const bestGain = 875
		for frame, s := range r.Trace.States {
			before, speed := r.Trace.Before(frame).Velocity.Horizontal(), s.Velocity.Horizontal()
			if s.Events.Walked && speed > max(before, o.Profile.Prestrafe)+0.01 || !s.Events.Walked && speed*speed-before*before > bestGain*o.Profile.Efficiency/100+0.1 {
				t.Errorf("%s, frame %d: from %.2f to %.2f, on the ground %v", skill, frame, before, speed, s.Events.Walked)
			}
		}
		checkPresses(t, r.Trace.Inputs)
	}
}

func TestAHigherSkillIsNeitherSlowerNorLessSafe(t *testing.T) {
	var lower *search.RouteResult
	for _, skill := range objectives.Skills() {
		r := testkit.Must(search.Route(t.Context(), quickRoute(objectives.Human, seededBlocks(7, 3)).PlayedBy(skill)))(t)
		if lower != nil && (r.Success < lower.Success || r.ExpectedFrames > lower.ExpectedFrames) {
			t.Errorf("%s takes %v frames with success %v, after %v with %v", skill, r.ExpectedFrames, r.Success, lower.ExpectedFrames, lower.Success)
		}
		lower = r
	}
}

func TestARecordIsTheBestRunOfItsWay(t *testing.T) {
	o := luckyRoute(t)
	usual := testkit.Must(search.Route(t.Context(), o))(t)
	o.Record = true
	r := testkit.Must(search.Route(t.Context(), o))(t)
	if r.Runs != 1000 || r.RecordFrames != r.Frames || float64(r.Frames) > r.ExpectedFrames || r.Frames >= usual.Frames || usual.RecordFrames != 0 {
		t.Errorf("a record of %d in a run of %d, of %d runs that take %v, against a usual %d", r.RecordFrames, r.Frames, r.Runs, r.ExpectedFrames, usual.Frames)
	}
	o.Draw = []int{1}
	if err := o.Validate(); !errors.Is(err, search.ErrBadInput) {
		t.Errorf("with a draw: %v", err)
	}
}

func TestTheLegsOfAWayFollowItsRun(t *testing.T) {
	r := testkit.Must(search.Route(t.Context(), luckyRoute(t)))(t)
	at, frame, chance, blocks := r.Start, 0, 1.0, 0
	for i, leg := range r.Way {
		if leg.From != at || leg.EndFrame <= frame || leg.To.X != r.Trace.States[leg.EndFrame-1].Origin.X {
			t.Errorf("leg %d is %+v, after frame %d at %v", i+1, leg, frame, at)
		}
		if at, frame, chance = leg.To, leg.EndFrame, chance*leg.Chance; leg.Onto == "bhop block" {
			blocks++
		}
	}
	if frame != r.Frames || math.Abs(chance-r.Success) > 1e-9 || blocks < 2 {
		t.Errorf("the legs end in frame %d of %d, with a chance of %v for %v, on %d blocks", frame, r.Frames, chance, r.Success, blocks)
	}
}

func TestProgressUnderLuckOnlyGrowsAndHasAWayBeforeItsEnd(t *testing.T) {
	o, done, firstWay := luckyRoute(t), int64(0), int64(-1)
	var last search.Event
	o.Quick, o.Observe = false, func(e search.Event) {
		if e.Done < done || e.Done > e.Total {
			t.Errorf("%d of %d after %d", e.Done, e.Total, done)
		}
		if done, last = e.Done, e; e.Best != nil && firstWay < 0 {
			firstWay = e.Done
		}
	}
	testkit.Must(search.Route(t.Context(), o))(t)
	if last.Done != last.Total || firstWay < 0 || firstWay > last.Total/2 {
		t.Errorf("it ends at %d of %d, and has a way at %d", last.Done, last.Total, firstWay)
	}
}

func TestTheBlockerUnderLuckIsTheJumpThatFails(t *testing.T) {
	course := search.Course{From: &physics.Vec3{X: -150, Z: 36}, To: boxPlace(1000, -64, 0, 1100, 64, 40), Blocks: []search.Block{
		solid(-256, -64, -300, 0, 64, 0), solid(100, -64, -300, 400, 64, 0), solid(650, -64, -300, 700, 64, 0), solid(960, -64, -300, 1200, 64, 0),
	}}
	r, err := search.Route(t.Context(), quickRoute(objectives.Human, course).PlayedBy(objectives.New))
	if !errors.Is(err, search.ErrNoPlan) || r.Blocker == nil || math.Abs(float64(r.Blocker.From.X-400)) > 40 || math.Abs(float64(r.Blocker.To.X-650)) > 40 {
		t.Errorf("%v, at %+v", err, r.Blocker)
	}
}

func TestImproveHasTheSamePlayerAsRoute(t *testing.T) {
	course := seededBlocks(3, 3)
	slow := testkit.Must(search.Route(t.Context(), quickRoute(objectives.Human, course).PlayedBy(objectives.New)))(t)
	pro := testkit.Must(search.Route(t.Context(), quickRoute(objectives.Human, course).PlayedBy(objectives.Pro)))(t)
	o := testkit.Must(search.NewImproveOptions(objectives.Pro.Person().Profile, slow.Trace))(t)
	o.Quick, o.Course.To = true, course.To
	r := testkit.Must(search.Improve(t.Context(), o))(t)
	if r.Saved <= 0 || r.RouteLuck == nil || math.Abs(r.ExpectedFrames/pro.ExpectedFrames-1) > 0.15 {
		t.Errorf("%d frames become %d with %+v, and a route takes %v", slow.Frames, r.Frames, r.RouteLuck, pro.ExpectedFrames)
	}
}

func TestARealPlayerTapsUpAStairOfHighSteps(t *testing.T) {
	const steps, tread, rise = 10, 72, 32
	course := search.Course{From: &physics.Vec3{X: -150, Z: 36}, Blocks: []search.Block{solid(-256, -64, -16, 0, 64, 0)}}
	for i := float32(0); i < steps; i++ {
		course.Blocks = append(course.Blocks, solid(i*tread, -64, -16, (i+1)*tread, 64, (i+1)*rise))
	}
	course.To = boxPlace((steps-1)*tread, -64, steps*rise, steps*tread, 64, steps*rise+40)
	r := testkit.Must(search.Route(t.Context(), quickRoute(objectives.Human, course).PlayedBy(objectives.Pro)))(t)
	// A hop onto each takes over half a second.
	if r.Success < 0.9 || r.ExpectedFrames > 50*steps {
		t.Errorf("%v frames, with success %v", r.ExpectedFrames, r.Success)
	}
}
