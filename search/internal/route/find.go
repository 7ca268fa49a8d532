package route

import (
	"cmp"
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// find returns a first route, or else the try that came nearest. If another graph
// proves better on the way, the searcher that it returns is that one's.
func (s *searcher) find(ctx context.Context) (*searcher, way) {
	for restarted := s.task.Chance != nil && s.task.Quick && s.surveyor.ajar == nil; ; {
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
	// Penalties change the estimates, so tries are compared by the first ones.
	unpenalized evaluate.Evaluator
	// farthest is the best of them, and least its cost-to-go. hopeless says that even it is at a step far beyond a player.
	farthest *node
	least    float32
	hopeless bool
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
			s.penalize(ctx, end, returns)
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
		return from.since(s.frames(tuned.Rewind * 2))
	}
	return from.since(s.frames(tuned.Resume))
}

// giveUp makes a last try along the way with the fewest unsure steps, and returns it with the step that is missing.
// The guide's own way may be a row of them, which would still be no route with the first one made.
func (f *finder) giveUp(ctx context.Context) way {
	s := f.s
	if ctx.Err() != nil {
		return way{end: f.farthest}
	}
	if step := f.unpenalized.Obstacle(&f.farthest.stop); s.task.Chance != nil && step.To.Z-step.From.Z < tuned.Unclimbable {
		// Many leaps are unsure for a real player, and a way round them all would be no way at all.
		return way{end: f.farthest, blocker: step}
	}
	s.evaluator.Guides = s.graph.field.Guides(ctx, s.graph.goals(), terrain.Wary)
	from := f.farthest
	for _, e := range f.archive.queue {
		from = f.farther(s.evaluator, from, e.node)
	}
	end := f.advance(ctx, s.resume(from))
	if end.arrived {
		return way{end: end}
	}
	for _, n := range end.chain() {
		from = f.farther(s.evaluator, from, n)
	}
	return way{end: from, blocker: s.evaluator.Missing(&from.stop)}
}

// farther returns the better of two tries by some guides. One that is about to slide off has not really got there.
func (f *finder) farther(by *evaluate.Evaluator, best, n *node) *node {
	if best == nil {
		return n
	}
	if n.Leg < best.Leg || n.Footing == pilot.Air || n.Footing == pilot.Ramp && !by.Pace.KeepsSpeed() {
		return best
	}
	old, _ := by.Rate(&best.stop)
	if rating, known := by.Rate(&n.stop); known && (n.Leg > best.Leg || rating.Left < old.Left) {
		return n
	}
	return best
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
	b.Admit = func(n *node) bool {
		if n.arrived && (arrived == nil || n.beats(arrived)) {
			arrived = n
		}
		nearest = min(nearest, n.Left)
		return !n.arrived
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
		if b.Round()-progress > s.rounds(patience) {
			break
		}
	}
	return cmp.Or(arrived, farthest, seeds[len(seeds)-1])
}

// show reports the first route as it grows.
func (f *finder) show(lead *node) {
	const everySeconds = 2
	if lead.Frame >= f.shownUntil+f.s.frames(everySeconds) {
		f.shownUntil = lead.Frame
		f.s.report(lead)
	}
}

// note keeps a try, and sees whether it is the best or has been anywhere new.
func (f *finder) note(end *node) {
	const regionSize = 256
	f.archive.keep(end)
	work := f.s.log.work
	for _, n := range end.chain() {
		f.farthest = f.farther(&f.unpenalized, f.farthest, n)
		if region := evaluate.Hash(n.At.Scale(1.0/regionSize), float32(n.Leg)); !f.visited[region] {
			f.visited[region], f.newsAt = true, (f.newsAt+work)/2
		}
	}
	rating, _ := f.unpenalized.Rate(&f.farthest.stop)
	if rating.Left < f.least-tuned.Breakthrough {
		f.newsAt = work
	}
	// Where speed lasts, the graph cannot tell what is beyond a player.
	step := f.unpenalized.Obstacle(&f.farthest.stop)
	f.least, f.hopeless = rating.Left, step.Damage >= f.farthest.Health
	if step.Kind >= terrain.Bridge {
		f.hopeless = rating.Risk > tuned.UnaidedRisk && !f.s.surveyor.pace.KeepsSpeed()
	}
}

// allowance returns the work that may be done without news. It follows what success would cost.
func (f *finder) allowance() int64 {
	g := f.s.graph
	seconds := g.ahead.Time - g.ahead.Risk
	if f.hopeless || f.s.task.Chance != nil {
		return int64(tuned.LeastTrying + tuned.TryingPerSecond*seconds)
	}
	work := tuned.LeastTrying + tuned.TryingPerSpot*float32(g.field.Footholds()) + tuned.TryingPerSecond*seconds*max(seconds/tuned.LongWay, 1)
	if g.site.Aids != nil {
		work += tuned.TryingWithAids
	}
	return int64(min(work, tuned.MostTrying))
}

// isSpent reports whether it is time to give up. Greater effort only puts that off, so it never loses a route.
func (f *finder) isSpent() bool {
	task, work := f.s.task, f.s.log.work
	patience := int64(task.Effort)
	if !task.Quick && (f.hopeless || task.Chance != nil) {
		patience *= tuned.LastResort
	}
	return work-f.newsAt > patience*f.allowance() || work > int64(task.Effort)*tuned.AllTrying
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
		// The frontier has explored, and a stand is only worth it at the limit.
		if step.Risk < 1 || returns == 0 {
			return nil
		}
		return f.crossGap(ctx, end, step)
	}
	first := int64(tuned.FirstExploring)
	more := first << returns
	if step.Risk > tuned.SureRisk {
		// The guide knows no better way, so there is little to be had from a penalty on this one.
		more *= tuned.LastResort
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
