package world

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// findBeams covers with boxes each laser or beam that is on at the start and hurts.
func (m *Map) findBeams() {
	// A box may be this much wider than its piece of a slanted beam, unless that takes too many.
	const slack, mostPieces = 8, 32
	list := entity.Of(m)
	for i := range list.All {
		e := &list.All[i]
		start, end := list.First(e.BeamStart), list.First(e.BeamEnd)
		if e.Class == "env_laser" {
			start = e
		}
		isOn := (e.Name == "" || e.Flags.Has(entity.BeamStartsOn)) && !e.Flags.Has(entity.NotInMultiplayer)
		if start == nil || end == nil || e.BeamDamage <= 0 || !isOn {
			continue
		}
		way := end.Origin.Sub(start.Origin)
		sides := []float32{abs(way.X), abs(way.Y), abs(way.Z)}
		slices.Sort(sides)
		pieces := min(int(sides[1]/slack)+1, mostPieces)
		for n := range pieces {
			from := start.Origin.AddScaled(float32(n)/float32(pieces), way)
			m.Beams = append(m.Beams, physics.Box{Min: from, Max: from}.Include(from.AddScaled(1/float32(pieces), way)))
		}
	}
}
