package search

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/gaze"
	"github.com/hopsolve/hopsolve/search/internal/route"
)

// MostTurn is the degrees that the view of a route turns in a frame at most, unless FreeView is set.
const MostTurn = gaze.MostTurn

// steady returns the same route with a view that is fit to watch. One of Quake 3 has that already.
func (o RouteOptions) steady(found route.Result) route.Result {
	own, err := o.planOf(found).Replay()
	if err != nil || o.FreeView || o.isQ3() {
		return found
	}
	// Frames that are kept of a machine's run are no human's, whoever is asked for.
	keyed := o.Profile.Name == objectives.Human && o.Profile.CheckHands(own) == nil
	steadied := found
	steadied.Inputs = gaze.Steady(own, gaze.Hands{Keyed: keyed, Counted: o.Profile.Strafes > 0})
	if o.Allow != nil && !o.keepsToAllow(steadied) {
		return found
	}
	return steadied
}
