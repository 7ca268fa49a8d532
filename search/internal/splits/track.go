// Package splits says where one run loses time against another, and why.
//
// Each run becomes a track, which knows its falls and what each slow frame is owed to. Anchors are the moments at
// which both pass one place. Between anchors the difference in time is split into length and speed, and speed into its
// causes, so that the parts add up to the whole. The work is in proportion to the frames.
package splits

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Run is the frames of a trace that count.
type Run struct {
	*plan.Trace
	plan.TimedRun
}

// Frames counts them.
func (r Run) Frames() int { return r.TimedRun.Frames() }

// track is a run frame by frame. A moment on it is the frames that have passed, with any fraction.
type track struct {
	Run
	// at, msec and length are the player's place, the time and the way gone after each number of frames.
	at           []physics.Vec3
	msec, length []float64
	paces        []pace
	// landings are the moments at which a flight ends.
	landings []int
}

func newTrack(run Run) *track {
	t := &track{Run: run, at: []physics.Vec3{run.Standing(run.Before(run.Start + 1))}, msec: []float64{0}, length: []float64{0}}
	for i := range run.Frames() {
		s := t.state(i)
		at := run.Standing(*s)
		way := at.Sub(t.at[i]).Horizontal()
		if s.Events.Teleported {
			way = 0
		} else if isHeld(s) {
			way = float64(at.Sub(t.at[i]).Length())
		}
		t.at, t.msec, t.length = append(t.at, at), append(t.msec, t.msec[i]+float64(run.Inputs[run.Start+1+i].Msec)), append(t.length, t.length[i]+way)
		if i > 0 && s.OnGround && !t.state(i-1).OnGround {
			t.landings = append(t.landings, i+1)
		}
	}
	t.paces = t.findPaces()
	t.markFalls()
	return t
}

func isHeld(s *plan.State) bool { return s.Climbing || s.Water >= cs16.WaistDeep }

func (t *track) frames() int { return len(t.at) - 1 }

// state returns the one that a frame ends in.
func (t *track) state(frame int) *plan.State { return &t.States[t.Start+1+frame] }

func (t *track) speed(frame int) float64 {
	return 1000 * (t.length[frame+1] - t.length[frame]) / (t.msec[frame+1] - t.msec[frame])
}

// between returns a running total at a moment.
func between(totals []float64, moment float64) float64 {
	whole := min(int(moment), len(totals)-2)
	return totals[whole] + (moment-float64(whole))*(totals[whole+1]-totals[whole])
}

func (t *track) place(moment float64) physics.Vec3 { return t.at[int(math.Round(moment))] }

// within yields each frame that lies between two moments, with the milliseconds of it that do.
func (t *track) within(from, to float64, visit func(frame int, msec float64)) {
	for frame := int(from); float64(frame) < to; frame++ {
		visit(frame, (min(to, float64(frame+1))-max(from, float64(frame)))*(t.msec[frame+1]-t.msec[frame]))
	}
}

// sections returns those of the run. A teleport in a fall begins no stage.
func (t *track) sections() []objectives.Section {
	shown := *t.Trace
	shown.States = slices.Clone(t.States)
	for frame, p := range t.paces {
		if p.fallen {
			shown.States[t.Start+1+frame].Events.Teleported = false
		}
	}
	return objectives.Sections(&shown, objectives.Card(&shown), t.TimedRun)
}

// firmGround returns where the player last stood on something that stays, and from there the place a run-up earlier.
func (t *track) firmGround(frame int) physics.Vec3 {
	const runUp = 150
	blocks, firm, gone := objectives.BhopBlocksOf(t.Plan), t.Before(t.Start+1), -1.0
	for i := t.Start + frame; i >= 0 && gone < runUp; i-- {
		s := &t.States[i]
		if gone >= 0 {
			gone += s.Origin.Sub(t.States[i+1].Origin).Horizontal()
		}
		if s.OnGround && (i <= t.Start || !t.paces[i-t.Start-1].fallen) && !slices.ContainsFunc(blocks, func(block physics.Box) bool { return objectives.StandsOn(s, block) }) {
			firm, gone = *s, max(gone, 0)
		}
	}
	return t.Standing(firm)
}
