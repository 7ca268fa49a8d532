package q3

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Scope says what of a map counts.
type Scope struct {
	Entities EntityScope
	// BrushesOnly leaves out its patches and its liquids.
	BrushesOnly bool
}

// EntityScope says what a map's entities do.
type EntityScope uint8

// With LiveEntities triggers act and a func_static blocks, as in the game. With SolidEntities nothing acts, but the
// brushes of each func_static, door, lift and button block where they rest.
const (
	NoEntities EntityScope = iota
	SolidEntities
	LiveEntities
)

// Level is a world made ready to play under one set of rules. It is safe for concurrent use.
type Level struct {
	*World
	// Layout lists its entities, whatever the scope.
	Layout *world.Map
	// Shunned are those of the features that a plan must keep out of, since what happens there is not simulated.
	Shunned []*world.Feature
	// SpawnActs says what a spawn point does to the player, which no plan starts with, or is "".
	SpawnActs string
	// Scorers holds the triggers that add to the score, for each stop of the timer that asks for one.
	Scorers map[*world.Feature][]*world.Feature

	rules  Rules
	actors []*actor
	view   *world.World
}

type levelKey struct {
	rules   Rules
	gravity float32
	Scope
}

// mostLevels of a map are kept.
const mostLevels = 16

// BoxLevel returns the level of some solid boxes.
func BoxLevel(settings Settings, boxes []physics.Box) *Level {
	l := &Level{World: NewWorld(boxes), Layout: new(world.Map), rules: settings.Rules}
	for i, box := range boxes {
		if l.Layout.Bounds = joined(l.Layout.Bounds, box); i == 0 {
			l.Layout.Bounds = box
		}
	}
	l.view = world.Of(geometry{l}, &Body, l.Layout.Bounds, false)
	return l
}

// Level returns the map under some settings. The same question gets the same Level, and so the same features.
func (m *Map) Level(settings Settings, scope Scope) *Level {
	m.lock.Lock()
	defer m.lock.Unlock()
	key := levelKey{cmp.Or(settings.Rules, Plain), settings.Gravity, scope}
	if m.levels[key] == nil {
		if m.levels == nil || len(m.levels) == mostLevels {
			m.levels = map[levelKey]*Level{}
		}
		m.levels[key] = m.newLevel(key)
	}
	return m.levels[key]
}

func (m *Map) newLevel(key levelKey) *Level {
	on := key.rules.engine()
	if m.curves[on] == nil {
		m.curves[on] = make([]*shape, len(m.patches))
		for i, p := range m.patches {
			if p != nil && p.contents != 0 {
				m.curves[on][i] = p.shape(on)
			}
		}
	}
	l := &Level{World: &World{top: maxPlaneDistance}, Layout: &world.Map{Bounds: m.models[0].bounds}, rules: key.rules}
	l.whole.tree = tree{nodes: m.nodes, leaves: make([]leaf, len(m.leaves))}
	for i, lists := range m.leaves {
		l.whole.leaves[i] = m.leafOf(lists, on, key.BrushesOnly)
		l.wet = l.wet || slices.ContainsFunc(l.whole.leaves[i].members, func(m member) bool { return m.contents&liquids != 0 })
	}
	l.cast(m, key.gravity)
	l.describe()
	l.install(key.Entities)
	l.whole.wet, l.grid = l.wet, newGrid(grown(l.Layout.Bounds, leastCell))
	l.view = world.Of(geometry{l}, &Body, l.Layout.Bounds, l.wet)
	return l
}

func (m *Map) leafOf(lists leafLists, on engine, brushesOnly bool) leaf {
	l := leaf{sealed: lists.sealed}
	add := func(s *shape) {
		switch {
		case s == nil:
		case s.contents&blocking != 0:
			l.members = append(l.members, member{s, otherShapes})
		case s.sides != nil && !brushesOnly:
			l.members = append(l.members, member{shape: s})
		}
	}
	for _, i := range lists.brushes {
		add(m.brushes[i])
	}
	for i := 0; i < len(lists.surfaces) && !brushesOnly; i++ {
		add(m.curves[on][lists.surfaces[i]])
	}
	return l
}

// install puts the entities into the world.
func (l *Level) install(scope EntityScope) {
	all := &l.whole
	for _, a := range l.actors {
		switch {
		case scope == SolidEntities && a.IsBrush:
			if s := a.atRest(); s != nil {
				all.statics = append(all.statics, s)
			}
		case scope != LiveEntities:
		case a.class == wall && a.IsBrush:
			all.statics, l.wet = append(all.statics, &a.solid), l.wet || a.solid.wet
		case a.isTouched():
			all.triggers = append(all.triggers, a)
		}
	}
	if scope == LiveEntities {
		inSectorOrder(all.statics, l.Layout.Bounds, func(s *static) physics.Box { return s.box })
		inSectorOrder(all.triggers, l.Layout.Bounds, func(a *actor) physics.Box { return a.solid.box })
		l.dropItems()
	}
}

// dropItems puts each that lies about on its floor, and gives it the box of the origins that pick it up.
func (l *Level) dropItems() {
	const suspended, radius, farthest = 1, 15, 4096
	reach := physics.Box{Min: physics.Vec3{X: -50, Y: -36, Z: -36}, Max: physics.Vec3{X: 44, Y: 36, Z: 36}}
	if l.rules == DefragCPM {
		reach.Max.Z = 66
	}
	for _, a := range l.whole.triggers {
		if !a.isItem() {
			continue
		}
		hit := Hit{End: a.Origin}
		if a.Flags&suspended == 0 {
			l.sweep(l.rules.engine(), &hull{half: physics.Vec3{X: radius, Y: radius, Z: radius}}, a.Origin, raised(a.Origin, -farthest), &hit)
		}
		a.solid.box = moved(reach, hit.End)
	}
}

// NewSim returns a simulator for the level, whose rules and gravity the settings must have.
func (l *Level) NewSim(settings Settings) *Sim {
	s := NewSim(settings, l.World)
	s.script = script{actors: l.actors, firedAt: make([]uint32, len(l.actors))}
	return s
}

// Sweep moves a standing player's origin from a to b.
func (l *Level) Sweep(a, b physics.Vec3) (hit Hit) {
	l.sweep(l.rules.engine(), &standing, a, b, &hit)
	return hit
}

// View returns the level as all that plans or describes a run asks it.
func (l *Level) View() *world.World { return l.view }
