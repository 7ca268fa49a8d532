package objectives

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// HardestFirst returns the indices of the jumps that cross a gap or climb a ledge, by
// falling Demand. It leaves out those that land before a frame, as a run-up's do.
func HardestFirst(jumps []RouteJump, firstFrame int) (ranked []int) {
	for i, jump := range jumps {
		if jump.Slack != nil && jump.Demand > 0 && jump.LandingFrame >= firstFrame {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(jumps[b].Demand, jumps[a].Demand) })
	return ranked
}

// Demand returns the share of a flawless long jump that a gap takes, at the height of
// its far side. A ledge alone needs only a well-timed duck, so even the highest counts
// for less than a long gap.
func Demand(settings *plan.Settings, gap, height float64) float64 {
	const highestLedge = 0.7
	// The yardstick leaves at prestrafe times the running speed, and strafing adds
	// meanGain a second to the square of its mean speed. In Quake 3 it is a circle jump.
	player, prestrafe, meanGain := settings.Player(), 1.1, 43_000.0
	if settings.Game == plan.Q3 {
		prestrafe, meanGain = 1.28, 120_000
	}
	gravity, speed, rise := float64(player.Gravity), prestrafe*float64(player.RunSpeed), float64(player.JumpSpeed)
	top := float64(player.HighestLedge())
	time := rise/gravity + math.Sqrt(2*max(top-height, 0)/gravity)
	ledge := min(max(height, 0)/top, 1)
	return max(max(gap-float64(player.Width()), 0)/(time*math.Sqrt(speed*speed+meanGain*time)), highestLedge*ledge*ledge)
}
