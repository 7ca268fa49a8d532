package results

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

// maxSkipWarnings keeps a file that is no config at all from flooding the terminal.
const maxSkipWarnings = 20

// configReader listens to the console. Only a variable's last value is judged.
type configReader struct {
	Config
	defaults plan.Settings
	last     map[string]console.Command
	// unsaid counts the warnings past maxSkipWarnings.
	unsaid int
	// To the game any text is a config, so these count what does not look like one.
	commandLines, proseLines int
}

func (r *configReader) warn(at console.Place, setting, format string, args ...any) {
	warning := ConfigWarning{setting, at.String() + ": " + fmt.Sprintf(format, args...)}
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Warn tells of a command that does not do what it seems to.
func (r *configReader) Warn(at console.Place, why string) {
	if len(r.Warnings) >= maxSkipWarnings {
		r.unsaid++
		return
	}
	r.warn(at, "", "%s", why)
}

// Command keeps a movement variable's value. A bare name only prints it.
func (r *configReader) Command(c console.Command) {
	if c.Comment != console.NoComment {
		r.commented(c)
		return
	}
	r.countLine(c)
	switch game, known := gameOfVariable(c.Name); {
	case c.Name == "reset" && r.defaults.Game == plan.Q3 && len(c.Args) > 0:
		delete(r.last, strings.ToLower(c.Args[0]))
	case !known:
		if slip := describeSlip(c); slip != "" {
			r.Warn(c.Place, slip)
		}
	case len(c.Args) == 0:
	case game != r.defaults.Game:
		r.Warn(c.Place, fmt.Sprintf("%s is skipped: it is a setting of %s, but the game is %s", c.Name, game, r.defaults.Game))
	default:
		r.last[c.Name] = c
	}
}

// commented takes what follows a semicolon in a comment. That is mostly prose, and needs no word.
func (r *configReader) commented(c console.Command) {
	if game, known := gameOfVariable(c.Name); !known || game != r.defaults.Game || len(c.Args) == 0 {
		return
	}
	r.Warn(c.Place, c.Comment.Explain(c.Name+" "+c.Args[0]))
	if c.Comment == console.PastComment {
		r.last[c.Name] = c
	}
}

var commandName = regexp.MustCompile(`^[-+]?[a-z_]\w*$`)

func (r *configReader) countLine(c console.Command) {
	// mostArgs is that of bind and alias.
	const mostArgs = 2
	switch {
	case strings.HasPrefix(c.Name, "#"), c.Name == "echo", c.Name == "say":
	case commandName.MatchString(c.Name) && len(c.Args) <= mostArgs:
		r.commandLines++
	default:
		r.proseLines++
	}
}
