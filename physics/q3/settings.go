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
}

// Defaults returns the game's own settings.
func Defaults() Settings { return Settings{Gravity: 800, Speed: 320, Overclip: 1.001, Snap: 1} }

// MaxMsec is the longest frame that the game runs.
const MaxMsec = 1000

// MaxMove is the largest move value that a client can send.
const MaxMove = 127
