package results

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

// Config is what a server's .cfg file says about movement.
type Config struct {
	// Files lists the file and those that it runs with exec.
	Files []string
	// Settings are those that it names, with the values that the server ends up with.
	Settings []plan.Setting
	// Rules are those that a DeFRaG server chooses, or "".
	Rules q3.Rules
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
	if len(r.last) == 0 && len(r.Warnings) == 0 && r.proseLines > r.commandLines {
		r.Warnings = append(r.Warnings, ConfigWarning{Text: path + " changes no setting, and does not read like a server's config"})
	}
	r.settleSettings()
	r.settleRules()
	r.settleFrameLength()
	r.warnOfUnsimulated()
	if r.unsaid > 0 {
		r.Warnings = append(r.Warnings, ConfigWarning{Text: fmt.Sprintf("%s: %d more commands were skipped, or follow a ; in a comment", path, r.unsaid)})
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
	if c.Rules != "" {
		settings.Q3 = settings.Q3.Under(c.Rules)
	} else if settings.Q3.KillOBs != 0 && !settings.Q3.Rules.IsDefrag() {
		// Only DeFRaG has that variable.
		settings.Q3 = settings.Q3.Under(q3.DefragVQ3)
	}
	return nil
}
