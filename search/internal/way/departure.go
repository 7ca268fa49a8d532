package way

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Departure is a stretch in which a run leaves the way of another, and rejoins it farther on.
type Departure struct {
	// Leave and Rejoin index the states of the way, and First and Last those of the run.
	Leave, Rejoin, First, Last int
	// Farthest indexes the state of the way that the run keeps farthest from.
	Farthest int
}

// Two runs are on the same way within sideBySide of each other, and sameFloor in height. A departure leaves out a place at least leftOut away.
const sideBySide, sameFloor, leftOut = 112, 40, 150

// sampled is the stride at which a way is looked at, in frames.
const sampled = 4

// Departures returns those that take a run at least some frames fewer than the way. Both have the same start and the same goal.
func Departures(way, run []plan.State, w *world.World, frames int) (all []Departure) {
	at, since := 0, 0
	for i := 0; i < len(run); i++ {
		// A flight over a later part of the way has not got there.
		if s := &run[i]; i < len(run)-1 && (!s.OnGround && !s.Held() || i%sampled != 0 && i > 0 && (run[i-1].OnGround || run[i-1].Held())) {
			continue
		}
		match := matching(way, &run[i], w, at, at+i-since+frames)
		if i == len(run)-1 {
			match = len(way) - 1
		} else if match < 0 {
			continue
		}
		for len(all) > 0 && match < (all[len(all)-1].Leave+all[len(all)-1].Rejoin)/2 {
			// It had only come near.
			all = all[:len(all)-1]
		}
		if d := (Departure{at, match, since, i, 0}); match-at >= i-since+frames {
			var distance float32
			if d.Farthest, distance = farthest(way[at:match], run[since:i+1]); distance > leftOut {
				d.Farthest += at
				all = append(all, d)
			}
		}
		at, since = match, i
	}
	return all
}

// matching returns the nearest state of a way that is beside one, or −1. It looks first where that is expected, between two indices.
func matching(way []plan.State, s *plan.State, w *world.World, from, until int) int {
	const stepBack = 50
	for _, span := range [...][2]int{{max(from-stepBack, 0), min(until, len(way))}, {from, len(way)}, {0, from}} {
		best, least := -1, float32(sideBySide)
		for i := span[0]; i < span[1]; i = min(i+sampled, max(span[1]-1, i+1)) {
			off := w.Body().Raise(way[i].Hull(), way[i].Origin).Sub(w.Body().Raise(s.Hull(), s.Origin))
			if distance := geom.Level(off).Length(); distance < least && geom.Abs(off.Z) < sameFloor && !w.Sweep(world.Point, s.Origin, way[i].Origin, new(world.Hit)) {
				best, least = i, distance
			} else if best >= 0 && distance > 2*sideBySide {
				// A later pass is another visit.
				break
			}
		}
		if best >= 0 {
			return best
		}
	}
	return -1
}

// farthest returns the state of a way, on the ground if it can be, that is farthest from all of a run, and how far.
func farthest(way, run []plan.State) (index int, distance float32) {
	const airborneShare = 0.9
	for i := range way {
		if i%sampled != 0 && (!way[i].OnGround || way[i-1].OnGround) {
			continue
		}
		away := Distance(run, way[i].Origin)
		if !way[i].OnGround {
			away *= airborneShare
		}
		if away > distance {
			index, distance = i, away
		}
	}
	return index, distance
}

// Distance returns how near some states come to a point.
func Distance(states []plan.State, p physics.Vec3) float32 {
	least := states[0].Origin.Sub(p).Length()
	for some := range slices.Chunk(states, sampled) {
		least = min(least, some[0].Origin.Sub(p).Length())
	}
	return least
}
