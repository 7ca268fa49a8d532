package review

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// mostListed limits the lists of settings and of unexplained steps.
const mostListed = 100

func appendFew[Item any](list []Item, item Item) []Item {
	if len(list) == mostListed {
		return list
	}
	return append(list, item)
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

func (h *histogram) degrees() recorded.Spread {
	at := func(share float64) float64 { return float64(h.quantile(share)) * physics.DegreesPerCount }
	return recorded.Spread{Median: at(0.5), P95: at(0.95), Max: at(1)}
}

// tally gathers a Run frame by frame.
type tally struct {
	recorded.Run
	msec                    int
	fogs, turns, turnChange histogram
	wheel                   wheelTally
	habits                  habitTally
	settings                cs16.Settings
	yaw                     physics.Angle
	turn                    int16
}

func (t *tally) seconds() float64 { return float64(t.msec) / 1000 }

// secondsBefore returns the time at which the latest frame began.
func (t *tally) secondsBefore(latest plan.Frame) float64 {
	return float64(t.msec-int(latest.Input.Msec)) / 1000
}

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
	t.habits.add(frame, inJump)
	t.wheel.add(frame.Input.Jump && !frame.Absent)
	t.yaw, t.turn, t.Frames, t.msec = frame.Input.Yaw, turn, t.Frames+1, t.msec+int(frame.Input.Msec)
}

func (t *tally) noteSettings(settings cs16.Settings) {
	t.settings = settings
	for _, setting := range objectives.IllegalSettings(settings) {
		if illegal := (recorded.Illegal{Name: setting.Name, Value: setting.Value, Legal: setting.Default}); !slices.Contains(t.IllegalSettings, illegal) {
			t.IllegalSettings = appendFew(t.IllegalSettings, illegal)
		}
	}
}

func (t *tally) noteUnexplained(frame int, st step) {
	t.UnexplainedSteps++
	what := "speed"
	if st.broke == recorded.Teleport {
		what = "position"
	}
	if n := len(t.Unexplained); n > 0 {
		if last := &t.Unexplained[n-1]; last.What == what && frame == last.FirstFrame+last.Frames {
			last.Frames++
			return
		}
	}
	t.Unexplained = appendFew(t.Unexplained, recorded.Stretch{FirstFrame: frame, Frames: 1, Seconds: t.seconds(), What: what})
}

func (t *tally) addTakeOff(f *flight, before, after plan.State) {
	if f.fog > objectives.MaxTechniqueFOG && f.approach.Hops == 0 && (f.kind == objectives.Jumped || f.kind == objectives.Tapped) {
		t.habits.prestrafe = max(t.habits.prestrafe, f.runSpeed/float64(t.settings.MaxSpeed()))
	}
	if f.kind == objectives.Tapped {
		t.DuckTaps++
	}
	if f.kind == objectives.Jumped && f.approach.Hops > 0 {
		t.fogs.add(f.fog - 1)
		t.LandingSpeed += f.arrival
	}
	if limit, _ := t.settings.SpeedCap(); after.Events.Capped {
		t.CappedHops++
		t.SpeedLostToCap += before.Velocity.Horizontal() - float64(limit)*cs16.CapPenalty
	}
}

func (t *tally) result() recorded.Run {
	run := t.Run
	run.Seconds, run.Hops, run.FOGOdds, run.Wheel = t.seconds(), t.fogs.total, []float64{}, t.wheel.result()
	for _, count := range t.fogs.counts {
		run.FOGOdds = append(run.FOGOdds, float64(count)/float64(run.Hops))
	}
	run.LandingSpeed /= float64(max(run.Hops, 1))
	run.Habits = t.habits.result()
	run.Turn, run.TurnChange = t.turns.degrees(), t.turnChange.degrees()
	// Leagues allow a mean a little over the 100 frames a second that 10 ms make.
	const legalRate, mostRate = 100, 100.1
	if rate := float64(run.Frames) / run.Seconds; rate > mostRate {
		run.IllegalSettings = append(run.IllegalSettings, recorded.Illegal{Name: "fps", Value: float32(math.Round(10*rate) / 10), Legal: legalRate})
	}
	// Empty lists are written as such, not as null.
	run.IllegalSettings, run.Unexplained = append([]recorded.Illegal{}, run.IllegalSettings...), append([]recorded.Stretch{}, run.Unexplained...)
	run.Uncounted, run.Others = inOrder(run.Uncounted), inOrder(run.Others)
	return run
}
