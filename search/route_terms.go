package search

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// Move is one flight of a route, or one that the search is thinking of. Time on the ground, on a ladder or in water costs just that time.
type Move struct {
	// From and To are the origins of a standing player at the take-off and the landing.
	From, To physics.Vec3
	// Jumped says that it begins with a jump, and not with a duck tap or a fall.
	Jumped bool
}

// MaxCost is the most seconds that a move can cost without being barred.
const MaxCost = 600

// terms returns Allow and Cost as the search calls them.
func (o RouteOptions) terms() (terms rules.Terms) {
	if allow, leadIn := o.Allow, o.leadIn(); allow != nil {
		terms.NewAllow = func() rules.Allow {
			moment := new(Moment)
			return func(r *rules.Runner, events *cs16.Events, in physics.Input) bool {
				*moment = Moment{plan.State{Player: r.Player, Events: *events}, in, int(r.Frame) - leadIn, int(r.Landings), r.Health}
				return allow(moment)
			}
		}
	}
	if cost, up := o.Cost, (physics.Vec3{Z: o.Course.body().DuckDrop()}); cost != nil {
		terms.Price = func(f hop.Flight) float32 {
			seconds := cost(Move{f.From.Add(up), f.To.Add(up), f.Jumped})
			if math.IsNaN(seconds) || math.IsInf(seconds, 1) {
				return hop.Barred
			}
			return float32(min(max(seconds, 0), MaxCost))
		}
	}
	return terms
}

// keepsToAllow reports whether all of a route's own frames do.
func (o RouteOptions) keepsToAllow(found route.Result) bool {
	own, err := o.planOf(found).Replay()
	if err != nil {
		return false
	}
	// A start that is no snapshot does not say whether it stands.
	stands := own.Before(0).OnGround || o.leadIn() == 0 && (o.Course.Motion == nil || !o.Course.Motion.InAir)
	for moment := range moments(own, stands) {
		if !o.Allow(moment) {
			return false
		}
	}
	return true
}
