// Package strafe turns a wish, which is a direction and a limit on speed, into one
// frame's input that a profile's hands can give. It looks at nothing but the runner,
// so the searches that use it decide where to go and the exact step what happens.
package strafe

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Unlimited is a speed or a time that nothing reaches.
const Unlimited = 1e6

// Controller steers under one set of rules. It is safe for concurrent use.
type Controller struct {
	objectives.Hands
	// Tau is the length of a frame in seconds, and Top the running speed.
	Tau, Top float32
	// JumpCap is the level speed at which a jump is slowed, or Unlimited.
	JumpCap float32
	// Flawed says that the hands are a real player's.
	Flawed bool

	settings cs16.Settings
	profile  objectives.Profile
	fullMove int16
	// mostGain is what the profile's efficiency lets a frame add to the square of the speed.
	mostGain float32
	// turnPush is the push with which a strafe turns, and topRun the fastest that a run gets.
	turnPush, topRun float32
	facings          *cs16.FacingTable
	// moves holds what each set of keys sends after each other.
	moves [keySets][keySets]move

	// Q3 is set for that game. Its ground acts as that of CS 1.6 does with other numbers, which the settings then are.
	Q3 *Q3
}

// NewController returns the controller for some rules.
func NewController(rules *exact.Game) *Controller {
	settings, own := rules.Settings, (*Q3)(nil)
	if rules.IsQ3() {
		own = newQ3(rules)
		settings = own.likeCS16()
	}
	pieces, msec := cs16.Pieces(uint16(rules.Msec))
	c := &Controller{
		Hands: rules.Profile.Hands(settings.MaxSpeed()), Tau: float32(pieces) * cs16.Seconds(msec), Top: settings.MaxSpeed(),
		JumpCap: Unlimited, settings: settings, profile: rules.Profile, Q3: own,
	}
	c.fullMove, c.mostGain, c.facings = c.FullMove(), math.MaxFloat32, cs16.Facings()
	if _, best := c.AirPush(false).Best(); c.profile.Efficiency < 100 {
		c.mostGain = best * float32(c.profile.Efficiency/100)
	}
	c.Flawed, c.turnPush, c.topRun = !c.profile.Flawless(), c.AirPush(false).Amount(0), float32(cmp.Or(c.profile.TopRun(c.Top), Unlimited))
	if air := c.AirPush(false); c.Flawed {
		c.turnPush = air.Amount(air.lagFor(c.mostGain))
	}
	if own != nil {
		c.fullMove, c.Tau = q3.MaxMove, own.seconds
	}
	c.tabulateMoves()
	if limit, capped := settings.SpeedCap(); capped {
		c.JumpCap = float32(objectives.LevelCap(limit, settings.Gravity*0.5*cs16.Seconds(msec)))
	}
	return c
}

// Exceeds reports whether a frame of steering alone, on the ground or in the air, has gained more than the player can.
func (c *Controller) Exceeds(before, after geom.XY, walked bool) bool {
	const rounding = 0.05
	was, is := before.Dot(before), after.Dot(after)
	if walked {
		return is > max(was, c.topRun*c.topRun)+rounding
	}
	return is > was+c.mostGain+rounding
}

// MostGain returns what a frame in the air adds to the square of the speed at best.
func (c *Controller) MostGain() float32 {
	_, best := c.AirPush(false).Best()
	return min(best, c.mostGain)
}

// Frames returns the nearest whole number of frames, and at least one.
func (c *Controller) Frames(seconds float32) int { return max(int(seconds/c.Tau+0.5), 1) }

// Fatigue is the share of a jump that a second on the stamina timer costs.
const Fatigue = 0.19

// StaminaFactor is what the stamina timer, in seconds, leaves of a jump or of a frame's
// walking speed.
func StaminaFactor(stamina float32) float32 { return 1 - Fatigue*max(stamina, 0) }

// GroundFactor is what a frame of running leaves of a high speed.
func (c *Controller) GroundFactor(staminaMsec float32) float32 {
	return max(1-c.settings.Friction*c.Tau, 0.05) * StaminaFactor(staminaMsec/1000-c.Tau)
}

// AfterGround returns about the speed after a frame of running at full gain.
func (c *Controller) AfterGround(speed, staminaMsec float32, slowed bool) float32 {
	kept, push := speed*c.GroundFactor(staminaMsec), c.GroundPush(slowed)
	along, gain := push.Best()
	if kept < along {
		return kept + push.Gain
	}
	return physics.Sqrt(kept*kept + gain)
}

// capRoom is how far below the speed cap a take-off is aimed.
const capRoom = 0.05

// TakeOffLimit returns the highest speed to jump at.
func (c *Controller) TakeOffLimit() float32 { return c.JumpCap - capRoom }

// AfterCap returns the speed that a jump keeps.
func (c *Controller) AfterCap(speed float32) float32 {
	const kept = 0.8
	if speed > c.JumpCap {
		return kept * c.JumpCap
	}
	return speed
}

// LandingLimit returns the highest speed to land at, for a jump after some frames on
// the ground to stay under the cap. It counts on a share of the ground's push to brake.
func (c *Controller) LandingLimit(groundFrames int, staminaMsec float32, ducked bool, brakeShare float32) float32 {
	limit := c.TakeOffLimit()
	for range groundFrames {
		limit = (limit + brakeShare*c.GroundPush(ducked).Gain) / c.GroundFactor(staminaMsec)
	}
	return limit
}

// AirBrake returns the speed that a frame in the air can be counted on to shed.
func (c *Controller) AirBrake(ducked bool) float32 {
	// A human brakes with a side key held too, and from a view that lags.
	const machineShare, humanShare = 0.98, 0.49
	if c.Flawed {
		// A key that stays down for some frames is too coarse to count on.
		return 0
	} else if c.Keyed {
		return humanShare * c.AirPush(ducked).Gain
	}
	return machineShare * c.AirPush(ducked).Gain
}
