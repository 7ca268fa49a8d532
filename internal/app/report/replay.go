package report

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
)

// Replay is the answer to what a tape does.
type Replay struct {
	Header
	Frames int `json:"frames"`
	// States holds the player after each frame.
	States []ReplayState `json:"states"`

	trace *plan.Trace
}

// ReplayState is one row of a trace.
type ReplayState struct {
	Origin   physics.Vec3 `json:"origin"`
	Velocity physics.Vec3 `json:"velocity"`
	Ground   bool         `json:"ground"`
	Ducked   bool         `json:"ducked"`
	Stamina  float32      `json:"fuser2"`
	// ReplayLive is nil in a still world.
	*ReplayLive
}

// ReplayLive is what a live world adds to a row.
type ReplayLive struct {
	Health  float32         `json:"health"`
	Base    physics.Vec3    `json:"base_velocity"`
	On      int             `json:"on"`
	Watched *server.Watched `json:"watched,omitempty"`
}

// NewReplay wraps a trace as an answer. noTape, if set, says why its input alone does not lead to it.
func NewReplay(trace *plan.Trace, noTape error) *Replay {
	r := &Replay{Header: newHeader("replay", trace.Plan), Frames: len(trace.States), trace: trace}
	if noTape != nil {
		r.setPlan(nil)
		r.Warnings = append(r.Warnings, noTape.Error()+": the rows are what the script does, and will not replay by themselves")
	}
	r.States = make([]ReplayState, len(trace.States))
	for i, s := range trace.States {
		r.States[i] = ReplayState{s.Origin, s.Velocity, s.OnGround, s.Ducked, s.Stamina, nil}
	}
	for i := range trace.LiveStates {
		live := &trace.LiveStates[i]
		if r.States[i].ReplayLive = (&ReplayLive{Health: live.Health, Base: live.Base, On: live.On}); trace.Live.Watch != 0 {
			r.States[i].Watched = &live.Watched
		}
	}
	r.Warnings = slices.Concat(r.Warnings, failures(trace.Failures()), q3MapWarnings(trace))
	return r
}

// failures names the first frame in which each thing goes wrong for a run.
func failures(all []plan.Failure) (warnings []string) {
	for _, failure := range all {
		warnings = append(warnings, failure.String())
	}
	return warnings
}

// Document says where the tape ends.
func (r *Replay) Document() Document {
	d := Document{Title: "Replay of " + counted(r.Frames, "frame")}
	if len(r.States) > 0 {
		end := r.States[len(r.States)-1]
		d.Facts = []Fact{
			{"ends at", fmt.Sprintf("%.2f %.2f %.2f", end.Origin.X, end.Origin.Y, end.Origin.Z)},
			{"speed", figure(end.Velocity.Horizontal())},
		}
	}
	if timed, ok := r.trace.TimedRun(); ok {
		d.Verdict = Fact{"timer", figure(float64(r.trace.Msec(timed))/1000) + " s"}
	}
	return d
}

func (r *Replay) charts() []chart.Chart { return traceCharts(r.trace) }
