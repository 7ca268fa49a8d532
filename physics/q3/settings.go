package q3

// Settings are the server's movement variables, and two switches for
// experiments. The JSON keys are the names that tapes and --set use.
type Settings struct {
	// Gravity and Speed are whole numbers.
	Gravity float32 `json:"g_gravity"`
	Speed   float32 `json:"g_speed"`
	// Overclip is the clip factor, which the game fixes at 1.001.
	Overclip float32 `json:"overclip"`
	// Snap is 1 to round the velocity after each frame, as the game does, or 0.
	Snap float32 `json:"snap"`
	// KillOBs is 1 to make every floor one without overbounces. Only DeFRaG has it.
	KillOBs float32 `json:"df_ob_KillOBs,omitempty"`
	// Rules name the game. Empty means Plain.
	Rules Rules `json:"rules,omitempty"`
}

// Rules are a game, with the arithmetic of the engine that it is played on.
type Rules string

// Plain is ioquake3. The others are DeFRaG's two physics, on the oDFe engine.
const (
	Plain     Rules = "q3"
	DefragVQ3 Rules = "defrag-vq3"
	DefragCPM Rules = "defrag-cpm"
)

// AllRules lists them.
func AllRules() []Rules { return []Rules{Plain, DefragVQ3, DefragCPM} }

// IsDefrag reports whether the game is DeFRaG.
func (r Rules) IsDefrag() bool { return r == DefragVQ3 || r == DefragCPM }

// Under returns the settings with other rules. Plain ones are left empty, so that equal settings compare equal.
func (s Settings) Under(rules Rules) Settings {
	if s.Rules = rules; rules == Plain {
		s.Rules = ""
	}
	return s
}

// Seconds returns the length of a frame as the game rounds it.
func (s Settings) Seconds(msec uint16) float32 {
	if s.Rules.IsDefrag() {
		return 0.001 * float32(msec)
	}
	return float32(float64(msec) * 0.001)
}

// engine indexes what the arithmetic of collision decides.
type engine uint8

// oDFe works more of it in float64.
const (
	ioquake3 engine = iota
	oDFe
	engines
)

func (r Rules) engine() engine {
	if r.IsDefrag() {
		return oDFe
	}
	return ioquake3
}

// Defaults returns the game's own settings.
func Defaults() Settings { return Settings{Gravity: 800, Speed: 320, Overclip: 1.001, Snap: 1} }

// MaxMsec is the longest frame that the game runs.
const MaxMsec = 1000

// MaxMove is the largest move value that a client can send.
const MaxMove = 127
