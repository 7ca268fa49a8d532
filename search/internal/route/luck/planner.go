package luck

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
)

// Planner finds a way, stage by stage.
type Planner struct {
	Evaluator *evaluate.Evaluator
	Start     pilot.Stop
	Fortune
	// Safety asks for the likeliest way, and not the fastest that mostly works.
	Safety bool
	// Practise returns the flat search's jumps for what lies ahead of a stop, if it has any that are new.
	Practise func(at *pilot.Stop) []pilot.Move
	// Penalize is told of a stop that no way leads on from, for the nth time. It may change the evaluator's guides.
	Penalize func(at *pilot.Stop, nth int)
	crew.Crew

	workers []*worker
	// overFortune is a party's.
	overFortune Fortune
	// price is the seconds that a unit of risk costs.
	price  float64
	sweeps uint64
	// known is the latest part of the best way so far, which further tries vary.
	known []*party
	// scripts are the jumps that Practise has given.
	scripts []pilot.Move
	// stands holds the best jumps from a stand at each site.
	stands map[site][]Step
}

// Simulated counts the frames stepped so far.
func (p *Planner) Simulated() (frames int64) {
	for _, w := range p.workers {
		frames += w.pilot.Simulated
	}
	return frames
}

// prepare returns the party at the start.
func (p *Planner) prepare() *party {
	for range p.Workers - len(p.workers) {
		p.workers = append(p.workers, &worker{Planner: p, pilot: pilot.New(p.Evaluator.Rules), proposer: propose.New(p.Evaluator, nil)})
	}
	p.overFortune = Fortune{Odds: p.Odds, AimError: overError * p.AimError, TimingError: overError * p.TimingError}
	p.stands = map[site][]Step{}
	runs := slices.Repeat([]run{{Stop: p.Start}}, partySize)
	for i := range runs {
		// The crowd that measures a way has the seeds from 0 up.
		runs[i].Seed = evaluate.Mix(p.Seed) + Crowd + uint64(i)
	}
	fogs := make([]int, len(p.Odds))
	for i := range fogs {
		fogs[i] = i + 1
	}
	fogs = slices.DeleteFunc(fogs, func(fog int) bool { return p.Odds[fog-1] == 0 })
	slices.SortStableFunc(fogs, func(a, b int) int { return cmp.Compare(p.Odds[b-1], p.Odds[a-1]) })
	a, b := fogs[0], fogs[min(len(fogs)-1, 1)]
	for i, draw := range [draws][]int{{max(a, b)}, {min(a, b)}, {a, b}, {b, a}} {
		runs[i].Draw = draw
	}
	start := &party{runs: runs}
	p.workers[0].rate(start, runs)
	return start
}

func (p *Planner) score(of *party) float64 {
	return -of.seconds - of.left - of.handicap - p.price*(of.risk+alarmRisk*of.caution)
}

// Plan returns a way, and whether it leads to the goal.
func (p *Planner) Plan(ctx context.Context) (way Way, arrives bool) {
	tip := p.prepare()
	ahead, _ := p.Evaluator.Look(&p.Start)
	if p.price = lossPrice + lossPricePerSecond*float64(ahead.Time-ahead.Risk); p.Safety {
		p.price *= safetyFactor
	}
	stages := int((ahead.Time-ahead.Risk)/stride) + 1
	p.Meter.Expect(stages * stageWork)
	for stalls := 0; !tip.arrived && stalls < mostStalls && ctx.Err() == nil; {
		var done bool
		if tip, done = p.stage(ctx, tip, stalls); done {
			stalls = 0
		} else if p.practise(tip) {
			stalls = max(stalls, 1)
		} else {
			p.Penalize(&leader(tip.runs).Stop, stalls/2)
			p.rateAgain(tip)
			clear(p.stands)
			stalls++
		}
		if stages--; stages >= 0 {
			p.Meter.Finish(stageWork)
		}
		for _, old := range tip.chain() {
			if old.seconds < tip.seconds-memory {
				old.runs = nil
			}
		}
	}
	p.Meter.Expect(-max(stages, 0) * stageWork)
	for _, on := range tip.chain()[1:] {
		way = append(way, on.step)
	}
	return way, tip.arrived
}

func (p *Planner) rateAgain(tip *party) {
	for _, on := range tip.chain() {
		if on.runs != nil {
			p.workers[0].rate(on, on.runs)
		}
	}
}

// practise asks for jumps over what lies ahead of some parties, and reports whether there are new ones.
func (p *Planner) practise(parties ...*party) bool {
	known := len(p.scripts)
	for _, on := range parties {
		if on.runs != nil && !on.arrived {
			p.scripts = append(p.scripts, p.Practise(&leader(on.runs).Stop)...)
		}
	}
	return len(p.scripts) > known
}
