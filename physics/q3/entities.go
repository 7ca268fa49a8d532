package q3

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Entities is what a map's entities say of it as a whole.
type Entities struct {
	// Gravity is what the worldspawn sets g_gravity to, if HasGravity. DeFRaG takes no heed of it.
	Gravity    float32
	HasGravity bool
	// HasTimer says that it is a DeFRaG run.
	HasTimer bool
	// Unreadable says why the entities were left out, or is "".
	Unreadable string
}

// spawned is an entity, with its keys in lower case.
type spawned struct {
	entity.Entity
	keys entity.Keys
}

// maxEntityParts bounds the memory and the sweeps of entities that share a model, and maxLinks the targets of all.
const maxEntityParts, maxLinks = 1 << 20, 1 << 20

// readEntities leaves a map with damaged entities usable, since its world is whole.
func (m *Map) readEntities(text []byte) {
	err := entity.Scan(text, func(keys entity.Keys) {
		keys = slices.Clone(keys)
		for i := range keys {
			if keys[i].Key = strings.ToLower(keys[i].Key); keys[i].Key != "classname" {
				keys[i].Value = strings.ToLower(keys[i].Value)
			}
		}
		m.spawned = append(m.spawned, spawned{entity.New(keys), keys})
	})
	if len(m.spawned) > 0 {
		m.Entities.Gravity, m.Entities.HasGravity = m.spawned[0].Gravity, m.spawned[0].keys.Text("gravity") != ""
	}
	if err = fault.First(err, m.checkEntities()); err != nil {
		m.Entities.Unreadable, m.spawned = err.Error(), nil
	}
	m.Entities.HasTimer = slices.ContainsFunc(m.spawned, func(e spawned) bool { return classes[e.Class] == startTimer })
}

func (m *Map) checkEntities() error {
	parts, links, named := 0, 0, map[string]int{}
	for _, e := range m.spawned {
		named[e.Name]++
	}
	for i := range m.spawned {
		e := &m.spawned[i]
		if e.Target != "" {
			links += named[e.Target]
		}
		if e.IsBrush = e.IsBrush && e.Model > 0; !e.IsBrush {
			continue
		}
		if e.Model >= len(m.models) {
			return fault.BadInput("the map is damaged: it refers to model %d, and has %d", e.Model, len(m.models))
		}
		own := &m.models[e.Model]
		if e.Bounds, parts = own.bounds, parts+own.brushes.end-own.brushes.first+own.surfaces.end-own.surfaces.first; parts > maxEntityParts {
			return fault.BadInput("its entities have more brushes and surfaces than the limit of %d", maxEntityParts)
		}
	}
	return fault.Range("the number of links from its entities to their targets", links, 0, maxLinks)
}

// OwnRules returns those that a map is made for.
func (m *Map) OwnRules() Rules {
	if m.Entities.HasTimer {
		return DefragVQ3
	}
	return Plain
}

// isLeftOut reports whether the game drops an entity: from a free-for-all, or from a run that is played offline.
func (m *Map) isLeftOut(e *spawned, rules Rules) bool {
	barring := []string{"notfree", "notq3a"}
	if rules.IsDefrag() && m.Entities.HasTimer {
		barring = append(barring, "notdefrag", "notdf", "notsp", "not"+strings.TrimPrefix(string(rules), "defrag-"))
	}
	games := e.keys.Text("gametype")
	return games != "" && !strings.Contains(games, "ffa") || slices.ContainsFunc(barring, func(key string) bool { return int(e.keys.Number(key, 0)) != 0 })
}

// shapesOf returns a model's brushes, and then its patches.
func (m *Map) shapesOf(number int, on engine) shapes {
	own := &m.models[number]
	all := slices.Concat(m.brushes[own.brushes.first:own.brushes.end], m.curves[on][own.surfaces.first:own.surfaces.end])
	return slices.DeleteFunc(all, func(s *shape) bool { return s == nil })
}

// inSectorOrder sorts things as the game meets them: by the sector of their box, and there the last in the file first.
func inSectorOrder[T any](all []T, root physics.Box, boxOf func(T) physics.Box) {
	const depth = 4
	rank := func(box physics.Box) (rank int) {
		low, high := [2]float32{root.Min.X, root.Min.Y}, [2]float32{root.Max.X, root.Max.Y}
		for level := range depth {
			axis, below := 1, 1<<(depth-level)-1
			if high[0]-low[0] > high[1]-low[1] {
				axis = 0
			}
			switch middle := (low[axis] + high[axis]) / 2; {
			case box.Min.Axis(axis) > middle:
				low[axis], rank = middle, rank+1
			case box.Max.Axis(axis) < middle:
				high[axis], rank = middle, rank+1+below
			default:
				return rank
			}
		}
		return rank
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b T) int { return rank(boxOf(a)) - rank(boxOf(b)) })
}
