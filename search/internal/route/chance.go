package route

import (
	"cmp"
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Chance leaves the FOGs of a task to the wheel.
type Chance struct {
	luck.Fortune
	// Safety asks for the likeliest way, and Record for the one with the best single run.
	Safety, Record bool
	// Rated says that it only matters whether most runs finish, which none do by a way that is hard to find.
	Rated bool
	// ByHeart lets a real player cross a plain gap by the best long jump or count jump that their limits allow.
	ByHeart bool
	// Runs, if above 0, is how many measure the way.
	Runs int
	// Draw, if set, holds the FOGs of the run to return. The plan never sees it.
	Draw []int
}

// Played is a way of playing a route, and what a crowd of runs made of it.
type Played struct {
	Way luck.Way
	luck.Record
	// Ends holds the frame in which each step that the returned run began is over.
	Ends []int
}

// leaveToLuck makes the workers play each move for a spread of runs.
func (s *searcher) leaveToLuck() {
	t, chance, seconds := &s.task.Tuning, s.task.Chance, min(s.graph.ahead.Time-s.graph.ahead.Risk, tuned.LongestPriced)
	price, fortune := t.LossPrice+t.LossShare*seconds, chance.Harsher(t.OverError)
	switch {
	case chance.Safety:
		price *= tuned.SafetyFactor
	case s.task.Daring:
		price, fortune = t.RecordShare*float32(math.Pow(float64(seconds+tuned.RecordSeconds), tuned.RecordPower)), chance.Fortune
	case chance.Record:
		price *= tuned.CautiousRecord
	}
	s.evaluator.Odds, s.evaluator.LossPrice = chance.Odds, price
	for _, w := range s.workers {
		w.player = &luck.Player{Pilot: w.pilot, Harsh: fortune, SpreadSize: t.Spreads}
	}
}

// candidate is a way that has been mended, and what a trial made of it.
type candidate struct {
	start *node
	way   luck.Way
	trial *luck.Record
}

func (s *searcher) team(start *node) *luck.Team {
	team := &luck.Team{Fortune: s.task.Chance.Fortune, Start: start.stop}
	for _, w := range s.workers {
		team.Players = append(team.Players, w.player)
	}
	return team
}

// byLuck mends a way, once if it is to be quick and otherwise several times. It measures that on runs which had no part in it.
func (s *searcher) byLuck(ctx context.Context, first *node) Result {
	task, sweeps := s.task, s.task.Effort
	switch {
	case task.Quick:
	case task.Chance.Record:
		sweeps *= 1 + tuned.RecordSweeps
	default:
		sweeps *= 1 + tuned.FullSweeps
	}
	s.log.progress.add(task.Meter, sweeps-1)
	s.report(first)
	if !task.Quick {
		first = s.findAgain(ctx, first)
	}
	best := s.mend(ctx, wayTo(first), false)
	mended := ctx.Err() == nil
	for sweep := 1; sweep < sweeps && ctx.Err() == nil; sweep++ {
		s.log.progress.next(task.Meter)
		trial := s.judge(ctx, &best)
		switch {
		case !task.Chance.Record && trial.Success < tuned.Reliable:
			s.evaluator.LossPrice *= tuned.MoreCaution
		case task.Chance.Record && trial.Success > tuned.TimidOdds:
			// It has luck left to spend, however long it has taken.
		case sweep > 1 && s.log.work > int64(task.Effort)*tuned.FullSweeping:
			continue
		}
		if task.Improved != nil {
			task.Improved(s.show(best, trial.Usual))
		}
		if other := s.mend(ctx, best, true); s.cost(s.judge(ctx, &other)) < s.cost(best.trial) && ctx.Err() == nil {
			best = other
		}
	}
	runs := luck.Crowd
	if task.Quick && !task.Chance.Record {
		runs = luck.QuickCrowd
	}
	played := &Played{Way: best.way, Record: s.team(best.start).Measure(ctx, best.way, task.Seed, cmp.Or(task.Chance.Runs, runs), s.log.progress.part(task.Meter, measuring))}
	s.book(measureStage)
	shown := played.Usual
	switch {
	case task.Chance.Draw != nil:
		shown = luck.Luck{Seed: task.Seed, Draw: task.Chance.Draw}
	case task.Chance.Record:
		shown = played.Best
	}
	result := s.show(best, shown)
	if played.Ends, result.Played = result.Played.Ends, played; !mended && played.Success < tuned.Usable {
		// A way that was cut short says nothing of the player's chance.
		result.Played, result.Reached = nil, false
	}
	return result
}

// findAgain returns the cheapest of a way and some more, which are the more the less work each is.
func (s *searcher) findAgain(ctx context.Context, best *node) *node {
	for try := 1; try < tuned.FullFinds && s.log.work < tuned.FullFinding && ctx.Err() == nil; try++ {
		// Another graph would have other checkpoints.
		if found, better := newFinder(s).run(ctx); better == nil && found.end.beats(best) {
			best = found.end
			s.report(best)
		}
	}
	return best
}

// sketch returns a run along the way to a node. The stops of its nodes belong to different runs.
func (s *searcher) sketch(end *node) Result {
	c := wayTo(end)
	result := s.resultOf(c, func(team *luck.Team) luck.Run { return team.Sketch(c.way) })
	result.Played = nil
	return result
}

// show returns one run of a way.
func (s *searcher) show(c candidate, l luck.Luck) Result {
	return s.resultOf(c, func(team *luck.Team) luck.Run { return team.Run(c.way, l) })
}

// resultOf plays a run that is no part of the work, or an observer would change that.
func (s *searcher) resultOf(c candidate, play func(*luck.Team) luck.Run) Result {
	p := s.workers[0].pilot
	defer func(simulated int64) { p.Simulated = simulated }(p.Simulated)
	run := play(s.team(c.start))
	return Result{Start: *c.start.start, Inputs: run.Inputs, Gone: s.graph.gone, Reached: run.Arrives, Played: &Played{Ends: run.Ends}}
}

func wayTo(end *node) candidate {
	chain := end.chain()
	c := candidate{start: chain[0]}
	for _, n := range chain[1:] {
		c.way = append(c.way, n.step())
	}
	return c
}
