package cs16

// Settings are the server's movement variables and the weapon's speed. The
// JSON keys are the names that tapes and --set use.
type Settings struct {
	Gravity       float32 `json:"sv_gravity"`
	Accelerate    float32 `json:"sv_accelerate"`
	AirAccelerate float32 `json:"sv_airaccelerate"`
	Friction      float32 `json:"sv_friction"`
	// EdgeFriction multiplies Friction at a deep edge.
	EdgeFriction float32 `json:"edgefriction"`
	// StopSpeed is the speed below which friction takes a fixed amount.
	StopSpeed float32 `json:"sv_stopspeed"`
	StepSize  float32 `json:"sv_stepsize"`
	// MaxVelocity limits each component of the velocity.
	MaxVelocity float32 `json:"sv_maxvelocity"`
	// WeaponSpeed and ServerSpeed both limit running; the smaller counts.
	WeaponSpeed float32 `json:"maxspeed"`
	ServerSpeed float32 `json:"sv_maxspeed"`
	// Bounce matters only once a func_friction has changed the player's friction.
	Bounce float32 `json:"sv_bounce"`
	// EnableBunnyHopping above 0 lifts the speed cap on jumps.
	EnableBunnyHopping float32 `json:"sv_enablebunnyhopping"`
	// AutoBunnyHopping above 0 lets a held button jump again.
	AutoBunnyHopping float32 `json:"sv_autobunnyhopping"`
}

// Defaults returns the game's own settings, with a knife in hand. They are
// also the legal ones for kreedz.
func Defaults() Settings {
	return Settings{
		Gravity: 800, Accelerate: 5, AirAccelerate: 10, Friction: 4, EdgeFriction: 2, StopSpeed: 75,
		StepSize: 18, MaxVelocity: 2000, WeaponSpeed: 250, ServerSpeed: 320, Bounce: 1,
	}
}

// MaxSpeed returns the top running speed.
func (s Settings) MaxSpeed() float32 { return min(s.WeaponSpeed, s.ServerSpeed) }

// SpeedCap returns the three-dimensional speed above which a jump is slowed,
// and false if jumps are never slowed.
func (s Settings) SpeedCap() (limit float32, capped bool) {
	return 1.2 * s.MaxSpeed(), s.EnableBunnyHopping <= 0
}

// Constants of the game that plans are built around.
const (
	// AirWishLimit is the speed along the wish direction at which air
	// acceleration stops.
	AirWishLimit = 30
	// CapPenalty is the share of the speed cap that a jump above it keeps.
	CapPenalty = 0.8
	// DuckSlowdown scales the move values while ducking.
	DuckSlowdown = 0.333
	// DuckTimerDone is the timer at which a duck on the ground completes. The x87
	// builds of the game wait until it is lower.
	DuckTimerDone = 600
	// JumpStamina is the stamina timer after a jump, in milliseconds.
	JumpStamina = 1315.789429
	// EdgeLookahead is how far ahead of the player friction looks for a drop.
	EdgeLookahead = 16
	// StopEpsilon is the size below which a clipped velocity component, or a
	// speed under friction, counts as nothing.
	StopEpsilon = 0.1
	// MaxMsec is the longest frame that a client can send.
	MaxMsec = 255
	// MaxMove is the largest move value that a client can send.
	MaxMove = 2047
)

// Pieces returns how the server divides a frame: it halves one of more than
// 50 ms, and runs each piece with the same input.
func Pieces(msec uint16) (count int, length uint16) {
	for count = 1; msec > 50; msec /= 2 {
		count *= 2
	}
	return count, msec
}

// Seconds returns the time step of a piece.
func Seconds(msec uint16) float32 { return float32(float64(msec) * 0.001) }
