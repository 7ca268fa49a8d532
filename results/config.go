package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

// Config is what a server's .cfg file says about movement.
type Config struct {
	// Files lists the file and those that it runs with exec.
	Files []string
	// Settings are those that it names, with the values that the server ends up with.
	Settings []plan.Setting
	// Msec is the frame length that a Quake 3 server fixes, or 0.
	Msec int
	// Warnings say where the server differs from the file, or from the simulation.
	Warnings []ConfigWarning
}

// ConfigWarning is one of a Config's warnings. Its Text names the file and line.
type ConfigWarning struct {
	// Setting is the one that it is about, "msec" for the frame length, or "".
	// The warning is void for a caller who gives that another value.
	Setting string
	Text    string
}

// LoadConfig reads a server's .cfg file as the game does, with the files that it
// runs. What the game accepts is no error, and at worst gets a warning.
func LoadConfig(path string, game plan.Game) (*Config, error) {
	r := &configReader{defaults: plan.Defaults(game), last: map[string]console.Command{}}
	if err := r.defaults.Validate(); err != nil {
		return nil, err
	}
	var err error
	if r.Files, err = console.Run(path, game, r); err != nil {
		return nil, err
	}
	r.settleSettings()
	r.settleFrameLength()
	r.warnOfUnsimulated()
	if r.unsaid > 0 {
		r.Warnings = append(r.Warnings, ConfigWarning{Text: fmt.Sprintf("%s: %d more commands were skipped", path, r.unsaid)})
	}
	return &r.Config, nil
}

// Apply changes the settings that the config names.
func (c *Config) Apply(settings *plan.Settings) error {
	for _, setting := range c.Settings {
		if err := settings.Set(setting.Name, setting.Value); err != nil {
			return err
		}
	}
	return nil
}

// ReadConfig applies the movement variables of a server's .cfg file.
// [LoadConfig] also gives its warnings and its frame length.
func ReadConfig(path string, settings *plan.Settings) error {
	config, err := LoadConfig(path, settings.Game)
	if err != nil {
		return err
	}
	return config.Apply(settings)
}

// maxSkipWarnings keeps a file that is no config at all from flooding the terminal.
const maxSkipWarnings = 20

// configReader listens to the console. Only a variable's last value is judged.
type configReader struct {
	Config
	defaults plan.Settings
	last     map[string]console.Command
	// unsaid counts the skipped commands past maxSkipWarnings.
	unsaid int
}

func (r *configReader) warn(at console.Place, setting, format string, args ...any) {
	warning := ConfigWarning{setting, at.String() + ": " + fmt.Sprintf(format, args...)}
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Skipped warns of a command that changes nothing.
func (r *configReader) Skipped(at console.Place, why string) {
	if len(r.Warnings) == maxSkipWarnings {
		r.unsaid++
		return
	}
	r.warn(at, "", "%s", why)
}

// Command keeps a movement variable's value. A bare name only prints it.
func (r *configReader) Command(c console.Command) {
	switch game, known := gameOfVariable(c.Name); {
	case !known:
		if slip := describeSlip(c); slip != "" {
			r.Skipped(c.Place, slip)
		}
	case len(c.Args) == 0:
	case game != r.defaults.Game:
		r.Skipped(c.Place, fmt.Sprintf("%s is skipped: it is a setting of %s, but the game is %s", c.Name, game, r.defaults.Game))
	default:
		r.last[c.Name] = c
	}
}

// number returns the value of a command, and warns if it is not what was written.
func (r *configReader) number(c console.Command, setting string) float32 {
	value, whole := consoleNumber(c.Args[0])
	switch {
	case strings.HasPrefix(c.Args[0], "="):
		r.warn(c.Place, setting, "the game reads %s as 0: %s", c.Name, noEquals)
	case !whole:
		r.warn(c.Place, setting, "the game reads %s %s as %s", c.Name, fault.Quote(c.Args[0]), decimal(value))
	}
	return value
}

func (r *configReader) settleSettings() {
	for _, setting := range r.defaults.All() {
		c, given := r.last[setting.Name]
		if !given {
			continue
		}
		name, asked := setting.Name, r.number(c, setting.Name)
		setting.Value = r.defaults.Nearest(name, asked)
		switch {
		case plan.Locked(name):
			if setting.Value = setting.Default; asked != setting.Default {
				r.warn(c.Place, name, "%s %s is ignored: the game resets it to %s every second. For a server that is changed to allow it, use --set",
					name, decimal(asked), decimal(setting.Default))
			}
		case slices.Contains(ownSettings, name):
			r.warn(c.Place, name, "%s %s is used, but it is a setting of hopsolve: a server has no such variable", name, decimal(setting.Value))
		case !actAlike(name, asked, setting.Value):
			r.warn(c.Place, name, "%s %s is not simulated: the nearest value that is, %s, is used", name, decimal(asked), decimal(setting.Value))
		}
		r.Settings = append(r.Settings, setting)
	}
}

// The frame lengths that Quake 3 holds pmove_msec to.
const leastPmoveMsec, mostPmoveMsec = 8, 33

func (r *configReader) settleFrameLength() {
	const setting = "msec"
	free := false
	if c, given := r.last[pmoveFixed]; given {
		free = int(r.number(c, setting)) == 0
	}
	if c, given := r.last[pmoveMsec]; given {
		asked := r.number(c, setting)
		msec := int(min(max(asked, leastPmoveMsec), mostPmoveMsec))
		switch {
		case free && msec != plan.Q3.DefaultMsec():
			r.warn(c.Place, setting, "%s %s is ignored: with %s 0 each player's frame rate decides, so give it with --msec", c.Name, decimal(asked), pmoveFixed)
		case free:
		case float32(msec) != asked:
			r.warn(c.Place, setting, "the game takes %s %s as %d: it allows whole numbers from %d to %d", c.Name, decimal(asked), msec, leastPmoveMsec, mostPmoveMsec)
			fallthrough
		default:
			r.Msec = msec
		}
	}
}

func (r *configReader) warnOfUnsimulated() {
	for _, v := range unsimulatedVariables {
		c, given := r.last[v.name]
		if !given {
			continue
		}
		if value, _ := consoleNumber(c.Args[0]); value != v.simulated {
			r.warn(c.Place, "", "%s %s %s, which is not simulated: the answer is for %s %s", v.name, decimal(value), v.effect, v.name, decimal(v.simulated))
		}
	}
}
