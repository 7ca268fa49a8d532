package objectives

import "math"

// Technique is a kreedz jump, by the community's definition. The measured
// flight is the last jump. It ends with a landing duck, level with its take-off.
type Technique string

// The techniques.
const (
	// LongJump is run, prestrafe, jump.
	LongJump Technique = "lj"
	// HighJump is a long jump off an edge over a deep drop.
	HighJump Technique = "hj"
	// CountJump has one duck tap before the jump, DoubleCountJump two and
	// MultiCountJump three or more.
	CountJump       Technique = "cj"
	DoubleCountJump Technique = "dcj"
	MultiCountJump  Technique = "mcj"
	// StandupCountJump lands its duck tap ducked.
	StandupCountJump Technique = "scj"
	// WeirdJump runs off a ledge and jumps on landing.
	WeirdJump Technique = "wj"
	// BhopJump follows a jump, and StandupBhopJump one that lands ducked.
	BhopJump        Technique = "bj"
	StandupBhopJump Technique = "sbj"
	// DropBhopJump follows a jump from a ledge.
	DropBhopJump Technique = "drop-bj"
	// DropCountJump is a count jump after a fall or a jump from a ledge.
	DropCountJump Technique = "drop-cj"
)

// HopRunUp is a jump after as many hops as it takes to gather speed. It is a way across
// a gap on a server without the speed cap. No plugin ranks it, and Techniques leaves it out.
const HopRunUp Technique = "hops"

// MaxTechniqueFOG is the longest stay on the ground after which the flight before
// it still counts as part of a jump's technique.
const MaxTechniqueFOG = 10

// Techniques lists every Technique.
func Techniques() []Technique {
	return []Technique{
		LongJump, HighJump, CountJump, DoubleCountJump, MultiCountJump, StandupCountJump,
		WeirdJump, BhopJump, StandupBhopJump, DropBhopJump, DropCountJump,
	}
}

// Drops reports whether the technique starts on a ledge.
func (t Technique) Drops() bool { return t == WeirdJump || t == DropBhopJump || t == DropCountJump }

// FromRunUp reports whether the technique jumps straight from its run-up, with
// no landing before it.
func (t Technique) FromRunUp() bool { return t == LongJump || t == HighJump }

// Title returns the technique's name in words.
func (t Technique) Title() string {
	return map[Technique]string{
		LongJump: "long jump", HighJump: "high jump", CountJump: "count jump", DoubleCountJump: "double count jump",
		MultiCountJump: "multi count jump", StandupCountJump: "stand-up count jump", WeirdJump: "weird jump",
		BhopJump: "bhop jump", StandupBhopJump: "stand-up bhop jump", DropBhopJump: "drop bhop jump",
		DropCountJump: "drop count jump", HopRunUp: "jump after a run-up of hops",
	}[t]
}

// Tier is the rank that uq_jumpstats gives a distance in chat.
type Tier struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

var tiers = [...]Tier{{"none", "none"}, {"good", "grey"}, {"pro", "green"}, {"holy", "blue"}, {"leet", "red"}, {"god", "red"}}

// Tier returns the rank of a distance. The thresholds are uq_jumpstats' own for
// sv_airaccelerate 10, moved for the weapon's speed as it moves its limits.
func (t Technique) Tier(distance float64, maxSpeed float32) Tier {
	var from [len(tiers) - 1]float64
	switch t {
	case LongJump, HighJump:
		from = [...]float64{240, 245, 250, 252, 254}
	case CountJump:
		from = [...]float64{250, 255, 260, 263, 265}
	case StandupCountJump:
		from = [...]float64{245, 250, 255, 257, 260}
	case BhopJump, StandupBhopJump:
		from = [...]float64{230, 235, 240, 243, 245}
	case DropBhopJump:
		from = [...]float64{240, 250, 260, 263, 265}
	default:
		from = [...]float64{250, 255, 260, 265, 268}
	}
	distance += math.Floor(0.73 * (250 - float64(maxSpeed)))
	rank := 0
	for rank < len(from) && distance >= from[rank] {
		rank++
	}
	return tiers[rank]
}
