package hltas

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

// command is one of the console's that bears on the run.
type command struct {
	name string
	do   func(*player) error
}

// maxCommands limits those of one line, which run in each of its frames. Harmless ones do not count.
const maxCommands = 64

// harmless matches the commands that change only what is drawn, heard, recorded or logged, how fast the script plays, or the mouse.
var harmless = regexp.MustCompile(`^(` +
	`(r|gl|hud|snd|s|m|con|net|scr|voice|bxt_hud|bxt_show|bxt_cam|bxt_cap|bxt_fade|bxt_wallhack|bxt_viewmodel|bxt_disable|bxt_timer|bxt_tas_editor|bxt_tas_studio)_\w+|` +
	`echo|say|say_team|clear|developer|condebug|volume|mp3volume|play|speak|spk|stopsound|gamma|brightness|crosshair|snapshot|screenshot|sensitivity|name|` +
	`record|stop|bxt_record|bxt_autorecord|startmovie|endmovie|status|timeleft|[+]showscores|[+]reload|bind|unbind|` +
	`fps_max|fps_override|ex_interp|rate|pausable|unpause|sv_cheats|default_fov|thirdperson|firstperson|` +
	`cl_(bob\w*|showfps|lw|lc|cmdrate|updaterate|righthand|dynamiccrosshair|crosshair\w+|weather|shadows|minmodels|pitchup|pitchdown)|` +
	`_?bxt_(taslog|tas_write_log|norefresh|tas_norefresh_until_last_frames|min_frametime|reset_frametime_remainder|anglespeed_cap|hfr_multiplayer_check|` +
	`bhopcap_prediction|tas_editor|tas_playback_speed|novis|force_fov|force_zmax|force_clear|skybox_remove|water_remove|wallhack|freecam|interprocess_enable|ch_get_pos|ch_get_vel))$`)

// joining are the commands that bring a player into the game, and closing those after which a script has no more say.
var (
	joining = []string{
		"map", "changelevel", "restart", "sv_restart", "sv_restartround", "jointeam", "joinclass", "chooseteam", "menuselect", "_bxt_input", "_bxt_input_edit",
		"mp_freezetime", "mp_roundtime", "mp_timelimit", "mp_autoteambalance", "mp_limitteams", "sv_lan", "maxplayers", "deathmatch", "wait",
	}
	closing = []string{"pause", "host_framerate", "disconnect", "quit", "exit"}
)

// settingNames leaves out the weapon's speed, which is no console variable.
var settingNames = slices.DeleteFunc(plan.Defaults(plan.CS16).Names(), func(name string) bool { return name == "maxspeed" })

func readCommands(line string) (commands []command, err error) {
	for _, words := range console.Commands(line) {
		name := strings.ToLower(words[0])
		do, err := readCommand(name, words[1:])
		if err != nil {
			return nil, err
		}
		if do != nil {
			commands = append(commands, command{name, do})
		}
	}
	return commands, fault.Range("the number of commands that act on one line", len(commands), 0, maxCommands)
}

// readCommand returns nil for one that changes nothing.
func readCommand(name string, args []string) (func(*player) error, error) {
	sign, rest := name[:min(1, len(name))], name[min(1, len(name)):]
	if k := slices.Index(keyNames, rest); k >= 0 && (sign == "+" || sign == "-") {
		return always(func(p *player) { p.client.press(key(k), sign == "+") }), nil
	}
	if set := variable(name); set != nil && len(args) > 0 {
		value, err := number(name, args[0])
		return func(p *player) error { return set(p, value) }, err
	} else if set != nil {
		// A bare name only prints its value.
		return nil, nil
	}
	if move, err := readPlacement(name, args); move != nil {
		return always(func(p *player) { p.place(name, move) }), err
	}
	switch {
	case name == "bxt_timer_start":
		return always((*player).startTimer), nil
	case name == "bxt_timer_stop":
		return always((*player).stopTimer), nil
	case name == "bxt_timer_reset":
		return always((*player).resetTimer), nil
	case strings.HasPrefix(name, "weapon_"):
		speed, err := objectives.WeaponSpeed(name)
		return always(func(p *player) { p.settings.CS16.WeaponSpeed = speed }), err
	case slices.Contains(joining, name):
		return func(p *player) error { return p.join(name, args) }, nil
	case slices.Contains(closing, name):
		return always(func(p *player) { p.close(name) }), nil
	case name == "" || sign == "-" || harmless.MatchString(name):
		return nil, nil
	case strings.HasPrefix(name, "+attack"):
		return nil, refuse("the command "+fault.Quote(name), noWeapons)
	default:
		return nil, refuse("the command "+fault.Quote(name), "it is not simulated, and not known to be harmless. Take it out if it does not move the player")
	}
}

func always(do func(*player)) func(*player) error {
	return func(p *player) error {
		do(p)
		return nil
	}
}

// variable returns what sets one, or nil if no variable of that name matters.
func variable(name string) func(*player, float32) error {
	flag := func(of func(*player) *bool, when bool) func(*player, float32) error {
		return func(p *player, value float32) error {
			*of(p) = value != 0 == when
			return nil
		}
	}
	switch speed := slices.Index(speedNames, name); {
	case speed >= 0:
		return func(p *player, value float32) error {
			p.client.speeds[speed] = value
			return nil
		}
	case slices.Contains(settingNames, name):
		return func(p *player, value float32) error { return p.settings.Set(name, value) }
	case name == "bxt_speed_scaling":
		return flag(func(p *player) *bool { return &p.client.unscaled }, false)
	case name == "bxt_bhopcap":
		return flag(func(p *player) *bool { return &p.uncapped }, false)
	case name == "bxt_autojump":
		return flag(func(p *player) *bool { return &p.autojump }, true)
	case name == "bxt_remove_stamina":
		return flag(func(p *player) *bool { return &p.tireless }, true)
	default:
		return nil
	}
}

// readPlacement returns nil unless the command puts the player somewhere, or sets the velocity.
func readPlacement(name string, args []string) (func(*player), error) {
	v, err := vector(name, args)
	switch name {
	case "bxt_ch_set_pos", "bxt_setpos":
		return func(p *player) { p.state.Origin, p.placed = v, true }, err
	case "bxt_ch_set_pos_offset":
		return func(p *player) { p.state.Origin = p.state.Origin.Add(v) }, err
	case "bxt_ch_set_vel":
		return func(p *player) { p.state.Velocity = v }, err
	case "bxt_ch_set_vel_angles":
		if len(args) != 1 {
			return func(p *player) { p.state.Velocity = along(float64(v.X), float64(v.Y), v.Z) }, err
		}
		speed, err := number(name, args[0])
		return func(p *player) { p.state.Velocity = along(p.last.Pitch.Signed(), p.last.Yaw.Degrees(), speed) }, err
	case "bxt_resetplayer":
		return func(p *player) { p.state.Player = cs16.Player{Origin: p.state.Origin} }, nil
	default:
		return nil, nil
	}
}

// along returns a velocity in the direction of a view, in degrees.
func along(pitch, yaw float64, speed float32) physics.Vec3 {
	down, level := math.Sincos(pitch * math.Pi / 180)
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	return physics.Vec3{X: float32(level * cos), Y: float32(level * sin), Z: float32(-down)}.Scale(speed)
}
