package rules

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
)

// Terms are what a caller adds to the rules. Either may be nil.
type Terms struct {
	// NewAllow returns, for one judge, what must hold after each frame.
	NewAllow func() Allow
	Price    hop.Price
}

// Allow judges a runner after a frame.
type Allow func(r *Runner, events *cs16.Events, in physics.Input) bool

// Account is what a runner must remember under some terms.
type Account struct {
	// Toll is a price that has been put on the way here, in frames: for flights, or for the runs that luck has lost.
	Toll     int32
	Landings int32
	// left is where the flight under way began, if flying.
	left           physics.Vec3
	flying, jumped bool
}

// TollOf returns the frames that a flight costs, or false if it is barred.
func (r *Rules) TollOf(f hop.Flight) (int32, bool) {
	price := r.Price(f)
	if price == hop.Barred {
		return 0, false
	}
	return int32(price/r.Tau + 0.5), true
}

// keepsTerms books the latest frame, and reports whether they allow it.
func (j *Judge) keepsTerms(before, r *Runner, arrived bool) bool {
	events, aloft := &j.Server.Events.Move, !r.OnGround && !r.Held()
	if r.OnGround && !before.OnGround {
		r.Landings++
	}
	if r.Started == r.Frame {
		r.Toll = 0
	}
	if aloft && (before.OnGround || before.Held()) {
		r.left, r.flying, r.jumped = before.Rest(), true, events.Jumped
	}
	if r.flying && j.Price != nil && (!aloft || arrived || events.Teleported) {
		end := r
		if events.Teleported {
			end = before
		}
		toll, allowed := j.TollOf(hop.Flight{From: r.left, To: end.Rest(), Jumped: r.jumped})
		if r.Toll, r.flying = r.Toll+toll, false; !allowed {
			return false
		}
	}
	return j.allow == nil || j.allow(r, events, j.Played)
}
