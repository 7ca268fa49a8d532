// Package solve searches a problem of which it knows only a score and a constraint.
//
// A candidate is a script of a few numbers: headings, limits on speed, and what to do
// after each landing. Package strafe turns it into input, and every candidate is played
// to its end on the exact step. Several climbers each mutate a script and keep what
// scores no worse, and from time to time the laggards take over the leader's.
package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Frame is a frame that has just been played.
type Frame struct {
	Input  physics.Input
	After  *exact.Runner
	Events *server.Events
	// Played and Landings count from the start, this frame included.
	Played, Landings int
}

// Verdict is what a problem makes of a frame.
type Verdict uint8

// The verdicts, from worst to best.
const (
	// Broken frames end a candidate.
	Broken Verdict = iota
	Unfinished
	Finished
)

// Judge is the caller's problem. Each worker has its own. The score counts for a
// finished candidate, and steers the search toward one until then.
type Judge func(*Frame) (verdict Verdict, score float64)

// Problem is a problem to solve.
type Problem struct {
	exact.Game
	Start    exact.Runner
	Frames   int
	Moves    []objectives.Move
	NewJudge func() Judge
	// Improved, if set, is given each better finished plan's input.
	Improved func([]physics.Input)
	crew.Crew
}

// Result is the best candidate, up to its end or to the last frame that was allowed.
type Result struct {
	Inputs    []physics.Input
	Finished  bool
	Simulated int64
}

// The amount of work.
const (
	climbers = 8
	// rounds is how often the climbers meet. In the first half they keep apart, so that
	// several ways of doing it get a chance.
	rounds = 24
	// mutationsPerRound is for each climber at effort 1.
	mutationsPerRound = 160
	// framesPerRound raises that for a short problem, where mutations are cheap.
	framesPerRound, mostMutations = 60_000, 1200
)

// Search does a fixed amount of work, unless ctx ends first.
func Search(ctx context.Context, task Problem) Result {
	controller := strafe.NewController(&task.Game)
	players := make([]*player, min(task.Workers, climbers))
	for i := range players {
		players[i] = newPlayer(&task, controller)
	}
	team := begin(ctx, &task, players)
	mutations := min(max(mutationsPerRound, framesPerRound/task.Frames), mostMutations) * task.Effort
	task.Meter.Expect(rounds)
	var reported fitness
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		pool.Run(len(players), len(team), func(worker, i int) {
			random := rand.New(rand.NewPCG(task.Seed, uint64(round*climbers+i)))
			for n := 0; n < mutations && ctx.Err() == nil; n++ {
				team[i].climb(players[worker], random)
			}
		})
		sortBestFirst(team)
		if best := team[0].best; task.Improved != nil && best.verdict == Finished && best.compare(reported) > 0 {
			reported = best
			task.Improved(players[0].record(&team[0].script))
		}
		for i := len(team) / 2; round >= rounds/2 && i < len(team); i++ {
			team[i].copyFrom(team[0])
		}
		task.Meter.Finish(1)
	}
	result := Result{Finished: team[0].best.verdict == Finished}
	for _, p := range players {
		result.Simulated += p.Simulated
	}
	// A recording plays frames again, and only for an observer, so it is not counted.
	result.Simulated -= players[0].recorded
	result.Inputs = players[0].record(&team[0].script)
	return result
}

// begin gives each climber the best heading for one way of hopping. Which way is best
// shows only once each has been tuned.
func begin(ctx context.Context, task *Problem, players []*player) []*climber {
	const headings = 16
	rhythms := firstRhythms(task.Moves)
	team := make([]*climber, climbers)
	pool.Run(len(players), climbers, func(worker, i int) {
		team[i] = new(climber)
		for h := 0; h < headings && (h == 0 || ctx.Err() == nil); h++ {
			team[i].trial.fill(task.Frames, physics.Angle(h*physics.FullTurn/headings), rhythms[i%len(rhythms)])
			team[i].try(players[worker], 0)
		}
	})
	sortBestFirst(team)
	return team
}

func sortBestFirst(team []*climber) {
	slices.SortStableFunc(team, func(a, b *climber) int { return b.best.compare(a.best) })
}

// climber is a script, and the moments of its run from which a changed one can go on.
type climber struct {
	script, trial          script
	best                   fitness
	checkpoints, newPoints []checkpoint
}

func (c *climber) climb(p *player, random *rand.Rand) {
	c.trial.copyFrom(&c.script)
	hopsInUse := c.checkpoints[len(c.checkpoints)-1].hop + 2
	changed := c.trial.mutate(random, p.task, hopsInUse)
	// Two changes that are each worse can be better together.
	if random.IntN(4) == 0 {
		other := c.trial.mutate(random, p.task, hopsInUse)
		changed = change{min(changed.frame, other.frame), min(changed.hop, other.hop)}
	}
	same := 0
	for same < len(c.checkpoints) && c.checkpoints[same].played <= changed.frame && c.checkpoints[same].hop < changed.hop {
		same++
	}
	c.try(p, same)
}

// try plays the trial, whose first few checkpoints are the same as the script's, and
// keeps it if it is no worse.
func (c *climber) try(p *player, same int) {
	if c.newPoints = c.newPoints[:0]; same > 0 {
		c.newPoints, same = append(c.newPoints, c.checkpoints[same-1]), same-1
	}
	if found := p.play(&c.trial, &c.newPoints); c.checkpoints == nil || found.compare(c.best) >= 0 {
		c.script, c.trial, c.best, c.checkpoints = c.trial, c.script, found, append(c.checkpoints[:same], c.newPoints...)
	}
}

func (c *climber) copyFrom(other *climber) {
	c.script.copyFrom(&other.script)
	c.best, c.checkpoints = other.best, append(c.checkpoints[:0], other.checkpoints...)
}
