package search

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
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
	// RecordFrames is set for a record. It is of the best run, which is the result's trace.
	RecordFrames int   `json:"record_frames,omitempty"`
	Way          []Leg `json:"way"`
}

// Leg is one thing to do on such a way.
type Leg struct {
	// Action is "hop" or "duck tap" on the wheel, "run and jump", "run and duck tap", "run",
	// "long jump", "stop", "crawl", "climb or swim", "hold W up the ramp" or "glide".
	Action string `json:"action"`
	// From and To are the origins of a standing player.
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	// Onto is "bhop block", "floor", "ladder or water", "ramp" or "air".
	Onto string `json:"onto,omitempty"`
	// Stand, if set, is where to stop first, for a fresh run-up. Prestrafes says that a run-up curves to gain speed.
	Stand      *physics.Vec3 `json:"stand,omitempty"`
	Prestrafes bool          `json:"prestrafes,omitempty"`
	// Round, if set, is the side on which a flight passes something in its way: "left" or "right".
	Round string `json:"round,omitempty"`
	// Chance is the share of the runs that got this far which came through, and Seconds their mean time for it.
	Chance  float64 `json:"chance"`
	Seconds float64 `json:"seconds,omitempty"`
	// EndFrame counts the frames of the result's run up to the end of the leg. It is 0 if that run is lost before.
	EndFrame int `json:"end_frame,omitempty"`
	// MostSpeed, if above 0, is the speed not to gain beyond.
	MostSpeed float64 `json:"most_speed,omitempty"`
	// LeastSpeed, if above 0, is the speed below which to let the landing pass, and take a run-up.
	LeastSpeed float64 `json:"least_speed,omitempty"`
	// Flights has a row for each FOG that came up, and off the wheel one with FOG 0.
	Flights []LegFlight `json:"flights"`
}

// LegFlight is what to do once a leg's FOG is known.
type LegFlight struct {
	FOG int `json:"fog"`
	// Steer is "full" for all the length there is. "ease off", "curve left" and "curve right"
	// use up what is to spare, so as to land on the spot.
	Steer string `json:"steer"`
	Duck  bool   `json:"duck"`
	// TakeOffSpeed, AimSpeed at its end, and Strafes are means over the runs that come through, which are the share Chance.
	TakeOffSpeed float64 `json:"takeoff_speed,omitempty"`
	AimSpeed     float64 `json:"aim_speed"`
	Strafes      float64 `json:"strafes,omitempty"`
	Chance       float64 `json:"chance,omitempty"`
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

// describeLuck joins the walks and climbs that follow each other, and takes the places from a run of the way as far as that goes.
func (o RouteOptions) describeLuck(played *route.Played, run *RouteResult) *RouteLuck {
	l := &RouteLuck{Runs: played.Runs, Success: played.Success, ExpectedFrames: played.Mean, DeviationFrames: played.Deviation, Way: []Leg{}}
	if o.Record && run.Reached {
		l.RecordFrames = o.framesThatCount(run.Trace)
	}
	from := run.Trace.Standing(run.Trace.Before(o.leadIn()))
	for i := range played.Way {
		step := &played.Way[i]
		if run.Reached && i == len(played.Ends) {
			break
		}
		leg := describeLeg(step, &played.Steps[i], float64(o.Msec)/1000)
		if leg.From = from; i < len(played.Ends)-1 || run.Reached {
			leg.EndFrame = played.Ends[i]
			leg.To = run.Trace.Standing(run.Trace.Before(leg.EndFrame))
			if leg.EndFrame > 0 && o.Course.isOnBlock(leg.To) {
				leg.Onto = "bhop block"
			}
		}
		leg.Round = sideOf(step, from)
		if step.Rests {
			leg.Stand = new(step.Spot.At(from.Z))
		}
		if last := len(l.Way) - 1; last >= 0 && leg.Action == l.Way[last].Action && step.Timing == pilot.Chosen && !step.Rests && !turns(l.Way[last], leg) {
			before := l.Way[last]
			leg.From, leg.Chance, leg.Seconds, l.Way = before.From, leg.Chance*before.Chance, leg.Seconds+before.Seconds, l.Way[:last]
		}
		from, l.Way = leg.To, append(l.Way, leg)
	}
	return l
}

// sideOf returns the side to which a jump bends for a corner, or "" if that is not worth a word.
func sideOf(step *luck.Step, from physics.Vec3) string {
	const slight = 12
	start := cmp.Or(step.Brink, geom.Level(from))
	switch aside := geom.Level(step.Target).Sub(start).Unit().Cross(step.Point(0).Sub(start)); {
	case step.Action != pilot.Jump || geom.Abs(aside) < slight:
		return ""
	case aside > 0:
		return "left"
	}
	return "right"
}

// turns reports whether two long walks meet at a corner.
func turns(before, after Leg) bool {
	const long, straight = 64, 0.7
	a, b := geom.Level(before.To.Sub(before.From)), geom.Level(after.To.Sub(after.From))
	return a.Length() > long && a.Unit().Dot(b.Unit()) < straight && b.Length() > long/2
}

// isOnBlock reports whether a standing player's feet are on a bhop block.
func (c *Course) isOnBlock(origin physics.Vec3) bool {
	boxes := c.boxes(BhopBlock)
	for _, f := range c.features(world.Block) {
		boxes = append(boxes, f.Bounds)
	}
	return slices.ContainsFunc(boxes, func(box physics.Box) bool {
		return box.Widen(world.Standing.HalfSize()).Contains(origin.Sub(physics.Vec3{Z: 1}))
	})
}

func describeLeg(step *luck.Step, record *luck.StepRecord, tau float64) Leg {
	ontos := [...]string{pilot.Ground: "floor", pilot.Held: "ladder or water", pilot.Ramp: "ramp", pilot.Air: "air"}
	steers := [...]string{pilot.Overshoot: "full", pilot.Brake: "ease off", pilot.CurveLeft: "curve left", pilot.CurveRight: "curve right"}
	mean := func(sum, count int) float64 { return float64(sum) / float64(max(count, 1)) }
	total := record.Total()
	leg := Leg{
		Action: actionName(step), To: step.End.Add(physics.Vec3{Z: cs16.DuckDrop}), Onto: ontos[step.Footing], Prestrafes: step.Veers && step.Timing == pilot.OffWheel,
		Chance: mean(total.Through, total.Tried), Seconds: tau * mean(total.Frames, total.Through),
		MostSpeed: float64(step.MostSpeed), LeastSpeed: float64(step.LeastSpeed), Flights: []LegFlight{},
	}
	for fog, t := range record {
		if m := &step.Move; t.Tried > 0 {
			if fog == 0 && step.Otherwise != nil {
				m = step.Otherwise
			}
			style := m.Style
			if 2*t.Eased <= t.Through {
				style = pilot.Overshoot
			}
			leg.Flights = append(leg.Flights, LegFlight{
				fog, steers[style], 2*t.Ducked > t.Through, mean(t.TakeOffs, t.Through), mean(t.Speeds, t.Through), mean(t.Strafes, t.Through), mean(t.Through, t.Tried),
			})
		}
	}
	return leg
}

func actionName(step *luck.Step) string {
	switch onWheel := step.Timing == pilot.OnWheel; {
	case step.Action == pilot.Jump && onWheel:
		return "hop"
	case step.Creeps:
		return "hold W up the ramp"
	case onWheel:
		return "duck tap"
	}
	return [...]string{
		pilot.Jump: "run and jump", pilot.Tap: "run and duck tap", pilot.Run: "run", pilot.Halt: "stop", pilot.Stand: "stop",
		pilot.Crawl: "crawl", pilot.Hold: "climb or swim", pilot.Kick: "climb or swim", pilot.Glide: "glide", pilot.Replay: "long jump",
	}[step.Action]
}
