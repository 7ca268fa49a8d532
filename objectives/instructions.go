package objectives

import (
	"fmt"
	"strings"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// Instruction is a run of frames that a player does in one go.
type Instruction struct {
	// FirstFrame counts from 0.
	FirstFrame int    `json:"first_frame"`
	Frames     int    `json:"frames"`
	Keys       string `json:"keys"`
	// Action is what happens on the first frame, such as "release W, jump".
	Action string `json:"action,omitempty"`
	InAir  bool   `json:"in_air"`
	// Turn is how far the view turns, in degrees and positive to the left, and
	// FastestTurn the most in one frame.
	Turn        float64 `json:"turn"`
	FastestTurn float64 `json:"fastest_turn"`
	// Speed is the horizontal speed at the end.
	Speed float64 `json:"speed"`
}

// longestGroundMsec splits a run-up, whose turn rate changes along the way.
const longestGroundMsec = 300

// Instructions retells a CS 1.6 trace as what to press and how to turn.
func Instructions(trace *plan.Trace) []Instruction {
	var list []Instruction
	var before Keys
	for frame, in := range trace.Inputs {
		state, keys := trace.States[frame], KeysOf(in)
		action := actionOf(trace, frame, before)
		inAir := !state.Events.Walked && !state.Climbing
		last := len(list) - 1
		if last < 0 || keys != before || action != "" || inAir != list[last].InAir ||
			!inAir && list[last].Frames*int(in.Msec) >= longestGroundMsec {
			list = append(list, Instruction{FirstFrame: frame, Keys: keys.String(), Action: action, InAir: inAir})
		}
		step := &list[len(list)-1]
		step.Frames++
		step.Speed, before = state.Velocity.Horizontal(), keys
		if frame > 0 {
			turn := (in.Yaw - trace.Inputs[frame-1].Yaw).Signed()
			step.Turn, step.FastestTurn = step.Turn+turn, max(step.FastestTurn, turn, -turn)
		}
	}
	return list
}

func actionOf(trace *plan.Trace, frame int, before Keys) string {
	in, from := trace.Inputs[frame], trace.Before(frame)
	var actions []string
	add := func(happens bool, action string) {
		if happens {
			actions = append(actions, action)
		}
	}
	onGround := from.OnGround || frame == 0
	add(frame == 0 && trace.States[0].Climbing, fmt.Sprintf("on the ladder, look %.1f° up", -in.Pitch.Signed()))
	add(from.Climbing && !trace.States[frame].Climbing, "leave the ladder")
	add(before&Forward != 0 && KeysOf(in)&Forward == 0, "release W")
	add(in.Duck && !from.DuckHeld && onGround, "tap duck")
	add(in.Duck && !from.DuckHeld && !onGround, "hold duck")
	add(!in.Duck && from.Ducked, "release duck")
	add(in.Jump && !from.JumpHeld, "jump")
	add(trace.States[frame].Events.Walked && !trace.States[frame].OnGround, "run off the edge")
	return strings.Join(actions, ", ")
}
