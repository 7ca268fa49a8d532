// Package console runs a server's .cfg file as a game's console would, as far
// as that decides its variables: it follows exec, aliases and vstr.
package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Limits of a config. Files that each run the next twice would otherwise take for ever.
const (
	maxFileBytes  = 4 * textfile.MiB
	maxTotalBytes = 16 * textfile.MiB
	maxCalls      = 1000
)

// Place is where a command stands.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s: line %d", p.File, p.Line) }

// Command is one that the console does not handle itself: mostly a variable and its value.
type Command struct {
	Place
	// Name is in lower case, without a word such as "set" before it.
	Name string
	Args []string
	// Comment says whether it seems to be part of one.
	Comment Comment
}

// Listener is told what a config does, in order.
type Listener interface {
	// Command is also told of one InCommentLine, which is not run.
	Command(Command)
	// Warn says why a file or an alias was not run, or was run from a comment.
	Warn(at Place, why string)
}

type console struct {
	game     plan.Game
	listener Listener
	// files are those read so far, the user's own first.
	files []string
	// macros holds the commands behind each alias, or in Quake 3 each variable.
	macros map[string]string
	// running holds the files and macros that have begun and not ended.
	running      []string
	calls, bytes int
}

// Run runs a config, and returns the files that it read.
func Run(path string, game plan.Game, listener Listener) (files []string, err error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		listener.Warn(Place{path, 1}, "the file is empty, so it changes no setting")
	}
	c := &console{game: game, listener: listener, files: []string{path}, macros: map[string]string{}, running: []string{textfile.Identity(path)}}
	err = c.runFile(path, text)
	return c.files, err
}

// read must refuse another kind of file itself, since any text is a config to the game.
func read(path string) (string, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return "", filekind.Explain(path, err, filekind.Config)
	}
	return text, filekind.OfData([]byte(text)).Check(path, filekind.Config)
}

func (c *console) runFile(path, text string) error {
	if c.game == plan.Q3 {
		text = withoutBlockComments(text)
	}
	at := Place{File: path}
	for line := range strings.Lines(text) {
		at.Line++
		if err := c.runLine(at, line); err != nil {
			return err
		}
	}
	return nil
}

func (c *console) runLine(at Place, line string) error {
	if c.bytes += len(line); c.bytes > maxTotalBytes {
		return fault.BadInput("%v: the config runs more than the limit of %d MiB of commands", at, maxTotalBytes/textfile.MiB)
	}
	for _, s := range splitLine(line, c.game) {
		if err := c.runCommand(at, s); err != nil {
			return err
		}
	}
	return nil
}

// setCommands come before a variable's name, in Quake 3 and under AMX Mod X.
var setCommands = []string{"set", "seta", "sets", "setu", "amx_cvar"}

func (c *console) runCommand(at Place, s statement) error {
	name, args := strings.ToLower(s.words[0]), s.words[1:]
	_, isMacro := c.macros[name]
	if s.comment != NoComment && (isMacro || len(args) > 0 && (name == "exec" || name == "alias")) {
		c.listener.Warn(at, s.comment.Explain(strings.Join(s.words, " ")))
		if s.comment == InCommentLine {
			return nil
		}
	}
	switch quake := c.game == plan.Q3; {
	case isMacro && !quake:
		return c.runMacro(at, name)
	case len(args) == 0:
	case name == "exec", name == "execq" && quake:
		return c.exec(at, args[0])
	case name == "vstr" && quake:
		return c.runMacro(at, strings.ToLower(args[0]))
	case name == "alias" && !quake:
		c.macros[strings.ToLower(args[0])] = strings.Join(args[1:], " ")
	case slices.Contains(setCommands, name):
		name, args = strings.ToLower(args[0]), args[1:]
	}
	if c.game == plan.Q3 && len(args) > 0 {
		c.macros[name] = strings.Join(args, " ")
	}
	c.listener.Command(Command{at, name, args, s.comment})
	return nil
}

func (c *console) runMacro(at Place, name string) error {
	if err := c.count(at); err != nil {
		return err
	}
	return c.enter(at, name, name, func() error { return c.runLine(at, c.macros[name]) })
}

func (c *console) exec(at Place, name string) error {
	if err := c.count(at); err != nil {
		return err
	}
	path, err := locate(c.game, name, c.files[0], at.File)
	var text string
	if err == nil {
		text, err = read(path)
	}
	if err != nil {
		c.listener.Warn(at, fmt.Sprintf("exec %s is skipped, with any setting in it: %v", fault.Quote(name), err))
		return nil
	}
	return c.enter(at, name, textfile.Identity(path), func() error {
		if !slices.Contains(c.files, path) {
			c.files = append(c.files, path)
		}
		return c.runFile(path, text)
	})
}

func (c *console) count(at Place) error {
	if c.calls++; c.calls > maxCalls {
		return fault.BadInput("%v: the config runs more files and aliases than the limit of %d", at, maxCalls)
	}
	return nil
}

// enter runs a file or a macro, unless it is running already.
func (c *console) enter(at Place, name, identity string, run func() error) error {
	if slices.Contains(c.running, identity) {
		c.listener.Warn(at, fault.Quote(name)+" is already running, so this loop is not followed")
		return nil
	}
	c.running = append(c.running, identity)
	defer func() { c.running = c.running[:len(c.running)-1] }()
	return run()
}
