package question

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// applySettings applies --cfg, then --weapon and --set. A demo calls it for
// every change of its own settings, so the config is read only once.
func (s *Shared) applySettings(settings *plan.Settings) (err error) {
	if s.given("cfg") && s.config == nil {
		if s.config, err = results.LoadConfig(s.configPath, settings.Game); err != nil {
			return err
		}
	}
	if s.config != nil {
		if err := s.config.Apply(settings); err != nil {
			return err
		}
	}
	if err := fault.First(s.applyWeapon(settings), s.applyRules(settings)); err != nil {
		return err
	}
	for _, assignment := range s.settings {
		if err := s.applyAssignment(settings, assignment); err != nil {
			return err
		}
	}
	for _, setting := range settings.Changed() {
		if plan.Locked(setting.Name) && s.sets(setting.Name) {
			s.warn("no stock server can change %s: the game resets it to %v every second", setting.Name, setting.Default)
		}
	}
	return nil
}

func (s *Shared) applyRules(settings *plan.Settings) error {
	if !s.given("rules") || settings.Game != plan.Q3 {
		return s.refuse("is for q3, but the game is "+string(settings.Game), "rules")
	}
	rules, err := fault.Choose("rules", s.q3Rules, q3.AllRules())
	settings.Q3 = settings.Q3.Under(rules)
	return err
}

func (s *Shared) applyWeapon(settings *plan.Settings) (err error) {
	switch {
	case !s.given("weapon"):
		return nil
	case settings.Game != plan.CS16:
		return s.refuse("is for cs16", "weapon")
	case s.sets("maxspeed"):
		return fault.BadInput("--weapon and --set maxspeed both set the weapon's speed: give one")
	}
	settings.CS16.WeaponSpeed, err = objectives.WeaponSpeed(s.weapon)
	return err
}

func (s *Shared) applyAssignment(settings *plan.Settings, assignment string) error {
	name, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return fault.BadInput("--set needs KEY=VALUE, such as sv_airaccelerate=100, not %s", fault.Quote(assignment))
	}
	if name = strings.TrimSpace(name); strings.EqualFold(name, "pmove_msec") {
		return fault.BadInput("--set: pmove_msec is the frame length: give it with --msec")
	}
	value, err := textfile.Number(name, text)
	if err == nil {
		err = settings.Set(name, float32(value))
	}
	if err != nil {
		return fault.BadInput("--set: %w", err)
	}
	return nil
}

// sets reports whether --set names a setting.
func (s *Shared) sets(setting string) bool {
	return slices.ContainsFunc(s.settings, func(assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		return strings.EqualFold(strings.TrimSpace(name), setting)
	})
}

// fixedMsec returns the frame length of the config's server, or 0.
func (s *Shared) fixedMsec() int {
	if s.config == nil {
		return 0
	}
	return s.config.Msec
}

func (s *Shared) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.cautions, text) {
		s.cautions = append(s.cautions, text)
	}
}

// warnings leaves out those of the config about a value that a flag replaces.
func (s *Shared) warnings() (warnings []string) {
	if s.config != nil {
		for _, w := range s.config.Warnings {
			if replaced := s.sets(w.Setting) || s.given(w.Setting); !replaced {
				warnings = append(warnings, w.Text)
			}
		}
	}
	return append(warnings, s.cautions...)
}
