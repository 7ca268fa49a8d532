// Package crew is what every search is given to work with: its workers, its
// effort and seed, and a meter to report to.
package crew

import "errors"

// Crew says how a search may work. Workers and Effort are at least 1.
type Crew struct {
	Workers, Effort int
	Seed            uint64
	Meter           *Meter
}

// ErrNoPlan says that a search found nothing, which proves nothing.
var ErrNoPlan = errors.New("no plan found")
