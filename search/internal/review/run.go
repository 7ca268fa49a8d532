package review

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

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

	// IllegalSettings are those that were not the legal ones for kreedz.
	IllegalSettings []Illegal `json:"illegal_settings"`
	// Unexplained and Uncounted list the first 100 of each.
	UnexplainedSteps int         `json:"unexplained_steps"`
	Unexplained      []Stretch   `json:"unexplained"`
	UncountedJumps   int         `json:"uncounted_jumps"`
	Uncounted        []Uncounted `json:"uncounted"`
}

// mostListed limits each list of a Run.
const mostListed = 100

func appendFew[Item any](list []Item, item Item) []Item {
	if len(list) == mostListed {
		return list
	}
	return append(list, item)
}

// Illegal is a setting and the value that kreedz rules ask for.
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

// histogram counts whole numbers from 0 up.
type histogram struct {
	counts []int
	total  int
}

func (h *histogram) add(value int) {
	if missing := value + 1 - len(h.counts); missing > 0 {
		h.counts = append(h.counts, make([]int, missing)...)
	}
	h.counts[value]++
	h.total++
}

// quantile returns the least value that this share of the readings do not pass.
func (h *histogram) quantile(share float64) int {
	left := int(math.Ceil(share * float64(h.total)))
	for value, count := range h.counts {
		if left -= count; left <= 0 {
			return value
		}
	}
	return 0
}

func (h *histogram) degrees() Spread {
	at := func(share float64) float64 { return float64(h.quantile(share)) * physics.DegreesPerCount }
	return Spread{at(0.5), at(0.95), at(1)}
}

// tally gathers a Run frame by frame.
type tally struct {
	Run
	msec                    int
	fogs, turns, turnChange histogram
	wheel                   wheelTally
	settings                cs16.Settings
	yaw                     physics.Angle
	turn                    int16
}

func (t *tally) seconds() float64 { return float64(t.msec) / 1000 }

func (t *tally) add(frame plan.Frame, st step, settings cs16.Settings, inJump bool) {
	if settings != t.settings {
		t.noteSettings(settings)
	}
	if st.unexplained {
		t.noteUnexplained(frame.Number, st)
	}
	turn := int16(frame.Input.Yaw - t.yaw)
	if inJump && st.broke == "" && t.Frames > 1 {
		t.turns.add(max(int(turn), -int(turn)))
		t.turnChange.add(max(int(turn)-int(t.turn), int(t.turn)-int(turn)))
	}
	t.wheel.add(frame.Input.Jump && !frame.Absent)
	t.yaw, t.turn, t.Frames, t.msec = frame.Input.Yaw, turn, t.Frames+1, t.msec+int(frame.Input.Msec)
}

func (t *tally) noteSettings(settings cs16.Settings) {
	t.settings = settings
	// Any weapon is legal, and sv_bounce does nothing to a player.
	legal := cs16.Defaults()
	settings.WeaponSpeed, settings.Bounce = legal.WeaponSpeed, legal.Bounce
	for _, setting := range (plan.Settings{Game: plan.CS16, CS16: settings}).Changed() {
		if illegal := (Illegal{setting.Name, setting.Value, setting.Default}); !slices.Contains(t.IllegalSettings, illegal) {
			t.IllegalSettings = appendFew(t.IllegalSettings, illegal)
		}
	}
}

func (t *tally) noteUnexplained(frame int, st step) {
	t.UnexplainedSteps++
	what := "speed"
	if st.broke == teleport {
		what = "position"
	}
	if n := len(t.Unexplained); n > 0 {
		if last := &t.Unexplained[n-1]; last.What == what && frame == last.FirstFrame+last.Frames {
			last.Frames++
			return
		}
	}
	t.Unexplained = appendFew(t.Unexplained, Stretch{frame, 1, t.seconds(), what})
}

func (t *tally) addTakeOff(f *flight, before, after plan.State) {
	if f.kind == tapped {
		t.DuckTaps++
	}
	if f.kind == jumped && f.approach.linked {
		t.fogs.add(f.fog - 1)
		t.LandingSpeed += f.arrival
	}
	if limit, _ := t.settings.SpeedCap(); after.Events.Capped {
		t.CappedHops++
		t.SpeedLostToCap += before.Velocity.Horizontal() - float64(limit)*cs16.CapPenalty
	}
}

func (t *tally) result() Run {
	run := t.Run
	run.Seconds, run.Hops, run.FOGOdds, run.Wheel = t.seconds(), t.fogs.total, []float64{}, t.wheel.result()
	for _, count := range t.fogs.counts {
		run.FOGOdds = append(run.FOGOdds, float64(count)/float64(run.Hops))
	}
	run.LandingSpeed /= float64(max(run.Hops, 1))
	run.Turn, run.TurnChange = t.turns.degrees(), t.turnChange.degrees()
	// Leagues allow a mean a little over the 100 frames a second that 10 ms make.
	const legalRate, mostRate = 100, 100.1
	if rate := float64(run.Frames) / run.Seconds; rate > mostRate {
		run.IllegalSettings = append(run.IllegalSettings, Illegal{"fps", float32(math.Round(10*rate) / 10), legalRate})
	}
	// Empty lists are written as such, not as null.
	run.IllegalSettings, run.Unexplained = append([]Illegal{}, run.IllegalSettings...), append([]Stretch{}, run.Unexplained...)
	run.Uncounted = append([]Uncounted{}, run.Uncounted...)
	return run
}
