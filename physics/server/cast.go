package server

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// casting picks the entities that can affect a player: those that can be met,
// and whatever can set those off. The rest, such as a wall clock, never run.
type casting struct {
	list *entity.List
	// candidates has an actor for each entity that is in the game, and otherwise nil.
	candidates []*actor
	chosen     map[*actor]bool
	// firers and killers list who names a name as a target and as a killtarget.
	firers, killers map[string][]*actor
}

func newCasting(m *world.Map, live *Live) *casting {
	list := entity.Of(m)
	c := &casting{
		list: list, candidates: make([]*actor, len(list.All)),
		chosen: map[*actor]bool{}, firers: map[string][]*actor{}, killers: map[string][]*actor{},
	}
	removed := live.removed(m)
	for i := range list.All {
		e := &list.All[i]
		if e.Flags.Has(entity.NotInMultiplayer) || e.IsBrush && slices.Contains(live.Gone, e.Model) || slices.Contains(removed, e) {
			continue
		}
		a := newActor(e, list)
		if e.Feature != entity.NoFeature && m.Features[e.Feature].Role != world.Absent {
			a.feature = &m.Features[e.Feature]
			a.solid = slices.Contains([]world.Role{world.Wall, world.Block, world.StartButton, world.StopButton, world.Mover}, a.feature.Role)
			a.timing = a.timingUnder(live.Server)
		}
		if live.Blocks == StillBlocks {
			a.hold(live.Server)
		}
		c.candidates[i] = a
		if names, simulated := list.Fires(e); simulated && a.kind != fixture {
			for _, name := range names {
				c.firers[name] = append(c.firers[name], a)
			}
			c.killers[e.KillTarget] = append(c.killers[e.KillTarget], a)
		}
	}
	delete(c.firers, "")
	delete(c.killers, "")
	return c
}

// hold does what the mpbhop plugin does to an actor. A tape that names no server is
// defined otherwise in two points: sizes are the file's, and a trigger_once is disarmed too.
func (a *actor) hold(rules Ruleset) {
	a.held, a.disarmed = a.has(world.Block), a.Class == "trigger_multiple"
	if rules != "" {
		return
	}
	a.disarmed = a.kind == multiple
	if a.solid && a.kind == door {
		a.held = a.IsBlockDoor(0)
	}
}

// answers reports whether the actor does anything when the firer uses it. The
// plugin holds a block against the trigger that lies on it too.
func (a *actor) answers(firer *actor) bool {
	switch a.kind {
	case fixture, gravity, friction, teleport, multiple:
		return false
	default:
		return !a.held || !firer.disarmed
	}
}

// choose returns the actors in file order, with their ids set.
func (c *casting) choose(watch int) (actors []*actor) {
	var open []*actor
	add := func(a *actor) {
		if a != nil && !c.chosen[a] {
			c.chosen[a], open = true, append(open, a)
		}
	}
	for _, a := range c.candidates {
		if a != nil && (a.feature != nil && a.kind != multiple || a.timing != untimed || a.takesUseKey() || watch != 0 && a.IsBrush && a.Model == watch) {
			add(a)
		}
	}
	type visit struct {
		name string
		kind kind
		held bool
	}
	visited := map[visit]bool{}
	for ; len(open) > 0; open = open[1:] {
		a := open[0]
		add(c.masterOf(a))
		if v := (visit{a.Name, a.kind, a.held}); !visited[v] {
			visited[v] = true
			for _, firer := range c.firers[a.Name] {
				if a.answers(firer) {
					add(firer)
				}
			}
			for _, killer := range c.killers[a.Name] {
				add(killer)
			}
		}
	}
	for _, a := range c.candidates {
		if c.chosen[a] {
			a.id, actors = actorID(len(actors)), append(actors, a)
		}
	}
	return actors
}

// masterOf returns nil for a name that is missing or is no multisource.
func (c *casting) masterOf(a *actor) *actor {
	if named := c.list.Named(a.Master); named != nil {
		if master := c.candidates[named[0]]; master != nil && master.kind == multisource {
			return master
		}
	}
	return nil
}

// maxInputs is the most bits of a multisource.
const maxInputs = 32

// wire replaces the names in the chosen actors by the actors that bear them.
func (c *casting) wire(actors []*actor) {
	named := map[string][]*actor{}
	for _, a := range actors {
		named[a.Name] = append(named[a.Name], a)
	}
	delete(named, "")
	for _, a := range actors {
		a.master, a.victims, a.namesakes = c.masterOf(a), named[a.KillTarget], named[a.Name]
		if a.kind != train {
			a.targets = named[a.Target]
		}
		for _, firing := range a.Schedule {
			a.schedule = append(a.schedule, named[firing.Name])
		}
		for i := range a.corners {
			a.corners[i].targets = named[a.corners[i].Message]
		}
	}
	addInput := func(name string, e *entity.Entity) {
		// Only the first entity of a name can be a master.
		if first := named[name]; first != nil && first[0].kind == multisource && len(first[0].inputs) < maxInputs && !slices.Contains(first[0].inputs, e) {
			first[0].inputs = append(first[0].inputs, e)
		}
	}
	for i := range c.list.All {
		if e := &c.list.All[i]; !e.Flags.Has(entity.NotInMultiplayer) {
			addInput(e.Target, e)
			for _, firing := range e.Schedule {
				addInput(firing.Name, e)
			}
		}
	}
}

// isCalled reports whether any chosen entity can use or remove the actor.
func (c *casting) isCalled(a *actor) bool {
	return c.killers[a.Name] != nil || slices.ContainsFunc(c.firers[a.Name], a.answers)
}

// changes reports whether the actor's shape can ever move, come or go.
func (c *casting) changes(a *actor) bool {
	switch {
	case c.isCalled(a):
		return true
	case a.held:
		return a.takesUseKey() && a.kind == door
	case a.kind == door || a.kind == button:
		return a.home != a.out
	default:
		return a.kind.isMover() || a.kind == toggleWall
	}
}

// runsAlone reports whether the actor is a mover that nothing sets off and that
// sets nothing off, so that it goes the same way in every run that does not block it.
func (c *casting) runsAlone(a *actor) bool {
	return (a.kind == train || a.kind == rotating) && !c.isCalled(a) &&
		!slices.ContainsFunc(a.corners, func(c corner) bool { return c.targets != nil })
}
