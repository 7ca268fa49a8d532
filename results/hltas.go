package results

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/hltas"
)

const (
	// idleMsec is the frame length before and after the plan.
	idleMsec = 10
	// settleFrames outlast any stamina, and finish a duck.
	settleFrames = 200
	// restFrames let the ground flag settle after a placement.
	restFrames = 5
)

// WriteHLTAS writes a CS 1.6 plan as a script for Bunnymod XT, which starts the
// player at origin. It refuses, before writing, what CheckScript does.
func WriteHLTAS(w io.Writer, p *plan.Plan, origin physics.Vec3) error {
	if whole := p.Whole(); whole != p {
		origin, p = whole.Start.Origin.Add(origin.Sub(p.Start.Origin)), whole
	}
	if err := CheckScript(p); err != nil {
		return err
	}
	wait, _ := staminaWait(p)
	s := script{out: bufio.NewWriter(w)}
	fmt.Fprint(s.out, "version 1\nhlstrafe_version 5\nframes\n")
	s.introduce(p)
	place := func(velocity physics.Vec3) string {
		return "bxt_ch_set_pos " + coordinates(origin) + ";bxt_ch_set_vel " + coordinates(velocity)
	}
	idle := physics.Input{Msec: idleMsec, Pitch: p.Inputs[0].Pitch, Yaw: p.Inputs[0].Yaw, Duck: p.Start.Ducked}

	s.comment("settle: stamina runs out, keys are released, the view is set")
	s.frames(1, idle, setUpCommands(p.Settings))
	s.frames(settleFrames, idle, "")
	s.frames(1, idle, place(physics.Vec3{}))
	s.frames(restFrames, idle, "")
	if wait > 0 {
		s.comment("lead-up: a jump, and a wait until its stamina is down to %s", decimal(p.Start.Stamina))
		jump, first := idle, idle
		jump.Jump, first.Msec = true, uint16((wait-1)%idleMsec+1)
		s.frames(1, jump, "")
		s.frames(1, first, place(physics.Vec3{}))
		s.frames((wait-1)/idleMsec, idle, "")
	}
	s.comment(hltas.PlanBegins)
	s.plan(p, place(p.Start.Velocity))
	s.comment(hltas.PlanEnds)
	last := p.Inputs[len(p.Inputs)-1]
	s.frames(1, physics.Input{Msec: idleMsec, Pitch: last.Pitch, Yaw: last.Yaw}, "cl_forwardspeed 400;cl_backspeed 400;cl_sidespeed 400;cl_upspeed 320")
	s.flush()
	return s.out.Flush()
}

// staminaWait returns the milliseconds after a jump at which the timer is that
// of the plan's start. No command sets it.
func staminaWait(p *plan.Plan) (int, error) {
	stamina := p.Start.Stamina
	if stamina == 0 {
		return 0, nil
	}
	wait := min(max(math.Round(cs16.JumpStamina-float64(stamina)), 1), math.Floor(cs16.JumpStamina))
	// The tolerance only forgives digits that were left off in typing.
	if reached := cs16.JumpStamina - float32(wait); math.Abs(float64(reached-stamina)) > 1e-4 {
		return 0, fault.BadInput("a script cannot start with stamina (fuser2) %v, which no jump leaves: use 0 or %.6f", stamina, reached)
	}
	leadUp := *p
	leadUp.Start = plan.Start{Origin: p.Start.Origin, Ducked: p.Start.Ducked}
	leadUp.Inputs = []physics.Input{{Msec: idleMsec, Jump: true, Duck: p.Start.Ducked}}
	trace, err := leadUp.Replay()
	if err == nil && trace.End().Stamina == 0 {
		err = fault.BadInput("a script cannot start with stamina (fuser2) where the player cannot jump: start on the ground, or with 0")
	}
	return int(wait), err
}

func decimal(value float32) string { return strconv.FormatFloat(float64(value)+0, 'f', -1, 32) }

func coordinates(v physics.Vec3) string {
	return decimal(v.X) + " " + decimal(v.Y) + " " + decimal(v.Z)
}

// weaponSetting is the one setting that is no console variable.
const weaponSetting = "maxspeed"

// setUpCommands sets every movement setting, since the game may have any values.
func setUpCommands(settings plan.Settings) string {
	commands := "sv_cheats 1;bxt_anglespeed_cap 0;bxt_speed_scaling 0;bxt_bhopcap 1;bxt_autojump 0;bxt_remove_stamina 0;bxt_timer_reset"
	for _, setting := range settings.All() {
		if setting.Name != weaponSetting {
			commands += ";" + setting.Name + " " + decimal(setting.Value)
		}
	}
	return commands
}

// script writes frame bulks, and merges those that are alike.
type script struct {
	out    *bufio.Writer
	before physics.Input
	// The pending bulk is fields, count and commands.
	fields, commands string
	count            int
}

func (s *script) introduce(p *plan.Plan) {
	s.comment("Made by hopsolve %s. Playback through Bunnymod XT has not been tried.", Version())
	s.comment("Joining a server with Bunnymod XT loaded can get you a VAC ban. Play this only in a local game.")
	s.comment(hltas.WeaponPrefix+"%s.", decimal(p.Settings.CS16.WeaponSpeed))
	if p.Map != nil && shapesOf(p) == nil {
		// The quotes escape whatever could end the comment's line.
		s.comment("Load the map %+q first.", filepath.Base(p.Map.Path))
	} else {
		s.comment("The plan was made on boxes: it needs a place with the same floors around the start.")
	}
	if p.Map != nil && p.Map.Entities != "" {
		s.comment("The plan was made with the entities of a .ent file, which the game must load too.")
	}
	if c := p.Settings.CS16; c.EnableBunnyHopping > 0 || c.AutoBunnyHopping > 0 {
		s.comment("The bunnyhopping settings need a game library that has them, such as ReGameDLL.")
	}
}

// plan writes its frames, with a comment at each section. Bunnymod XT's timer runs when the map's does.
func (s *script) plan(p *plan.Plan, place string) {
	commands, comments := map[int]string{0: place}, map[int]string{}
	if run, err := p.Replay(); err == nil && len(run.States) > 0 {
		counted, timed := run.TimedRun()
		if timed {
			commands[counted.Start] += ";bxt_timer_start"
			commands[counted.Stop] += ";bxt_timer_stop"
		} else {
			counted = plan.TimedRun{Start: -1, Stop: len(run.States) - 1}
		}
		for _, section := range objectives.Sections(run, objectives.Card(run), counted) {
			comments[section.FirstFrame] = fmt.Sprintf("section: %s, %.2f s", section.Name, section.Seconds)
		}
	}
	for frame, in := range p.Inputs {
		if comments[frame] != "" {
			s.comment("%s", comments[frame])
		}
		s.frames(1, in, strings.TrimPrefix(commands[frame], ";"))
	}
}

func (s *script) comment(format string, args ...any) {
	s.flush()
	fmt.Fprintf(s.out, "// "+format+"\n", args...)
}

func (s *script) flush() {
	if s.count > 0 {
		fmt.Fprintln(s.out, strings.TrimSuffix(fmt.Sprintf("%s|%d|%s", s.fields, s.count, s.commands), "|"))
	}
	s.count = 0
}

func (s *script) frames(count int, in physics.Input, commands string) {
	keys, buttons := []byte("------"), []byte("------")
	for place, key := range []struct {
		letter       byte
		variable     string
		size, before int16
	}{
		{'f', "cl_forwardspeed", in.Forward, s.before.Forward},
		{'l', "cl_sidespeed", -in.Side, -s.before.Side},
		{'r', "cl_sidespeed", in.Side, s.before.Side},
		{'b', "cl_backspeed", -in.Forward, -s.before.Forward},
		{'u', "cl_upspeed", in.Up, s.before.Up},
		{'d', "cl_upspeed", -in.Up, -s.before.Up},
	} {
		if key.size <= 0 {
			continue
		}
		// A key counts half on the frame that it goes down.
		if key.before <= 0 {
			key.size *= 2
		}
		keys[place], commands = key.letter, strings.TrimPrefix(fmt.Sprintf("%s;%s %d", commands, key.variable, key.size), ";")
	}
	if in.Jump {
		buttons[0] = 'j'
	}
	if in.Duck {
		buttons[1] = 'd'
	}
	if in.Use {
		buttons[2] = 'u'
	}
	// Frame times and angles are cut, not rounded, so each aims a little past its value.
	const halfStep = physics.DegreesPerCount / 2
	pitch := "0"
	if in.Pitch != 0 {
		pitch = fmt.Sprintf("%.6f", in.Pitch.Signed()+math.Copysign(halfStep, in.Pitch.Signed()))
	}
	seconds := fmt.Sprintf("0.%03d000010", in.Msec)
	if in.Msec == idleMsec {
		seconds = "0.010000001"
	}
	fields := fmt.Sprintf("----------|%s|%s|%s|%.6f|%s", keys, buttons, seconds, in.Yaw.Degrees()+halfStep, pitch)
	if fields != s.fields || commands != s.commands {
		s.flush()
	}
	s.fields, s.commands, s.count, s.before = fields, commands, s.count+count, in
}
