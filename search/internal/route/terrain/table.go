package terrain

// table holds a value for each spot, in pages that are made when first written. Spots that
// are near each other share pages, so a guide through a corridor is no larger than that.
type table[T any] struct {
	pages []*[pageSize]T
	// blank stands for every page that is not yet made.
	blank *[pageSize]T
}

const pageSize = 256

func newTable[T any](spots int, blank T) *table[T] {
	t := &table[T]{pages: make([]*[pageSize]T, spots/pageSize+1), blank: new([pageSize]T)}
	for i := range t.blank {
		t.blank[i] = blank
	}
	for i := range t.pages {
		t.pages[i] = t.blank
	}
	return t
}

// at returns a spot's value, which may be changed only once it has been set.
func (t *table[T]) at(id spotID) *T { return &t.pages[uint32(id)/pageSize][uint32(id)%pageSize] }

func (t *table[T]) set(id spotID, value *T) {
	if page := &t.pages[id/pageSize]; *page == t.blank {
		*page = new(*t.blank)
	}
	*t.at(id) = *value
}
