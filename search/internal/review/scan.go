package review

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

const (
	// longestFlight is in frames. The window keeps from two to four times as many.
	longestFlight = 4096
	// runUpMsec is how much of a run-up a clip keeps.
	runUpMsec = 2000
)

// Landing says where a jump came down.
type Landing string

// The landings.
const (
	// OnFloor is level with the take-off.
	OnFloor Landing = "floor"
	// OnEdge is level too, but on the very edge of a block. With no floor under
	// it before then, the flight was not ended early by the game's 2-unit snap.
	OnEdge Landing = "edge"
	// Lower is a failed jump or a jump down, measured at its take-off's level.
	Lower Landing = "lower"
	// Higher is a jump up, which no plugin counts.
	Higher Landing = "higher"
)

// Jump is one jump or hop of a recording.
type Jump struct {
	// TakeOffFrame counts from 0, and Seconds is the time of play before it.
	TakeOffFrame int                  `json:"takeoff_frame"`
	Seconds      float64              `json:"seconds"`
	Technique    objectives.Technique `json:"technique"`
	// Form names a variety that has no technique of its own, such as "duck bhop".
	Form string `json:"form,omitempty"`
	objectives.JumpStats
	Landing Landing `json:"landing"`
	// Capped says that the speed cap cut the take-off.
	Capped bool `json:"capped"`
	// SpeedCap is the speed above which a jump is cut, and LandingSpeed the one
	// that the stay before it began with. Both are 0 where there is no cap.
	LandingSpeed float64 `json:"landing_speed,omitempty"`
	SpeedCap     float64 `json:"speed_cap,omitempty"`
	// DuckTaps counts those before the jump, and Drop is the fall before it.
	DuckTaps int     `json:"duck_taps,omitempty"`
	Drop     float64 `json:"drop,omitempty"`

	// Settings and Msec are those of the flight.
	Settings cs16.Settings `json:"-"`
	Msec     int           `json:"-"`
	// AfterJump says that another jump is part of its approach.
	AfterJump bool `json:"-"`

	ledger ledger
}

// Uncounted is a jump that has no distance.
type Uncounted struct {
	TakeOffFrame int     `json:"takeoff_frame"`
	Seconds      float64 `json:"seconds"`
	Reason       Break   `json:"reason"`
}

// flight is the stretch in the air that the scanner is in.
type flight struct {
	// from is the state at which its clip begins. It and takeOff count steps.
	from, takeOff int
	fog, frame    int
	time          float64
	kind          flightKind
	// floor is the height that it left, and arrival the speed at the landing before.
	floor            float32
	arrival          float64
	ducked, climbing bool
	edgeFriction     bool
	approach         approach
}

// scanner cuts a stream of frames into flights.
type scanner struct {
	follower
	scene *world.World
	found func(Jump, Clip) error
	run   tally

	// window holds the latest steps, the first of which is step number base.
	window  plan.Trace
	blocked []bool
	base    int

	flight *flight
	// stay is the step that the player landed in, and approach what came before it.
	stay     int
	approach approach
}

// Scan reads a recording to its end, or until ctx is done. It calls found for
// each jump, with a clip that is valid only during the call.
func Scan(ctx context.Context, recording *plan.Recording, found func(Jump, Clip) error) (Run, error) {
	s := &scanner{follower: follower{source: recording.Source}, found: found}
	s.window.Plan = &plan.Plan{Settings: plan.Defaults(plan.CS16)}
	if recording.Scene != nil {
		s.scene = recording.Scene.World()
	}
	const framesPerLook = 1 << 14
	for frame, err := range recording.Frames {
		if err == nil {
			err = s.take(frame)
		}
		if err != nil {
			return Run{}, err
		}
		if s.now()%framesPerLook == framesPerLook-1 && ctx.Err() != nil {
			break
		}
	}
	err := s.end(s.now(), cutOff)
	return s.run.result(), err
}

// now returns the number of the latest step.
func (s *scanner) now() int { return s.base + len(s.window.States) - 1 }

func (s *scanner) take(frame plan.Frame) error {
	before, first := s.at, s.now() < 0
	st := step{State: frame.State}
	if first {
		s.at = frame.State
		s.configure(frame.Settings)
	} else {
		st = s.follow(frame)
		s.run.add(frame, st, s.settings, s.flight != nil && s.flight.kind == jumped)
	}
	s.remember(frame, st)
	if s.flight == nil && !first && !st.OnGround && (st.broke == "" || st.broke == deflected) {
		s.takeOff(frame, before, st)
	}
	if st.broke == "" && s.flight != nil && s.now()-s.flight.takeOff >= longestFlight {
		st.broke = tooLong
	}
	switch {
	case first || st.broke != "":
		err := s.end(s.now()-1, st.broke)
		s.restart(st, first)
		return err
	case s.flight != nil && st.OnGround:
		landed := *s.flight
		s.stay, s.approach = s.now(), landed.landing(st.State)
		return s.end(s.now(), "")
	}
	return nil
}

func (s *scanner) remember(frame plan.Frame, st step) {
	w := &s.window
	if len(w.States) == 4*longestFlight {
		const old = 2 * longestFlight
		w.States, w.Inputs, w.Opposed = slices.Delete(w.States, 0, old), slices.Delete(w.Inputs, 0, old), slices.Delete(w.Opposed, 0, old)
		s.blocked, s.base = slices.Delete(s.blocked, 0, old), s.base+old
	}
	if last := len(w.Inputs) - 1; last >= 0 && s.source != plan.FromDemo {
		frame.Opposed = objectives.Opposed(w.Inputs[last], frame.Input, w.Opposed[last])
	}
	w.States, w.Inputs, w.Opposed = append(w.States, st.State), append(w.Inputs, frame.Input), append(w.Opposed, frame.Opposed)
	s.blocked = append(s.blocked, st.blocked)
}

// restart forgets what led up to this step.
func (s *scanner) restart(st step, first bool) {
	s.stay, s.approach = s.now(), approach{}
	switch {
	case !st.OnGround:
		s.flight = &flight{from: s.now(), takeOff: s.now(), floor: feet(st.State), climbing: st.broke == ladder}
		if first && st.Stamina > 0 {
			// The stamina timer says how long ago the player jumped, and so from where.
			seconds := (max(cs16.JumpStamina-st.Stamina, 0) + float32(s.window.Inputs[0].Msec)) / 1000
			s.flight.floor -= max(seconds*(st.Velocity.Z+s.stated.Gravity*seconds/2), 0)
		}
		if st.broke == jumpbug || first && st.Stamina > 0 {
			s.flight.kind = unseenJump
		}
	case first && st.Stamina > 0:
		// A tape that starts with the stamina timer running starts on a landing.
		s.approach = approach{linked: true, last: jumped, landedDucked: st.Ducked}
	}
}

func (s *scanner) takeOff(frame plan.Frame, before plan.State, st step) {
	now, seconds := s.now(), float64(frame.Input.Msec)/1000
	f := &flight{
		from: max(s.stay, now-runUpMsec/int(frame.Input.Msec)), takeOff: now, fog: now - s.stay,
		frame: frame.Number, time: s.run.seconds() - seconds, floor: feet(before), ducked: st.Ducked,
		arrival: before.Velocity.Horizontal(),
	}
	switch {
	case st.Events.Jumped:
		f.kind = jumped
	case before.InDuck && st.Origin.Z > before.Origin.Z+cs16.DuckDrop/2:
		f.kind = tapped
	}
	if f.fog <= objectives.MaxTechniqueFOG && s.approach.linked {
		f.approach = s.approach
		f.arrival = max(f.arrival, s.window.States[s.stay-s.base].Velocity.Horizontal())
	}
	lately := s.window.States[max(s.stay+1, now-objectives.MaxTechniqueFOG)-s.base:]
	f.edgeFriction = slices.ContainsFunc(lately, func(state plan.State) bool { return state.Events.AtEdge })
	s.flight = f
	s.run.addTakeOff(f, before, st.State)
}

// end closes the flight at that step, and reports it if it was a jump.
func (s *scanner) end(last int, broke Break) error {
	f := s.flight
	if s.flight = nil; f == nil || f.kind != jumped {
		return nil
	}
	from := f.from
	if f.approach.linked {
		from = f.approach.from
	}
	low, high := max(from-s.base, 0), last-s.base+1
	scene := &plan.Plan{Settings: plan.Settings{Game: plan.CS16, CS16: s.settings}, Inputs: s.window.Inputs[low:high]}
	trace := &plan.Trace{Plan: scene, States: s.window.States[low:high], Opposed: s.window.Opposed[low:high]}
	whole := objectives.Flight{TakeOff: f.takeOff - s.base - low, Landing: high - low - 1, Landed: broke == "", FOG: f.fog}
	clip, ok := newClip(trace, whole)
	if !ok {
		s.run.Uncounted = appendFew(s.run.Uncounted, Uncounted{f.frame, f.time, broke})
		s.run.UncountedJumps++
		return nil
	}
	jump := Jump{
		TakeOffFrame: f.frame, Seconds: f.time, JumpStats: clip.Measure(), Landing: clip.landing, Settings: s.settings, Msec: clip.msec(),
		Capped: trace.States[whole.TakeOff].Events.Capped, DuckTaps: f.approach.taps, AfterJump: f.approach.hasJump,
	}
	if limit, capped := s.settings.SpeedCap(); capped {
		jump.LandingSpeed, jump.SpeedCap = f.arrival, objectives.LevelCap(limit, trace.States[whole.TakeOff].Events.CapVZ)
	}
	jump.ledger = newLedger(clip, jump.JumpStats, f.arrival, s.blocked[low:high])
	for i := range jump.StrafeRows {
		jump.StrafeRows[i].FirstFrame += f.frame - whole.TakeOff
	}
	clip.deep = s.overDeepDrop(f, trace.States[whole.TakeOff:])
	if jump.Technique, jump.Form = f.technique(clip.deep); jump.Technique.Drops() {
		jump.Drop = f.approach.drop
	}
	return s.found(jump, clip)
}
