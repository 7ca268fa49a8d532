package recorded

// Run is what a whole recording says about the player and the server.
type Run struct {
	Frames  int     `json:"frames"`
	Seconds float64 `json:"seconds"`
	// Hops counts the jumps within FOG 10 of a landing, and FOGOdds is the share of
	// them at each FOG from 1 up.
	Hops    int       `json:"hops"`
	FOGOdds []float64 `json:"fog_odds"`
	// LandingSpeed is the mean speed of the landings before them.
	LandingSpeed float64 `json:"landing_speed"`
	DuckTaps     int     `json:"duck_taps"`
	// CappedHops counts the take-offs that the speed cap cut, and SpeedLostToCap
	// sums what it took.
	CappedHops     int     `json:"capped_hops"`
	SpeedLostToCap float64 `json:"speed_lost_to_cap"`
	// Wheel is set if the player scrolled.
	Wheel *Rhythm `json:"wheel,omitempty"`
	// Turn is the degrees that the view turns in a frame of a jump, and TurnChange
	// how much that differs from the frame before.
	Turn       Spread `json:"turn"`
	TurnChange Spread `json:"turn_change"`
	// Habits go into a player's hands.
	Habits Habits `json:"-"`

	// IllegalSettings are those that were not the legal ones for kreedz.
	IllegalSettings []Illegal `json:"illegal_settings"`
	// Unexplained lists the first 100 stretches.
	UnexplainedSteps int       `json:"unexplained_steps"`
	Unexplained      []Stretch `json:"unexplained"`
	// Every flight without a distance is in one of these lists: Uncounted if it was a
	// jump, and else Others.
	UncountedJumps int         `json:"uncounted_jumps"`
	Uncounted      []Uncounted `json:"uncounted"`
	OtherFlights   int         `json:"other_flights"`
	Others         []Uncounted `json:"others"`
}

// Illegal is a setting that differs from the legal one for kreedz.
type Illegal struct {
	Name  string  `json:"name"`
	Value float32 `json:"value"`
	Legal float32 `json:"legal"`
}

// Stretch is a run of steps that the physics cannot explain.
type Stretch struct {
	FirstFrame int     `json:"first_frame"`
	Frames     int     `json:"frames"`
	Seconds    float64 `json:"seconds"`
	// What is "position" for a leap, and "speed" for a gain.
	What string `json:"what"`
}

// Spread sums up many readings.
type Spread struct {
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
	Max    float64 `json:"max"`
}

// Rhythm is how a player scrolls.
type Rhythm struct {
	Scrolls int `json:"scrolls"`
	// Gaps are the frames from one notch to the next: all of them if they are few,
	// or else a list with each length in its share.
	Gaps []int `json:"gaps"`
	// Notches is the median number in one scroll.
	Notches int `json:"notches"`
}

// Habits are what a recording shows of a player's keys and run-ups. Each is 0 if it shows nothing.
type Habits struct {
	// Prestrafe is the fastest take-off from a run, in top speeds.
	Prestrafe float64
	// OverlapMsec is the median time without a side key's push at a change of side in a jump.
	OverlapMsec int
	// ShortestPressMsec is that of a side key in a jump. One press in twenty is shorter.
	ShortestPressMsec int
	// Efficiency is what an air frame of a jump gains, in percent of the most. One in twenty gains more,
	// and none more than PeakEfficiency.
	Efficiency, PeakEfficiency int
}
