// Package plan holds what every search returns and every tape stores: a
// world, a start and frame-exact input. [Plan.Replay] runs one on the game's
// exact step, and is where every reported figure comes from.
package plan

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Limits of a plan.
const (
	MaxFrames = 1_000_000
	MaxBoxes  = 10_000
	// MaxCoordinate also limits the components of a starting velocity.
	MaxCoordinate = 10_000_000
)

// Plan is everything needed to repeat a piece of movement.
type Plan struct {
	Settings Settings
	// Map, if any, comes before the boxes in the world.
	Map    *Map
	Boxes  []physics.Box
	Start  Start
	Inputs []physics.Input
	// Live makes the world that of a running server: entities act, and falls
	// hurt. Without it the world holds still. For Quake 3 it has no options.
	Live *server.Live
	// Teleports says that the teleports of a still CS 1.6 world act on the player.
	Teleports bool
	// SolidEntities says that a Quake 3 map's solid entities block the player, each where it
	// rests, and BrushesOnly that its patches and liquids are left out. Tapes up to format 4 mean that.
	SolidEntities, BrushesOnly bool
	// Limits change no frame, but say when a run has failed.
	Limits Limits
}

// Layout returns the entities of the plan's map, under its rules, or nil if it has none.
func (p *Plan) Layout() *world.Map { return p.Map.Layout(p.Settings) }

// CS16Map returns the plan's CS 1.6 map, or nil.
func (p *Plan) CS16Map() *world.Map {
	if p.Map == nil {
		return nil
	}
	return p.Map.CS16
}

// State is the player after a frame. Quake 3 has no stamina, no ladders, and a duck that takes no time.
type State struct {
	cs16.Player
	// Events says what the frame did on the way.
	Events cs16.Events
}

// Trace is a plan with the state after each of its frames.
type Trace struct {
	*Plan
	States []State
	// LiveStates has one for each state if the world is live, and is otherwise nil.
	LiveStates []LiveState
	// Opposed, if set, marks the frames of a recording in which opposite keys
	// were down together. Move values do not show that.
	Opposed []bool
}

// Before returns the state that a frame began in. Frames count from 0.
func (t *Trace) Before(frame int) State {
	if frame > 0 {
		return t.States[frame-1]
	}
	return State{Player: t.Start.player()}
}

// End returns the state after the last frame.
func (t *Trace) End() State { return t.Before(len(t.States)) }

// Floor returns a flat floor at z = 0 that reaches at least this far from the
// origin in every direction.
func Floor(reach float64) physics.Box {
	half := float32(8192)
	for float64(half) < reach+64 {
		half *= 2
	}
	return physics.Box{Min: physics.Vec3{X: -half, Y: -half, Z: -64}, Max: physics.Vec3{X: half, Y: half}}
}
