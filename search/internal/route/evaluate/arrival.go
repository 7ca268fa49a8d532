package evaluate

import (
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// chargeArrival prices what a stop, some seconds from the goal, lacks of the speed and the heading to arrive with.
func (e *Evaluator) chargeArrival(rating *Rating, s *Pose, goal *rules.Checkpoint, seconds float32) {
	velocity, pace := s.level(), e.Pace
	missing := tuned.SpeedRisk * pace.TimeToGain(goal.Speed*goal.Speed-velocity.Dot(velocity)-tuned.SustainedGain*pace.Gain*seconds)
	rating.Left, rating.Risk = rating.Left+missing, rating.Risk+missing
	// The runner must get behind the goal, and turn.
	toGoal, radius := geom.Level(goal.Place.Centre()).Sub(geom.Level(s.At)), pace.TurnRadius(max(velocity.Length(), pace.Run))
	around := goal.Astray(toGoal) * min(goal.Place.Distance(s.At), 2*radius)
	rating.Handicap += (around + goal.Astray(velocity)*radius*max(1-seconds/tuned.ArrivalTime, 0)) / pace.Cruise
}
