package route

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// surveyor makes the graphs of a task, and remembers what has been penalized.
type surveyor struct {
	*Task
	level *server.Level
	// Of the mechanisms, ajar are open at the start.
	mechanisms, ajar []server.Mechanism
	pace             *terrain.Pace
	area             physics.Box
	penalties        []terrain.Penalty
	// bearable is the risk above which other graphs are looked into.
	bearable float32
}

func newSurveyor(task *Task) *surveyor {
	s := &surveyor{Task: task, level: task.Game.Level, bearable: tuned.SureRisk}
	s.mechanisms = slices.DeleteFunc(s.level.Mechanisms(), func(m server.Mechanism) bool { return m.RunsByItself && s.steady })
	r := s.rules(nil, task.Checkpoints)
	runner, _ := r.Game.Start(task.Starts[0])
	if s.level.Recovers() && (s.timed() || runner.Frame > 0) {
		runner.Health = s.level.RestoredHealth()
	}
	s.pace, s.ajar = r.Pace(runner.Health), s.findAjar(r, runner)
	return s
}

func (s *surveyor) rules(gone []int, checkpoints []rules.Checkpoint) *rules.Rules {
	game := s.Game
	if gone != nil {
		// The models are the level's own, so it cannot refuse them.
		game.Level, _ = s.Shoot(gone)
	}
	return rules.New(game, s.Moves, checkpoints)
}

// first returns the graph to begin with.
func (s *surveyor) first(ctx context.Context) *graph {
	c := s.widen(ctx)
	if doors := s.gates(doorsOnly); doors != nil {
		c = cheaper(c, s.graph(ctx, s.spacing(), doors))
	}
	c = cmp.Or(s.reconsider(ctx, c), c)
	s.bearable = c.ahead.Risk + tuned.MoreRisk
	return c
}

// isUsual reports whether a world is no larger than the game's own maps. One survey then
// serves every route through it.
func isUsual(extent physics.Box) bool {
	return max(extent.Max.X-extent.Min.X, extent.Max.Y-extent.Min.Y) <= tuned.UsualWorld
}

// widen surveys a vast world in a window around the start and the checkpoints, and widens
// that until no way that leaves it could be much better.
func (s *surveyor) widen(ctx context.Context) *graph {
	const growth = 4
	whole, core := s.level.World().Extent(), physics.Box{Min: s.Starts[0].Origin, Max: s.Starts[0].Origin}
	for _, point := range s.Checkpoints {
		core = core.Include(point.Place.Centre())
	}
	if s.Known != nil {
		window := s.Known.Area.Widen(physics.Vec3{X: geom.CorridorReach, Y: geom.CorridorReach, Z: math.MaxFloat32 / 2})
		s.area = physics.Box{Min: whole.Nearest(window.Min), Max: whole.Nearest(window.Max)}
		return s.graph(ctx, s.spacing(), nil)
	}
	for margin := float32(tuned.FirstWindow); ; margin *= growth {
		window := core.Widen(physics.Vec3{X: margin, Y: margin, Z: math.MaxFloat32 / 2})
		if s.area = (physics.Box{Min: whole.Nearest(window.Min), Max: whole.Nearest(window.Max)}); s.timed() || isUsual(whole) {
			// A timer's buttons may be side by side, with the whole map between them.
			s.area = whole
		}
		c := s.graph(ctx, s.spacing(), nil)
		direct := geom.Level(core.Max.Sub(core.Min)).Length()
		if s.area == whole || ctx.Err() != nil || c.ahead.Joined && c.ahead.Time < (direct+2*margin)/s.pace.Cruise {
			return c
		}
	}
}

func (s *surveyor) spacing() float32 {
	if terrain.Fits(s.area, tuned.Spacing) {
		return tuned.Spacing
	}
	return tuned.WidestSpacing
}

func cheaper(c, other *graph) *graph {
	if other != nil && other.cost() < c.cost()-tuned.WorthOpening {
		return other
	}
	return c
}

// reconsider is for a graph whose way may have become too risky. It looks at the
// ways through doors and glass, and at a finer survey. It returns a better graph, or nil.
func (s *surveyor) reconsider(ctx context.Context, c *graph) *graph {
	if c.ahead.Risk <= s.bearable {
		return nil
	}
	best, tried := c, 0
	for reach := doorsOnly; reach <= anyGate && best.ahead.Risk > s.bearable; reach++ {
		if gates := s.gates(reach); len(gates) > tried {
			best, tried = cheaper(best, s.graph(ctx, s.spacing(), gates)), len(gates)
		}
	}
	if best.ahead.Risk > s.bearable && best.field.Size() < tuned.MostForFine && terrain.Fits(s.area, tuned.FineSpacing) {
		best = cheaper(best, s.graph(ctx, tuned.FineSpacing, best.opened))
	}
	if s.bearable = best.ahead.Risk + tuned.MoreRisk; best == c {
		return nil
	}
	return best
}

// reach says which mechanisms may be taken as open.
type reach uint8

const (
	doorsOnly reach = iota
	doorsAndGlass
	// anyGate also opens what may be a floor.
	anyGate
)

func (s *surveyor) gates(r reach) (gates []server.Mechanism) {
	for _, m := range s.mechanisms {
		if m.Open != nil && !m.Heals && !holds(s.ajar, m.Feature) && (m.Upright || r == anyGate) && (!isGlass(m) || s.Shoot != nil && r >= doorsAndGlass) {
			gates = append(gates, m)
		}
	}
	return gates
}

// isGlass reports whether only a shot opens a mechanism.
func isGlass(m server.Mechanism) bool { return m.Shootable && m.Switches == nil }

// graph returns one in which, of some gates, those on the best way are open. It returns nil
// if none is, and the graph would be the first again.
func (s *surveyor) graph(ctx context.Context, spacing float32, gates []server.Mechanism) *graph {
	for {
		c := s.survey(ctx, spacing, gates, nil)
		locked := s.addSubgoals(ctx, c)
		if locked == nil || ctx.Err() != nil {
			switch crossed := c.crossed(); {
			case len(crossed) == 0 && len(gates) > 0 && spacing == s.spacing():
				return nil
			case len(crossed) < len(gates) || slices.ContainsFunc(gates, isGlass):
				// The draft's field is large, and of no more use.
				return s.survey(ctx, spacing, crossed, &graph{rules: c.rules, serves: c.serves})
			}
			return c
		}
		gates = slices.DeleteFunc(slices.Clone(gates), func(m server.Mechanism) bool { return m.Feature == locked })
	}
}

// survey returns a graph with some gates open. Given a draft, it takes over its
// subgoals, and the glass among the gates is shot.
func (s *surveyor) survey(ctx context.Context, spacing float32, gates []server.Mechanism, draft *graph) *graph {
	c := &graph{opened: gates, starts: s.Starts, serves: make([]*world.Feature, len(s.Checkpoints))}
	checkpoints := slices.Clone(s.Checkpoints)
	if draft != nil {
		checkpoints, c.serves = draft.rules.Checkpoints, draft.serves
		for _, m := range gates {
			if isGlass(m) {
				c.gone = append(c.gone, m.Feature.Model)
			}
		}
	}
	c.rules = s.rules(c.gone, checkpoints)
	gates = slices.Concat(gates, s.ajar)
	c.world = s.level.Opened(gates)
	c.site = terrain.Site{Solids: rules.Solids{World: c.world, Harmless: s.level.Harmless()}, Area: s.area, Ladders: s.Ladders, Avoid: s.Game.Avoid, Teleports: !s.Game.AvoidTeleports, Landings: c.rules.Landings()}
	if s.Known != nil {
		c.site.Corridor = s.Known.Corridor
	}
	for _, m := range s.mechanisms {
		if m.Carries {
			c.site.Aids = append(c.site.Aids, terrain.Aid{Box: m.Bounds, Solid: m.Feature.Role != world.Trigger, Lift: m.Push.Z})
		}
		if m.Heals && !m.Overheals {
			c.site.Healers = append(c.site.Healers, m.Bounds)
		}
		if m.Feature.Role != world.Trigger && !m.Shootable {
			c.movers = append(c.movers, m.Bounds)
		}
	}
	key := SurveyKey{s.World, *s.pace, s.area, spacing, c.site.Teleports, fmt.Sprint(c.site.Avoid)}
	for _, m := range gates {
		key.changes += fmt.Sprintf(" %p", m.Feature)
	}
	c.field = s.Atlas.Field(ctx, key, func() *terrain.Field { return terrain.NewField(ctx, c.site, s.pace, spacing, s.Workers) })
	for _, d := range s.penalties {
		c.field.Penalize(d)
	}
	c.guide(ctx)
	return c
}

// penalize makes a step dearer, in a graph and in all that follow.
func (s *surveyor) penalize(c *graph, d terrain.Penalty) {
	s.penalties = append(s.penalties, d)
	c.field.Penalize(d)
}
