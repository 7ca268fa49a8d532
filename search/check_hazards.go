package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// hazards are the faults of a map that lie off its way. The survey suspects them, and the exact step decides.
type hazards struct {
	traps        []Trap
	untriedTraps int
	buttons      []ButtonFault
}

// mostTraps limits those that are tried.
const mostTraps = 12

func (in *inspection) findHazards(ctx context.Context, workers int) (h hazards) {
	o := in.options
	task, err := in.task(&o, workers)
	if err != nil {
		return h
	}
	field := route.Survey(ctx, task)
	var spawns []physics.Vec3
	if level := o.Course.level(); level != nil {
		spawns = level.Spawns
	}
	// The runs have been in places that the survey may know no way to.
	been := slices.Clone(spawns)
	for _, st := range in.stages {
		for _, s := range slices.Concat(st.easiest.States, st.fastest.States, []plan.State{st.easiest.Before(0)}) {
			if s.OnGround {
				been = append(been, task.Game.Body().Lower(s.Hull(), s.Origin))
			}
		}
	}
	if ctx.Err() != nil {
		return h
	}
	home := field.Home(been)
	suspects := field.Reach(been, true).Traps(home)
	h.untriedTraps = max(len(suspects)-mostTraps, 0)
	for _, suspect := range suspects[:len(suspects)-h.untriedTraps] {
		if trap, holds := in.tryTrap(ctx, suspect, home, workers); holds && ctx.Err() == nil {
			h.traps = append(h.traps, trap)
		}
	}
	if o.Course.level() == nil {
		return h
	}
	for end, from := range [...][]physics.Vec3{spawns, been} {
		region := field.Reach(from, false)
		for _, sw := range task.Game.Level.TimerSwitches([...]world.TimerEnd{world.TimerStart, world.TimerStop}[end]) {
			if fault, found := in.tryButton(ctx, &task, region, sw, workers); found && from != nil && ctx.Err() == nil {
				h.buttons = append(h.buttons, fault)
			}
		}
	}
	return h
}

// tryTrap has a machine go in, and then look for a way out.
func (in *inspection) tryTrap(ctx context.Context, suspect terrain.Trap, home terrain.Home, workers int) (Trap, bool) {
	up := physics.Vec3{Z: in.body().DuckDrop() + in.body().Clearance}
	from, at := suspect.Way[0].Add(up), suspect.Way[len(suspect.Way)-1].Add(up)
	s := stretch{from: from, to: &at, path: suspect.Way}
	for i, p := range suspect.Way[1:] {
		for share, before := float32(0), suspect.Way[i]; share < 1; share += objectives.HullWidth / max(p.Sub(before).Length(), 1) {
			s.path = append(s.path, before.AddScaled(share, p.Sub(before)))
		}
	}
	entry := in.attempt(ctx, &s, Machine, tuned.Glance, workers)
	if entry.run == nil {
		return Trap{}, false
	}
	at = entry.run.Standing(entry.run.End())
	s.from, s.to = at, &from
	return Trap{from, at}, !home.Holds(at.Sub(up)) && in.attempt(ctx, &s, Machine, tuned.Glance, workers).run == nil
}

// wayRound is the seconds from which a place behind a wall is no longer merely beside its button.
const wayRound = 1

func (in *inspection) tryButton(ctx context.Context, task *route.Task, region *terrain.Region, sw server.Switch, workers int) (ButtonFault, bool) {
	point := rules.AtTimer(in.body(), sw)
	bounds := point.Place.Bounds()
	var hidden []press
	reached := false
	for _, floor := range region.Footholds(bounds.Centre(), float32(bounds.Max.Sub(bounds.Min).Horizontal())/2) {
		p, works := pressFrom(task, &point, floor)
		if reached = reached || works && !p.hidden; works && p.hidden {
			hidden = append(hidden, p)
		}
	}
	if hidden != nil {
		sight := rules.New(task.Game, rules.Moves{}, nil).Sight(&point, task.Game.Level.World())
		guide := region.Guides(ctx, []terrain.Goal{{Place: point.Place, Counts: sight}}, terrain.Direct)[0]
		for _, p := range hidden {
			if ahead, known := guide.Look(p.floor); !known || ahead.Time > wayRound {
				return ButtonFault{sw.Feature, &p.origin}, true
			}
		}
	}
	return ButtonFault{Button: sw.Feature}, !reached && !in.reaches(ctx, point, workers)
}

// press is a place from which a button works.
type press struct {
	floor, origin physics.Vec3
	hidden        bool
}

// pressFrom tries a switch from a point of rest: standing, ducked, and at the top of a jump. It prefers a press in sight.
func pressFrom(task *route.Task, point *rules.Checkpoint, floor physics.Vec3) (p press, works bool) {
	const jump = 44
	body := task.Game.Body()
	for _, rise := range [...]float32{body.DuckDrop(), 0, body.DuckDrop() + jump} {
		start := plan.Start{Origin: floor.Add(physics.Vec3{Z: rise + body.Clearance}), Ducked: rise == 0}
		if !point.Place.Contains(start.Origin) {
			continue
		}
		r, err := task.Game.Start(start)
		if err != nil {
			continue
		}
		if point.Button == nil {
			return press{floor, start.Origin, false}, true
		}
		sight := server.UsePoint(point.Button.Bounds).Sub(r.Eyes())
		pitch := physics.AngleFromDegrees(math.Atan2(float64(-sight.Z), sight.Horizontal()) * 180 / math.Pi)
		sim := task.Game.Level.NewServer(task.Game.Settings)
		sim.Frame(&r.State, physics.Input{Msec: uint16(task.Game.Msec), Yaw: geom.Level(sight).Angle(), Pitch: pitch, Use: true, Duck: start.Ducked})
		if sim.Events.Used == point.Button && (!works || p.hidden) {
			p, works = press{floor, start.Origin, sim.Events.ThroughWall}, true
		}
	}
	return p, works
}

// reaches searches for a way to a switch that the survey knows none to: to a start from the first spawn, and to a stop from the start.
func (in *inspection) reaches(ctx context.Context, point rules.Checkpoint, workers int) bool {
	o := in.underWay()
	switch o.Course.From = &in.stages[0].rests[0].At; {
	case point.Visit == rules.StartTimer && len(o.Course.level().Spawns) > 0:
		point.Visit, o.Course.From = rules.Press, &o.Course.level().Spawns[0]
	case o.Course.To == nil && cmp.Or(point.Button, point.Zone) == o.Course.ends.stop.Feature:
		return in.stages[len(in.stages)-1].missing == nil
	}
	o.Course.asRun = []rules.Checkpoint{point}
	task, err := in.task(&o, workers)
	if err != nil {
		// A spawn may lie in a teleport, which a route cannot start from.
		return true
	}
	task.MostWork = in.stages[0].work + leastWork
	_, run := in.search(ctx, &o, task)
	return run != nil
}
