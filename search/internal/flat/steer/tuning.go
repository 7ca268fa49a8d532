package steer

import (
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// tuning holds the numbers that differ between a machine and a human. They were found
// by measurement: ten times the width gains a machine about 0.01 units, and a human's jump
// about 0.02.
type tuning struct {
	qualities [Thorough + 1]quality
	// contenderGap is how far behind the best trial, as a share of its value, another
	// is still worth refining. It is about twice what refining gains.
	contenderGap float64
	// thoroughBeams is how many run at effort 1. A machine gains as much from several
	// narrow beams as from one wide one, and they share out better among workers.
	thoroughBeams float64
	// noticeable is the least difference in value that is worth a less simple plan.
	noticeable float64
}

var (
	machineTuning = tuning{
		qualities: [...]quality{
			Quick:    {width: 16, steps: 5, headingCell: 0.5, turnCell: 1, offsetCell: 1},
			Thorough: {width: 48, steps: 20, headingCell: 0.2, turnCell: 1, offsetCell: 1},
		},
		contenderGap: 1e-4, thoroughBeams: 2, noticeable: 0.005,
	}
	// A human's turnCell is a share of how fast the turn rate may change.
	humanTuning = tuning{
		qualities: [...]quality{
			Quick:    {width: 64, headingCell: 4, turnCell: 0.8, offsetCell: 2.5},
			Thorough: {width: 320, headingCell: 0.9, turnCell: 0.34, offsetCell: 1.4},
		},
		contenderGap: 2e-3, thoroughBeams: 2, noticeable: 0.04,
	}
)

const (
	// fewStrafesGap is the contenderGap of a machine whose strafes are limited.
	fewStrafesGap = 4e-4
	// A human's niche is so many degrees of heading, and so much of a turn's most change. The best of
	// each gets nicheBonus, in units. The guide misjudges the phase of a strafe by about that
	// much, so without it a beam keeps many near copies of one phase and none of the next.
	nicheHeading = 3.5
	nicheTurn    = 0.8
	nicheBonus   = 0.6
	// A human's beam is wider around a chain's landings, and in a jump, where hundredths count. It is
	// narrower until the last lateRunUpMsec of a run-up.
	landingWidening = 2
	jumpWidening    = 2
	runUpNarrowing  = 4
	leastRunUpWidth = 32
	lateRunUpMsec   = 200
	// A real player's keys commit a candidate for some frames, so a quick beam needs more of them.
	flawedWidening = 4
	// finestTurnCell is in degrees.
	finestTurnCell = 0.025
	// A human with unusual limits has these for thoroughBeams and contenderGap, and the
	// first stricterTrials are also steered under stricter limits.
	unusualBeams   = 4
	unusualGap     = 4e-3
	stricterTrials = 2
)

// stricterShares are those limits, as shares of the lesser of a human's own and the usual ones.
var stricterShares = [...]struct{ turn, change float64 }{{1, 1}, {0.65, 1}, {1, 0.5}}

func tuningFor(rules flat.Conditions) tuning {
	if rules.Keyed() {
		t := humanTuning
		if !usualHands(rules) {
			t.thoroughBeams, t.contenderGap = unusualBeams, unusualGap
		}
		return t
	}
	t := machineTuning
	if rules.Profile.Strafes > 0 {
		t.contenderGap = fewStrafesGap
	}
	return t
}
