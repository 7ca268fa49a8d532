package q3

import (
	"bytes"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Entities is what a map's entities mean for movement.
type Entities struct {
	// Gravity is what the worldspawn sets g_gravity to, if HasGravity.
	Gravity    float32
	HasGravity bool
	// Still counts the solid entities that never move, and Resting the doors,
	// lifts and buttons, which wait for a player. [Map.WithEntities] has both.
	Still, Resting int
	// Moving counts the solid entities that never rest. They are not simulated.
	Moving int
	// Unreadable says why the entities were left out, or is "".
	Unreadable string
}

// solid is the brushes of one entity, where it rests.
type solid struct {
	// first and end bound its brushes in the World's, and near holds them all.
	first, end int
	near       physics.Box
}

// maxEntityParts bounds the memory and the sweeps of entities that share a model.
const maxEntityParts = 1 << 20

// WithEntities returns the map with its solid entities where they rest.
func (m *Map) WithEntities() *Map {
	whole := *m
	whole.brushes, whole.solids = m.allBrushes, m.restingSolids
	return &whole
}

// readEntities leaves a map with damaged entities usable, since its world is whole.
func (r *mapReader) readEntities(m *Map) {
	// The game takes keys in any letter case.
	list, err := entity.Parse(bytes.ToLower(r.lump(0, "entity", 1).data))
	r.err = fault.First(r.err, err)
	m.allBrushes = slices.Clip(m.brushes)
	if len(list.All) > 0 {
		m.Entities.Gravity, m.Entities.HasGravity = list.All[0].Gravity, list.All[0].HasGravity
	}
	for i := 0; i < len(list.All) && r.err == nil; i++ {
		switch e := &list.All[i]; {
		case !e.IsBrush || e.Model == 0 || e.NotInFreeForAll:
		case e.Class == "func_static":
			m.Entities.Still += r.addSolid(m, e)
		case e.Class == "func_door", e.Class == "func_plat", e.Class == "func_button":
			m.Entities.Resting += r.addSolid(m, e)
		case e.Class == "func_train", e.Class == "func_rotating", e.Class == "func_bobbing", e.Class == "func_pendulum":
			m.Entities.Moving++
		}
	}
	if r.err != nil {
		m.Entities = Entities{Gravity: m.Entities.Gravity, HasGravity: m.Entities.HasGravity, Unreadable: r.err.Error()}
		m.allBrushes, m.restingSolids = m.brushes, nil
		r.err = nil
	}
}

// addSolid returns 1 if the entity has a brush that blocks, and otherwise 0.
func (r *mapReader) addSolid(m *Map, e *entity.Entity) int {
	model := r.entry(r.models, int32(min(e.Model, r.models.count)))
	e.Bounds = physics.Box{Min: model.vec(0), Max: model.vec(3)}.Widen(physics.Vec3{X: modelPadding, Y: modelPadding, Z: modelPadding})
	shift, s := restingPlace(e), solid{first: len(m.allBrushes)}
	if !(shift.Length() <= maxPlaneDistance) {
		r.fail("a %s is at %v", e.Class, shift)
	}
	r.countEntityParts(int(model.int(9)))
	r.eachBrush(model, func(_ int32, sides []side, contents int32) {
		if r.countEntityParts(len(sides)); contents&blocksPlayer != 0 {
			m.allBrushes = append(m.allBrushes, newBrush(shifted(sides, shift)))
		}
	})
	if s.end = len(m.allBrushes); s.end == s.first {
		return 0
	}
	s.near = m.allBrushes[s.first].near
	for _, b := range m.allBrushes[s.first:] {
		s.near = s.near.Include(b.near.Min).Include(b.near.Max)
	}
	m.restingSolids = append(m.restingSolids, s)
	return 1
}

func (r *mapReader) countEntityParts(count int) {
	if r.entityParts += count; r.entityParts > maxEntityParts {
		r.fail("its entities have more brushes and sides than the limit of %d", maxEntityParts)
	}
}

func shifted(sides []side, by physics.Vec3) []side {
	sides = slices.Clone(sides)
	for i := range sides {
		sides[i].distance += sides[i].normal.Dot(by)
	}
	return sides
}

const (
	// defaultLip is how much of a door or a lift stays out at the end of its travel.
	defaultLip = 8
	// modelPadding is what the game adds to each side of a model's bounds.
	modelPadding = 1
	// startsOpen is a door's spawn flag.
	startsOpen = 1
)

// restingPlace returns how far an entity rests from where it was compiled. A lift
// is drawn raised, and a door shut.
func restingPlace(e *entity.Entity) physics.Vec3 {
	lip := float32(defaultLip)
	if e.HasLip {
		lip = e.Lip
	}
	switch {
	case e.Class == "func_plat" && e.Height != 0:
		return raised(e.Origin, -e.Height)
	case e.Class == "func_plat":
		return raised(e.Origin, lip-e.Size().Z)
	case e.Class == "func_door" && e.Flags&startsOpen != 0:
		return e.Slid(e.Direction(entity.AxesOf), lip)
	default:
		return e.Origin
	}
}

// sweepSolids goes on with a sweep that has been through the world.
func (w *World) sweepSolids(p *path, hit *Hit) {
	for i := range w.solids {
		if s := &w.solids[i]; !apart(&p.swept, &s.near) {
			sweepBrushes(w.brushes[s.first:s.end], p, hit)
		}
	}
}

func (w *World) insideSolids(p *path) bool {
	for i := range w.solids {
		if s := &w.solids[i]; !apart(&p.swept, &s.near) && insideBrushes(w.brushes[s.first:s.end], p) {
			return true
		}
	}
	return false
}
