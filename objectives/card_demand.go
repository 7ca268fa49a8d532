package objectives

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/physics/cs16"
)

// Hardest returns the index of the jump that needs most of a player, or −1. Among
// jumps that have no Demand it is the one with the least slack.
func Hardest(jumps []RouteJump) int {
	hardest := -1
	for i, jump := range jumps {
		if jump.Slack == nil {
			continue
		}
		if hardest < 0 || cmp.Or(cmp.Compare(jump.Demand, jumps[hardest].Demand), cmp.Compare(*jumps[hardest].Slack, *jump.Slack)) > 0 {
			hardest = i
		}
	}
	return hardest
}

// demand returns the share of a flawless long jump that a gap takes, at the height of
// its far side. A ledge alone needs only a well-timed duck, so even the highest counts
// for less than a long gap.
func demand(settings *cs16.Settings, gap, height float64) float64 {
	// The yardstick leaves at prestrafe times the running speed, and strafing adds
	// meanGain a second to the square of its mean speed.
	const prestrafe, meanGain, highestLedge = 1.1, 43_000, 0.7
	gravity, speed := float64(settings.Gravity), prestrafe*float64(settings.MaxSpeed())
	top := cs16.JumpSpeed*cs16.JumpSpeed/(2*gravity) + cs16.DuckDrop
	time := cs16.JumpSpeed/gravity + math.Sqrt(2*max(top-height, 0)/gravity)
	ledge := min(max(height, 0)/top, 1)
	return max(max(gap-HullWidth, 0)/(time*math.Sqrt(speed*speed+meanGain*time)), highestLedge*ledge*ledge)
}
