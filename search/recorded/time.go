package recorded

import "github.com/hopsolve/hopsolve/physics"

// Delay is one way to lose time.
type Delay string

// The delays. Even stands for none.
const (
	Stop        Delay = "stop"
	BadFOG      Delay = "bad FOG"
	OverCap     Delay = "over the cap"
	ExtraHop    Delay = "extra hop"
	LongerLine  Delay = "longer line"
	WeakStrafes Delay = "weak strafes"
	Fell        Delay = "fall"
	OtherWay    Delay = "another way"
	// Bump is speed that a wall takes in the air, and Plodding a slow run, climb or swim.
	Bump     Delay = "bump"
	Plodding Delay = "slow on foot"
	Even     Delay = "even"
)

// TimeLoss is the frames that one cause costs. They are negative where it costs the other run more.
type TimeLoss struct {
	Cause  Delay   `json:"cause"`
	Frames float64 `json:"frames"`
}

// Split is one section of two runs. Each pair has the first run's figure, and then the second's.
type Split struct {
	Name       string `json:"name"`
	Frames     [2]int `json:"frames"`
	Difference int    `json:"difference_frames"`
	// Cause is the greatest of the Losses that go the way of the Difference. Those add up to it, apart from rounding.
	Cause  Delay      `json:"cause"`
	Losses []TimeLoss `json:"losses"`
	// To is where it ends, after Ends frames of each run's file, and Speeds are the mean ones along the way.
	To     physics.Vec3 `json:"to"`
	Ends   [2]int       `json:"ends"`
	Speeds [2]float64   `json:"speeds"`
}

// Mistake is a place where a run loses time to one cause.
type Mistake struct {
	Section string `json:"section"`
	TimeLoss
	// At is where it begins, after Seconds on the run's clock, and Until when it is over.
	At      physics.Vec3 `json:"at"`
	Seconds float64      `json:"seconds"`
	Until   float64      `json:"until"`
	// From is firm ground before it, from which to practise.
	From physics.Vec3 `json:"from"`
}

// Gap is how far the first run is behind, at some time on its clock. Both are in seconds.
type Gap struct {
	Seconds float64 `json:"seconds"`
	Behind  float64 `json:"behind"`
}

// Splits set one run against another.
type Splits struct {
	// Msec is the length of the frames that all figures count: the runs' own, or 10 if those differ.
	Msec int `json:"msec"`
	// Times are the runs' frames, and Difference the first's less the second's.
	Times      [2]int  `json:"times"`
	Difference int     `json:"difference_frames"`
	Sections   []Split `json:"sections"`
	// Practice has the first run's costliest mistakes, the worst first.
	Practice []Mistake `json:"practice"`
	Along    []Gap     `json:"along"`
}

// Section is one of a run by itself, with the delays that need no other run to be seen.
type Section struct {
	Name    string  `json:"name"`
	Frames  int     `json:"frames"`
	Seconds float64 `json:"seconds"`
	// Cause is the greatest of the Losses.
	Cause  Delay        `json:"cause"`
	Losses []TimeLoss   `json:"losses"`
	To     physics.Vec3 `json:"to"`
}
