package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const keySets = 16

// keyboard tabulates what each set of keys sends after each other.
type keyboard struct {
	objectives.Hands
	rules flat.Conditions
	// presses is indexed by the keys of a frame, and then by those of the frame before.
	presses [keySets][keySets]press
}

type press struct {
	// wishForward and wishSide are what the server makes of forward and side.
	wishForward, wishSide float32
	// yaw is the angle from the view to the wish direction, in counts.
	yaw int32
	// mostUnsettled is as the hands give it.
	mostUnsettled int32
	forward, side int16
}

func newKeyboard(rules flat.Conditions) keyboard {
	k := keyboard{Hands: rules.Hands(), rules: rules}
	for now := range objectives.Keys(keySets) {
		for before := range objectives.Keys(keySets) {
			p, grip := &k.presses[now][before], objectives.Grip{Keys: before}
			if p.forward, p.side = k.Move(grip, now); !k.Keyed {
				p.side = k.FullMove() * int16(num.Bit(now == objectives.Right)-num.Bit(now == objectives.Left))
			}
			p.wishForward, p.wishSide = flat.Limited(p.forward, p.side, rules.Settings)
			p.yaw, p.mostUnsettled = radiansToCounts(math.Atan2(-float64(p.side), float64(p.forward))), -1
			if k.MayPress(grip, now) {
				p.mostUnsettled = k.MostUnsettled(before, now)
			}
		}
	}
	return k
}

func radiansToCounts(radians float64) int32 {
	return int32(radians * (physics.FullTurn / (2 * math.Pi)))
}

// starts appends the views and turn rates that a script may begin with.
func (k *keyboard) starts(grips []objectives.Grip, s *flat.Script) []objectives.Grip {
	if s.Grip != nil {
		return append(grips, *s.Grip)
	} else if !k.Keyed {
		return append(grips, objectives.Grip{})
	}
	const degreesApart = 2
	for degrees := -180; degrees < 180; degrees += degreesApart {
		for _, fifths := range [...]int32{0, -2, 2, -4, 4} {
			turn := int16(k.MaxTurn * fifths / 5)
			grips = append(grips, objectives.Grip{Yaw: physics.AngleFromDegrees(float64(degrees)) - physics.Angle(turn), Turn: turn})
		}
	}
	return grips
}
