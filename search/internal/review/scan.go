package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

const (
	// longestFlight is in frames. The window keeps from two to four times as many.
	longestFlight = 4096
	// runUpMsec is how much of a run-up a clip keeps.
	runUpMsec = 2000
)

// flight is the stretch in the air that the scanner is in.
type flight struct {
	// from is the state at which its clip begins. It and takeOff count steps.
	from, takeOff int
	fog, frame    int
	time          float64
	kind          objectives.Departure
	// floor is the height that it left, and arrival the speed at the landing before.
	floor            float32
	arrival          float64
	ducked, climbing bool
	edgeFriction     bool
	// ladder is the one that it climbed off, if it may be a ladder jump.
	ladder *world.Feature
	// runSpeed is the highest in the last frames on the ground.
	runSpeed float64
	approach approach
}

// approach is what came before a take-off, and the step at which it began.
type approach struct {
	objectives.Approach
	from int
}

// landing returns the approach that this flight makes for the next.
func (f flight) landing(at plan.State) approach {
	next := f.approach.Then(objectives.Hop{
		Departure: f.kind, Drop: float64(f.floor - feet(at)), LeftDucked: f.ducked, LandedDucked: at.Ducked, FromLadder: f.climbing,
	})
	if next.Hops > 1 {
		return approach{next, f.approach.from}
	}
	return approach{next, f.from}
}

// scanner cuts a stream of frames into flights.
type scanner struct {
	follower
	// scene has no World if the recording has none.
	scene scenery
	found func(recorded.Jump, Ledger, Clip) error
	run   tally

	// window holds the latest steps, the first of which is step number base.
	window  plan.Trace
	blocked []bool
	base    int

	flight *flight
	// aloft says that the latest step was part of a flight.
	aloft bool
	// stay is the step that the player landed in, and approach what came before it.
	stay     int
	approach approach
}

// Scan reads a recording to its end, or until ctx is done. It calls found for
// each jump, with a clip that is valid only during the call.
func Scan(ctx context.Context, recording *plan.Recording, found func(recorded.Jump, Ledger, Clip) error) (recorded.Run, error) {
	s := &scanner{follower: follower{source: recording.Source}, found: found}
	s.window.Plan = &plan.Plan{Settings: plan.Defaults(plan.CS16)}
	if recording.Scene != nil {
		s.scene = sceneryOf(recording.Scene)
	}
	const framesPerLook = 1 << 14
	for frame, err := range recording.Frames {
		if err == nil {
			err = s.take(frame)
		}
		if err != nil {
			return recorded.Run{}, err
		}
		if s.now()%framesPerLook == framesPerLook-1 && ctx.Err() != nil {
			break
		}
	}
	err := s.end(s.now(), recorded.CutOff)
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
		s.run.add(frame, st, s.settings, s.flight != nil && s.flight.kind == objectives.Jumped)
	}
	s.remember(frame, st)
	if s.flight == nil && !first && !st.OnGround && (st.broke == "" || st.broke == recorded.Deflected) {
		s.takeOff(frame, before, st)
	}
	if !first {
		s.listDeparture(frame, before, st)
	}
	if st.broke == "" && s.flight != nil && s.now()-s.flight.takeOff >= longestFlight {
		st.broke = recorded.TooLong
	}
	switch {
	case first || st.broke != "":
		err := s.end(s.now()-1, st.broke)
		if s.restart(st, first); st.broke == recorded.Ladder && inFlight(st.State) {
			s.flight.frame, s.flight.time, s.flight.ladder = frame.Number, s.run.secondsBefore(frame), s.ladderLeft(before, frame.Input)
			s.flight.from, s.flight.arrival = s.now()-1, before.Velocity.Horizontal()
		}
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
	if last := len(w.Inputs) - 1; last >= 0 && s.source != plan.FromDemo && s.source != plan.FromBot {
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
		s.flight = &flight{from: s.now(), takeOff: s.now(), floor: feet(st.State), climbing: st.broke == recorded.Ladder}
		if first && st.Stamina > 0 {
			// The stamina timer says how long ago the player jumped, and so from where.
			seconds := (max(cs16.JumpStamina-st.Stamina, 0) + float32(s.window.Inputs[0].Msec)) / 1000
			s.flight.floor -= max(seconds*(st.Velocity.Z+s.stated.Gravity*seconds/2), 0)
		}
		if st.broke == recorded.Jumpbug || first && st.Stamina > 0 {
			s.flight.kind = objectives.Unseen
		}
	case first && st.Stamina > 0:
		// A tape that starts with the stamina timer running starts on a landing.
		s.approach = approach{Approach: objectives.Approach{}.Then(objectives.Hop{Departure: objectives.Jumped, LandedDucked: st.Ducked})}
		// That jump is not in the recording, so it leads into nothing.
		s.approach.AfterJump = false
	}
}

func (s *scanner) takeOff(frame plan.Frame, before plan.State, st step) {
	now := s.now()
	f := &flight{
		from: max(s.stay, now-runUpMsec/int(frame.Input.Msec)), takeOff: now, fog: now - s.stay,
		frame: frame.Number, time: s.run.secondsBefore(frame), floor: feet(before), ducked: st.Ducked,
		arrival: before.Velocity.Horizontal(), kind: objectives.DepartureOf(before, st.State),
	}
	if f.fog <= objectives.MaxTechniqueFOG && s.approach.Hops > 0 {
		f.approach = s.approach
		f.arrival = max(f.arrival, s.window.States[s.stay-s.base].Velocity.Horizontal())
	}
	lately := s.window.States[max(s.stay+1, now-objectives.MaxTechniqueFOG)-s.base:]
	f.edgeFriction = slices.ContainsFunc(lately, func(state plan.State) bool { return state.Events.AtEdge })
	for _, state := range lately[:max(len(lately)-1, 0)] {
		f.runSpeed = max(f.runSpeed, state.Velocity.Horizontal())
	}
	s.flight = f
	s.run.addTakeOff(f, before, st.State)
}

// end closes the flight at that step, and reports it if it was a jump.
func (s *scanner) end(last int, broke recorded.Break) error {
	f := s.flight
	if s.flight = nil; f == nil || f.kind != objectives.Jumped && f.ladder == nil {
		return nil
	}
	from := f.from
	if f.approach.Hops > 0 {
		from = f.approach.from
	}
	low, high := max(from-s.base, 0), last-s.base+1
	scene := &plan.Plan{Settings: plan.Settings{Game: plan.CS16, CS16: s.settings}, Inputs: s.window.Inputs[low:high]}
	trace := &plan.Trace{Plan: scene, States: s.window.States[low:high], Opposed: s.window.Opposed[low:high]}
	whole := objectives.Flight{TakeOff: f.takeOff - s.base - low, Landing: high - low - 1, Landed: broke == "", FOG: f.fog}
	clip, ok := newClip(trace, whole)
	reason := cmp.Or(broke, recorded.Stunted)
	if f.ladder != nil {
		clip, reason = Clip{trace: trace, flight: whole, landing: recorded.OnFloor, ladder: &f.ladder.Bounds}, recorded.FromLadder
		ok = whole.Landed && whole.Landing > whole.TakeOff && objectives.LandsLevelWith(f.ladder.Bounds, trace.End())
	}
	if !ok {
		s.run.addUncounted(recorded.Uncounted{TakeOffFrame: f.frame, Seconds: f.time, Reason: reason}, true)
		return nil
	}
	if broke == recorded.Edgebug {
		// The jump was measured before it came so low, and the edgebug begins a flight of its own.
		frames := last + 1 - f.takeOff
		s.run.addUncounted(recorded.Uncounted{TakeOffFrame: f.frame + frames, Seconds: f.time + float64(frames*clip.msec())/1000, Reason: recorded.Edgebug}, true)
	}
	jump := recorded.Jump{
		TakeOffFrame: f.frame, Seconds: f.time, JumpStats: clip.Measure(), Landing: clip.landing, Settings: s.settings, Msec: clip.msec(),
		Capped: trace.States[whole.TakeOff].Events.Capped, DuckTaps: f.approach.Taps, AfterJump: f.approach.AfterJump,
		LandedDucked: clip.end().Ducked,
	}
	if limit, capped := s.settings.SpeedCap(); capped {
		jump.LandingSpeed, jump.SpeedCap = f.arrival, objectives.LevelCap(limit, trace.States[whole.TakeOff].Events.CapVZ)
	}
	s.run.habits.addGains(clip, s.blocked[low:high])
	ledger := newLedger(clip, jump.JumpStats, f.arrival, s.blocked[low:high])
	for i := range jump.StrafeRows {
		jump.StrafeRows[i].FirstFrame += f.frame - whole.TakeOff
	}
	if f.ladder != nil {
		jump.Technique = objectives.LadderJump
		return s.found(jump, ledger, clip)
	}
	if s.scene.World != nil {
		jump.Edge, jump.Block = clip.edgeAndBlock(s.scene)
	}
	// Without a world, edge friction shows a deep drop too.
	clip.deep = s.scene.World == nil && f.edgeFriction || objectives.OverDeepDrop(s.scene.World, f.floor, trace.States[whole.TakeOff:])
	if jump.Technique, jump.Form = f.approach.Technique(f.ducked, clip.deep); jump.Technique.Drops() {
		jump.Drop = f.approach.Drop
	}
	return s.found(jump, ledger, clip)
}
