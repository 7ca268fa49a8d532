package objectives

import "slices"

// Skill names a model player. Each is fitted so that its long jump lies in the
// tier of uq_jumpstats with that name.
type Skill string

// The skills. A new player's long jump is under the lowest tier.
const (
	New  Skill = "new"
	Good Skill = "good"
	Pro  Skill = "pro"
	Holy Skill = "holy"
	Leet Skill = "leet"
	God  Skill = "god"
)

// Skills lists every Skill, from the lowest.
func Skills() []Skill { return []Skill{New, Good, Pro, Holy, Leet, God} }

// Person is a real player: hands with limits, and a wheel that decides each FOG.
type Person struct {
	Profile Profile `json:"profile"`
	// Odds holds the chance of each FOG from 1 up.
	Odds []float64 `json:"odds"`
}

// usualPressMsec is about the shortest that a finger holds a key.
const usualPressMsec = 40

// Person returns the model player, or the zero Person for an unknown skill. Each
// can do all that a lower one can.
func (s Skill) Person() Person {
	model := func(prestrafe, afterHop float64, strafes int, turn, change, efficiency float64, overlap int, aim float64, timing int, odds ...float64) Person {
		return Person{Profile{
			Name: Human, Skill: s, Prestrafe: prestrafe, HopPrestrafe: afterHop, Strafes: strafes, MaxTurn: turn, MaxTurnChange: change, Efficiency: efficiency,
			OverlapMsec: overlap, ShortestPressMsec: usualPressMsec, AimError: aim, TimingErrorMsec: timing,
		}, odds}
	}
	switch s {
	case New:
		return model(256, 268, 3, 2.5, 0.7, 45, 50, 10, 40, 0.3, 0.35, 0.25, 0.1)
	case Good:
		return model(263, 279, 4, 3.6, 1.1, 72, 40, 7, 30, 0.4, 0.45, 0.15)
	case Pro:
		return model(267, 282, 5, 4.4, 1.4, 84, 30, 4, 20, 0.47, 0.51, 0.02)
	case Holy:
		return model(271, 287, 6, 4.6, 1.4, 86, 30, 3, 20, 0.49, 0.5, 0.01)
	case Leet:
		return model(273, 291, 7, 4.8, 1.5, 90, 30, 3, 10, 0.5, 0.495, 0.005)
	case God:
		return model(275, 296, 8, 5, 1.5, 92, 20, 2, 10, 0.5, 0.5)
	default:
		return Person{}
	}
}

// Below lists the lower skills, from the lowest.
func (s Skill) Below() []Skill { return Skills()[:max(slices.Index(Skills(), s), 0)] }
