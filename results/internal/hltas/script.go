// Package hltas plays a .hltas script as Bunnymod XT and the game's client do, with the exact step as the server.
package hltas

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results/internal/hlstrafe"
)

// The comments by which a script of hopsolve says what no command can.
const (
	PlanBegins   = "the plan"
	PlanEnds     = "the end: the speed settings go back"
	WeaponPrefix = "Spawn, wait out the freeze time, and hold a weapon of maxspeed "

	stillBlocksPrefix = "The plan needs bhop blocks that hold still"
	gonePrefix        = "Break or remove the entities with the models "
	healthPrefix      = "The plan starts with "
)

// Setting is what a script lacks.
type Setting struct {
	// Scene has the world, and a server unless that is to be a record's. It has no start and no input.
	Scene plan.Plan
	// From is where the player is until the script says otherwise, or nil.
	From *physics.Vec3
	// Adjust has the last word on the game's settings.
	Adjust func(*plan.Settings) error
}

// Run is what a script does.
type Run struct {
	// Trace is the replay of its plan, unless NoTape says which command that would have to hold.
	Trace  *plan.Trace
	NoTape error
	// Timer is Bunnymod XT's own, if the script starts and stops it.
	Timer *plan.TimedRun
	// MapName is that of the map which the script loads, or "".
	MapName string
}

// Play reads a script with "\n" line ends. Its run begins where it has last placed a player who is yet to move.
func Play(text string, setting Setting) (*Run, error) {
	p, err := newPlayer(setting)
	if err != nil {
		return nil, err
	}
	if err := p.read(text); err != nil {
		return nil, err
	}
	return p.result()
}

// Check reports what is wrong with a script in any world.
func Check(text string) error {
	p, _ := newPlayer(Setting{Adjust: func(*plan.Settings) error { return nil }})
	p.over = true
	return p.read(text)
}

func (p *player) read(text string) (err error) {
	inFrames := false
	for line := range strings.Lines(text) {
		p.line++
		line = strings.TrimSpace(line)
		comment, isComment := strings.CutPrefix(line, "//")
		switch words := strings.Fields(line); {
		case isComment:
			err = p.readComment(strings.TrimSpace(comment))
		case line == "":
		case !inFrames:
			inFrames, err = words[0] == "frames", p.readProperty(words[0], strings.TrimSpace(line[len(words[0]):]))
		case strings.Contains(words[0], "|") || words[0][0] == '-':
			err = p.playBulk(line)
		default:
			err = readDirective(p.controller, words)
		}
		if err != nil {
			return fault.AtLine(p.line, err)
		}
	}
	if !inFrames {
		return fault.BadInput(`a script needs the line "frames" after its header`)
	}
	return nil
}

func refuse(what, why string) error { return fault.BadInput("%s cannot be played: %s", what, why) }

// Why some things cannot be played.
const (
	noSaves      = "saved games are not simulated"
	noZeroFrames = "frames of 0 ms are not simulated"
	noWeapons    = "what a weapon does is not simulated"
)

// readProperty ignores one that it does not know, as Bunnymod XT does.
func (p *player) readProperty(name, value string) (err error) {
	switch {
	case name == "version" && value != "1":
		return fault.BadInput("the format's version must be 1, not %s", fault.Quote(value))
	case name == "hlstrafe_version":
		p.controller.Version, err = wholeNumber(name, value, 1, hlstrafe.NewestVersion)
	case name == "save":
		return refuse(name, noSaves)
	case name == "frametime0ms":
		return refuse(name, noZeroFrames)
	case name == "load_command":
		var commands []command
		if commands, err = readCommands(value); err == nil {
			err = p.run(commands)
		}
	case strings.Contains(name, "|"):
		return fault.BadInput(`a frame bulk stands before the line "frames"`)
	}
	return err
}

var numberInText = regexp.MustCompile(`\d+(\.\d+)?`)

func (p *player) readComment(comment string) error {
	numbers := numberInText.FindAllString(comment, -1)
	switch live := p.scene.Live; {
	case comment == PlanBegins && p.ours:
		p.moved = false
	case comment == PlanEnds && p.ours:
		p.over = true
	case strings.HasPrefix(comment, WeaponPrefix) && numbers != nil:
		speed, err := number(comment[:len(WeaponPrefix)-1], numbers[0])
		p.ours = true
		return fault.First(err, p.settings.Set("maxspeed", speed))
	case !p.ours || p.level != nil:
	case strings.HasPrefix(comment, stillBlocksPrefix) && live.Server == server.Record:
		live.Blocks = server.StillBlocks
	case strings.HasPrefix(comment, gonePrefix):
		for _, text := range numbers {
			model, _ := strconv.Atoi(text)
			live.Gone = append(live.Gone, model)
		}
	case strings.HasPrefix(comment, healthPrefix) && numbers != nil:
		health, err := number("the health", numbers[0])
		live.Health = health
		return err
	}
	return nil
}
