package route

import (
	"context"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// Distances between the columns of a field. Only a huge world needs the widest.
const (
	usualSpacing  = 16
	WidestSpacing = 32
)

// survey makes the guides and picks the start. If there seems to be no way it
// looks more closely, for narrow ledges and doors, then takes surf ramps into
// account, then turns back beneath a floor, and at last settles for a way that
// needs more than a player can do.
func (s *searcher) survey(ctx context.Context) {
	var origins []physics.Vec3
	for i := range s.Starts {
		origins = append(origins, terrain.Rest(&s.Starts[i].Player))
	}
	joins := func(field *terrain.Field, places []objectives.Place) bool {
		s.field = field
		field.Explore(ctx, origins, places)
		s.guide(ctx)
		return s.chooseStart(origins) || ctx.Err() != nil
	}
	spacing := float32(usualSpacing)
	if !terrain.Fits(s.Site.World, spacing) {
		spacing = WidestSpacing
	}
	usual := terrain.NewField(ctx, s.Site, &s.pace, spacing, s.Workers)
	// The way from one place to the next may lead farther than to either.
	if joins(usual, s.Places) || len(s.Places) > 1 && joins(usual, nil) {
		return
	}
	if usual.Explored() < mostForFineField && terrain.Fits(s.Site.World, spacing/2) &&
		joins(terrain.NewField(ctx, s.Site, &s.pace, spacing/2, s.Workers), nil) {
		return
	}
	if s.pace.Surfs = usual.HasRamps(); s.pace.Surfs && joins(usual, s.Places) {
		return
	}
	if s.pace.TurnsBack = true; joins(usual, nil) {
		return
	}
	s.pace.Hopeful = true
	joins(usual, nil)
}

// mostForFineField is the most spots for which four times as many are affordable.
const mostForFineField = 400_000

func (s *searcher) guide(ctx context.Context) {
	s.guides = s.field.Guides(ctx, s.Places)
	for _, p := range s.pilots {
		p.guides = s.guides
	}
}

// chooseStart reports whether the graph knows a way from the start.
func (s *searcher) chooseStart(origins []physics.Vec3) (joined bool) {
	s.start = stop{runner: runner{Runner: s.Starts[0]}, left: unlimited}
	s.chosen = 0
	for i, origin := range origins {
		if ahead, ok := s.guides[0].Look(origin); ok && ahead.Time < s.start.left {
			s.chosen, s.start.Runner, s.start.left, joined = i, s.Starts[i], ahead.Time, ahead.Joined
		}
	}
	return joined
}
