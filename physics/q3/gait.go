package q3

// The most that a second adds, in multiples of the wish speed.
const (
	groundAcceleration = 10
	AirAcceleration    = 1
)

// CPM's flight: a side key alone pushes by SideAcceleration up to SideSpeed, and a push against the velocity by BrakeAcceleration.
const (
	SideAcceleration  = 70
	SideSpeed         = 30
	BrakeAcceleration = 2.5
	airControl        = 4800
)

// A CPM jump within DoubleJumpMsec of the last rises faster by DoubleJump.
const (
	DoubleJump     = 100
	DoubleJumpMsec = 400
)

// gait is the numbers in which the rules differ.
type gait struct {
	engine engine
	cpm    bool
	// These are accelerations.
	onGround, onSlick, inWater float32
	// drag is the friction of each level of water. wading and swimming are shares of the running speed.
	drag, wading, swimming float32
	// A slide compares with these, which DeFRaG has as float32.
	samePlane, parting, steppable float64
}

func (r Rules) gait() gait {
	g := gait{
		engine: r.engine(), onGround: r.GroundAcceleration(), onSlick: AirAcceleration, inWater: 4, drag: 1, swimming: 0.5,
		samePlane: 0.99, parting: 0.1, steppable: groundNormal,
	}
	wadeScale := g.swimming
	if r.IsDefrag() {
		g.samePlane, g.parting, g.steppable = float64(float32(g.samePlane)), float64(float32(g.parting)), float64(float32(g.steppable))
	}
	if r == DefragCPM {
		g.cpm, g.onSlick, g.inWater, g.drag, g.swimming, wadeScale = true, g.onGround, 5, 0.5, 0.54, 0.585
	}
	g.wading = 1 - float32((1-wadeScale)*(1.0/eyesDeep))
	return g
}

// GroundAcceleration returns the most that a second on ordinary ground adds, in multiples of the wish speed.
func (r Rules) GroundAcceleration() float32 {
	if r == DefragCPM {
		return 1.5 * groundAcceleration
	}
	return groundAcceleration
}
