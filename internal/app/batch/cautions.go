package batch

import (
	"maps"
	"slices"
	"sync"
)

// cautions gathers the warnings about settings, which many jobs repeat.
type cautions struct {
	lock sync.Mutex
	seen map[string]bool
}

func (c *cautions) add(warnings []string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	for _, warning := range warnings {
		c.seen[warning] = true
	}
}

// SettingWarnings returns, after Check, each warning about a job's settings once.
func (f *File) SettingWarnings() []string { return slices.Sorted(maps.Keys(f.cautions.seen)) }
