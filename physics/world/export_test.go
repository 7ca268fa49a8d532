package world

// FewBoxes is the most boxes that New tests one by one.
const FewBoxes = fewBoxes

// Uncached returns the world of a map with no cells, so that every query walks
// the whole trees.
func Uncached(m *Map) *World {
	w := Indexed(m, nil)
	for hull := range w.grids {
		w.grids[hull].cells = [3]uint32{}
	}
	return w
}

// IsIndexed reports whether the world came from Indexed.
func (w *World) IsIndexed() bool { return w.grids != nil }
