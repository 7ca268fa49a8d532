package search

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

// fit returns the player, on the way from a beginner through each skill to a god, whose longest jump is nearest Present.
func (o JumpOptions) fit(ctx context.Context, solver *steer.Solver) (best objectives.Profile) {
	const halvings = 8
	beginner := objectives.New.Person().Profile
	beginner.Prestrafe, beginner.HopPrestrafe, beginner.Strafes, beginner.Efficiency = 230, 240, 1, 5
	ladder := []objectives.Profile{beginner}
	for _, skill := range objectives.Skills() {
		ladder = append(ladder, skill.Person().Profile)
	}
	least := math.Inf(1)
	isShort := func(p objectives.Profile) bool {
		o.Profile = p
		off := o.distance(ctx, solver) - o.Present
		if math.Abs(off) < least {
			best, least = p, math.Abs(off)
		}
		return off < 0
	}
	low, high := 0.0, float64(len(ladder)-1)
	for range halvings {
		if middle := (low + high) / 2; isShort(between(ladder[int(middle)], ladder[int(middle)+1], middle-math.Floor(middle))) {
			low = middle
		} else {
			high = middle
		}
	}
	// A strafe more, or less overlap, is a leap in distance. The take-off speed fills that in.
	near := best
	for _, more := range [...]float64{-2, -1, 1, 2} {
		p := near
		p.Prestrafe, p.HopPrestrafe = p.Prestrafe+more, p.HopPrestrafe+more
		isShort(p)
	}
	return best
}

// between rounds each limit as a player would say it.
func between(p, next objectives.Profile, share float64) objectives.Profile {
	mix := func(a, b, grain float64) float64 { return math.Round(10*grain*math.Round((a+share*(b-a))/grain)) / 10 }
	p.Skill = ""
	p.Prestrafe, p.HopPrestrafe = mix(p.Prestrafe, next.Prestrafe, 1), mix(p.HopPrestrafe, next.HopPrestrafe, 1)
	p.Strafes, p.Efficiency = int(mix(float64(p.Strafes), float64(next.Strafes), 1)), mix(p.Efficiency, next.Efficiency, 1)
	p.MaxTurn, p.MaxTurnChange = mix(p.MaxTurn, next.MaxTurn, 0.1), mix(p.MaxTurnChange, next.MaxTurnChange, 0.1)
	p.OverlapMsec = int(mix(float64(p.OverlapMsec), float64(next.OverlapMsec), 10))
	return p
}
