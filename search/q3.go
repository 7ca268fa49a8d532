package search

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/vq3"
)

// maxQ3Speed limits the speed that a Quake 3 question may name.
const maxQ3Speed = 100_000

func (r Rules) vq3(objective objectives.Objective) vq3.Setup {
	return vq3.Setup{Settings: r.Settings.Q3, Msec: uint16(r.Msec), Strafes: r.Profile.Strafes, Objective: objective}
}
