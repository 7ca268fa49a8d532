// Package gaze makes a run fit to watch: its view turns a little in each frame, and looks about where the player goes.
//
// A push depends only on the sum of the view and the angle of the move values, so the view can be chosen after the search. Of the
// many pairs that push the same way, some round to the very same bits, so the run itself does not change. Only ladders, swimming and
// the use key are bound to the view, and a search keeps those frames within reach of each other.
package gaze

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// MostTurn is the degrees that a steady view may turn in a frame, its yaw and its pitch together.
const MostTurn = 15

// plannedTurn is in counts. It leaves room to pick among the views around the planned one, and for a human's own turn.
const plannedTurn = (MostTurn - 1) / physics.DegreesPerCount

// View is where a frame looks.
type View struct{ Yaw, Pitch physics.Angle }

// Of returns an input's.
func Of(in physics.Input) View { return View{in.Yaw, in.Pitch} }

// turnTo returns the counts to another view.
func (v View) turnTo(other View) (yaw, pitch float64) {
	return float64(int16(other.Yaw - v.Yaw)), float64(int16(other.Pitch)) - float64(int16(v.Pitch))
}

func (v View) apart(other View) float64 { return math.Hypot(v.turnTo(other)) }

// toward returns the view after a turn of at most some counts.
func (v View) toward(other View, counts float64) View {
	yaw, pitch := v.turnTo(other)
	if share := counts / math.Hypot(yaw, pitch); share < 1 {
		return View{v.Yaw + physics.Angle(int(yaw*share)), v.Pitch + physics.Angle(int(pitch*share))}
	}
	return other
}

// Within returns the view nearest to another that some frames can turn to.
func (v View) Within(frames int, wanted View) View {
	return v.toward(wanted, float64(frames)*plannedTurn)
}

// Reaches reports whether some frames of a steady view can turn to another.
func (v View) Reaches(frames int, other View) bool {
	return v.apart(other) <= float64(frames)*plannedTurn+(MostTurn/physics.DegreesPerCount-plannedTurn)
}

// Binds reports whether a frame between two states depends on its view, and not just on the way that it pushes.
func Binds(before, after *cs16.Player, in physics.Input) bool {
	return after.Climbing || before.Water >= cs16.WaistDeep || in.Use
}

// WidestTurn returns the most degrees by which some inputs turn from one to the next, and the index of the later.
func WidestTurn(inputs []physics.Input) (degrees float64, frame int) {
	for i := 1; i < len(inputs); i++ {
		if turn := Of(inputs[i-1]).apart(Of(inputs[i])) * physics.DegreesPerCount; turn > degrees {
			degrees, frame = turn, i
		}
	}
	return degrees, frame
}
