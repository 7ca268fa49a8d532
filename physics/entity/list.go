package entity

import "slices"

// List is the entities of a map, in file order.
type List struct {
	All    []Entity
	byName map[string][]int
}

// NewList indexes some entities by name.
func NewList(all []Entity) List {
	list := List{All: all, byName: map[string][]int{}}
	for i := range all {
		if name := all[i].Name; name != "" {
			list.byName[name] = append(list.byName[name], i)
		}
	}
	return list
}

// Named returns the indexes of the entities with a name.
func (l *List) Named(name string) []int { return l.byName[name] }

// First returns the first entity with a name, or nil.
func (l *List) First(name string) *Entity {
	if named := l.byName[name]; named != nil {
		return &l.All[named[0]]
	}
	return nil
}

// maxCorners is the longest path that a train follows.
const maxCorners = 1024

// Path returns the corners of a train's path, each once. loop is the index of
// the one that follows the last, or −1 if the path ends there.
func (l *List) Path(train *Entity) (corners []*Entity, loop int) {
	seen := map[*Entity]bool{}
	for corner := l.First(train.Target); corner != nil && len(corners) < maxCorners; corner = l.First(corner.Target) {
		if seen[corner] {
			return corners, slices.Index(corners, corner)
		}
		corners, seen[corner] = append(corners, corner), true
	}
	return corners, -1
}

// Fires returns the names that an entity may fire, and whether package server
// simulates that it does.
func (l *List) Fires(e *Entity) (names []string, simulated bool) {
	switch e.Class {
	case "func_train":
		corners, _ := l.Path(e)
		for _, corner := range corners {
			if corner.Message != "" {
				names = append(names, corner.Message)
			}
		}
		return names, true
	case "multi_manager":
		for _, firing := range e.Schedule {
			names = append(names, firing.Name)
		}
		return names, true
	case "func_door", "func_water", "func_door_rotating", "func_button", "func_breakable", "trigger_multiple", "trigger_once", "trigger_hurt":
		return []string{e.Target}, true
	case "path_corner", "path_track", "trigger_teleport", "func_tracktrain", "func_vehicle", "trigger_camera":
		// Their target is a place.
		return nil, true
	default:
		return []string{e.Target}, false
	}
}

// Holder lets a public type carry a List without exporting it: the type embeds
// a Holder under a private name, and Of takes the List out.
type Holder struct{ list List }

// Hold returns a Holder of a list.
func Hold(list List) Holder { return Holder{list} }

func (h *Holder) entityList() *List { return &h.list }

// Of returns the List of a type that embeds a Holder.
func Of(holder interface{ entityList() *List }) *List { return holder.entityList() }
