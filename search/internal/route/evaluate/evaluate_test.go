package evaluate_test

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
)

func onFloor(t *testing.T) (*evaluate.Evaluator, func(x, speed float32) *pilot.Stop) {
	r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: []physics.Box{routetest.Floor}}, routetest.Goal(1200))
	return routetest.Evaluator(t, r), func(x, speed float32) *pilot.Stop {
		return &pilot.Stop{Runner: routetest.Standing(t, r, x, speed)}
	}
}

func TestWhatMakesAStopWorse(t *testing.T) {
	e, stop := onFloor(t)
	base, _ := e.Rate(stop(0, 300))
	for name, change := range map[string]func(*pilot.Stop){
		"farther":   func(s *pilot.Stop) { s.Origin.X -= 50 },
		"later":     func(s *pilot.Stop) { s.Frame++ },
		"slower":    func(s *pilot.Stop) { s.Velocity.X = 280 },
		"astray":    func(s *pilot.Stop) { s.Velocity = physics.Vec3{Y: 300} },
		"tired":     func(s *pilot.Stop) { s.Stamina = 700 },
		"off graph": func(s *pilot.Stop) { s.Origin.Y = 900 },
	} {
		s := stop(0, 300)
		change(s)
		if rating, _ := e.Rate(s); rating.Score >= base.Score {
			t.Errorf("%s scores %v, against %v", name, rating.Score, base.Score)
		}
	}
	runUp := stop(0, 300)
	runUp.Frame, runUp.Started = 200, 200
	if rating, _ := e.Rate(runUp); rating != base {
		t.Errorf("time before the timer counts: %v, against %v", rating, base)
	}
}

func TestTheIncumbentSetsParAndSkipsStandingAbout(t *testing.T) {
	e, stop := onFloor(t)
	stops := []*pilot.Stop{stop(0, 0), stop(2, 0), stop(300, 300), stop(1210, 300)}
	stops[0].Frame, stops[1].Frame, stops[2].Frame, stops[3].Frame, stops[3].Arrived = 50, 250, 350, 600, true
	e.Follow(evaluate.Route{Stops: stops, Moves: []pilot.Move{{Action: pilot.Halt}, {Action: pilot.Jump}, {Action: pilot.Tap}}})
	for _, frames := range []int32{-30, 0, 200} {
		s := stop(300, 300)
		s.Frame = 350 + frames
		rating, _ := e.Rate(s)
		if behind := float32(-rating.Score) - e.Incumbent.Par(rating.Left); math.Abs(float64(behind*100-float32(frames))) > 0.01 {
			t.Errorf("a runner who is %d frames late is %v s behind", frames, behind)
		}
	}
	if like, likeness := e.Incumbent.Match(new(evaluate.PoseOf(stop(0, 0)))); like == nil || like.Move.Action != pilot.Jump || likeness < 0.9 {
		t.Errorf("a runner at the start is %v like %+v", likeness, like)
	}
	if like, _ := e.Incumbent.Match(new(evaluate.PoseOf(stop(150, 300)))); like != nil {
		t.Errorf("a runner between two waypoints is like %+v", like)
	}
}

func TestARouteThatIsAheadMayCrossToOneThatEndsFaster(t *testing.T) {
	e, stop := onFloor(t)
	route := func(action pilot.Action, y float32, middle, end int32) evaluate.Route {
		stops := []*pilot.Stop{stop(0, 0), stop(600, 300), stop(1210, 300)}
		stops[1].Origin.Y, stops[1].Frame, stops[2].Frame, stops[2].Arrived = y, middle, end, true
		return evaluate.Route{Stops: stops, Moves: []pilot.Move{{}, {Action: action}}}
	}
	earlyGain, lateGain := route(pilot.Jump, 0, 200, 400), route(pilot.Tap, 4, 215, 405)
	e.Follow(earlyGain, lateGain)
	// The first half of the one and the second of the other take 390 frames, which is 10 fewer than the best.
	if like, _ := e.Incumbent.Match(new(evaluate.PoseOf(earlyGain.Stops[1]))); like == nil || like.Move.Action != pilot.Tap || like.Clock() != 210 {
		t.Errorf("it follows %+v", like)
	}
}

func TestNoFlightBesideAFloorSeemsToArriveAtOnce(t *testing.T) {
	e, stop := onFloor(t)
	for y := float32(296); y < 336; y++ {
		for _, drift := range []float32{-0.01, 0, 0.01} {
			s := stop(-300, 300)
			s.Footing, s.OnGround, s.Origin.Y, s.Origin.Z, s.Velocity.Y = pilot.Air, false, y, 80, drift
			if rating, _ := e.Rate(s); rating.Left < 3 {
				t.Fatalf("at y = %v, drifting by %v, %v s are left of 1500 units", y, drift, rating.Left)
			}
		}
	}
}
