package report

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// advice is empty if there is nothing to fix.
func advice(jump *search.ReviewedJump) string {
	if jump.Comparison == nil || jump.Fix == nil {
		return ""
	}
	var how string
	switch jump.Fix.Cause {
	case recorded.Prestrafe:
		how = fmt.Sprintf("bring more speed to the take-off, where the best has %s", figure(jump.BestPrestrafe))
	case recorded.FOGAndCap:
		how = adviceOnFOG(jump)
	case recorded.FirstAir:
		how = "let go of W at the take-off, and turn into the first strafe at once"
	case recorded.Strafe:
		how = fmt.Sprintf("keep the view turning with the key, most of all in strafe %d", jump.Fix.Strafe)
	case recorded.Overlap:
		how = "hold one key at a time, and change it in the frame that the turn changes"
	case recorded.Curvature:
		how = "turn as far left as right, in narrower strafes"
	case recorded.Duck:
		how = "duck for the landing, and only in the last frames"
	default:
		how = "keep clear of walls and ceilings"
	}
	return fmt.Sprintf("%s (%s units): %s", causeNames[jump.Fix.Cause], figure(jump.Fix.Units), how)
}

func adviceOnFOG(jump *search.ReviewedJump) string {
	switch {
	case jump.Capped:
		return "the speed cap cut the take-off, so arrive under it or jump a frame later"
	case jump.FOG == 1 || jump.Prestrafe > jump.BestPrestrafe-1:
		return "stamina lowered the jump, so leave more time since the last one"
	case waitedForTheCap(jump):
		return fmt.Sprintf("FOG %d was right for this landing, so land a little faster and let friction bring it to the cap", jump.FOG)
	default:
		return "jump sooner after the landing, before friction takes the speed"
	}
}

// waitedForTheCap reports that a jump one frame sooner would have been cut. It
// takes each frame on the ground to have cost the same share of the speed.
func waitedForTheCap(jump *search.ReviewedJump) bool {
	if jump.FOG < 2 || jump.Prestrafe == 0 || jump.SpeedCap == 0 {
		return false
	}
	return jump.Prestrafe*math.Pow(jump.LandingSpeed/jump.Prestrafe, 1/float64(jump.FOG-1)) > jump.SpeedCap
}
