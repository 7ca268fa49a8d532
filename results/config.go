package results

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/internal/base/filekind"
	"github.com/hopsolve/hopsolve/internal/base/textfile"
	"github.com/hopsolve/hopsolve/physics/plan"
)

const maxConfigBytes = 4 * textfile.MiB

// ReadConfig applies the movement variables of a server's .cfg file. It passes
// over every other command, and does not follow exec.
func ReadConfig(path string, settings *plan.Settings) error {
	text, err := textfile.Read(path, maxConfigBytes)
	if err := fault.First(filekind.Of(path).Check(path, filekind.Config), err); err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return fault.BadInput("%s is empty", path)
	}
	if err := parseConfig(text, settings); err != nil {
		return fault.BadInput("%s: %w", path, err)
	}
	return nil
}

func parseConfig(text string, settings *plan.Settings) error {
	known, number := slices.Concat(plan.Defaults(plan.CS16).Names(), plan.Defaults(plan.Q3).Names()), 0
	for line := range strings.Lines(text) {
		number++
		for _, words := range consoleCommands(line) {
			if err := applyCommand(words, known, settings); err != nil {
				return fault.BadInput("line %d: %w", number, err)
			}
		}
	}
	return nil
}

// consoleCommands splits a line as the games' consoles do: quotes group a word,
// semicolons part commands, and // begins a comment.
func consoleCommands(line string) [][]string {
	commands := [][]string{nil}
	for i, part := range strings.Split(line, `"`) {
		last := len(commands) - 1
		if i%2 == 1 {
			commands[last] = append(commands[last], strings.TrimSpace(part))
			continue
		}
		part, _, comment := strings.Cut(part, "//")
		for n, command := range strings.Split(part, ";") {
			if n > 0 {
				commands = append(commands, nil)
			}
			commands[len(commands)-1] = append(commands[len(commands)-1], strings.Fields(command)...)
		}
		if comment {
			break
		}
	}
	return commands
}

// setCommands come before a variable's name, in Quake 3 and under AMX Mod X.
var setCommands = []string{"set", "seta", "sets", "setu", "amx_cvar"}

func applyCommand(words, known []string, settings *plan.Settings) error {
	if len(words) > 0 && slices.Contains(setCommands, strings.ToLower(words[0])) {
		words = words[1:]
	}
	if len(words) == 0 {
		return nil
	}
	name := strings.ToLower(words[0])
	if !slices.Contains(known, name) {
		return checkSlip(name, known)
	}
	if len(words) == 1 {
		return fault.BadInput("%s has no value", name)
	}
	value, err := textfile.Number(name, words[1])
	if err != nil {
		return err
	}
	return settings.Set(name, float32(value))
}

// checkSlip refuses a name that is all but a movement variable's. A server has
// hundreds of others, so only the nearest misses count.
func checkSlip(name string, known []string) error {
	const shortest, mostEdits = 9, 2
	for _, k := range known {
		if strings.HasPrefix(name, k+"=") {
			return fault.BadInput("a space, not =, goes between %s and its value", k)
		}
		near := len(k) >= shortest && len(name) <= len(k)+mostEdits && levenshtein.ComputeDistance(name, k) <= mostEdits
		if near || name == "sv_"+k && len(k) >= shortest {
			return fault.BadInput("unknown setting %s: did you mean %q?", fault.Quote(name), k)
		}
	}
	return nil
}
