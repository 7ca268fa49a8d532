package solve

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// script is a candidate. Each knot holds for spacing frames.
type script struct {
	knots   []knot
	spacing int
	hops    []hop
}

type knot struct {
	heading physics.Angle
	limit   float32
	// swing scales how long each of a limited number of strafes is.
	swing float32
}

// hop is a stay on the ground and the way to leave it.
type hop struct {
	// wait is the frames before the move. Without a move the player runs on.
	wait int
	move objectives.Move
	// brakes keeps the jump under the speed cap, with brakeShare of the ground's push.
	brakes     bool
	brakeShare float32
}

func (h *hop) jumps() bool { return h.move == objectives.Bhop || h.move == objectives.Standup }

// rhythm is a first hop, and one that repeats after it.
type rhythm struct{ first, later hop }

// firstRhythms returns the usual ways to gather speed with some moves.
func firstRhythms(moves []objectives.Move) []rhythm {
	const runUp, brakeShare = 60, 0.6
	all := []rhythm{{}}
	for _, move := range moves {
		later := hop{wait: 1, move: move, brakes: true, brakeShare: brakeShare}
		if move == objectives.DuckTap {
			later.wait = 0
		}
		first := later
		first.wait = runUp
		all = append(all, rhythm{later, later}, rhythm{first, later})
	}
	return all
}

func (s *script) fill(frames int, heading physics.Angle, r rhythm) {
	const leastSpacing, mostSpacing, knots, shortestHop = 2, 32, 64, 8
	s.spacing = min(max(frames/knots, leastSpacing), mostSpacing)
	s.knots = slices.Repeat([]knot{{heading, strafe.Unlimited, 1}}, frames/s.spacing+1)
	s.hops = slices.Repeat([]hop{r.later}, frames/shortestHop+2)
	s.hops[0] = r.first
}

func (s *script) copyFrom(other *script) {
	s.knots, s.spacing, s.hops = append(s.knots[:0], other.knots...), other.spacing, append(s.hops[:0], other.hops...)
}

// hop returns the nth, or past the end of the list its last.
func (s *script) hop(n int) *hop { return &s.hops[min(n, len(s.hops)-1)] }

func (s *script) wish(frame int) strafe.Wish {
	k := &s.knots[frame/s.spacing]
	return strafe.Wish{Toward: geom.XY(cs16.Facings()[k.heading]), Limit: k.limit}
}

// change says where a mutation first matters: from a frame, or from a hop.
type change struct{ frame, hop int }

// spread returns a number from low to high, with each order of size as likely.
func spread(random *rand.Rand, low, high float64) float64 {
	return low * math.Pow(high/low, random.Float64())
}

// mutate changes one thing. Only the first few hops are in use.
func (s *script) mutate(random *rand.Rand, task *Problem, hopsInUse int) change {
	moves, top, limitedStrafes := task.Moves, task.Settings.MaxSpeed(), task.Profile.Strafes > 0
	const limitShare, swingShare, knotShare = 0.08, 0.2, 0.7
	choice := random.Float64()
	if choice > knotShare && len(moves) > 0 {
		first := random.IntN(min(hopsInUse, len(s.hops)))
		s.mutateHop(random, moves, first)
		return change{math.MaxInt, first}
	}
	length := int(spread(random, 1, float64(2*len(s.knots))))
	start := random.IntN(len(s.knots)+length-1) - length + 1
	knots := s.knots[max(start, 0):min(start+length, len(s.knots))]
	turn, limit := physics.AngleFromDegrees(spread(random, 0.3, 180)*float64(random.IntN(2)*2-1)), float32(strafe.Unlimited)
	if random.IntN(2) == 0 {
		limit = max(2*top*random.Float32()-top/4, 0)
	}
	swing := float32(spread(random, 0.3, 3))
	for i := range knots {
		switch {
		case choice < limitShare:
			knots[i].limit = limit
		case choice < limitShare+swingShare && limitedStrafes:
			knots[i].swing = swing
		default:
			knots[i].heading += turn
		}
	}
	return change{max(start, 0) * s.spacing, math.MaxInt}
}

func (s *script) mutateHop(random *rand.Rand, moves []objectives.Move, n int) {
	const longestWait = 300
	h := &s.hops[n]
	switch random.IntN(7) {
	case 0:
		h.wait = random.IntN(3)
	case 1, 2:
		h.wait = max(h.wait+int(spread(random, 1, float64(h.wait+2)))*(random.IntN(2)*2-1), 0)
	case 3:
		h.wait = int(spread(random, 1, longestWait))
	case 4:
		if pick := random.IntN(len(moves) + 1); pick < len(moves) {
			h.move = moves[pick]
		} else {
			h.move = ""
		}
	case 5:
		h.brakes = !h.brakes
	default:
		h.brakes, h.brakeShare = true, random.Float32()
	}
	if random.IntN(5) == 0 {
		for later := range s.hops[n:] {
			s.hops[n+later] = *h
		}
	}
}
