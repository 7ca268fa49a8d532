package search

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// stretch is a part of a way, to be tried by itself from a standing start.
type stretch struct {
	from physics.Vec3
	// lead, if set, leads there. It is only for a stretch that needs what was done before, such as a door that was opened.
	lead *plan.Plan
	via  []objectives.Place
	// to is nil at the course's own goal.
	to *physics.Vec3
	// path is what a search keeps near. With none it may go anywhere.
	path []physics.Vec3
	// roams lets a close look leave it by up to roamReach, for a way that suits the skill better.
	roams bool
	// frames is about how many a machine takes.
	frames int
}

const roamReach = 256

// stretchOf returns that between two rests of the easiest way. The index after the last stands for the stage's goal.
func (st *stage) stretchOf(first, end int) stretch {
	// A player may back up along the way for a run-up.
	const runUpMsec = 1000
	from, run := st.rests[first], st.easiest
	s, until := stretch{from: from.At}, st.framesUntil(end)
	if end < len(st.rests) {
		s.to = &st.rests[end].At
	} else if st.missing != nil {
		s.to = new(st.course.Course.To.Centre())
	}
	if st.excerpt(run, from.Frames, until).Start.Origin != run.Before(from.Frames).Origin || first == 0 && from.Braking == nil {
		s.lead = new(*run.Plan)
		s.lead.Inputs = slices.Concat(run.Inputs[:from.Frames], from.Braking)
	}
	via := st.course.Course.Via
	for frame := 0; frame < until; frame++ {
		for ; len(via) > 0 && via[0].Contains(run.States[frame].Origin); via = via[1:] {
			if frame >= from.Frames {
				s.via = append(s.via, via[0])
			}
		}
	}
	s.path, s.frames = append(origins(run.States[max(from.Frames-runUpMsec/st.course.Msec, 0):until]), s.from), until-from.Frames
	return s
}

func (st *stage) framesUntil(rest int) int {
	if rest < len(st.rests) {
		return st.rests[rest].Frames
	}
	return len(st.easiest.States)
}

func origins(states []plan.State) []physics.Vec3 {
	points := make([]physics.Vec3, len(states))
	for i := range states {
		points[i] = states[i].Origin
	}
	return points
}

// excerpt returns some frames of a run by themselves, or with all before them if they need that.
func (in *inspection) excerpt(run *plan.Trace, first, end int) *plan.Trace {
	// A start holds no button, so it cannot be in the middle of a duck.
	at, p := run.Before(first), *run.Plan
	if first > 0 {
		p.Live = in.underWay().live(nil)
	}
	p.Start, p.Inputs = plan.Start{Origin: at.Origin, Velocity: at.Velocity, Stamina: at.Stamina, Ducked: at.Ducked}, run.Inputs[first:end]
	if alone, err := p.Replay(); err == nil && endsAlike(alone, run.Before(end)) {
		return alone
	}
	p = *run.Plan
	p.Inputs = p.Inputs[:end]
	return &plan.Trace{Plan: &p, States: run.States[:end], LiveStates: run.LiveStates[:end]}
}

func endsAlike(run *plan.Trace, end plan.State) bool {
	const rounding = 1
	return run.End().Origin.Sub(end.Origin).Length() < rounding && run.Failures() == nil
}

// underWay returns the options for a run that begins after the timer's start.
func (in *inspection) underWay() RouteOptions {
	o := in.options
	o.beforeTimer, o.Course.timer, o.Course.Motion, o.Course.Start, o.after = false, noTimer, nil, nil, nil
	return o
}

// replays returns a run of another version as it goes on this one, or nil if that is not the same.
func (in *inspection) replays(run *plan.Plan) *plan.Trace {
	o := in.options
	o.beforeTimer = !run.Live.TimerRuns
	there, errThere := run.Replay()
	here, err := o.play(route.Result{Start: run.Start, Inputs: run.Inputs})
	if err != nil || errThere != nil || !endsAlike(here, there.End()) || len(operated(here)) != len(operated(there)) {
		return nil
	}
	return here
}

// optionsFor returns those of a stretch, which may be from another version.
func (in *inspection) optionsFor(s *stretch, who Ability) RouteOptions {
	o := in.underWay().playedWith(who)
	if o.rated, o.Course.From, o.Course.Via = true, &s.from, s.via; s.to != nil {
		o.Course.To = new(standingAt(*s.to))
	}
	if s.lead != nil {
		if lead := in.replays(s.lead); lead != nil {
			o.beforeTimer, o.Course.Start = !lead.Live.TimerRuns, new(lead.StartAt(len(lead.States)))
		}
	}
	return o
}

// attempt is what some hands make of a stretch.
type attempt struct {
	who Ability
	// run is nil unless they do it. It has so many frames of lead-in.
	run             *plan.Trace
	leadIn          int
	frames, success float64
	// atBest says that it takes the best jump of those hands, so that success says nothing.
	atBest bool
	// stuck, if set, is where the worst step begins.
	stuck *physics.Vec3
}

// A skill does a stretch if the share doesIt of its tries get through each part between two stands, where a player can set a checkpoint.
const doesIt = 0.1

// An attempt gives up after attemptWork, and workPerFrame for each frame of its stretch. A close look
// also gets its section's share of closeWork, up to mostCloseWork: a small map has the time for surer verdicts.
const attemptWork, workPerFrame, closeWork, mostCloseWork = 150_000, 700, 6_000_000, 1_500_000

// freeWork is how many times as much one gets that may go anywhere.
const freeWork = 4

func (in *inspection) attempt(ctx context.Context, s *stretch, who Ability, how tuned.Care, workers int) attempt {
	a := attempt{who: who}
	if in.options.isQ3() && who != Machine {
		return a
	}
	o := in.optionsFor(s, who)
	if o.Course.To != nil && o.Course.Via == nil && o.Course.To.Contains(s.from) {
		a.run, _ = o.play(route.Result{Start: plan.Start{Origin: s.from}})
		a.success = 1
		return a
	}
	task, err := in.task(&o, workers)
	if err != nil {
		return a
	}
	task.MostWork, task.Seed = int64(attemptWork+workPerFrame*s.frames), task.Seed+uint64(how-tuned.Timing)
	if s.path != nil {
		task.Atlas, task.Known = nil, s.surroundings(how)
	} else {
		task.MostWork *= freeWork
	}
	runs := task.Tuning.ForCheck(how)
	if how == tuned.CloseLook || !who.isSkill() {
		task.MostWork += min(closeWork/int64(max(len(in.sections), 1)), mostCloseWork)
	}
	if task.Chance != nil {
		task.Chance.Runs, task.Chance.ByHeart, task.Daring = runs, how == tuned.CloseLook, how == tuned.CloseLook
	}
	found, run := in.search(ctx, &o, task)
	if task.Daring && found.Played != nil && found.Played.Runs > 0 && worstPart(found.Played) < doesIt {
		// A jump that rarely works by eye may still be within the skill's best, which only a stall calls for.
		task.Daring = false
		task.Tuning.ForCheck(tuned.Glance)
		found, run = in.search(ctx, &o, task)
	}
	a.leadIn, a.frames, a.success = o.leadIn(), float64(len(found.Inputs)), 1
	if played := found.Played; played != nil && played.Runs > 0 {
		a.frames, a.success, a.stuck = played.Mean-float64(a.leadIn), worstPart(played), worstStep(played, s.from)
		a.atBest = slices.ContainsFunc(played.Way, func(step luck.Step) bool { return step.Action == pilot.Replay })
	} else if found.Blocker != (terrain.Step{}) {
		a.stuck = new(in.body().Raise(world.Ducked, found.Blocker.From))
	}
	if a.success >= doesIt {
		a.run = run
	}
	return a
}

func (s *stretch) surroundings(how tuned.Care) *route.Known {
	known := &route.Known{Area: physics.Box{Min: s.from, Max: s.from}}
	for _, p := range s.path {
		known.Area = known.Area.Include(p)
	}
	if s.roams && how == tuned.CloseLook {
		known.Area = known.Area.Widen(physics.Vec3{X: roamReach, Y: roamReach})
	} else {
		known.Corridor = geom.NewCorridor(s.path)
	}
	return known
}

// worstPart returns the least share of runs that get from one stand to the next.
func worstPart(played *route.Played) float64 {
	least, share := 1.0, 1.0
	for i := range played.Steps {
		if played.Way[i].Rests {
			share = 1
		}
		if t := played.Steps[i].Total(); t.Tried > 0 {
			share *= float64(t.Through) / float64(t.Tried)
		}
		least = min(least, share)
	}
	return least
}

// worstStep returns where the one begins that loses most runs.
func worstStep(played *route.Played, start physics.Vec3) (at *physics.Vec3) {
	most := 0
	for i := range played.Steps {
		if t := played.Steps[i].Total(); t.Tried-t.Through > most {
			most, at = t.Tried-t.Through, new(start)
		}
		start = played.Way[i].End.Add(physics.Vec3{Z: cs16.DuckDrop})
	}
	return at
}

// ladder holds the attempts at one stretch, by the rank of each ability.
type ladder struct {
	attempts []attempt
	try      func(Ability, tuned.Care) attempt
	// looks counts the kinds of care that each has had.
	looks []tuned.Care
}

func newLadder(try func(Ability, tuned.Care) attempt) *ladder {
	return &ladder{make([]attempt, NotFound.Rank()), try, make([]tuned.Care, NotFound.Rank())}
}

// does makes the attempts that it takes to tell, up to some care.
func (l *ladder) does(rank int, most tuned.Care) bool {
	who := Abilities()[rank]
	for ; l.attempts[rank].run == nil && l.looks[rank] <= most && (who.isSkill() || l.looks[rank] == tuned.Glance); l.looks[rank]++ {
		l.attempts[rank] = l.try(who, l.looks[rank])
	}
	return l.attempts[rank].run != nil
}

// lowest returns the rank of the lowest ability from some rank up that does it. Each can do all that a lower one can.
func (l *ladder) lowest(from int) int {
	rank, god := from, Flawless.Rank()-1
	// Most stretches that the lowest skill fails are done by the next, and those that a god fails by none.
	for ; rank < NotFound.Rank() && !l.does(rank, tuned.Glance) && (rank != from+1 || !l.does(rank, tuned.CloseLook)); rank++ {
		if rank > from && rank < god && !l.does(god, tuned.Glance) {
			rank = god
		}
	}
	for rank > from && l.does(rank-1, tuned.CloseLook) {
		rank--
	}
	return rank
}

// proof returns the attempt of a rank, and the jump that decides it.
func (l *ladder) proof(rank int, among func(objectives.RouteJump) bool) (attempt, *DecidingJump) {
	// The jump that a lower skill fails at begins within stuckReach of where it is stuck.
	const stuckReach = 128
	if rank == NotFound.Rank() {
		return attempt{}, nil
	}
	a := l.attempts[rank]
	card := objectives.Card(a.run)
	ranked := slices.DeleteFunc(objectives.HardestFirst(card, a.leadIn), func(i int) bool { return among != nil && !among(card[i]) })
	if len(ranked) == 0 {
		return a, nil
	}
	jump := card[ranked[0]]
	if rank > 0 && l.attempts[rank-1].stuck != nil {
		if i := slices.IndexFunc(ranked, func(i int) bool { return card[i].From.Sub(*l.attempts[rank-1].stuck).Length() < stuckReach }); i >= 0 && card[ranked[i]].Demand > nearlyHardest*jump.Demand {
			jump = card[ranked[i]]
		}
	}
	return a, &DecidingJump{jump.From, jump.To, jump.NarrowestGap, math.Round(jump.Height), jump.Technique}
}

// nearlyHardest is the share of the greatest demand that a deciding jump has at least.
const nearlyHardest = 0.6
