package results

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// The fields of a frame bulk.
const (
	autoField = iota
	keysField
	buttonsField
	timeField
	yawField
	pitchField
	countField
	commandsField
	bulkFields
)

// automatic names what each place of a bulk's first field turns on.
var automatic = [...]string{
	"automatic strafing", "automatic strafing", "automatic strafing", "leaving the ground at the best speed (lgagst)", "automatic jumping",
	"automatic duck taps", "automatic jumpbugs", "ducking before a collision", "ducking before the ground", "ducking with a jump",
}

// idleLines change nothing while no automatic action is on.
var idleLines = []string{"seed", "buttons", "lgagstminspeed", "strafing", "render_yaw_override", "render_pitch_override"}

func refuseAutomatic(what string) error {
	return fault.BadInput("the script uses %s, which only the game can play: record a demo of it, and give that", what)
}

// scriptReader plays the client's part of a script.
type scriptReader struct {
	plan *plan.Plan
	// placed says that the script has put the player somewhere, and unscaled that the client does not limit moves.
	placed, unscaled bool
	last             physics.Input
	// held are the last frame's direction keys, spare is the milliseconds that it left over, and stamina what its jumps have.
	held    string
	spare   float64
	stamina float32
	// idleEnd counts the last frames, if they only put the speed settings back.
	idleEnd int
}

// parseHLTAS reads a script from the last frame that places the player, or else from a start.
func parseHLTAS(text string, from *physics.Vec3) (*plan.Plan, error) {
	r := scriptReader{plan: &plan.Plan{Settings: plan.Defaults(plan.CS16)}}
	number, inFrames := 0, false
	for line := range strings.Lines(text) {
		number++
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		var err error
		switch {
		case !inFrames:
			inFrames = word == "frames"
		case word == "" || strings.HasPrefix(word, "//") || slices.Contains(idleLines, word):
		case !strings.Contains(word, "|"):
			err = refuseAutomatic("the line " + fault.Quote(word))
		default:
			err = r.readBulk(strings.TrimSpace(line))
		}
		if err != nil {
			return nil, fault.AtLine(number, err)
		}
	}
	switch r.plan.Inputs = r.plan.Inputs[:len(r.plan.Inputs)-r.idleEnd]; {
	case !inFrames:
		return nil, fault.BadInput(`a script needs the line "frames" after its header`)
	case from != nil:
		r.plan.Start.Origin = *from
	case !r.placed:
		return nil, fault.BadInput("the script never places the player with bxt_ch_set_pos: give its start with --from")
	}
	return r.plan, r.plan.Settings.Validate()
}

func (r *scriptReader) readBulk(line string) error {
	var fields [bulkFields]string
	copy(fields[:], strings.SplitN(line, "|", bulkFields))
	if at := strings.IndexFunc(fields[autoField], func(c rune) bool { return c != '-' }); at >= 0 {
		return refuseAutomatic(automatic[min(at, len(automatic)-1)])
	}
	values := [bulkFields]float64{yawField: r.last.Yaw.Degrees(), pitchField: r.last.Pitch.Signed()}
	for field, name := range [...]string{timeField: "the frame time", yawField: "the yaw", pitchField: "the pitch", countField: "the count"} {
		if text := strings.TrimSpace(fields[field]); name != "" && text != "-" && text != "" {
			var err error
			if values[field], err = textfile.Number(name, text); err != nil {
				return err
			}
		}
	}
	count := max(values[countField], 1)
	err := fault.First(fault.Range("the frame time", values[timeField], 0.001, hltasMaxMsec/1000.0+1e-6), fault.Range("the yaw", values[yawField], -1e6, 1e6),
		fault.Range("the pitch", values[pitchField], -180, 180), fault.Range("the number of frames", float64(len(r.plan.Inputs))+count, 1, plan.MaxFrames))
	for i := 0; err == nil && i < int(count); i++ {
		var speeds keySpeeds
		if speeds, err = r.run(fields[commandsField]); err == nil {
			r.addFrame(fields[keysField], fields[buttonsField], speeds, values)
		}
	}
	if r.idleEnd = 0; strings.Trim(fields[keysField]+fields[buttonsField], "-") == "" && strings.Contains(fields[commandsField], "cl_forwardspeed") {
		r.idleEnd = min(int(count), len(r.plan.Inputs))
	}
	return err
}

// keySpeeds holds the client's variables that a bulk sets, by name.
type keySpeeds map[string]float32

// run does a bulk's commands, as far as they bear on movement.
func (r *scriptReader) run(commands string) (speeds keySpeeds, err error) {
	speeds = keySpeeds{}
	for command := range strings.SplitSeq(commands, ";") {
		name, rest, _ := strings.Cut(strings.TrimSpace(command), " ")
		name, rest = strings.ToLower(name), strings.Trim(rest, `" `)
		value, notNumber := textfile.Number(name, rest)
		switch {
		case name == "bxt_ch_set_pos":
			r.plan.Inputs, r.placed, r.plan.Start = nil, true, plan.Start{Stamina: r.stamina, Ducked: r.last.Duck}
			r.plan.Start.Origin, err = ParseVec(name, rest)
		case name == "bxt_ch_set_vel" && len(r.plan.Inputs) > 0:
			err = fault.BadInput("bxt_ch_set_vel in the middle of a run is no input")
		case name == "bxt_ch_set_vel":
			r.plan.Start.Velocity, err = ParseVec(name, rest)
		case name == "bxt_speed_scaling":
			r.unscaled, err = value == 0, notNumber
		case name == "bxt_autojump" && value != 0, strings.HasPrefix(name, "+bxt_tas_"):
			err = refuseAutomatic(name)
		case strings.HasPrefix(name, "cl_") && strings.HasSuffix(name, "speed"):
			speeds[name], err = float32(value), fault.First(notNumber, fault.Range(name, value, 0, 2*cs16.MaxMove))
		case slices.ContainsFunc(r.plan.Settings.All(), func(s plan.Setting) bool { return s.Name == name }):
			err = fault.First(notNumber, r.plan.Settings.Set(name, float32(value)))
		}
		if err != nil {
			return nil, err
		}
	}
	return speeds, nil
}

func (r *scriptReader) addFrame(keys, buttons string, speeds keySpeeds, values [bulkFields]float64) {
	top := r.plan.Settings.CS16.MaxSpeed()
	// Left alone, a key sends the top speed at once. A variable that the bulk sets counts half as the key goes down.
	send := func(key, variable string) float32 {
		speed, set := speeds[variable]
		switch {
		case !strings.Contains(keys, key):
			return 0
		case set && !strings.Contains(r.held, key):
			return speed / 2
		default:
			return cmp.Or(speed, top)
		}
	}
	move := physics.Vec3{
		X: send("f", "cl_forwardspeed") - send("b", "cl_backspeed"), Y: send("r", "cl_sidespeed") - send("l", "cl_sidespeed"),
		Z: send("u", "cl_upspeed") - send("d", "cl_upspeed"),
	}
	if length := move.Length(); length > top && !r.unscaled {
		move = move.Scale(top / length)
	}
	// The engine carries what is left of a millisecond into the next frame.
	const rounding = 1e-4
	r.spare += 1000 * values[timeField]
	in := physics.Input{
		Msec: uint16(r.spare + rounding), Yaw: sentAngle(float32(values[yawField])), Pitch: sentAngle(float32(values[pitchField])),
		Forward: sentMove(move.X), Side: sentMove(move.Y), Up: sentMove(move.Z),
		Jump: strings.Contains(buttons, "j"), Duck: strings.Contains(buttons, "d"), Use: strings.Contains(buttons, "u"),
	}
	if r.stamina = max(r.stamina-float32(in.Msec), 0); in.Jump && !r.last.Jump {
		r.stamina = cs16.JumpStamina
	}
	r.plan.Inputs, r.last, r.held, r.spare = append(r.plan.Inputs, in), in, keys, r.spare-float64(in.Msec)
}
