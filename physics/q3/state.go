package q3

import (
	"math/bits"
	"slices"
)

// State is the player and the map's entities between two frames. It is a plain value.
type State struct {
	Player
	Clocks
	Progress
}

// Clocks change in any frame. They are in milliseconds.
type Clocks struct {
	// Now counts from the start, and submerged from the last breath.
	Now, submerged int32
	// lastPad is the one that the frame before touched, counted from 1, or 0.
	lastPad int32
}

// Progress is what entities and damage have done. Few frames change it.
type Progress struct {
	// Health is 0 once the player is dead, and then frames do nothing.
	Health int32
	// Running says that the run timer does.
	Running bool
	// started and stopped are that timer's times.
	started, stopped int32
	score            int32
	// hasteEnds and suitEnds are 0 without the powerup. burnsAt is when lava can hurt again.
	hasteEnds, suitEnds, burnsAt int32
	// nextDelay is when the first of the waits is over that must then fire, or 0.
	nextDelay int32
	// late is a note for the run timer that a delay has left, after the timer's turn in its frame, and lateBy the trigger that led to it.
	late   class
	lateBy int32
	passed uint64
	spent  [mostSpent / 64]uint64
	waits  [mostWaits]wait
}

// A State tells so many checkpoints apart, things that act once, and triggers that are waiting at one time.
const mostCheckpoints, mostSpent, mostWaits = 64, 256, 16

// wait is an actor that rests, or a delay that runs.
type wait struct {
	actor, until int32
	// by is the trigger that has led to it.
	by int32
}

// FullHealth is what a tape starts with.
const FullHealth = 100

// Start returns the state before the first frame.
func Start(p Player) State { return State{Player: p, Progress: Progress{Health: FullHealth}} }

// RunTimer is DeFRaG's.
type RunTimer struct {
	Msec        int32
	Checkpoints uint8
	Running     bool
}

// RunTimer returns what it shows at some time.
func (p *Progress) RunTimer(now int32) RunTimer {
	if !p.Running {
		now = p.stopped
	}
	return RunTimer{now - p.started, uint8(bits.OnesCount64(p.passed)), p.Running}
}

// Hasted reports whether the player has haste.
func (p *Progress) Hasted() bool { return p.hasteEnds > 0 }

// spend reports whether something that acts once had not yet done so.
func (p *Progress) spend(a *actor) bool {
	word, bit := &p.spent[a.bit/64], uint64(1)<<(a.bit%64)
	fresh := *word&bit == 0
	*word |= bit
	return fresh
}

func (st *State) isWaiting(a *actor) bool {
	return slices.ContainsFunc(st.waits[:], func(w wait) bool { return int(w.actor) == a.id && w.until > st.Now })
}

// beginWait reports false if there is no room. A delay keeps its place until it has fired.
func (st *State) beginWait(a, by *actor, all []*actor) bool {
	at := slices.IndexFunc(st.waits[:], func(w wait) bool { return int(w.actor) == a.id && w.until > 0 })
	if at < 0 {
		at = slices.IndexFunc(st.waits[:], func(w wait) bool { return w.until == 0 || w.until <= st.Now && all[w.actor].class != delay })
	}
	if at >= 0 {
		st.waits[at] = wait{int32(a.id), max(st.Now+a.wait, 1), int32(by.id)}
	}
	return at >= 0
}
