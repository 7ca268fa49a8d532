package terrain

import (
	"context"
	"maps"
	"sync"
	"unsafe"
)

// Atlas keeps fields, so that each is surveyed once. It is safe for concurrent use,
// and a nil Atlas keeps nothing.
type Atlas[Key comparable] struct {
	lock    sync.Mutex
	pages   map[Key]*page
	bytes   int
	surveys int
}

type page struct {
	// surveying makes others wait for the field.
	surveying sync.Mutex
	field     *Field
}

// mostAtlasBytes holds dozens of usual maps. Past it an atlas starts afresh.
const mostAtlasBytes = 512 << 20

// Field returns the field of a key, which is the caller's to change, and calls survey if it has none.
func (a *Atlas[Key]) Field(ctx context.Context, key Key, survey func() *Field) *Field {
	if a == nil {
		return survey()
	}
	p := a.page(key)
	p.surveying.Lock()
	defer p.surveying.Unlock()
	if p.field == nil {
		field := survey()
		if ctx.Err() != nil {
			// It has holes.
			return field
		}
		p.field = field
		a.count(field)
	}
	own := *p.field
	own.tolls, own.sharesEdges = maps.Clone(own.tolls), true
	return &own
}

func (a *Atlas[Key]) page(key Key) *page {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.pages[key] == nil {
		if a.pages == nil || a.bytes > mostAtlasBytes {
			a.pages, a.bytes = map[Key]*page{}, 0
		}
		a.pages[key] = new(page)
	}
	return a.pages[key]
}

func (a *Atlas[Key]) count(f *Field) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.surveys++
	a.bytes += bytesOf(f.columns) + bytesOf(f.spots) + bytesOf(f.walks) + bytesOf(f.edges) + bytesOf(f.bends)
}

func bytesOf[T any](list []T) int { return len(list) * int(unsafe.Sizeof(*new(T))) }

// Surveys returns how many fields have been made.
func (a *Atlas[Key]) Surveys() int {
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.surveys
}
