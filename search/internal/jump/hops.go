package jump

import (
	"context"
	"math"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

// Limits of a run-up of hops. One hop before the jump is a technique of its own.
const (
	leastHops     = 2
	mostHops      = 40
	mostHopFrames = 3000
)

// hopKinds are those of a run-up of hops. Taps at its end let the stamina timer run down.
var hopKinds = []flat.Kind{flat.Jump, flat.StandupJump, flat.Tap}

// openEnded reports whether the technique allows longer approaches than are searched, and
// they might jump farther.
func (s *GapSearch) openEnded(ctx context.Context) bool {
	if s.name != objectives.MultiCountJump {
		return s.name == objectives.HopRunUp
	}
	// Each tap's speed rises with that of the one before, so once a tap adds nothing, none does.
	const nothing = 0.001
	free := s.withStrafes(0)
	withTaps := func(taps int) float64 {
		reach, _ := free.reachAfter(ctx, free.course(repeated(taps, flat.Tap)))
		return reach
	}
	return withTaps(s.maxTaps+1) > withTaps(s.maxTaps)+nothing
}

// flyingStart is a course that begins as fast as the game allows, and so bounds any approach.
func (t *Technique) flyingStart() *flat.Course {
	course := t.course(nil)
	course.Speed, course.Stages[0].MinFOG = math.Sqrt2*t.Settings.MaxVelocity, 1
	return course
}

// bestByHops finds the fewest hops that should gather the speed, and adds to them while they do not.
func (s *GapSearch) bestByHops(ctx context.Context) (best *steer.Trial, made map[*flat.Script]recipe) {
	most := min(mostHops, mostHopFrames/s.JumpFrames())
	enough := func(extra int) bool {
		s.hops = leastHops + extra
		recipes := s.recipes(ctx)
		return len(recipes) > 0 && s.estimate(recipes[0], s.cautious())+2*s.platforms.Overhang() >= s.asked.Width
	}
	const tries = 4
	hops := leastHops + sort.Search(most-leastHops+1, enough)
	for try := 0; try < tries && hops <= most && (best == nil || best.Value < s.asked.Width) && (try == 0 || ctx.Err() == nil); try++ {
		s.hops, hops = hops, hops+1+hops*try/2
		if t, recipes := s.bestOfRecipes(ctx); t != nil && (best == nil || t.Value > best.Value) {
			best, made = t, recipes
		}
	}
	return best, made
}
