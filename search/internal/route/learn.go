package route

import (
	"cmp"
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// The graph only advises, so it is corrected by what the exact step shows.

// penalize makes the step ahead of a stall dearer, more so and more widely with each return to it.
func (s *searcher) penalize(ctx context.Context, end *node, returns int) {
	step := s.evaluator.Obstacle(&end.stop)
	seconds := tuned.FirstPenalty * float32(math.Pow(tuned.PenaltyGrowth, float64(returns)))
	if step.Kind != terrain.Bridge || !s.graph.nearMover(end.At) {
		seconds = max(seconds, min(step.Risk, tuned.BridgeRisk))
	}
	s.surveyor.penalize(s.graph, terrain.Penalty{Step: step, Seconds: seconds, Spread: 1 + float32(returns)})
	s.learn(end)
	s.reguide(ctx)
}

// counts reports whether a node's cost-to-go is progress. In the air it is only that of a landing which may never
// come, and which no penalty would touch. On a bridge there is nothing else to go by.
func (s *searcher) counts(n *node) bool {
	if n.Footing != pilot.Air {
		return true
	}
	ahead, _ := s.evaluator.Look(&n.stop)
	return ahead.Bridged
}

// learn makes an edge of each part of a way that the guide did not believe in. It
// reports whether there was any.
func (s *searcher) learn(end *node) bool {
	var links []terrain.Link
	var from *node
	for _, n := range end.chain() {
		if n.Footing > pilot.Ramp || n.arrived {
			continue
		}
		if from != nil && from.Leg == n.Leg {
			if seconds := s.seconds(n.Frame - from.Frame); s.rate(from).Left > s.rate(n).Left+seconds+tuned.Surprise {
				links = append(links, terrain.Link{From: from.At, To: n.At, Seconds: seconds})
			}
		}
		from = n
	}
	if links != nil {
		s.graph.field.Learn(links)
	}
	return links != nil
}

func (s *searcher) reguide(ctx context.Context) {
	s.graph.guide(ctx)
	s.log.work += int64(tuned.SpotWork * s.graph.field.Size() * len(s.graph.guides))
	s.evaluator.Guides = s.graph.guides
}

// questionRisk tells the guide the price of a step just before a node that loses many runs, if there is a new one. It then
// returns where to go on from: before that step if the guide now knows a way round, or else the node.
func (f *finder) questionRisk(ctx context.Context, end *node) *node {
	s := f.s
	for _, n := range end.since(s.frames(tuned.ResumeByLuck)) {
		if s.task.Daring || n.parent == nil || n.proof.Lost < tuned.Gamble {
			continue
		}
		step := terrain.Step{From: cmp.Or(n.move.Brink, n.parent.stop.At()).At(n.parent.At.Z), To: n.At, Kind: terrain.Leap}
		if !f.gambles.add(step) {
			continue
		}
		toll, before := s.seconds(n.stop.Toll-n.parent.stop.Toll), s.rate(n.parent).Left
		s.surveyor.penalize(s.graph, terrain.Penalty{Step: step, Seconds: toll, Spread: 1})
		if s.reguide(ctx); s.rate(n.parent).Left < before+toll/2 {
			return n.parent
		}
		return end
	}
	return nil
}
