// Package demokit writes CS 1.6 demos and replay bots' files for tests.
package demokit

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// The layout of the demos that are built here.
const (
	DemoHeader = 544
	// DemoPlay is where the first frame of play begins, and DemoFrame the size of each.
	DemoPlay  = DemoHeader + 2*demoHead
	DemoFrame = demoHead + demoBody + len(DemoMessage)
	// DemoHealth is where a frame keeps the player's health.
	DemoHealth = demoHead + 144
	// DemoMessage is every frame's network message.
	DemoMessage = `\name\Somebody\*sid\STEAM_0:1:2345`

	demoHead, demoBody = 9, 468
)

// Demo returns a trace as a CS 1.6 client would record it. Its first frame is
// the trace's start.
func Demo(trace *plan.Trace) []byte {
	var data bytes.Buffer
	_ = WriteDemo(&data, trace, 1)
	return data.Bytes()
}

// WriteDemo writes a demo that plays a trace that many times.
func WriteDemo(w io.Writer, trace *plan.Trace, times int) error {
	out, put := bufio.NewWriter(w), binary.LittleEndian.PutUint32
	length := times*(len(trace.States)+1)*DemoFrame + demoHead
	header := make([]byte, DemoPlay)
	copy(header, "HLDEMO")
	put(header[8:], 5)
	put(header[12:], 48)
	copy(header[16:], "test_floor")
	copy(header[276:], "cstrike")
	put(header[540:], uint32(DemoPlay+length))
	header[DemoHeader], header[DemoHeader+demoHead] = 5, 5
	_, _ = out.Write(header)
	number := 0
	for range times {
		for frame, err := range trace.Frames {
			if err != nil {
				return err
			}
			number++
			_, _ = out.Write(demoFrame(frame, number))
		}
	}
	tail := make([]byte, demoHead+4+2*92)
	tail[0], tail[demoHead] = 5, 2
	loading, play := tail[demoHead+4:], tail[demoHead+4+92:]
	put(loading[84:], DemoHeader)
	put(loading[88:], 2*demoHead)
	put(play, 1)
	put(play[84:], DemoPlay)
	put(play[88:], uint32(length))
	_, _ = out.Write(tail)
	return out.Flush()
}

func demoFrame(frame plan.Frame, number int) []byte {
	data := make([]byte, DemoFrame)
	data[0] = 1
	binary.LittleEndian.PutUint32(data[5:], uint32(number))
	body := data[demoHead:]
	floats := func(at int, values ...float32) {
		for i, value := range values {
			binary.LittleEndian.PutUint32(body[at+4*i:], math.Float32bits(value))
		}
	}
	cut := func(at int, v physics.Vec3, step float64) {
		for axis := range 3 {
			floats(at+4*axis, float32(math.Trunc(float64(v.Axis(axis))/step)*step))
		}
	}
	bit := func(set bool, value byte) byte {
		if set {
			return value
		}
		return 0
	}
	state, in, s := frame.State, frame.Input, frame.Settings
	body[84], body[88], body[144], body[238] = bit(state.OnGround, 1), state.Water, 100, byte(in.Msec)
	cut(92, state.Velocity, plan.DemoVelocityStep)
	cut(104, state.Origin, plan.DemoOriginStep)
	floats(124, float32(17-bit(state.Ducked, 5)))
	floats(240, float32(in.Pitch.Signed()), float32(in.Yaw.Degrees()), 0, float32(in.Forward), float32(in.Side), float32(in.Up))
	binary.LittleEndian.PutUint16(body[266:], buttonsOf(in))
	floats(288, s.Gravity, s.StopSpeed, s.ServerSpeed, 500, s.Accelerate, s.AirAccelerate, 10, s.Friction, s.EdgeFriction, 1, 1, s.Bounce, s.StepSize, s.MaxVelocity)
	body[464] = byte(len(DemoMessage))
	copy(body[demoBody:], DemoMessage)
	return data
}

// Hops returns a plan that runs for 20 frames on a flat floor, jumps, and hops
// at each of these FOGs. It strafes in the air, and ends on its last landing.
func Hops(fogs ...int) *plan.Plan {
	const runUp, strafeFrames, turn = 20, 16, 300
	p := &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(1e5)},
		Start: plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 250}},
	}
	sim, player := cs16.NewSim(p.Settings.CS16, p.World()), cs16.Player{Origin: p.Start.Origin, Velocity: p.Start.Velocity}
	var yaw physics.Angle
	play := func(in physics.Input) {
		in.Msec, in.Yaw = 10, yaw
		sim.Step(&player, in)
		p.Inputs = append(p.Inputs, in)
	}
	for _, fog := range append([]int{runUp + 1}, fogs...) {
		for range fog - 1 {
			play(physics.Input{Forward: 250})
		}
		play(physics.Input{Jump: true})
		for frame := strafeFrames / 2; !player.OnGround; frame++ {
			left := int16(1 - frame/strafeFrames%2*2)
			yaw += physics.Angle(turn * left)
			play(physics.Input{Side: -250 * left})
		}
	}
	return p
}

// Eased returns a trace as a client would store it whose prediction misses after each landing and teleport.
func Eased(trace *plan.Trace) *plan.Trace {
	lags, eased, since := [...]float32{0.9, 0.8, 0.63, 0.48, 0.35, 0.24, 0.15, 0.08, 0.03}, *trace, math.MaxInt32
	eased.States = slices.Clone(trace.States)
	for i := 2; i < len(eased.States); i++ {
		if since++; since > len(lags)+1 && trace.States[i-1].OnGround && !trace.States[i-2].OnGround || trace.States[i].Events.Teleported {
			since = 0
		}
		if at := &eased.States[i].Origin; since < len(lags) {
			*at = at.AddScaled(lags[since], eased.States[i-1].Origin.Sub(*at))
		}
	}
	return &eased
}

// TextNav returns a trace as kz_wrbot keeps it: with the frames' numbers, or else with the move values.
func TextNav(trace *plan.Trace, numbered bool) string {
	var text strings.Builder
	for frame, err := range trace.Frames {
		if err != nil {
			break
		}
		in, at, v := frame.Input, frame.State.Origin, frame.State.Velocity
		if numbered {
			fmt.Fprintf(&text, "%d|", frame.Number+2)
		}
		fmt.Fprintf(&text, "ASD|%d|%.4f|%.4f|%.3f|%.3f|%.3f|%.3f|%.3f|%.3f", buttonsOf(in), in.Pitch.Signed(), in.Yaw.Degrees(), at.X, at.Y, at.Z, v.X, v.Y, v.Z)
		if !numbered {
			fmt.Fprintf(&text, "|%d|%d", in.Forward, in.Side)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func buttonsOf(in physics.Input) (buttons uint16) {
	for bit, down := range [...]bool{1: in.Jump, 2: in.Duck, 3: in.Forward > 0, 4: in.Forward < 0, 5: in.Use, 9: in.Side < 0, 10: in.Side > 0} {
		if down {
			buttons |= 1 << bit
		}
	}
	return buttons
}
