package search

import (
	"crypto/sha256"
	"fmt"

	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// Atlas lets routes share their surveys of a world, which changes no answer. Routes on one
// Course.Map then survey it once for each set of rules, wherever they start and end.
// Its zero value is ready, and it is safe for concurrent use. It holds up to about 512 MB.
type Atlas struct {
	fields terrain.Atlas[route.SurveyKey]
}

// Surveys returns how many have been made.
func (a *Atlas) Surveys() int { return a.fields.Surveys() }

// worldKey is the same for two routes only if their worlds are.
func (o RouteOptions) worldKey() route.WorldKey {
	live := o.live(nil)
	return route.WorldKey{Map: o.Course.level(), Rest: sha256.Sum256(fmt.Append(nil, o.Course.Blocks, o.Settings.Game, o.Settings.Q3, live.Server, live.Blocks, live.Gone))}
}
