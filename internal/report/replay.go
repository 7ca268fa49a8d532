package report

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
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
}

// NewReplay wraps a trace as an answer.
func NewReplay(trace *plan.Trace) *Replay {
	r := &Replay{Header: newHeader("replay", trace.Plan), Frames: len(trace.States), trace: trace}
	r.States = make([]ReplayState, len(trace.States))
	for i, s := range trace.States {
		r.States[i] = ReplayState{s.Origin, s.Velocity, s.OnGround, s.Ducked, s.Stamina}
	}
	return r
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
	return d
}
