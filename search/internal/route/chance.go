package route

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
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
	price, fortune := t.LossPrice+t.LossShare*seconds, chance.Harsher()
	switch {
	case chance.Safety:
		price *= tuned.SafetyFactor
	case s.task.Daring:
		price, fortune = t.RecordShare*(seconds+tuned.RecordSeconds), chance.Fortune
	case chance.Record:
		price *= t.RecordShare * tuned.RecordCaution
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

// byLuck mends the way to a node, and unless it is to be quick, merges others into it. It measures that on runs which had no part in it.
func (s *searcher) byLuck(ctx context.Context, first *node) Result {
	task, tries := s.task, s.task.Effort
	if !task.Quick {
		tries *= tuned.FullTries
	}
	s.log.progress.add(task.Meter, tries-1)
	s.report(first)
	best := s.mend(ctx, wayTo(first), 1)
	mended := ctx.Err() == nil
	for try := 1; try < tries && ctx.Err() == nil; try++ {
		s.log.progress.next(task.Meter)
		if usual := s.judge(ctx, &best).Usual; task.Improved != nil {
			task.Improved(s.show(best, usual))
		}
		other := best
		// Another graph would have other checkpoints than the ways so far.
		if found, better := newFinder(s).run(ctx); better == nil && found.end.arrived && ctx.Err() == nil {
			other = s.merge(best, s.mend(ctx, wayTo(found.end), 1))
		}
		if other = s.mend(ctx, other, tuned.FullMending); s.cost(s.judge(ctx, &other)) < s.cost(s.judge(ctx, &best)) && ctx.Err() == nil {
			best = other
		}
	}
	runs := luck.Crowd
	if task.Quick && !task.Chance.Record {
		runs = luck.QuickCrowd
	}
	played := &Played{Way: best.way, Record: s.team(best.start).Measure(ctx, best.way, task.Seed, runs, s.log.progress.part(task.Meter, measuring))}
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

// show returns one run of a way.
func (s *searcher) show(c candidate, l luck.Luck) Result {
	p := s.workers[0].pilot
	defer func(simulated int64) { p.Simulated = simulated }(p.Simulated)
	run := s.team(c.start).Run(c.way, l)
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

// mend has a crowd of some multiple of the usual size mend a way. A try at a record is made safer until some of its runs finish.
func (s *searcher) mend(ctx context.Context, c candidate, size int) candidate {
	defer s.book(mendStage)
	task := s.task
	how := luck.Mending{Price: float64(s.evaluator.LossPrice / s.graph.rules.Tau), Runs: size * task.Tuning.MendRuns, Rounds: size * task.Tuning.MendRounds}
	for range tuned.MostMendings {
		s.log.searches++
		how.Seed = evaluate.Mix(task.Seed + s.log.searches)
		c = candidate{start: c.start, way: s.team(c.start).Mend(ctx, c.way, how, s.log.progress.part(task.Meter, mending))}
		if !task.Chance.Record || s.judge(ctx, &c).Success >= tuned.RecordOdds {
			break
		}
		how.Price *= tuned.RecordCaution
	}
	return c
}

func (s *searcher) merge(a, b candidate) candidate {
	way, second := luck.Merge(a.way, b.way, float64(tuned.StepToll+tuned.SeamOdds*s.evaluator.LossPrice)/float64(s.graph.rules.Tau))
	if second {
		a = b
	}
	return candidate{start: a.start, way: way}
}

// judge gives a candidate its trial, once.
func (s *searcher) judge(ctx context.Context, c *candidate) *luck.Record {
	if c.trial == nil {
		c.trial = new(s.team(c.start).Measure(ctx, c.way, ^s.task.Seed, tuned.TrialRuns, func(float64) {}))
		s.book(mendStage)
	}
	return c.trial
}

// cost returns the seconds that a way takes, and the price of the runs that it loses.
func (s *searcher) cost(trial *luck.Record) float64 {
	seconds, price := trial.Mean*float64(s.graph.rules.Tau), float64(s.evaluator.LossPrice)
	if s.task.Chance.Record && trial.Success >= tuned.RecordOdds {
		return seconds
	}
	return seconds - price*math.Log(trial.Success)
}
