// Package evaluate says what a stop is worth: the guide's cost-to-go, corrected for
// the velocity, stamina and health that the guide does not know.
package evaluate

import (
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Evaluator rates stops. It is safe for concurrent use.
type Evaluator struct {
	Rules  *rules.Rules
	Pace   *terrain.Pace
	Tuning *tuned.Params
	// Guides has one for each leg.
	Guides []*terrain.Guide
	// Incumbent is the best route so far, or nil.
	Incumbent *Incumbent
	// Under luck, Odds are those of each FOG, and LossPrice is what it costs to lose a run.
	Odds      []float64
	LossPrice float32
}

// Rating is what a stop is worth, in seconds.
type Rating struct {
	// Left is its cost-to-go, and Handicap what its heading, stamina and health add to that.
	Left, Handicap float32
	// Risk is the part of Left that is a price, and no estimate.
	Risk float32
	// Score is the higher the sooner it should finish.
	Score float64
}

// Certain lifts a score above all that are merely estimates.
const Certain = 1e6

// Look returns the guide's advice at a stop, or false off the graph.
func (e *Evaluator) Look(s *pilot.Stop) (terrain.Prospect, bool) {
	guide, at := e.Guides[s.Leg], s.Rest()
	switch s.Footing {
	case pilot.Air:
		return guide.Foresee(at, s.Velocity.Add(geom.Level(s.Forces.Base).At(0)))
	case pilot.Ramp:
		return guide.LookFromRamp(at)
	default:
		return guide.Look(at)
	}
}

// Rate returns false for a stop from which no way is known.
func (e *Evaluator) Rate(s *pilot.Stop) (Rating, bool) {
	pose := PoseOf(s)
	time := float64(pose.Clock()) * float64(e.Rules.Tau)
	if s.Arrived {
		return Rating{Score: Certain - time}, true
	}
	rating := Rating{Left: strafe.Unlimited, Score: -Certain}
	ahead, known := e.Look(s)
	if known {
		rating = e.RatePose(&pose, &ahead)
	}
	if like, _ := e.Incumbent.Match(&pose); like != nil && rating.Left > like.Left+tuned.Surprise {
		// The incumbent has been here, and did better than the guide knows how.
		return Rating{Left: like.Left, Score: -time - float64(like.Left)}, true
	}
	return rating, known
}

// RatePose rates a pose by the prospect from it.
func (e *Evaluator) RatePose(p *Pose, ahead *terrain.Prospect) Rating {
	missing := e.missingSpeed(p, ahead)
	rating := Rating{Left: ahead.Time + missing, Risk: ahead.Risk + missing, Handicap: e.handicap(p, ahead)}
	if goal := &e.Rules.Checkpoints[p.Leg]; goal.Arrival != (rules.Arrival{}) {
		e.chargeArrival(&rating, p, goal, ahead.Time-ahead.Risk)
	}
	rating.Score = -float64(p.Clock())*float64(e.Rules.Tau) - float64(rating.Left+rating.Handicap)
	return rating
}

// Obstacle returns the step that is likeliest to hold a stop up.
func (e *Evaluator) Obstacle(s *pilot.Stop) terrain.Step {
	ahead, _ := e.Look(s)
	return e.Guides[s.Leg].Obstacle(s.Rest(), ahead)
}

// Missing returns the first step from a stop on that the graph knows no means for, or else the obstacle.
func (e *Evaluator) Missing(s *pilot.Stop) terrain.Step {
	near := e.Obstacle(s)
	if ahead, known := e.Look(s); known && near.Kind < terrain.Bridge && near.Damage < s.Health {
		for step := range e.Guides[s.Leg].Steps(ahead) {
			if step.Kind >= terrain.Bridge && step.Risk > tuned.UnaidedRisk {
				return step
			}
		}
	}
	return near
}

// Momentum scores a stop by its speed alone.
func (e *Evaluator) Momentum(s *Pose) float64 {
	return -float64(e.Tuning.SpeedMemory * speedLoss(s.level().Length()/e.Pace.Cruise))
}

// missingSpeed prices what a runner lacks of the speed that the way needs. It counts
// toward the cost-to-go, so that building speed is progress.
func (e *Evaluator) missingSpeed(s *Pose, ahead *terrain.Prospect) float32 {
	time := e.Pace.TimeToGain(ahead.Need - s.Velocity.Dot(s.Velocity))
	if s.Footing == pilot.Ground {
		return tuned.SpeedRisk * time
	}
	// The guide charges as much for getting onto a ramp too slowly.
	return tuned.MissingSpeedRisk * time
}

// handicap returns the seconds by which a runner's state makes the way longer than
// the guide's estimate, which knows only the place.
func (e *Evaluator) handicap(r *Pose, ahead *terrain.Prospect) float32 {
	footing := r.Footing
	time := tuned.MissingHealth * min(max(ahead.Harm+1-r.Health, 0), server.FullHealth)
	if footing == pilot.Held {
		return time
	}
	pace, speed, stamina := e.Pace, r.level().Length(), r.Stamina/1000
	// A turn of δ at radius R is R(δ − sin δ) longer than the straight way.
	heading, aim := r.level().Unit(), geom.Level(ahead.Aim)
	off := geom.XY{X: heading.Dot(aim), Y: geom.Abs(heading.Cross(aim))}
	turn := e.Tuning.TurnShare * pace.TurnRadius(speed) * max(float32(off.Angle())*geom.RadiansPerCount-off.Y, 0)
	if footing != pilot.Ground || pace.Window > 0 {
		// Off the ground no friction and no cap takes speed away, and a fall adds to it. So does one that overbounces.
		speed = r.Velocity.Length()
	}
	time += turn / pace.Cruise

	// Speed up to the cap is of use for one flight, and beyond it until a jump.
	usual := min(pace.Cap, tuned.UsualTakeOff*pace.Run)
	time += (usual - min(speed, usual)) / pace.Hop * min(ahead.Time, tuned.FlightTime)
	if e.Odds != nil && footing == pilot.Ground && (!pace.Steps || ahead.Stairs < tuned.MostStairs/2) {
		// Under luck it is also what keeps the next hop from falling short.
		time += e.Tuning.SpeedWorth * max(tuned.UsualTakeOff*pace.Run-speed, 0) * min(ahead.Time, 1)
	}
	open := ahead.Kept
	if !pace.Uncapped && footing == pilot.Ground && speed > tuned.Racing*pace.Cruise {
		// The graph's jumps are those of a usual runner. One who has been thrown may need none.
		open = max(open, tuned.RacingTime)
	}
	if e.Rules.Checkpoints[r.Leg].Visit == rules.StartTimer && (pace.Uncapped || pace.Taps) {
		// The speed is for the way beyond the button.
		open += tuned.LapTime
	}
	// Stamina drags at each tap until it has run down.
	kept := speed * (1 - stamina*(tuned.StaminaDrag+tuned.StaminaDragGrowth*stamina)) / pace.Cruise
	if r.Ducked && footing == pilot.Ground && !pace.Uncapped {
		// It takes a frame on the ground to stand up for a tap.
		kept *= 1 - tuned.StandingUp*(1-e.Rules.GroundFactor(r.Stamina))
	}
	time += speedLoss(kept) * open * e.Tuning.SpeedMemory / (open + e.Tuning.SpeedMemory)
	if pace.Steps {
		time += tuned.StairWorth * stamina * min(ahead.Stairs, tuned.MostStairs)
	}
	if ahead.Rested {
		time += tuned.RestShare * max(stamina-ahead.Open, 0)
	}
	return time
}

// speedLoss returns the share of its time that a stretch takes longer at a multiple of the
// usual speed. Speed is gained in its square, but no speed saves more than some of the way.
func speedLoss(multiple float32) float32 {
	const knee = tuned.Racing
	if multiple <= knee {
		return (1 - multiple*multiple) / 2
	}
	return (1-knee*knee)/2 - knee*knee*(1-knee/multiple)
}
