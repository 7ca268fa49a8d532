package search

import "github.com/hopsolve/hopsolve/search/internal/review"

// RecordedJump is a jump as a server's plugin would see it.
//
//   - TakeOffFrame counts from 0, and Seconds is the time of play before it.
//   - Technique names it, and Form a variety without a technique, such as "duck bhop".
//   - JumpStats are its [objectives.JumpStats], and Landing is a [RecordedLanding].
//   - Edge is how much of the block was left under the hull at the take-off, and Block the
//     width of the gap after it. They are nil and 0 without a world, or without a gap.
//   - Capped says that the speed cap cut the take-off. SpeedCap is the speed above which
//     it does, and LandingSpeed the one that the stay before began with. Both are 0 where
//     there is no cap.
//   - DuckTaps counts those before the jump, Drop is the fall before it, and AfterJump
//     says that another jump is part of its approach. LandedDucked says that it had a landing duck.
//   - Settings and Msec are those of the flight.
type RecordedJump = review.Jump

// RecordedLanding says where a [RecordedJump] came down.
type RecordedLanding = review.Landing

// Where a RecordedJump came down.
const (
	// LandedOnFloor is level with the take-off, and so is LandedOnEdge, on a block's very edge.
	LandedOnFloor = review.OnFloor
	LandedOnEdge  = review.OnEdge
	// LandedLower is measured at its take-off's level. No plugin counts LandedHigher.
	LandedLower  = review.Lower
	LandedHigher = review.Higher
)

// RecordedRun is what a whole recording says about the player and the server.
//
//   - Frames and Seconds are its length.
//   - Hops counts the jumps within FOG 10 of a landing, FOGOdds is their share at each FOG
//     from 1 up, and LandingSpeed the mean before them. DuckTaps counts those.
//   - CappedHops counts the take-offs that the speed cap cut, and SpeedLostToCap sums what
//     it took.
//   - Wheel is a [WheelRhythm], if the player scrolled.
//   - Turn is the [Spread] of the degrees that the view turns in a frame of a jump, and
//     TurnChange that of how much it differs from the frame before.
//   - Habits are the [RecordedHabits].
//   - IllegalSettings lists each [IllegalSetting].
//   - UnexplainedSteps counts all, and Unexplained lists the first 100 [UnexplainedStretch]es.
//   - Every flight that is no [RecordedJump] is listed as an [UncountedJump]: in Uncounted if
//     it was a jump, and else in Others. UncountedJumps and OtherFlights count them.
type RecordedRun = review.Run

// RecordedHabits are a player's fastest Prestrafe, in top speeds, and their OverlapMsec and
// ShortestPressMsec and Efficiency, PeakEfficiency in jumps. Each is 0 if the recording does not show it.
type RecordedHabits = review.Habits

// WheelRhythm is how a player scrolls: the number of Scrolls, the Gaps in frames from one
// notch to the next, and the median number of Notches in one scroll.
type WheelRhythm = review.Rhythm

// Spread sums up many readings by their Median, their 95th percentile P95, and their Max.
type Spread = review.Spread

// IllegalSetting is a setting's Name, its Value, and the one that is Legal for kreedz.
type IllegalSetting = review.Illegal

// UnexplainedStretch is a run of steps that the physics cannot explain: so many Frames from
// FirstFrame, Seconds into the recording. What is "position" for a leap and "speed" for a gain.
type UnexplainedStretch = review.Stretch

// UncountedJump is a flight without a distance, from TakeOffFrame, Seconds into the recording.
// Its Reason is a [FlightBreak].
type UncountedJump = review.Uncounted

// FlightBreak is why a flight has no distance. It may have ended by "teleport", "death",
// "ladder", "water", "slope, ladder or push", "jumpbug", "edgebug", "end of the recording" or "too long
// in the air". Or it had no take-off to measure from: "began before the recording", "take-off
// by jumpbug", "take-off in the frame of a landing", "take-off from a ladder", "no frame above
// the take-off", "out of water", "duck tap" or "fall".
type FlightBreak = review.Break

// Loss is a part of the distance between a jump and the best: so many Units, negative where
// the jump did better, to a Cause. If that is a strafe, Strafe numbers it from 1.
type Loss = review.Loss

// Cause is one way to lose distance.
type Cause = review.Cause

// The causes of a Loss.
const (
	LostToPrestrafe = review.Prestrafe
	LostToFOG       = review.FOGAndCap
	LostToFirstAir  = review.FirstAir
	LostToStrafe    = review.Strafe
	LostToOverlap   = review.Overlap
	LostToCurvature = review.Curvature
	LostToDuck      = review.Duck
	LostToSurfaces  = review.Surfaces
)
