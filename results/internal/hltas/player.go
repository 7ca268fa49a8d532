package hltas

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results/internal/hlstrafe"
)

// player is the whole game, as far as a script has been read.
type player struct {
	scene      plan.Plan
	adjust     func(*plan.Settings) error
	controller *hlstrafe.Controller
	client     client
	line       int

	variables
	// tirelessLine is the latest that turned stamina off or on, or 0.
	tirelessLine int

	// level is the scene's once it is needed. Until the player is placed, the server has a bare floor.
	level   *server.Level
	server  *server.Server
	serving cs16.Settings
	state   server.State
	last    physics.Input

	// placed says that the player is in the scene, and moved that they have gone somewhere in it.
	placed, moved bool
	// ours says that hopsolve wrote the script. Once it is over, no further frame counts.
	ours, over bool
	// closed refuses any input after a command that ends the script's say.
	closed error

	take
	mapName string
}

// variables are the game's settings, and Bunnymod XT's changes to its physics.
type variables struct {
	settings                     plan.Settings
	uncapped, autojump, tireless bool
}

// take is the run so far. Each placement of a player who has not moved begins another.
type take struct {
	start     plan.Start
	startLine int
	inputs    []physics.Input
	states    []plan.State
	// first are the settings under which the player began to move.
	first cs16.Settings
	// meddling lists the commands that no tape can hold.
	meddling []meddling
	// started is the frame from which the timer has run, plus one, or 0.
	started int
	timer   *plan.TimedRun
}

type meddling struct {
	frame, line int
	name        string
}

func newPlayer(setting Setting) (*player, error) {
	p := &player{scene: setting.Scene, adjust: setting.Adjust, controller: hlstrafe.New(), client: newClient(), variables: variables{settings: plan.Defaults(plan.CS16)}}
	p.scene.Live = new(*cmp.Or(p.scene.Live, &server.Live{Server: server.Record}))
	p.state.Origin.Z = cs16.RestHeight
	if p.placed = setting.From != nil; p.placed {
		p.state.Origin = *setting.From
	}
	_, err := p.rules()
	return p, err
}

// rules returns the settings that hold now.
func (p *player) rules() (cs16.Settings, error) {
	settings := p.settings
	if p.uncapped {
		settings.CS16.EnableBunnyHopping = 1
	}
	if p.autojump {
		settings.CS16.AutoBunnyHopping = 1
	}
	err := p.adjust(&settings)
	return settings.CS16, err
}

// serve makes sure of a server with the present settings. Without one, it begins a take in a world that has just loaded.
func (p *player) serve() error {
	rules, err := p.rules()
	if err != nil || p.server != nil && rules == p.serving {
		return err
	}
	if p.placed && p.level == nil {
		if p.level, err = p.scene.Level(); err != nil {
			return err
		}
	}
	level := p.level
	if !p.placed {
		level, _ = (&plan.Plan{Boxes: []physics.Box{plan.Floor(plan.MaxCoordinate)}}).Level()
	}
	if at := p.state.Player; p.server == nil {
		p.state, p.take = level.Start(at), take{start: plan.Start{Origin: at.Origin, Velocity: at.Velocity, Stamina: at.Stamina, Ducked: at.Ducked}, startLine: p.line, started: min(p.started, 1)}
	}
	p.server, p.serving = level.NewServer(rules), rules
	return nil
}

func (p *player) playBulk(line string) error {
	b, err := readBulk(line)
	acts := b.Strafe != nil || b.Keys != 0 || b.Jump || b.Duck || b.use || b.up || b.down || b.Autojump.On || b.Ducktap.On
	if b.Seconds == 0 {
		p.close("a frame time of 0")
	}
	switch {
	case err != nil || p.over:
		return err
	case p.closed != nil && acts:
		return p.closed
	case p.closed != nil:
		return nil
	}
	err = fault.Range("the number of frames", p.client.frames+b.count, 1, plan.MaxFrames)
	for i := 0; i < b.count && err == nil && !p.over; i++ {
		err = p.playFrame(&b, i == 0)
	}
	return err
}

// playFrame runs the commands after the input has been chosen, and before the move.
func (p *player) playFrame(b *bulk, first bool) error {
	if p.server == nil || first {
		if err := p.serve(); err != nil {
			return err
		}
	}
	if b.Strafe != nil && min(p.serving.Accelerate, p.serving.AirAccelerate) <= 0 {
		return refuse("a strafe", "it needs accelerations above 0")
	}
	out := p.controller.Frame(&b.Bulk, first, &hlstrafe.Game{Player: p.state.Player, World: p.server.World(&p.state), Settings: p.serving})
	p.client.hold(b, out, p.serving.MaxSpeed())
	if b.commands != nil {
		if err := fault.First(p.run(b.commands), p.serve()); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(b.commands, func(c command) bool { return c.name == "bxt_resetplayer" }) {
		out.Yaw, out.Pitch, p.controller.Yaw, p.controller.Pitch = 0, 0, 0, 0
	}
	if p.last = p.client.send(b.Seconds, out, p.serving.MaxSpeed()); p.last.Msec == 0 {
		return refuse("this frame time", noZeroFrames)
	}
	p.server.Frame(&p.state, p.last)
	if p.tireless {
		p.state.Stamina = 0
	}
	if !p.moved {
		p.first, p.moved = p.serving, p.placed && p.state.Velocity.Horizontal() > 0
	}
	p.inputs, p.states = append(p.inputs, p.last), append(p.states, plan.State{Player: p.state.Player, Events: p.server.Events.Move})
	p.over = p.state.Health <= 0
	return nil
}

func (p *player) run(commands []command) error {
	for _, c := range commands {
		before := p.variables
		if err := c.do(p); err != nil {
			return err
		}
		if p.tireless != before.tireless {
			p.tirelessLine = p.line
		} else if p.variables != before && p.moved {
			p.meddle(c.name)
		}
	}
	return nil
}

func (p *player) meddle(name string) {
	if last := len(p.meddling) - 1; last < 0 || p.meddling[last].line != p.line {
		p.meddling = append(p.meddling, meddling{len(p.inputs), p.line, name})
	}
}

func (p *player) place(name string, move func(*player)) {
	if move(p); p.moved {
		p.meddle(name)
	} else {
		p.server = nil
	}
}

func (p *player) join(name string, args []string) error {
	if p.moved {
		return refuse("the command "+fault.Quote(name), "it is for joining a game, and the player is already under way")
	}
	if (name == "map" || name == "changelevel") && len(args) > 0 {
		p.mapName = args[0]
	}
	return nil
}

func (p *player) close(what string) {
	if p.closed == nil {
		p.closed = fault.BadInput("%s on line %d cannot be played: it may only end a script, and this line goes on", what, p.line)
	}
}

func (p *player) resetTimer() { p.started = 0 }

func (p *player) startTimer() { p.started = cmp.Or(p.started, len(p.inputs)+1) }

func (p *player) stopTimer() {
	if p.started > 0 && p.timer == nil && len(p.inputs) >= p.started {
		p.timer = &plan.TimedRun{Start: p.started - 1, Stop: len(p.inputs)}
	}
}

// result looks for a plan that does what was played.
func (p *player) result() (*Run, error) {
	switch {
	case !p.placed:
		return nil, fault.BadInput("the script never places the player with bxt_ch_set_pos: give its start with --from")
	case len(p.inputs) == 0:
		return nil, fault.BadInput("the script has no frames")
	}
	run, departs := &Run{Timer: p.timer, MapName: p.mapName}, 0
	for _, settings := range [...]cs16.Settings{p.serving, p.first} {
		tape := p.scene
		tape.Settings, tape.Start, tape.Inputs = plan.Defaults(plan.CS16), p.start, p.inputs
		tape.Settings.CS16 = settings
		var err error
		if run.Trace, err = tape.Replay(); err != nil {
			return nil, err
		}
		if departs = p.departure(run.Trace); departs < 0 {
			return run, nil
		}
	}
	run.Trace = &plan.Trace{Plan: run.Trace.Plan, States: p.states}
	run.Trace.Inputs, run.Trace.Live, run.NoTape = p.inputs, nil, p.blame(departs)
	return run, nil
}

// departure returns the first frame in which a replay is not where the script had the player, or −1.
func (p *player) departure(replay *plan.Trace) int {
	for frame, played := range p.states {
		if frame == len(replay.States) || played.Origin != replay.States[frame].Origin || played.Velocity != replay.States[frame].Velocity {
			return frame
		}
	}
	return -1
}

// blame names the latest command before a frame that no tape can hold.
func (p *player) blame(frame int) error {
	if p.tirelessLine > 0 {
		p.meddling = slices.Insert(p.meddling, 0, meddling{0, p.tirelessLine, "bxt_remove_stamina"})
	}
	for _, m := range slices.Backward(p.meddling) {
		if m.frame <= frame {
			return fault.BadInput("line %d: %s changes the run in frame %d, and a tape has only input", m.line, m.name, frame+1)
		}
	}
	return fault.BadInput("line %d: the run starts with a button held, in the middle of a duck or under other settings, and a tape cannot", p.startLine)
}
