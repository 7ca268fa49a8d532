package search

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// RouteLuck is a way of playing a route whose FOGs fall by chance. Its figures come
// from Runs plays on the exact step, each with its own FOGs and errors.
type RouteLuck struct {
	Runs int `json:"runs"`
	// Success is the share of them that finish. ExpectedFrames and DeviationFrames are of
	// those, and on the timer if there is one.
	Success         float64 `json:"success"`
	ExpectedFrames  float64 `json:"expected_frames"`
	DeviationFrames float64 `json:"deviation_frames"`
	Way             []Leg   `json:"way"`
}

// Leg is one thing to do on such a way.
type Leg struct {
	// Action is "hop" or "duck tap" on the wheel, "run and jump", "run and duck tap", "run",
	// "long jump", "stop", "crawl", "climb or swim" or "glide".
	Action string `json:"action"`
	// From and To are the origins of a standing player.
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	// Chance is the share of the runs that got this far which came through.
	Chance float64 `json:"chance"`
	// MostSpeed, if above 0, is the speed not to gain beyond.
	MostSpeed float64 `json:"most_speed,omitempty"`
	// Flights has a row for each FOG that came up, or off the wheel one with FOG 0.
	Flights []LegFlight `json:"flights"`
}

// LegFlight is what to do once a leg's FOG is known.
type LegFlight struct {
	FOG int `json:"fog"`
	// Steer is "full" for all the length there is. "ease off", "curve left" and "curve right"
	// use up what is to spare, so as to land on the spot.
	Steer string `json:"steer"`
	Duck  bool   `json:"duck"`
	// AimSpeed is the mean at its end.
	AimSpeed float64 `json:"aim_speed"`
}

// Deciding returns the indexes of the legs that lose any runs, the worst first.
func (l *RouteLuck) Deciding() (legs []int) {
	for i, leg := range l.Way {
		if leg.Chance < 1 {
			legs = append(legs, i)
		}
	}
	slices.SortStableFunc(legs, func(a, b int) int { return cmp.Compare(l.Way[a].Chance, l.Way[b].Chance) })
	return legs
}

// mostDrawn limits the length of a draw.
const mostDrawn = 100_000

func (o RouteOptions) validateLuck() error {
	switch {
	case o.Odds == nil && o.Draw != nil:
		return fault.BadInput("draw needs the odds of each FOG, from odds, gaps or a skill")
	case o.Odds == nil && o.Safety:
		return fault.BadInput("objective safety needs the odds of each FOG, from odds, gaps or a skill")
	case o.Odds == nil:
		return nil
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
	errs := luck.Fortune{Odds: odds, AimError: float32(o.Profile.AimError), TimingError: float32(o.Profile.TimingErrorMsec) / float32(o.Msec)}
	return &route.Chance{Fortune: errs, Safety: o.Safety, Draw: o.Draw}
}

// Search noise can outweigh a step in skill on a route of up to shortRoute seconds.
const shortRoute = 12

// mostlyWorks is the success from which a faster way is the better one.
const mostlyWorks = 0.9

// searchRoute also tries a short route as each lower skill would play it, which a higher one can too.
func (o RouteOptions) searchRoute(ctx context.Context, task route.Task) route.Result {
	best, skill := route.Search(ctx, task), o.Profile.Skill
	if best.Played == nil || best.Played.Success == 0 || best.Played.Mean*float64(o.Msec) > 1000*shortRoute || o.Profile != skill.Person().Profile {
		return best
	}
	for _, lower := range slices.Backward(skill.Below()) {
		if ctx.Err() != nil {
			break
		}
		like := o
		if slices.Equal(o.Odds, OwnOdds(skill.Person().Odds, o.Settings.CS16)) {
			like.Odds = nil
		}
		like = like.PlayedBy(lower)
		task.Game.Profile, task.Chance.PlannedFor, task.Improved = like.Profile, &like.chance().Fortune, nil
		found := route.Search(ctx, task)
		simulated := best.Simulated + found.Simulated
		if isMeasured(found.Played) && o.prefers(found.Played, best.Played) {
			best = found
		}
		if best.Simulated = simulated; found.Played == nil || found.Played.Success < mostlyWorks {
			break
		}
	}
	return best
}

// isMeasured reports whether a way was planned to its end, and played by all its runs, before the search was stopped.
func isMeasured(played *route.Played) bool { return played != nil && played.Runs == luck.Crowd }

func (o RouteOptions) prefers(a, b *route.Played) bool {
	enough := mostlyWorks
	if o.Safety {
		enough = 1
	}
	if mine, other := min(a.Success, enough), min(b.Success, enough); mine != other {
		return mine > other
	}
	return a.Mean < b.Mean
}

func describeLuck(played *route.Played, start physics.Vec3) *RouteLuck {
	l := &RouteLuck{Runs: played.Runs, Success: played.Success, ExpectedFrames: played.Mean, DeviationFrames: played.Deviation, Way: []Leg{}}
	for i := range played.Way {
		leg := describeLeg(&played.Way[i], &played.Steps[i])
		if last := len(l.Way) - 1; last >= 0 && leg.Action == l.Way[last].Action && played.Way[i].Timing == pilot.Chosen {
			leg.Chance *= l.Way[last].Chance
			start, l.Way = l.Way[last].From, l.Way[:last]
		}
		if step := &played.Way[i]; step.Rests {
			spot := step.Spot.At(start.Z)
			l.Way, start = append(l.Way, Leg{Action: "stop", From: start, To: spot, Chance: 1, Flights: []LegFlight{}}), spot
		}
		leg.From, start = start, leg.To
		l.Way = append(l.Way, leg)
	}
	return l
}

func describeLeg(step *luck.Step, record *luck.StepRecord) Leg {
	leg := Leg{Action: actionName(step), To: step.End.Add(physics.Vec3{Z: cs16.DuckDrop}), MostSpeed: float64(step.MostSpeed), Flights: []LegFlight{}}
	if record.Tried > 0 {
		leg.Chance = 1 - float64(record.Lost)/float64(record.Tried)
	}
	steers := [...]string{pilot.Overshoot: "full", pilot.Brake: "ease off", pilot.CurveLeft: "curve left", pilot.CurveRight: "curve right"}
	for fog, landings := range record.Landings {
		if landings.Count > 0 {
			leg.Flights = append(leg.Flights, LegFlight{fog, steers[step.After(fog).Style], 2*landings.Ducked > landings.Count, landings.Speeds / float64(landings.Count)})
		}
	}
	return leg
}

func actionName(step *luck.Step) string {
	switch onWheel := step.Timing == pilot.OnWheel; {
	case step.Action == pilot.Jump && onWheel:
		return "hop"
	case onWheel:
		return "duck tap"
	}
	return map[pilot.Action]string{
		pilot.Jump: "run and jump", pilot.Tap: "run and duck tap", pilot.Run: "run", pilot.Halt: "stop", pilot.Stand: "stop",
		pilot.Crawl: "crawl", pilot.Hold: "climb or swim", pilot.Kick: "climb or swim", pilot.Glide: "glide", pilot.Replay: "long jump",
	}[step.Action]
}
