package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search"
)

// addLuck turns the card of one run into that of a way of playing.
func (r *Route) addLuck(d *Document) {
	if len(r.Way) == 0 {
		return
	}
	facts := []Fact{{"success", fmt.Sprintf("%s of %d runs", percentage(r.Success), r.Runs)}}
	if r.Success > 0 {
		facts = append(facts, Fact{"expected", fmt.Sprintf("%s s, give or take %s", r.seconds(r.ExpectedFrames), r.seconds(r.DeviationFrames))})
	}
	shown, verdict := "a usual one", fmt.Sprintf("%s s, with a chance of %s", r.seconds(r.ExpectedFrames), percentage(r.Success))
	switch {
	case r.CutShort && r.Success > 0:
		verdict = r.seconds(r.ExpectedFrames) + " s so far"
	case r.Success == 0:
		verdict = fmt.Sprintf("none of %d runs finishes", r.Runs)
	case r.RecordFrames > 0:
		shown, verdict = "the best", fmt.Sprintf("%s s at best in %d runs, of which %s finish", r.seconds(float64(r.RecordFrames)), r.Runs, percentage(r.Success))
	}
	if r.Question.Draw != nil {
		shown = "the one with FOGs " + joinCounts(r.Question.Draw, " ")
	}
	if r.Blocker == nil {
		d.Title = "Route through " + r.Question.Course.Name + ": " + verdict
		d.Verdict = Fact{"takes", verdict}
	}
	if !r.Reached && r.Blocker == nil {
		shown += ", which falls"
	}
	own := slices.DeleteFunc(d.Facts, func(f Fact) bool { return f.Label == "hardest" })
	d.Facts, d.Tables = slices.Concat(facts, []Fact{{"odds", describeOdds(r.Question.Odds)}, {"this run", shown}}, own), []Table{r.wayTable()}
	if practice := r.practiceTable(); practice.Rows != nil {
		d.Tables = append(d.Tables, practice)
	}
	d.Notes = append(d.Notes, "Turns are from the line of the step before. Full is all the gain there is. To ease off is to strafe for less speed, and a curve is a wider way; both land on the spot.")
}

func (r *Route) seconds(frames float64) string {
	return figure(frames * float64(r.Question.Msec) / 1000)
}

func describeOdds(odds []float64) string {
	var parts []string
	for i, chance := range odds {
		if chance > 0 {
			parts = append(parts, fmt.Sprintf("FOG %d %.3g%%", i+1, 100*chance))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Route) wayTable() Table {
	t := Table{Columns: []string{"step", "chance", "do", "strafes", "land with", "if it goes badly", "to"}, Prose: true}
	run, played := r.timeline(), 0
	var heading physics.Vec3
	for i, leg := range r.Way {
		// A saved result may not say.
		end := cmp.Or(leg.EndFrame, run.nearest(leg.To, played))
		strafes, speed := "-", "-"
		if usual := usualFlight(leg); usual != nil && flies(leg) {
			const held = 5
			if speed = whole(usual.AimSpeed); leg.MostSpeed > 0 && usual.AimSpeed > leg.MostSpeed-held {
				speed = whole(leg.MostSpeed) + " at most"
			}
			if usual.Strafes > 0 {
				strafes = whole(usual.Strafes)
			}
		}
		t.addTimedRow(run.period(played, end), count(i+1), percentage(leg.Chance), r.instruction(leg, heading, played, end), strafes, speed, setbacks(leg), position(leg.To))
		if played = end; leg.To.Sub(leg.From).Horizontal() > objectives.HullWidth {
			heading = leg.To.Sub(leg.From)
		}
	}
	return t
}

func flies(leg search.Leg) bool {
	return strings.Contains(leg.Action, "jump") || strings.Contains(leg.Action, "tap") || leg.Action == "hop"
}

// usualFlight returns the one after the earliest FOG that works, or else that off the wheel.
func usualFlight(leg search.Leg) *search.LegFlight {
	if at := slices.IndexFunc(leg.Flights, func(f search.LegFlight) bool { return f.FOG > 0 && f.AimSpeed > 0 }); at >= 0 {
		return &leg.Flights[at]
	}
	if len(leg.Flights) == 0 {
		return nil
	}
	return &leg.Flights[0]
}

// instruction says what to do in a leg, which lasts from one frame of the run to another.
func (r *Route) instruction(leg search.Leg, heading physics.Vec3, first, end int) string {
	action, way := leg.Action, leg.To.Sub(leg.From)
	if usual := usualFlight(leg); action == "hop" && usual != nil && usual.Duck {
		action = "stand-up hop"
	} else if leg.Prestrafes {
		action = strings.Replace(action, "run", "prestrafe", 1)
	}
	if leg.Stand != nil {
		action = fmt.Sprintf("stop at %s, then %s", position(*leg.Stand), action)
	}
	if leg.Onto == "bhop block" || leg.Onto == "ramp" || leg.Onto == "ladder or water" && flies(leg) {
		action += " to the " + leg.Onto
	}
	parts := []string{fmt.Sprintf("%s: %s%s", action, whole(way.Horizontal()), turn(heading, way))}
	if jump := r.jumpOf(leg); jump != nil && strings.Contains(leg.Action, "and") {
		parts = append(parts, "the last "+whole(jump.To.Sub(jump.From).Horizontal())+" in the air")
	}
	if height := math.Round(float64(way.Z)); height != 0 {
		parts = append(parts, fmt.Sprintf("%.0f %s", math.Abs(height), map[bool]string{true: "up", false: "down"}[height > 0]))
	}
	if leg.Round != "" {
		parts = append(parts, "swing out to the "+leg.Round)
	}
	if usual := usualFlight(leg); usual != nil && flies(leg) {
		if usual.Steer != "full" {
			parts = append(parts, usual.Steer)
		}
		if usual.Duck && leg.Action != "hop" {
			parts = append(parts, "duck")
		}
	}
	for _, press := range r.Presses {
		if press.Frame >= first && press.Frame < end {
			parts = append(parts, "use "+r.pressed(press.Feature))
		}
	}
	return strings.Join(parts, ", ")
}

// jumpOf returns the run's jump that ends a leg, or nil.
func (r *Route) jumpOf(leg search.Leg) *objectives.RouteJump {
	if at := slices.IndexFunc(r.Jumps, func(j objectives.RouteJump) bool { return j.LandingFrame == leg.EndFrame-1 }); at >= 0 {
		return &r.Jumps[at]
	}
	return nil
}

// turn names the way from one direction to another, to the nearest ten degrees.
func turn(from, to physics.Vec3) string {
	const step = 10
	degrees := math.Atan2(float64(from.X*to.Y-from.Y*to.X), float64(from.X*to.X+from.Y*to.Y)) * 180 / math.Pi
	switch degrees = step * math.Round(degrees/step); {
	case degrees > step:
		return fmt.Sprintf(" at %.0f° left", degrees)
	case degrees < -step:
		return fmt.Sprintf(" at %.0f° right", -degrees)
	default:
		return " ahead"
	}
}

// setbacks says what changes after the other of FOG 1 and 2, or a slow landing.
func setbacks(leg search.Leg) string {
	var parts []string
	usual := usualFlight(leg)
	for _, flight := range leg.Flights {
		if flight.FOG == 0 || flight.FOG > 2 || flight.FOG == usual.FOG {
			continue
		}
		text := fmt.Sprintf("FOG %d: ", flight.FOG)
		if flight.AimSpeed == 0 {
			parts = append(parts, text+"falls")
			continue
		}
		if flight.Steer != usual.Steer {
			text += flight.Steer + ", "
		}
		if flight.Duck && !usual.Duck {
			text += "duck, "
		}
		if math.Round(flight.Strafes) != math.Round(usual.Strafes) {
			text += counted(int(math.Round(flight.Strafes)), "strafe") + ", "
		}
		parts = append(parts, text+whole(flight.AimSpeed))
	}
	if leg.LeastSpeed > 0 {
		parts = append(parts, fmt.Sprintf("under %.0f: take a run-up", leg.LeastSpeed))
	}
	return cmp.Or(strings.Join(parts, "; "), "-")
}

// nameFlight returns the row of the card in which a jump lands.
func (r *Route) nameFlight(i int) string {
	if r.RouteLuck != nil {
		if at := slices.IndexFunc(r.Way, func(leg search.Leg) bool { return leg.EndFrame > r.Jumps[i].LandingFrame }); at >= 0 {
			return fmt.Sprintf("Step %d", at+1)
		}
	}
	return fmt.Sprintf("Jump %d", i+1)
}
