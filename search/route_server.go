package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// ruleset returns the Server, or its default.
func (o RouteOptions) ruleset() server.Ruleset {
	if o.isQ3() {
		return o.Server
	}
	if o.Script {
		return cmp.Or(o.Server, server.Record)
	}
	return cmp.Or(o.Server, server.Kreedz)
}

// WithDefaults returns the options with the defaults of the rules and the server filled in.
func (o RouteOptions) WithDefaults() RouteOptions {
	if o.settleRules(); o.isQ3() {
		o.Moves = o.moves()
		return o
	}
	o.Server = o.ruleset()
	o.Blocks, o.Health = cmp.Or(o.Blocks, o.Server.Blocks()), cmp.Or(o.Health, server.FullHealth)
	return o
}

// MoveTo makes the options those for a server. If they were for another, its blocks, its health
// and what it had removed are forgotten.
func (o *RouteOptions) MoveTo(rules server.Ruleset) {
	if o.Server != "" && o.Server != rules {
		o.Blocks, o.Health, o.Gone = "", 0, nil
	}
	o.Server = rules
}

func (o RouteOptions) live(gone []int) *server.Live {
	if o.isQ3() {
		return new(server.Live)
	}
	live := server.Live{Server: o.ruleset(), Blocks: o.Blocks, Health: o.Health, Gone: slices.Concat(o.Gone, gone)}
	// Only a kreedz server asks whether the timer runs.
	live.TimerRuns = live.Server == server.Kreedz && !o.beforeTimer && o.Course.level().Timers(world.TimerStart) != nil
	return live.On(o.Course.level())
}

// namedServer returns that of a live run. One that names none is for a kreedz server if it
// has still blocks and plays the same there, and otherwise for the game as a record has it.
func namedServer(run *plan.Plan) server.Live {
	live := *run.Live
	if live.Server != "" {
		return live
	}
	live.Server, live.TimerRuns = server.Kreedz, true
	if trace, err := run.Whole().Replay(); err == nil && live.Blocks == server.StillBlocks {
		own, _ := trace.Failure()
		if there, _ := trace.FailureOn(live); there.Frame == own.Frame && there.Cause == own.Cause {
			return live
		}
	}
	live.Server = server.Record
	return live
}

// mayShoot reports whether glass may be taken as shot beforehand. A kreedz server has none, a timed
// run may not, a script cannot, and a start from another run must stay in that run's world.
func (o RouteOptions) mayShoot() bool {
	return o.ruleset() == server.Record && o.Course.level().Timers(world.TimerStop) == nil && !o.Script && o.Course.Start == nil
}

// limits returns the course's, with those that were kept of a run.
func (o RouteOptions) limits() plan.Limits {
	c := &o.Course
	limits := plan.Limits{Fail: c.boxes(FailBlock), BlockTime: o.BlockTime}
	for _, place := range c.Avoid {
		limits.Avoid = append(limits.Avoid, place.Bounds())
	}
	limits.Fail, limits.Avoid = union(limits.Fail, o.kept.Fail), union(limits.Avoid, o.kept.Avoid)
	wasBhop := map[physics.Box]bool{}
	for _, box := range o.kept.Bhop {
		wasBhop[box] = true
	}
	for _, block := range c.Blocks {
		if block.Kind == BhopBlock || block.Kind == SolidBlock && wasBhop[block.Box] {
			limits.Bhop = append(limits.Bhop, block.Box)
		}
	}
	return limits
}

func union(boxes, more []physics.Box) []physics.Box {
	for _, box := range more {
		if !slices.Contains(boxes, box) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// avoided returns the boxes that a route in a plan's world must not touch.
func avoided(p *plan.Plan) []physics.Box {
	// drawReach is more than a player gets while drawing a weapon, at the speeds of a stock server.
	const drawReach = 1000
	boxes := slices.Concat(p.Limits.Fail, p.Limits.Avoid, p.Beams())
	if p.Settings.Game == plan.Q3 {
		return append(boxes, shunnedInQ3(p)...)
	}
	for _, weapon := range p.Pickups() {
		at := weapon.Bounds.Centre()
		byButton := slices.ContainsFunc(p.CS16Map().Features, func(f world.Feature) bool {
			return f.Class == "func_button" && f.Bounds.Nearest(at).Sub(at).Length() < drawReach
		})
		if weapon.ChangesSpeed || byButton {
			boxes = append(boxes, weapon.Bounds)
		}
	}
	return boxes
}

// blockFrames returns the most frames on a block that allows some time, or 0 for no limit.
func blockFrames(limit plan.BlockTime, msec int) int {
	if limit == NoBlockLimit {
		return 0
	}
	// The frame of the first stand is at time 0.
	return max(limit.Msec()-exact.LateMsec, 0)/msec + 1
}

// OtherServer says that a route was found under the other rules, where none was under those asked for.
type OtherServer struct {
	Server server.Ruleset `json:"server"`
	// Failure is what becomes of that route on the server that was asked for.
	Failure plan.Failure `json:"failure"`
}

// tryOtherServer takes the options as they were asked. It searches only where the rules may be
// what stopped a task, and adds its work to that of the try.
func (o RouteOptions) tryOtherServer(ctx context.Context, failed *route.Task, try *finding) *OtherServer {
	if o.isQ3() || o.Odds != nil && o.Course.ends.shot(failed.Game.Level) == nil {
		// A route that picks its FOGs says nothing of a player who cannot.
		return nil
	}
	own, other := *o.live(nil), server.Kreedz
	if own.Server == server.Kreedz {
		other = server.Record
	}
	o.Server = own.Server
	o.MoveTo(other)
	o.Quick, o.Odds, o.Draw, o.Safety, o.Record = true, nil, nil, false, false
	task, err := o.task()
	if err != nil {
		return nil
	}
	task.Crew = failed.Crew
	// Any route will do.
	task.Meter, task.Tuning.QuickPasses = nil, 0
	if o.Course.ends.shot(failed.Game.Level) == nil && !o.Course.hasBlockAt(try.Blocker) && !o.Course.looksEasier(ctx, &task, failed) {
		return nil
	}
	found := o.findRoute(ctx, &task)
	try.Simulated += found.Simulated
	trace, err := o.play(found.Result)
	if err != nil || !found.Reached {
		return nil
	}
	if failure, fails := trace.FailureOn(own); fails {
		return &OtherServer{other, failure}
	}
	return nil
}

// hasBlockAt reports whether a step begins or ends on a map's bhop block, or close to one.
func (c *Course) hasBlockAt(step terrain.Step) bool {
	near := physics.Vec3{X: 64, Y: 64, Z: 64}
	return slices.ContainsFunc(c.features(world.Block), func(f *world.Feature) bool {
		return f.Bounds.Widen(near).Contains(step.From) || f.Bounds.Widen(near).Contains(step.To)
	})
}
