package route

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// expedition is the search for a first route with one chart.
type expedition struct {
	*searcher
	archive *archive
	// holdUps are the places where a sweep has stalled.
	holdUps   []physics.Vec3
	flatTried tried
	// Doubt changes the estimates, so tries are compared by the first ones.
	undoubted evaluate.Evaluator
	farthest  *node
	// visited holds the regions that tries have been in, and newsAt is the work
	// done when the latest was added.
	visited map[uint64]bool
	newsAt  int64
}

// findFirst returns a route, or else the try that came nearest and the step that stopped it.
func (s *searcher) findFirst(ctx context.Context) (*node, terrain.Step) {
	for {
		e := &expedition{searcher: s, archive: newArchive(), undoubted: *s.evaluator, visited: map[uint64]bool{}, newsAt: s.work()}
		route, better := e.run(ctx)
		switch {
		case route != nil:
			return route, terrain.Step{}
		case better == nil:
			return e.farthest, e.undoubted.Obstacle(&e.farthest.Stop)
		}
		s.adopt(ctx, better)
	}
}

// run returns a route, or a better chart to start afresh with, or neither.
func (e *expedition) run(ctx context.Context) (*node, *chart) {
	e.foresee(e.fixedWork(0, e.roundsFrom(e.launches[0])))
	end := e.advance(ctx, e.launches)
	for !end.Arrived {
		e.heldUp = true
		e.note(end)
		if ctx.Err() != nil || e.work()-e.newsAt > e.allowance(end) || e.work() > int64(e.Effort)*tuned.AllTrying {
			return nil, nil
		}
		returns := e.returnsTo(end)
		next := e.overcome(ctx, end, returns)
		if next == nil {
			e.distrust(ctx, end, returns)
			if better := e.surveyor.reconsider(ctx, e.chart); better != nil {
				if !e.chart.takeAdvice(better) {
					return nil, better
				}
				e.evaluator.Guides = e.chart.guides
			}
			next = e.archive.rerate(e.evaluator)
		}
		if end = next; !end.Arrived {
			end = e.advance(ctx, next.since(int32(e.chart.rules.Frames(tuned.Resume))))
		}
	}
	return end, nil
}

// advance runs the narrow beam until it arrives or stalls.
func (e *expedition) advance(ctx context.Context, seeds []*node) *node {
	patience := tuned.Patience + float32(seeds[len(seeds)-1].Clock()-seeds[0].Clock())*e.chart.rules.Tau
	return e.sweep(ctx, sweep{seeds: seeds, width: e.firstWidth(), patience: patience, rounds: e.roundsFrom(seeds[0])})
}

func (s *searcher) firstWidth() int {
	if s.Quick {
		return s.quickWidth(tuned.QuickFirstWidth)
	}
	return tuned.FirstWidth * s.Effort
}

// quickWidth is wider where speed builds up for many seconds, since the evaluator cannot see that far.
func (s *searcher) quickWidth(usual int) int {
	if s.surveyor.pace.KeepsSpeed() {
		usual *= tuned.SpeedWidening
	}
	return usual * s.Effort
}

// note keeps a try, and sees whether it is the best or has been anywhere new.
func (e *expedition) note(end *node) {
	const regionSize = 256
	e.keep(e.archive, end)
	least := float32(math.MaxFloat32)
	if e.farthest != nil {
		rating, _ := e.undoubted.Rate(&e.farthest.Stop)
		least = rating.Left
	}
	record := least
	for _, n := range end.chain() {
		if rating, _ := e.undoubted.Rate(&n.Stop); rating.Left < least && (n.Footing <= pilot.Held || e.farthest == nil) {
			e.farthest, least = n, rating.Left
		}
		if region := evaluate.Hash(n.Origin.Scale(1.0/regionSize), float32(n.Leg)); !e.visited[region] {
			e.visited[region], e.newsAt = true, (e.newsAt+e.work())/2
		}
	}
	if least < record-tuned.Breakthrough {
		e.newsAt = e.work()
	}
}

// allowance returns the frames that may be simulated without news, when held up at a node.
// It follows what success would cost.
func (e *expedition) allowance(end *node) int64 {
	seconds := e.chart.ahead.Time - e.chart.ahead.Risk
	frames := tuned.LeastTrying + tuned.TryingPerSpot*float32(e.chart.field.Footholds()) + tuned.TryingPerSecond*seconds*max(seconds/tuned.LongWay, 1)
	if e.chart.site.Aids != nil {
		frames += tuned.TryingWithAids
	}
	if e.evaluator.Obstacle(&end.Stop).Damage >= end.Health {
		frames *= tuned.FatalTrying
	}
	return int64(e.Effort) * int64(min(frames, tuned.MostTrying))
}

// returnsTo counts a hold-up, and returns how often the search has stalled there before, up to a limit.
func (e *expedition) returnsTo(end *node) (returns int) {
	for _, at := range e.holdUps {
		if at.Sub(end.Origin).Length() < tuned.SameHoldUp {
			returns++
		}
	}
	e.holdUps = append(e.holdUps, end.Origin)
	return min(returns, tuned.MostReturns)
}

// overcome tries what may get past a hold-up, the cheapest first: a few scouts, the flat
// search, a drill, a wider beam, and more scouts. It returns a node beyond, or nil.
func (e *expedition) overcome(ctx context.Context, end *node, returns int) *node {
	if !e.chart.bridges {
		e.chart.bridges = true
		e.reguide(ctx)
	}
	mark, step := e.rate(end).Left-tuned.Breakthrough, e.evaluator.Obstacle(&end.Stop)
	work := int64(e.Effort) * tuned.FirstScouting
	more := work << returns
	if step.Risk > tuned.SureRisk {
		// The guide knows no better way, so there is little to be had from doubting this one.
		more *= tuned.LastResort
	}
	for _, try := range [...]func() *node{
		func() *node { return e.scout(ctx, e.archive, mark, min(work, e.allowance(end)/2)) },
		func() *node { return e.crossGapOnce(ctx, end, step) },
		func() *node { return e.drill(ctx, end, step, mark+tuned.Breakthrough/2, e.Effort*(1+2*returns)) },
		func() *node { return e.widen(ctx, end, step, mark, returns) },
		func() *node { return e.scout(ctx, e.archive, mark, min(more-work, e.allowance(end)/2)) },
	} {
		if beyond := try(); beyond != nil {
			return beyond
		}
	}
	return nil
}

func (e *expedition) crossGapOnce(ctx context.Context, end *node, step terrain.Step) *node {
	if !e.flatTried.add(step) {
		return nil
	}
	return e.crossGap(ctx, end, step)
}

// widen runs the beam again from a little before a hold-up: wider, or where something
// moves for longer. It returns a node beyond the mark, or nil.
func (e *expedition) widen(ctx context.Context, end *node, step terrain.Step, mark float32, returns int) *node {
	growth, width := float32(1+returns/2), tuned.FirstWidth*e.Effort
	w := sweep{
		seeds: end.since(int32(e.chart.rules.Frames(tuned.Rewind * growth))),
		width: e.firstWidth(), wide: min(width*tuned.Widen, tuned.MostWidth), wideUntil: mark, patience: tuned.Patience * (1 + growth),
	}
	switch {
	case e.chart.nearMover(end.Origin) && (step.Kind == terrain.Bridge || returns%2 == 1):
		w.wide, w.patience = width, tuned.MoverPatience*growth
	case step.Kind >= terrain.Bridge || step.Damage >= end.Health || returns%2 == 1:
		// A wider beam is dear, so on every other return the scouts have the time to themselves.
		return nil
	}
	w.rounds = e.roundsFrom(w.seeds[0])
	wider := e.sweep(ctx, w)
	if wider.Arrived || e.rate(wider).Left < mark {
		return wider
	}
	e.keep(e.archive, wider)
	return nil
}

// distrust makes the step ahead of a hold-up dearer, more so and more widely each time.
func (s *searcher) distrust(ctx context.Context, end *node, returns int) {
	step, growth := s.evaluator.Obstacle(&end.Stop), float32(math.Pow(tuned.DoubtGrowth, float64(returns)))
	seconds := tuned.FirstDoubt * growth
	if step.Kind != terrain.Bridge || !s.chart.nearMover(end.Origin) {
		seconds = max(seconds, min(step.Risk, tuned.BridgeRisk))
	}
	s.surveyor.doubt(s.chart, terrain.Doubt{Step: step, Seconds: seconds, Spread: 1 + float32(returns)})
	s.learn(end)
	s.reguide(ctx)
}

// learn makes an edge of each part of a way that the guide did not believe in. It
// reports whether there was any.
func (s *searcher) learn(end *node) bool {
	var links []terrain.Link
	var from *node
	for _, n := range end.chain() {
		if n.Footing > pilot.Ramp || n.Arrived {
			continue
		}
		if from != nil && from.Leg == n.Leg {
			seconds := float32(n.Frame-from.Frame) * s.chart.rules.Tau
			if s.rate(from).Left > s.rate(n).Left+seconds+tuned.Surprise {
				links = append(links, terrain.Link{From: terrain.Rest(&from.Player), To: terrain.Rest(&n.Player), Seconds: seconds})
			}
		}
		from = n
	}
	if links != nil {
		s.chart.field.Learn(links)
	}
	return links != nil
}

func (s *searcher) reguide(ctx context.Context) {
	s.chart.guide(ctx)
	s.otherWork += int64(tuned.SpotWork * s.chart.field.Size() * len(s.chart.guides))
	s.evaluator.Guides = s.chart.guides
}
