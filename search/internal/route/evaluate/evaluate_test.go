package evaluate_test

import (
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
	pace, guides := routetest.Guides(t, r)
	return &evaluate.Evaluator{Rules: r, Pace: pace, Guides: guides}, func(x, speed float32) *pilot.Stop {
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

func TestAPrecedentFavoursWhoComesSoonerAndSkipsStandingAbout(t *testing.T) {
	e, stop := onFloor(t)
	stops := []*pilot.Stop{stop(0, 0), stop(2, 0), stop(300, 300)}
	stops[0].Frame, stops[1].Frame, stops[2].Frame = 50, 250, 350
	e.Follow(stops, []pilot.Move{{Action: pilot.Halt}, {Action: pilot.Jump}}, 0.3)
	sooner, late := stop(0, 0), stop(0, 0)
	late.Frame = 600
	credit := func(s *pilot.Stop) (float64, bool) {
		rating, _ := e.Rate(s)
		return e.Precedent.Credit(s, rating.Score), e.Precedent.Outruns(s, rating.Score)
	}
	if gain, outrun := credit(sooner); gain <= 0 || outrun {
		t.Errorf("a sooner runner gets %v, and is outrun: %v", gain, outrun)
	}
	if gain, outrun := credit(late); gain != 0 || !outrun {
		t.Errorf("a late runner gets %v, and is outrun: %v", gain, outrun)
	}
	if next, ok := e.Precedent.Next(sooner); !ok || next.Action != pilot.Jump {
		t.Errorf("the move to repeat is %+v", next)
	}
}
