package bounce

import "slices"

// Verdict says whether one way off a ledge overbounces.
type Verdict struct {
	Way Way `json:"way"`
	// Sticky says that the player may rest anywhere in the window on the ledge,
	// as after an earlier overbounce.
	Sticky bool `json:"sticky"`
	Works  bool `json:"works"`
	// Bounce is the fall, if it works. A sticky one starts midway in Offsets.
	Bounce *Bounce `json:"bounce,omitempty"`
	// Offsets are the least and the most resting offset that work, if Sticky.
	Offsets []float64 `json:"offsets,omitempty"`
	// Outcomes are what the frame after the fall can make of it.
	Outcomes []Outcome `json:"outcomes,omitempty"`
}

// Name returns "go", "sticky jump" and so on.
func (v Verdict) Name() string {
	if v.Sticky {
		return "sticky " + string(v.Way)
	}
	return string(v.Way)
}

// Gives reports whether one of the outcomes is of a kind.
func (v Verdict) Gives(kind Kind) bool {
	return slices.ContainsFunc(v.Outcomes, func(o Outcome) bool { return o.Kind == kind })
}

// Kind is where an overbounce sends the player.
type Kind string

// The kinds.
const (
	Vertical   Kind = "vertical"
	Horizontal Kind = "horizontal"
	Diagonal   Kind = "diagonal"
	// Cancelled says that the speed of the fall is lost.
	Cancelled Kind = "cancelled"
)

// Key is what is held in the frame that bounces.
type Key string

// The keys.
const (
	NoKey   Key = "none"
	Forward Key = "forward"
	Back    Key = "back"
	JumpKey Key = "jump"
)

// Outcome is the frame after a fall that ended in the window.
type Outcome struct {
	// Speed is the horizontal speed of the landing.
	Speed float64 `json:"speed"`
	Key   Key     `json:"key"`
	Kind  Kind    `json:"kind"`
	// Horizontal and Vertical are the speeds afterwards.
	Horizontal float64 `json:"horizontal"`
	Vertical   float64 `json:"vertical"`
}

// Neighbours are the nearest whole heights, or 0 for none.
type Neighbours struct {
	Below int `json:"below,omitempty"`
	Above int `json:"above,omitempty"`
}

// Alternatives are the nearest changes that make one way overbounce.
type Alternatives struct {
	Way     Way        `json:"way"`
	Heights Neighbours `json:"heights"`
	// Msec lists frame lengths that work at the height asked about, nearest first.
	Msec []int `json:"msec"`
}

// Drop is all that is known of one height before any input is searched.
type Drop struct {
	// Verdicts are for go, jump, sticky go and sticky jump.
	Verdicts []Verdict `json:"verdicts"`
	// Alternatives has an entry for each way that does not work.
	Alternatives []Alternatives `json:"alternatives"`
	// Safe are heights at which neither go nor jump overbounces, and SafeSticky
	// those at which they do not from any resting offset.
	Safe       Neighbours `json:"safe"`
	SafeSticky Neighbours `json:"safe_sticky"`
}
