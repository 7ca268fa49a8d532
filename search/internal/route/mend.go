package route

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// mend has a crowd go along a way once. A try at a record is made safer until some of its runs finish,
// and the next is bolder if many do.
func (s *searcher) mend(ctx context.Context, c candidate, thorough bool) candidate {
	defer s.book(mendStage)
	task, t := s.task, &s.task.Tuning
	how := luck.Mending{
		Runs: t.MendRuns, Rounds: t.MendRounds, Detours: t.Detours, Thorough: thorough,
		Search: func(from []pilot.Stop, along luck.Way) []luck.Detour { return s.detours(ctx, from, along) },
	}
	if thorough && !task.Daring {
		// The larger risks are gone by now.
		for _, w := range s.workers {
			w.player.Harsh = task.Chance.Harsher(tuned.FullMending * t.OverError)
		}
	}
	if thorough {
		how.Runs, how.Rounds, how.Detours = tuned.FullMending*how.Runs, tuned.FullMending*how.Rounds, tuned.FullMending*how.Detours
	}
	for range tuned.MostMendings {
		s.log.searches++
		how.Price, how.Seed = float64(s.evaluator.LossPrice/s.graph.rules.Tau), evaluate.Mix(task.Seed+s.log.searches)
		c = candidate{start: c.start, way: s.team(c.start).Mend(ctx, c.way, how, s.log.progress.part(task.Meter, mending))}
		if !task.Chance.Record {
			break
		}
		success := s.judge(ctx, &c).Success
		if success > tuned.TimidOdds {
			s.evaluator.LossPrice /= tuned.RecordCaution
		}
		if success >= tuned.RecordOdds {
			break
		}
		s.evaluator.LossPrice *= tuned.RecordCaution
	}
	return c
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
	switch {
	case !s.task.Chance.Record:
	case trial.Success < tuned.RecordOdds:
		price = tuned.LongestPriced
	default:
		// The best of n runs is about √(ln n) deviations ahead of their mean.
		return seconds - trial.Deviation*float64(s.graph.rules.Tau)*math.Sqrt(math.Log(luck.Crowd*trial.Success))
	}
	return seconds - price*math.Log(trial.Success)
}

// detours is a luck.Search. The run-up to a timer has none.
func (s *searcher) detours(ctx context.Context, from []pilot.Stop, along luck.Way) (found []luck.Detour) {
	spread := luck.Sample(from, s.task.Tuning.Spreads)
	root, open := newNode(nil, new(pilot.Move), &spread[len(spread)/2]), newFrontier(s)
	if root.arrived || s.task.timed() && root.Started == 0 {
		return nil
	}
	s.book(mendStage)
	root.proof, open.farthest = luck.Proof{Spread: spread, Done: true}, root
	s.workers[0].place(root, s.rate(root))
	open.add(root)
	var goal terrain.Prospect
	if until := &along[len(along)-1]; !until.Arrives {
		goal, _ = s.evaluator.Guides[until.Leg].Look(until.End)
	}
	for limit := s.log.work + tuned.DetourWork*int64(len(along)); ctx.Err() == nil && s.log.work < limit && len(open.queue) > 0 && open.farthest.Left > goal.Time; {
		arrived, expanded := open.advance()
		if arrived != nil {
			limit, expanded = 0, []*node{arrived}
		}
		for _, n := range expanded {
			found = append(found, luck.Detour{Way: wayTo(n).way, Stop: &n.stop, Cost: float64(n.Frame - root.Frame)})
		}
	}
	return slices.DeleteFunc(found, func(d luck.Detour) bool { return d.Way == nil })
}
