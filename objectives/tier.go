package objectives

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Tier is the rank that uq_jumpstats gives a distance in chat. Its Name is "none"
// for a jump that gets no rank.
type Tier struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
	// Note says why the plugin would rank no such jump, or why only some servers would.
	Note string `json:"note,omitempty"`
}

var tiers = [...]Tier{
	{Name: "none", Colour: "none"}, {Name: "good", Colour: "grey"}, {Name: "pro", Colour: "green"},
	{Name: "holy", Colour: "blue"}, {Name: "leet", Colour: "red"}, {Name: "god", Colour: "red"},
}

// The limits within which uq_jumpstats shows a jump of any technique.
const (
	mostRatedStrafes  = 14
	mostRatedDistance = 290
	mostRatedSpeed    = 385
	// leastRatedMsec is the plugin's test for a high frame rate: gravity must take
	// 7.9 units/s in a frame.
	leastRatedMsec = 10
	// leastSpeedPerUnit is part of its bug check: (maxspeed + prestrafe) / distance.
	leastSpeedPerUnit       = 2.1
	leastLadderSpeedPerUnit = 2.0
)

// tierScale holds the distances of one kind of jump, with a 250 units/s weapon.
type tierScale struct {
	// from is where each tier begins.
	from [len(tiers) - 1]float64
	// credible is the longest that passes the plugin's bug check.
	credible float64
}

func scaleOf(t Technique, form string) tierScale {
	type from = [len(tiers) - 1]float64
	switch {
	case form == duckBhop:
		return tierScale{from{120, 130, 140, 150, 160}, 180}
	case form == bhopInDuck:
		return tierScale{from{205, 210, 212, 215, 217}, 225}
	case t == LadderJump:
		return tierScale{from{150, 160, 170, 180, 185}, 200}
	case t.FromRunUp():
		return tierScale{from{240, 245, 250, 252, 254}, 260}
	case t == CountJump:
		return tierScale{from{250, 255, 260, 263, 265}, 277}
	case t == StandupCountJump && form == "":
		return tierScale{from{245, 250, 255, 257, 260}, 277}
	case t == StandupCountJump:
		return tierScale{from{255, 260, 265, 267, 270}, 277}
	case t == BhopJump || t == StandupBhopJump:
		return tierScale{from{230, 235, 240, 243, 245}, 253}
	case t == DropBhopJump:
		return tierScale{from{240, 250, 260, 263, 265}, 277}
	default:
		return tierScale{from{250, 255, 260, 265, 268}, 277}
	}
}

// weaponAllowance is how much the plugin lowers its distances for a slower weapon.
func weaponAllowance(maxSpeed float32) float64 { return math.Floor(0.73 * (250 - float64(maxSpeed))) }

func (s tierScale) tier(distance float64, maxSpeed float32) Tier {
	rank := 0
	for rank < len(s.from) && distance >= s.from[rank]-weaponAllowance(maxSpeed) {
		rank++
	}
	return tiers[rank]
}

// RatedJump is all that the tier of a jump with a level landing depends on.
type RatedJump struct {
	Technique Technique
	// Form is as [Approach.Technique] returns it.
	Form string
	// Stats may hold the distance alone.
	Stats    JumpStats
	Settings cs16.Settings
	Msec     int
}

// Tier returns the rank that uq_jumpstats would give the jump on a kreedz server, or
// else "none" with the reason.
func (j RatedJump) Tier() Tier {
	if why := j.refusal(); why != "" {
		none := tiers[0]
		none.Note = why
		return none
	}
	scale, stats := scaleOf(j.Technique, j.Form), j.Stats
	tier := scale.tier(stats.Distance, j.Settings.MaxSpeed())
	// A server can turn this check off, and HNS-JumpStats has none.
	least := leastSpeedPerUnit
	if j.Technique == LadderJump {
		least = leastLadderSpeedPerUnit
	}
	const bugCheck = "the bug check of uq_jumpstats, where it is on, hides a jump "
	switch {
	case tier == tiers[0]:
	case stats.Distance > scale.credible-weaponAllowance(j.Settings.MaxSpeed()):
		tier.Note = bugCheck + "this long"
	case stats.MaxSpeed > 0 && stats.MaxSpeed+stats.Prestrafe < least*stats.Distance:
		tier.Note = bugCheck + "this long for its speed"
	}
	return tier
}

// refusal says why the plugin shows no such jump, or is empty.
func (j RatedJump) refusal() string {
	if illegal := IllegalSettings(j.Settings); len(illegal) > 0 {
		return fmt.Sprintf("%s is %v, and the tiers are for the legal %v", illegal[0].Name, illegal[0].Value, illegal[0].Default)
	}
	switch {
	case !slices.Contains(WeaponSpeeds(), j.Settings.WeaponSpeed):
		return fmt.Sprintf("no weapon has a maxspeed of %v", j.Settings.WeaponSpeed)
	case j.Msec < leastRatedMsec:
		return fmt.Sprintf("uq_jumpstats fails a jump in frames under %d ms", leastRatedMsec)
	case j.Technique.FromRunUp() && !isPrestrafe(j.Stats.Prestrafe, j.Settings.MaxSpeed()):
		return "uq_jumpstats counts no long jump that takes off faster than a prestrafe can"
	case j.Stats.Strafes > mostRatedStrafes:
		return fmt.Sprintf("uq_jumpstats shows no jump of over %d strafes", mostRatedStrafes)
	case j.Stats.Distance > mostRatedDistance:
		return fmt.Sprintf("uq_jumpstats shows no jump of over %d units", mostRatedDistance)
	case j.Stats.MaxSpeed > mostRatedSpeed:
		return fmt.Sprintf("uq_jumpstats shows no jump at over %d units/s", mostRatedSpeed)
	default:
		return ""
	}
}

// IllegalSettings lists those that are not the legal ones for kreedz.
func IllegalSettings(settings cs16.Settings) []plan.Setting {
	// Any weapon is legal, and sv_bounce does nothing to a player.
	legal := cs16.Defaults()
	settings.WeaponSpeed, settings.Bounce = legal.WeaponSpeed, legal.Bounce
	return plan.Settings{Game: plan.CS16, CS16: settings}.Changed()
}
