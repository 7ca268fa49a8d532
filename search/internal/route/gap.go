package route

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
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
}

// crossGap hands a step to the flat search, whose jumps are within a hair of the
// bound. It returns the node on the far side, or nil.
func (s *searcher) crossGap(ctx context.Context, end *node, step terrain.Step) *node {
	r := s.chart.rules
	flatRules := flat.Rules{Settings: r.Game.Settings, Msec: uint16(r.Game.Msec), Profile: r.Game.Profile}
	if step.Kind < terrain.Leap || step.Kind > terrain.Bridge || !r.Standup || r.Flawed || flatRules.JumpFrames() == 0 {
		return nil
	}
	g, ok := measureGap(s.chart.site.World, step)
	if !ok {
		return nil
	}
	solver := &steer.Solver{Crew: crew.Crew{Workers: s.Workers, Effort: s.Effort, Seed: s.Seed}}
	defer func() { s.flatFrames += solver.Simulated() }()
	plans := 0
	for _, name := range gapTechniques(r.Moves) {
		widest := g.Search(flatRules, name).Widest(ctx, solver)
		if widest == nil {
			continue
		}
		for _, script := range g.scripts(widest) {
			for _, n := range end.since(int32(r.Frames(tuned.Rewind))) {
				if n.Footing != pilot.Ground || geom.Abs(terrain.Rest(&n.Player).Z-g.edge.Z) > 1 {
					continue
				}
				across := s.workers[0].extend(n, pilot.Move{Action: pilot.Recite, Script: script})
				if across != nil && s.rate(across).Left < s.rate(end).Left-tuned.Breakthrough/2 {
					return across
				}
			}
		}
		if plans++; plans == tuned.FlatPlans || widest.Value-g.Width > tuned.EasyGap {
			// Something other than the width is in the way.
			break
		}
	}
	return nil
}

// gapTechniques lists those that the moves allow, the simplest first.
func gapTechniques(moves rules.Moves) []objectives.Technique {
	names := []objectives.Technique{objectives.LongJump}
	if moves.DuckTap {
		names = append(names, objectives.CountJump, objectives.DoubleCountJump, objectives.MultiCountJump, objectives.StandupCountJump)
	}
	if moves.Bhop {
		names = append(names, objectives.BhopJump, objectives.StandupBhopJump)
	}
	return names
}

// measureGap finds the edges of a step's platforms. Maps are drawn along the axes, so
// it crosses along the nearest if the far side lies that way.
func measureGap(w *world.World, step terrain.Step) (g gap, ok bool) {
	const longestRunUp, deep = 1024, 200
	line := geom.Level(step.To.Sub(step.From))
	axis := geom.XY{X: float32(math.Copysign(1, float64(line.X)))}
	if geom.Abs(line.Y) > geom.Abs(line.X) {
		axis = geom.XY{Y: float32(math.Copysign(1, float64(line.Y)))}
	}
	for _, g.along = range []geom.XY{axis, line.Unit()} {
		length, across := line.Dot(g.along), g.along.At(0)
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
		return g, true
	}
	return g, false
}

// scripts turns a plan of the flat search toward the gap, and stands it a little
// back from the edge or, for a flight that would meet the far wall, farther.
func (g *gap) scripts(widest *steer.Trial) (scripts []*pilot.Script) {
	const finest, coarsest = 0.02, 0.5
	inputs := slices.Clone(widest.Trace.Inputs)
	for i := range inputs {
		inputs[i].Yaw += g.along.Angle()
	}
	runUp := widest.Trace.Boxes[0].Max.X + objectives.HullWidth/2 - widest.Trace.Start.Origin.X
	slack := float32(widest.Value - g.Width)
	tolerance := min(max(slack/3, finest), coarsest)
	for _, back := range []float32{min(slack/2, 2*coarsest), slack - tolerance} {
		start := geom.Level(g.edge).AddScaled(-runUp-back, g.along)
		scripts = append(scripts, &pilot.Script{Inputs: inputs, Start: start, Along: g.along, Tolerance: tolerance})
	}
	return scripts
}
