package route

import (
	"cmp"
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// find returns a first route, or else the try that came nearest. If another graph
// proves better on the way, the searcher that it returns is that one's.
func (s *searcher) find(ctx context.Context) (*searcher, way) {
	for restarted := s.task.Chance != nil && s.task.Quick && s.surveyor.ajar == nil || s.task.MostWork > 0; ; {
		found, better := newFinder(s).run(ctx)
		if better == nil && !found.end.arrived && !restarted && found.blocker.Kind < terrain.Bridge && found.blocker.Damage == 0 && ctx.Err() == nil {
			// A step that looks within reach may have been bad luck, which penalties then set in stone. Or a door has closed again.
			s.surveyor.ajar, s.surveyor.penalties, restarted = nil, nil, true
			better = s.surveyor.first(ctx)
		}
		if better == nil {
			return s, found
		}
		s = newSearcher(s.task, s.surveyor, better, s.log)
	}
}

// finder looks for a first route on one graph: by a narrow beam, and where that stalls by the explorer and the flat search.
type finder struct {
	s       *searcher
	archive *archive
	// stalls are the places where the beam has.
	stalls    []physics.Vec3
	flatTried tried
	// gambles are the risky steps that the guide has been told of.
	gambles tried
	// Penalties change the estimates, so tries are compared by the first ones.
	unpenalized evaluate.Evaluator
	// farthest is the best of them, and least its cost-to-go. hopeless says that even it is at a step far beyond a player.
	farthest *node
	least    float32
	hopeless bool
	// unsure says that the step is at least near the limit.
	unsure bool
	// visited holds the regions that tries have been in, and newsAt is the work done when the latest was added.
	visited map[uint64]bool
	newsAt  int64
	// shownUntil is the length of the latest try that was reported.
	shownUntil int32
}

func newFinder(s *searcher) *finder {
	return &finder{s: s, archive: newArchive(s), unpenalized: *s.evaluator, least: math.MaxFloat32, visited: map[uint64]bool{}, newsAt: s.log.work}
}

// run returns a route or a try, or else a better graph to start afresh with.
func (f *finder) run(ctx context.Context) (way, *graph) {
	s := f.s
	launches, windUps := s.runUp(ctx)
	end := f.advance(ctx, launches)
	for !end.arrived {
		f.note(end)
		if ctx.Err() != nil || f.isSpent() {
			return f.giveUp(ctx), nil
		}
		returns := f.returnsTo(end)
		next := f.overcome(ctx, end, returns)
		if next == nil {
			s.penalize(ctx, end, max(returns-num.Bit(s.task.Chance != nil), 0))
			if better := s.surveyor.reconsider(ctx, s.graph); better != nil {
				if !s.graph.takeAdvice(better) {
					return way{}, better
				}
				s.evaluator.Guides = s.graph.guides
			}
			next = f.archive.rerate()
		}
		end = next
		if !end.arrived {
			end = f.advance(ctx, s.resume(next))
		}
	}
	return way{end: end, windUps: windUps}, nil
}

// resume returns the nodes to go on from, of which the last is given.
func (s *searcher) resume(from *node) []*node {
	if s.task.Chance != nil {
		return from.since(s.frames(tuned.ResumeByLuck))
	}
	return from.since(s.frames(tuned.Resume))
}

// advance runs a beam until it arrives or makes no more progress.
// It returns the quickest route, or else the node that gets farthest.
func (f *finder) advance(ctx context.Context, seeds []*node) *node {
	s, width := f.s, f.s.task.Tuning.FirstWidth
	if s.task.Chance != nil {
		return f.advanceByLuck(ctx, seeds)
	}
	defer s.book(findStage)
	var arrived, farthest *node
	b, nearest, mark := s.newBeam(race, width, seeds), float32(math.MaxFloat32), float32(math.MaxFloat32)
	// A stop that has paid a price is due only after it. While the beam waits for those, the others have had their turn.
	waiting := false
	b.Admit = func(n *node) bool {
		if n.arrived && (arrived == nil || n.beats(arrived)) {
			arrived = n
		}
		nearest = min(nearest, n.Left)
		return !n.arrived && (!waiting || n.Left < mark-tuned.Progress)
	}
	progress := seeds[len(seeds)-1].label.Round
	for ctx.Err() == nil && !b.Done() && (arrived == nil || b.Round() < arrived.label.Round) {
		for _, n := range b.Advance(width) {
			if farthest == nil || n.Left < farthest.Left && s.counts(n) {
				farthest = n
			}
		}
		if farthest != nil && farthest.Left < mark-tuned.Progress {
			progress, mark = max(progress, b.Round()), farthest.Left
			f.show(farthest)
		}
		// A long flight may be on its way to something better, and a train to the player.
		patience := float32(tuned.Patience)
		if nearest < mark-tuned.Breakthrough || farthest != nil && s.graph.nearMover(farthest.At) && s.evaluator.Obstacle(&farthest.stop).Kind == terrain.Bridge {
			patience += pilot.LongestFlight
		}
		if waiting = b.Round()-progress > s.rounds(patience); waiting && (s.task.Price == nil || b.Round()-progress > s.rounds(patience+s.priceAhead(farthest))) {
			break
		}
	}
	return cmp.Or(arrived, farthest, seeds[len(seeds)-1])
}

// priceAhead returns the most that it is worth paying to get on from a node.
func (s *searcher) priceAhead(n *node) float32 {
	if n == nil {
		return 0
	}
	step := s.evaluator.Obstacle(&n.stop)
	price := s.task.Price(hop.Flight{From: step.From, To: step.To, Jumped: step.Kind >= terrain.Leap})
	if price == hop.Barred {
		return 0
	}
	return tuned.PriceLeeway * (price + tuned.Patience)
}

// show reports the first route as it grows.
func (f *finder) show(lead *node) {
	const everySeconds = 2
	if lead.Frame >= f.shownUntil+f.s.frames(everySeconds) {
		f.shownUntil = lead.Frame
		f.s.report(lead)
	}
}

// returnsTo counts a stall, and returns how often the beam has stalled there before, up to a limit.
func (f *finder) returnsTo(end *node) (returns int) {
	for _, at := range f.stalls {
		if at.Sub(end.At).Length() < tuned.SameStall {
			returns++
		}
	}
	f.stalls = append(f.stalls, end.At)
	return min(returns, tuned.MostReturns)
}

// overcome tries what may get past a stall, the cheapest first. It returns a node beyond, or nil.
func (f *finder) overcome(ctx context.Context, end *node, returns int) *node {
	s := f.s
	if s.graph.outlook == terrain.Direct {
		s.graph.outlook = terrain.Bridging
		s.reguide(ctx)
	}
	mark, step := s.rate(end).Left-tuned.Breakthrough, s.evaluator.Obstacle(&end.stop)
	if s.task.Chance != nil {
		// The frontier has explored.
		return f.crossGap(ctx, end, step)
	}
	first := int64(tuned.FirstExploring)
	more := first << returns
	if step.Risk > tuned.SureRisk {
		// The guide knows no better way, so there is little to be had from a penalty on this one.
		more *= tuned.LastResort
	}
	if beyond := s.drill(ctx, end, mark); beyond != nil {
		return beyond
	}
	half := f.allowance() / 2
	if beyond := f.archive.explore(ctx, mark, min(first, half)); beyond != nil {
		return beyond
	}
	if beyond := f.crossGap(ctx, end, step); beyond != nil {
		return beyond
	}
	return f.archive.explore(ctx, mark, min(more-first, half))
}

// drill tries the next leap as a person would, from a stand and with many run-ups. That is cheaper and
// quicker than the flat search's jump. It returns the best node with a cost-to-go below a mark, or nil.
func (s *searcher) drill(ctx context.Context, end *node, mark float32) (best *node) {
	defer s.book(gapStage)
	for round := 0; round < tuned.Drills && best == nil && ctx.Err() == nil; round++ {
		s.begin(drill)
		for _, n := range s.playFrom(end.since(s.frames(tuned.Rewind))) {
			if n.Left < mark && n.Footing == pilot.Ground && (best == nil || n.Score > best.Score) {
				best = n
			}
		}
	}
	return best
}
