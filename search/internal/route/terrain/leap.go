package terrain

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// effort is what a leap takes, beyond time.
type effort uint8

const (
	// inStride keeps the speed, capped is a jump and so meets the speed cap, and
	// rested is a jump that needs the stamina timer run down.
	inStride effort = iota
	capped
	rested
	// fast needs speed that has been built up, by hops or on ramps.
	fast
	// unknown is a bridge: the graph knows no way to do it.
	unknown
)

// leap is what the pace makes of a flight between two spots.
type leap struct {
	// risk is the seconds by which it is avoided, since it may well not work.
	time, risk float32
	// need is the square of the speed that a fast one takes.
	need   float32
	effort effort
}

// rate returns false if the leap is out of reach. The gap itself may be shorter
// than the distance by up to slack.
func (p *Pace) rate(distance, height, slack float32, from footing) (leap, bool) {
	likely := distance - slack/2
	// Rising takes time too, though the end of a climb is quick.
	least := max(p.FallTime(-height), tuned.RiseTime*p.FallTime(height-p.Duck))
	hopping := max(distance/p.Hop, least)
	easy := hop.Arc{Speed: p.Run}
	if p.Taps {
		easy = p.Tap(tuned.EasyTap * p.Cruise)
	}
	switch {
	case from == ramp:
		return p.rateSurf(likely, height, hopping)
	case likely <= p.Reach(easy, height):
		return leap{time: max(tuned.EasyLeapTime*distance/p.Cruise, least) + max(height, 0)/tuned.ClimbRate}, true
	case p.Steps && height > p.StepSize && likely <= p.Reach(p.Tap(p.Run), height):
		return leap{time: max(distance/p.Run, tuned.StepTime)}, true
	case p.Jumps && likely <= p.Reach(p.Jump(p.Cap, tuned.HopStamina), height):
		return leap{time: hopping + tuned.HopDelay, effort: capped}, true
	}
	best := p.Reach(p.best(), height)
	switch {
	case best < 0:
		return leap{}, false
	case p.Uncapped && p.Jumps && from <= slope && likely > best:
		time, _ := p.Airtime(p.Jump(0, tuned.HopStamina), height-p.Duck)
		if time == 0 {
			time, _ = p.Airtime(p.Jump(0, 0), height-p.Duck)
		}
		need := tuned.SpeedMargin * p.SpeedFor(likely, time)
		return leap{time: hopping, risk: tuned.RestDelay + tuned.SpeedRisk*p.TimeToGain(need-p.Cap*p.Cap), need: need, effort: fast}, true
	}
	// The nearer the limit, the longer the run-up and the less likely it works.
	const sure = 0.9
	doubt := max(distance-sure*best, 0) / ((1-sure)*best + slack)
	return leap{time: hopping + tuned.RestDelay, risk: p.LimitRisk * doubt * doubt, effort: rested}, distance-slack <= best
}

// rateSurf finds the least speed at which a ramp throws a player so far: nearly level,
// or steeply, which takes a turn up the ramp that loses some.
func (p *Pace) rateSurf(distance, height, time float32) (leap, bool) {
	const halvings = 6
	const slope = tuned.SteepestLaunch
	need := tuned.LaunchLoss * p.Gravity * distance * distance * (1 + slope*slope) / max(2*(slope*distance-height), 1)
	rate := float32(tuned.ClimbRate)
	if !p.Launches {
		need, rate = math.MaxFloat32, tuned.SurfClimbRate
	}
	reaches := func(speed float32) bool {
		return p.Reach(hop.Arc{Speed: speed, Rise: tuned.SurfRise * speed}, height) >= distance
	}
	if low, high := float32(0), min(physics.Sqrt(need), tuned.FastestSurf); reaches(high) {
		for range halvings {
			if middle := (low + high) / 2; reaches(middle) {
				high = middle
			} else {
				low = middle
			}
		}
		need = high * high
	}
	l := leap{time: time + max(height, 0)/rate, risk: tuned.SurfSpeedRisk * p.TimeToGain(need), need: need, effort: fast}
	return l, need <= tuned.FastestSurf*tuned.FastestSurf
}

// launchTop returns the greatest height at which a steep launch off a ramp can be at a distance.
func (p *Pace) launchTop(distance float32) float32 {
	const square = tuned.FastestLaunch * tuned.FastestLaunch
	return min(tuned.SteepestLaunch*distance+p.Duck, (square/p.Gravity-p.Gravity*distance*distance/square)/2)
}

// fallDamage returns the health that a drop from one spot to another costs.
func (f *Field) fallDamage(from, to *spot) float32 {
	if to.wet || to.footing > slope || from.footing == teleport {
		return 0
	}
	speed := min(f.pace.Gravity*f.pace.FallTime(from.z-to.z), f.pace.FastestFall)
	return float32(int(max(speed-f.pace.SafeFall, 0) * f.pace.DamagePerSpeed))
}

// breaksFall reports whether a jumpbug or an edgebug may spare a fall onto a spot its damage.
func (f *Field) breaksFall(at spotID) bool {
	return f.pace.Jumpbugs || f.pace.Edgebugs && slices.Contains(f.walks[at][:], nowhere)
}
