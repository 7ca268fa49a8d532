package route

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/jump"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// gap is a step seen as the flat search's two platforms.
type gap struct {
	jump.Gap
	// edge is the last point at which the origin is supported, and along the way across.
	edge  physics.Vec3
	along geom.XY
	// room is how wide both platforms are for the origin, up to a limit.
	room float32
}

// tried holds the steps that the flat search has had, which would answer the same again.
type tried []terrain.Step

// add reports whether a step is new.
func (t *tried) add(step terrain.Step) bool {
	if slices.ContainsFunc(*t, func(old terrain.Step) bool { return old.From.Sub(step.From).Length() < tuned.AlikeLeap/2 }) {
		return false
	}
	*t = append(*t, step)
	return true
}

// crossGap hands a step to the flat search, whose jumps are within a hair of the
// bound. It returns the node on the far side, or nil.
func (f *finder) crossGap(ctx context.Context, end *node, step terrain.Step) *node {
	s := f.s
	// A real player who errs does better by eye than by heart.
	if !s.task.Tuning.FlatSearch || s.task.Chance != nil && s.graph.rules.Flawed && !s.task.Chance.ByHeart || !f.flatTried.add(step) {
		return nil
	}
	defer s.book(gapStage)
	for m := range s.scripts(ctx, step) {
		for _, n := range end.since(s.frames(tuned.Rewind)) {
			if n.Footing != pilot.Ground || geom.Abs(n.At.Z-step.From.Z) > 1 {
				continue
			}
			across := s.workers[0].extend(n, m)
			if across != nil && s.rate(across).Left < s.rate(end).Left-tuned.Breakthrough/2 {
				return across
			}
		}
	}
	return nil
}

// scripts yields the moves that play the flat search's jumps over a step, the simplest first.
func (s *searcher) scripts(ctx context.Context, step terrain.Step) iter.Seq[pilot.Move] {
	return func(yield func(pilot.Move) bool) {
		r := s.graph.rules
		flatRules := flat.Conditions{Settings: r.Game.Settings, Msec: uint16(r.Game.Msec), Profile: r.Game.Profile}
		if step.Kind < terrain.Leap || step.Kind > terrain.Bridge || !r.Standup || flatRules.JumpFrames() == 0 {
			return
		}
		g, ok := measureGap(s.graph.world, step)
		if !ok {
			return
		}
		solver := &steer.Solver{Crew: crew.Crew{Workers: s.task.Workers, Effort: 1, Seed: s.task.Seed}}
		defer func() { s.log.stage(gapStage).Simulated += solver.Simulated() }()
		plans := 0
		for _, name := range gapTechniques(r, s.task.Chance != nil && s.task.Chance.ByHeart) {
			widest := g.fitting(ctx, flatRules, name, solver)
			if widest == nil {
				continue
			}
			for _, m := range g.scripts(widest) {
				if !yield(m) {
					return
				}
			}
			if plans++; plans == tuned.FlatPlans || widest.Value-g.Width > tuned.EasyGap {
				// Something other than the width is in the way.
				return
			}
		}
	}
}

// fitting returns the widest jump of a technique, with a straighter run-up if that takes more room than there is.
func (g gap) fitting(ctx context.Context, rules flat.Conditions, name objectives.Technique, solver *steer.Solver) (widest *steer.Trial) {
	// A player takes up the start only roughly, across the line.
	const astray = 8
	for _, g.Swerve = range [...]float64{0, 60, 40, 25, 12} {
		straighter := g.Search(rules, name).Widest(ctx, solver)
		if straighter == nil {
			break
		}
		widest = straighter
		if swept := sweep(widest); swept.Max.Y-swept.Min.Y+2*astray < g.room {
			break
		}
	}
	return widest
}

func sweep(t *steer.Trial) (swept physics.Box) {
	for _, state := range t.Trace.States {
		swept = swept.Include(state.Origin)
	}
	return swept
}

// gapTechniques lists those that the moves allow, the simplest first.
func gapTechniques(r *rules.Rules, byHeart bool) []objectives.Technique {
	names := []objectives.Technique{objectives.LongJump}
	if r.Game.ByLuck {
		// The others need a chosen FOG, and the wheel often gives one.
		if byHeart && r.DuckTap {
			names = append(names, objectives.CountJump)
		}
		return names
	}
	if r.DuckTap {
		names = append(names, objectives.CountJump, objectives.DoubleCountJump, objectives.MultiCountJump, objectives.StandupCountJump)
	}
	if r.Bhop {
		names = append(names, objectives.BhopJump, objectives.StandupBhopJump)
	}
	return names
}

// measureGap finds the edges of a step's platforms. Maps are drawn along the axes, so
// it crosses along the nearest if the far side lies that way.
func measureGap(w *world.World, step terrain.Step) (g gap, ok bool) {
	// A step may end on the very rim, so its floor is looked for a little inside.
	const longestRunUp, deep, inside = 1024, 200, 1
	line := geom.Level(step.To.Sub(step.From))
	axis := geom.XY{X: float32(math.Copysign(1, float64(line.X)))}
	if geom.Abs(line.Y) > geom.Abs(line.X) {
		axis = geom.XY{Y: float32(math.Copysign(1, float64(line.Y)))}
	}
	for _, g.along = range []geom.XY{axis, line.Unit()} {
		length, across := line.Dot(g.along)+inside, g.along.At(0)
		far := geom.Level(step.From).AddScaled(length, g.along).At(step.To.Z)
		near, beyond := w.FloorAlong(step.From, across, length), w.FloorAlong(far, across.Scale(-1), length)
		if beyond == 0 || near+beyond >= length {
			continue
		}
		g.edge = step.From.AddScaled(near, across)
		var hit world.Hit
		pit := g.edge.AddScaled(objectives.HullWidth, across)
		g.Deep = !w.Sweep(world.Ducked, pit, pit.Sub(physics.Vec3{Z: deep}), &hit) || flat.HasEdgeFriction(pit.Z-hit.End.Z)
		g.Width, g.Height = float64(length-near-beyond)+objectives.HullWidth, float64(step.To.Z-step.From.Z)
		g.RunUp = max(float64(near+w.FloorAlong(step.From, across.Scale(-1), longestRunUp))-objectives.HullWidth, 1)
		g.moveInward(w, far)
		return g, true
	}
	return g, false
}

// moveInward moves the take-off away from the sides of both platforms, since a run-up and a flight curve.
func (g *gap) moveInward(w *world.World, far physics.Vec3) {
	const room = 160
	left, near := g.along.Turn(geom.XY{Y: 1}).At(0), g.edge.AddScaled(-1, g.along.At(0))
	toward := func(side physics.Vec3) float32 {
		return min(w.FloorAlong(near, side, 2*room), w.FloorAlong(far, side, 2*room))
	}
	toLeft, toRight := toward(left), toward(left.Scale(-1))
	g.room = toLeft + toRight
	wanted := min(room, g.room/2)
	g.edge = g.edge.AddScaled(max(wanted-toRight, 0)-max(wanted-toLeft, 0), left)
}

// scripts turns a plan of the flat search toward the gap, and stands it a little
// back from the edge or, for a flight that would meet the far wall, farther.
func (g *gap) scripts(widest *steer.Trial) (moves []pilot.Move) {
	const finest, coarsest = 0.02, 0.5
	inputs := slices.Clone(widest.Trace.Inputs)
	for i := range inputs {
		inputs[i].Yaw += g.along.Angle()
	}
	runUp := widest.Trace.Boxes[0].Max.X + objectives.HullWidth/2 - widest.Trace.Start.Origin.X
	slack := float32(widest.Value - g.Width)
	tolerance, aside := min(max(slack/3, finest), coarsest), sweep(widest).Centre().Y
	add := func(inputs []physics.Input, back float32) {
		spot := geom.Level(g.edge).AddScaled(-1, g.along.Turn(geom.XY{X: runUp + back, Y: aside}))
		script := &pilot.Script{Inputs: inputs, Along: g.along, Tolerance: tolerance}
		moves = append(moves, pilot.Move{Action: pilot.Replay, Script: script, Spot: spot, Target: g.edge})
	}
	add(inputs, min(slack/2, 2*coarsest))
	add(inputs, slack-tolerance)
	add(g.duckedAtBrim(inputs, widest.Trace), tolerance)
	return moves
}

// duckedAtBrim returns the input of a jump with its feet kept above the far floor, for a pit that a teleport fills. That costs a little length.
func (g *gap) duckedAtBrim(inputs []physics.Input, jump *plan.Trace) []physics.Input {
	inputs = slices.Clone(inputs)
	brim := jump.Start.Origin.Z + float32(g.Height) + 1
	for i := len(inputs) - 1; i >= 0 && jump.States[i].Origin.Z < brim && jump.States[i].Velocity.Z <= 0; i-- {
		inputs[i].Duck = true
	}
	return inputs
}
