package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// graph is all the advice for one way of going about a task: which doors are taken
// as open, what must be done on the way, and the guides through that.
type graph struct {
	rules *rules.Rules
	world *world.World
	site  terrain.Site
	field *terrain.Field
	// opened are surveyed as out of the way. Of them, gone are the models that are shot.
	opened []server.Mechanism
	gone   []int
	// movers hold the things whose timing matters.
	movers []physics.Box
	// serves holds, for each checkpoint, the mechanism that it sets off, or nil.
	serves []*world.Feature

	guides  []*terrain.Guide
	outlook terrain.Outlook
	// start is the best placed of starts, and ahead the prospect from it.
	starts []plan.Start
	start  plan.Start
	ahead  terrain.Prospect
}

func (c *graph) goals() (goals []terrain.Goal) {
	for _, point := range c.rules.Checkpoints {
		goals = append(goals, terrain.Goal{
			Place: point.Place, OnGround: point.Visit == rules.Land, Heals: point.Visit == rules.Overheal, Corridor: point.Corridor,
			Counts: c.rules.Sight(&point, c.world), Price: c.rules.Price,
		})
	}
	return goals
}

// guide makes the guides anew, with bridges if there is no sure way without. Under luck many a way is unsure.
func (c *graph) guide(ctx context.Context) {
	c.guides = c.field.Guides(ctx, c.goals(), c.outlook)
	c.start, c.ahead = c.starts[0], terrain.Prospect{Time: strafe.Unlimited, Risk: strafe.Unlimited}
	for _, start := range c.starts {
		runner, _ := c.rules.Game.Start(start)
		if ahead, ok := c.guides[0].Look((&rules.Runner{Runner: runner}).Rest()); ok && ahead.Time < c.ahead.Time {
			c.start, c.ahead = start, ahead
		}
	}
	if c.outlook == terrain.Direct && c.ahead.Risk > tuned.SureRisk && (!c.rules.Game.ByLuck || !c.ahead.Joined || c.hasStep(isHopeless)) {
		c.outlook = terrain.Bridging
		c.guide(ctx)
	}
}

// takeAdvice takes over another graph's field and guides, and reports true, if that
// asks the same of a runner. Then no runner so far is lost.
func (c *graph) takeAdvice(other *graph) bool {
	if !slices.Equal(c.gone, other.gone) || !slices.Equal(c.rules.Checkpoints, other.rules.Checkpoints) {
		return false
	}
	other.rules = c.rules
	*c = *other
	return true
}

// nearMover reports whether timing may matter at a point.
func (c *graph) nearMover(p physics.Vec3) bool {
	return slices.ContainsFunc(c.movers, func(box physics.Box) bool { return box.Nearest(p).Sub(p).Length() < tuned.NearMover })
}

// cost returns the seconds from the start to the goal, with risks counted twice: a
// change of graph costs a fresh start.
func (c *graph) cost() float32 {
	if !c.ahead.Joined {
		return strafe.Unlimited + c.ahead.Time
	}
	return c.ahead.Time + c.ahead.Risk
}

// steps yields the whole way, with the leg that each step is in.
func (c *graph) steps(yield func(int, terrain.Step) bool) {
	ahead, known := c.ahead, c.ahead.Time < strafe.Unlimited
	for leg := 0; known && leg < len(c.guides); leg++ {
		if leg > 0 {
			ahead = c.guides[leg].After(c.guides[leg-1], ahead)
		}
		for step := range c.guides[leg].Steps(ahead) {
			if !yield(leg, step) {
				return
			}
		}
	}
}

// hasBridge reports whether the way crosses air by means that the graph does not know.
func (c *graph) hasBridge() bool {
	return c.hasStep(func(step terrain.Step) bool { return step.Kind >= terrain.Bridge })
}

// isHopeless reports whether a step is no better than a bridge.
func isHopeless(step terrain.Step) bool { return step.Risk > tuned.UnaidedRisk }

func (c *graph) hasStep(holds func(terrain.Step) bool) bool {
	for _, step := range c.steps {
		if holds(step) {
			return true
		}
	}
	return false
}
