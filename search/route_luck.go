package search

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"gonum.org/v1/gonum/floats"
)

// mostDrawn limits the length of a draw.
const mostDrawn = 100_000

func (o RouteOptions) validateLuck() error {
	switch {
	case o.Odds == nil && o.Draw != nil:
		return fault.BadInput("draw needs the odds of each FOG, from odds, gaps or a skill")
	case o.Odds == nil && o.Safety:
		return fault.BadInput("objective safety needs the odds of each FOG, from odds, gaps or a skill")
	case o.Odds == nil && o.Record:
		return fault.BadInput("objective record needs the odds of each FOG, from odds, gaps or a skill")
	case o.Record && (o.Safety || o.Draw != nil):
		return fault.BadInput("objective record shows its best run, so it goes with neither safety nor draw")
	case o.Odds == nil:
		return nil
	case o.Cost != nil:
		return fault.BadInput("a Cost does not go with odds or a skill, whose route has a price on each risk instead")
	case o.allows(objectives.Jumpbug) || o.allows(objectives.Edgebug):
		return fault.BadInput("a jumpbug or an edgebug takes one exact frame, which a route under luck does not have: leave out the skill or the odds")
	case o.Draw != nil:
		if err := fault.Range("the length of draw", len(o.Draw), 1, mostDrawn); err != nil {
			return err
		}
	}
	for _, fog := range o.Draw {
		if err := fault.Range("each of draw", fog, 1, mostOdds); err != nil {
			return err
		}
	}
	return ValidateOdds(o.Odds)
}

func (o RouteOptions) chance() *route.Chance {
	if o.Odds == nil {
		return nil
	}
	odds, total := slices.Clone(o.Odds), floats.Sum(o.Odds)
	if total > 1-oddsRounding {
		floats.Scale(1/total, odds)
	}
	errs := luck.Fortune{Odds: odds, AimError: float32(o.Profile.AimError), TimingError: float32(o.Profile.TimingErrorMsec) / float32(o.Msec), Restarts: o.Record}
	return &route.Chance{Fortune: errs, Safety: o.Safety, Record: o.Record, Rated: o.rated, Draw: o.Draw}
}

// mostlyWorks is the success from which a way is one to rely on.
const mostlyWorks = 0.7

// Search noise can outweigh any step in skill on a route of up to shortRoute seconds.
const shortRoute = 12

// searchRoute also plans for the next lower skill, whose way a higher one can play too, if noise could put the two out of order.
// Those from pro up are always that close. Below that it would take longer than the answer, so a whole map does without.
func (o RouteOptions) searchRoute(ctx context.Context, task route.Task) route.Result {
	own, skill := route.Search(ctx, task), o.Profile.Skill
	short := own.Played != nil && own.Played.Mean*float64(o.Msec) < 1000*shortRoute && !o.Course.timed()
	isClose := slices.Contains(skill.Below(), objectives.Pro) || short && len(skill.Below()) > 0
	if o.Odds == nil || o.Record || o.rated || !isClose || o.Profile != skill.Person().Profile || ctx.Err() != nil {
		return own
	}
	ownTask, like := task, o
	if slices.Equal(o.Odds, OwnOdds(skill.Person().Odds, o.Settings.CS16)) {
		like.Odds = nil
	}
	like = like.PlayedBy(skill.Below()[len(skill.Below())-1])
	task.Game.Profile, task.Chance, task.Improved = like.Profile, like.chance(), nil
	lower := like.searchRoute(ctx, task)
	simulated := own.Simulated + lower.Simulated
	if ctx.Err() == nil && short && !o.Safety && lower.Played != nil && own.Played.Success < lower.Played.Success {
		// A little more care may keep most of its lead.
		ownTask.Chance, ownTask.Improved = new(*ownTask.Chance), nil
		ownTask.Chance.Safety = true
		if careful := route.Search(ctx, ownTask); ctx.Err() == nil {
			own, simulated = careful, simulated+careful.Simulated
		}
	}
	if ctx.Err() == nil && !o.isNoWorse(own.Played, lower.Played) {
		own = lower
	}
	own.Simulated = simulated
	return own
}

// isNoWorse reports whether a way is as likely to work as another, and as fast if that one can be relied on.
func (o RouteOptions) isNoWorse(way, than *route.Played) bool {
	if way == nil || than == nil {
		return than == nil
	}
	return way.Success >= than.Success && (way.Mean <= than.Mean || than.Success < mostlyWorks || o.Safety)
}
