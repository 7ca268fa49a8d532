package plan

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Game names a set of movement rules.
type Game string

// The games that can be simulated.
const (
	CS16 Game = "cs16"
	Q3   Game = "q3"
)

// Games lists every Game.
func Games() []Game { return []Game{CS16, Q3} }

// DefaultMsec returns the frame length that the game's community plays at.
func (g Game) DefaultMsec() int {
	if g == Q3 {
		return 8
	}
	return 10
}

// MaxMsec returns the longest frame.
func (g Game) MaxMsec() int {
	if g == Q3 {
		return q3.MaxMsec
	}
	return cs16.MaxMsec
}

// MaxMove returns the largest move value.
func (g Game) MaxMove() int {
	if g == Q3 {
		return q3.MaxMove
	}
	return cs16.MaxMove
}

// Settings are a game and its variables. Only that game's field counts.
type Settings struct {
	Game Game
	CS16 cs16.Settings
	Q3   q3.Settings
}

// Defaults returns a game's own settings.
func Defaults(game Game) Settings {
	return Settings{Game: game, CS16: cs16.Defaults(), Q3: q3.Defaults()}
}

// variable is one named setting and the values that it may take.
type variable struct {
	name      string
	value     *float32
	low, high float32
	whole     bool
}

func (s *Settings) variables(game Game) []variable {
	if game == Q3 {
		q := &s.Q3
		return []variable{
			{"g_gravity", &q.Gravity, 0, 100_000, true},
			{"g_speed", &q.Speed, 0, 10_000, true},
			{"overclip", &q.Overclip, 1, 2, false},
			{"snap", &q.Snap, 0, 1, true},
			{"df_ob_KillOBs", &q.KillOBs, 0, 1, true},
		}
	}
	c := &s.CS16
	return []variable{
		{"sv_gravity", &c.Gravity, 0, 100_000, false},
		{"sv_accelerate", &c.Accelerate, 0, 1_000_000, false},
		{"sv_airaccelerate", &c.AirAccelerate, 0, 1_000_000, false},
		{"sv_friction", &c.Friction, 0, 1000, false},
		{"edgefriction", &c.EdgeFriction, 0, 1000, false},
		{"sv_stopspeed", &c.StopSpeed, 0, 10_000, false},
		{"sv_stepsize", &c.StepSize, 0, 1000, false},
		{"sv_maxvelocity", &c.MaxVelocity, 1, 100_000, false},
		{"maxspeed", &c.WeaponSpeed, 1, 2000, false},
		{"sv_maxspeed", &c.ServerSpeed, 1, 100_000, false},
		{"sv_bounce", &c.Bounce, 0, 1000, false},
		{"sv_enablebunnyhopping", &c.EnableBunnyHopping, 0, 1000, false},
		{"sv_autobunnyhopping", &c.AutoBunnyHopping, 0, 1000, false},
	}
}

func (v variable) check(value float32) error {
	if err := fault.Range(v.name, value, v.low, v.high); err != nil {
		return err
	}
	if v.whole && float64(value) != math.Trunc(float64(value)) {
		return fault.BadInput("%s must be a whole number, not %v", v.name, value)
	}
	return nil
}

// Set changes the setting of that name, in any letter case.
func (s *Settings) Set(name string, value float32) error {
	for _, game := range append([]Game{s.Game}, Games()...) {
		for _, v := range s.variables(game) {
			if !strings.EqualFold(v.name, name) {
				continue
			}
			if game != s.Game {
				return fault.BadInput("%s is a setting of %s, but the game is %s", v.name, game, s.Game)
			}
			if err := v.check(value); err != nil {
				return err
			}
			*v.value = value
			return nil
		}
	}
	return fault.Unknown("setting", name, s.Names())
}

// Nearest returns the value that Set takes for a setting of the game in place of
// this one: within its range, and without a fraction where it must be whole.
func (s Settings) Nearest(name string, value float32) float32 {
	for _, v := range s.variables(s.Game) {
		if !strings.EqualFold(v.name, name) {
			continue
		}
		if value = min(max(value, v.low), v.high); v.whole {
			value = float32(math.Trunc(float64(value)))
		}
	}
	return value
}

// Locked reports whether the game keeps resetting a setting to its default, so
// that no stock server has another value.
func Locked(name string) bool {
	return slices.Contains([]string{"sv_accelerate", "sv_friction", "sv_stopspeed"}, strings.ToLower(name))
}

// Validate reports an unknown game or a value out of range.
func (s Settings) Validate() error {
	if s.Game != CS16 && s.Game != Q3 {
		return fault.Unknown("game", string(s.Game), Games())
	}
	for _, v := range s.variables(s.Game) {
		if err := v.check(*v.value); err != nil {
			return err
		}
	}
	switch rules := s.Q3.Rules; {
	case s.Game != Q3:
	case rules != "" && !slices.Contains(q3.AllRules(), rules):
		return fault.Unknown("rules", string(rules), q3.AllRules())
	case s.Q3.KillOBs != 0 && !rules.IsDefrag():
		return fault.BadInput("df_ob_KillOBs is DeFRaG's, and the rules are %s: use %s or %s", q3.Plain, q3.DefragVQ3, q3.DefragCPM)
	}
	return nil
}

// Names lists the game's settings.
func (s Settings) Names() []string {
	var names []string
	for _, v := range s.variables(s.Game) {
		names = append(names, v.name)
	}
	return names
}

// Setting is one named value.
type Setting struct {
	Name  string
	Value float32
	// Default is the game's own value.
	Default float32
}

// All lists the game's settings.
func (s Settings) All() []Setting {
	defaults := Defaults(s.Game)
	usual := defaults.variables(s.Game)
	var all []Setting
	for i, v := range s.variables(s.Game) {
		all = append(all, Setting{v.name, *v.value, *usual[i].value})
	}
	return all
}

// Changed lists the settings that differ from the game's own.
func (s Settings) Changed() []Setting {
	var changed []Setting
	for _, setting := range s.All() {
		if setting.Value != setting.Default {
			changed = append(changed, setting)
		}
	}
	return changed
}

// settingsJSON flattens the game's variables into one object.
type settingsJSON struct {
	Game Game `json:"game"`
	*cs16Settings
	*q3Settings
}

type (
	cs16Settings = cs16.Settings
	q3Settings   = q3.Settings
)

// MarshalJSON writes the game and each of its settings by name.
func (s Settings) MarshalJSON() ([]byte, error) {
	if s.Game == Q3 {
		return json.Marshal(settingsJSON{Game: s.Game, q3Settings: &s.Q3})
	}
	return json.Marshal(settingsJSON{Game: s.Game, cs16Settings: &s.CS16})
}

// UnmarshalJSON reads what MarshalJSON writes. Missing settings get defaults.
func (s *Settings) UnmarshalJSON(data []byte) error {
	*s = Defaults(CS16)
	flat := settingsJSON{s.Game, &s.CS16, &s.Q3}
	if err := json.Unmarshal(data, &flat); err != nil {
		return err
	}
	s.Game = flat.Game
	return s.Validate()
}
