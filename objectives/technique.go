package objectives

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

// LadderJump climbs off the top of a ladder without a jump, and lands level with that top. It starts on
// no floor, and Techniques leaves it out.
const LadderJump Technique = "ladder"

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
		DropCountJump: "drop count jump", HopRunUp: "jump after a run-up of hops", LadderJump: "ladder jump",
	}[t]
}
