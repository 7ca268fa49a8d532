package search

import (
	"context"
	"errors"
	"fmt"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Rating says how hard a route is.
type Rating struct {
	// Lowest is the lowest skill that finishes at least every other run, or empty if none does.
	Lowest objectives.Skill `json:"lowest_skill"`
	// Shown is the skill that the rest of the result is for.
	Shown objectives.Skill `json:"shown_skill"`
	// Undecided says that the search was stopped while it planned for that skill. Lowest then says nothing.
	Undecided bool `json:"undecided,omitempty"`
	// Skills has a row for each that was planned and measured, from the lowest.
	Skills []SkillRating `json:"skills"`
}

// SkillRating is what one skill makes of a route.
type SkillRating struct {
	Skill          objectives.Skill `json:"skill"`
	Success        float64          `json:"success"`
	ExpectedFrames float64          `json:"expected_frames"`
	// Blocker is a step that it cannot make at all, and Deciding the legs that lose most runs, the worst first.
	Blocker  *Blocker `json:"blocker,omitempty"`
	Deciding []Leg    `json:"deciding"`
}

const (
	finishes     = 0.5
	mostDeciding = 5
)

// PlayedBy returns the options for a model player, who has odds of their own unless the options have some.
func (o RouteOptions) PlayedBy(skill objectives.Skill) RouteOptions {
	o.Profile = skill.Person().Profile
	return o.withOwnOdds()
}

// withOwnOdds gives a model player the odds of their skill, unless the options have some.
func (o RouteOptions) withOwnOdds() RouteOptions {
	o.Rules = o.orDefaults(plan.CS16)
	if o.Odds == nil {
		o.Odds = OwnOdds(o.Profile.Skill.Person().Odds, o.Settings.CS16)
	}
	return o
}

// Rate plans a route for each skill from the lowest, until one finishes. It returns that
// skill's route with a [Rating], or else the last one tried together with ErrNoPlan.
func Rate(ctx context.Context, o RouteOptions) (*RouteResult, error) {
	var result *RouteResult
	var simulated int64
	rating := &Rating{Skills: []SkillRating{}}
	if o.rated = true; o.Atlas == nil {
		o.Atlas = new(Atlas)
	}
	for _, skill := range objectives.Skills() {
		var err error
		if result, err = Route(ctx, o.PlayedBy(skill)); result == nil || err != nil && !errors.Is(err, ErrNoPlan) {
			return nil, err
		}
		simulated += result.FramesSimulated
		rating.Shown, result.Rating, result.FramesSimulated = skill, rating, simulated
		if result.RouteLuck == nil || result.Stop.CutShort() && result.Success < finishes {
			rating.Undecided = true
			return result, fmt.Errorf("%w: the search was cut short while it planned for %s, so there is no rating", ErrNoPlan, skill)
		}
		row := SkillRating{Skill: skill, Success: result.Success, ExpectedFrames: result.ExpectedFrames, Blocker: result.Blocker, Deciding: []Leg{}}
		for _, i := range result.Deciding() {
			if len(row.Deciding) < mostDeciding && result.Way[i].Chance > 0 {
				row.Deciding = append(row.Deciding, result.Way[i])
			}
		}
		rating.Skills = append(rating.Skills, row)
		if result.Success >= finishes {
			rating.Lowest = skill
			return result, nil
		}
	}
	return result, fmt.Errorf("%w: no skill up to %s finishes half of its runs", ErrNoPlan, rating.Shown)
}
