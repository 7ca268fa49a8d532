package report

import (
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// mostSamples is the number of frames above which a plot skips some.
const mostSamples = 6000

// traceCharts returns the plots of a trace, or none for nil.
func traceCharts(trace *plan.Trace) []chart.Chart {
	if trace == nil || len(trace.States) == 0 {
		return nil
	}
	t := newTimeline(trace)
	return append([]chart.Chart{t.path()}, t.overTime()...)
}

// timeline is a trace being plotted.
type timeline struct {
	*plan.Trace
	// seconds holds the time at the start of each frame, and at the end.
	seconds []float64
	stride  int
}

func newTimeline(trace *plan.Trace) timeline {
	t := timeline{trace, make([]float64, len(trace.States)+1), len(trace.States)/mostSamples + 1}
	for frame := range trace.States {
		t.seconds[frame+1] = t.seconds[frame] + float64(trace.Inputs[frame].Msec)/1000
	}
	return t
}

func (t timeline) overTime() []chart.Chart { return []chart.Chart{t.speed(), t.height(), t.keys()} }

func (t timeline) axis() chart.Axis {
	return chart.Axis{Label: "seconds", Include: []float64{0, t.seconds[len(t.States)]}}
}

func fromAbove(p physics.Vec3) chart.Point { return chart.Point{X: float64(p.X), Y: float64(p.Y)} }

func strafeLegend() []chart.Key {
	return []chart.Key{{Text: "left strafe", Colour: chart.Blue}, {Text: "right strafe", Colour: chart.Orange},
		{Text: "no push", Colour: chart.White}, {Text: "on the ground", Colour: chart.Grey}}
}

func (t timeline) colour(frame int) chart.Colour {
	before, after := t.Before(frame), t.States[frame]
	if after.OnGround && (before.OnGround || frame == 0) {
		return chart.Grey
	}
	return [...]chart.Colour{chart.Orange, chart.White, chart.Blue}[1+objectives.PushSide(t.Inputs[frame], before.Velocity, after.Velocity)]
}

// byStrafe returns a curve in pieces, each in the colour of its strafe. The
// point function gets the number of frames that have been played.
func (t timeline) byStrafe(point func(played int) chart.Point) []chart.Line {
	var lines []chart.Line
	for frame := 0; frame < len(t.States); frame += t.stride {
		end := min(frame+t.stride, len(t.States))
		colour, stroke := t.colour(frame), chart.Solid
		if slices.ContainsFunc(t.States[frame:end], func(s plan.State) bool { return s.Events.Teleported }) {
			colour, stroke = chart.Purple, chart.Dashed
		}
		if len(lines) == 0 || lines[len(lines)-1].Colour != colour {
			lines = append(lines, chart.Line{Points: []chart.Point{point(frame)}, Colour: colour, Stroke: stroke})
		}
		last := &lines[len(lines)-1]
		last.Points = append(last.Points, point(end))
	}
	return lines
}

// stretches returns the times in which something holds.
func (t timeline) stretches(colour chart.Colour, holds func(frame int) bool) []chart.Band {
	var bands []chart.Band
	last := 0
	for frame := range t.States {
		if !holds(frame) {
			continue
		}
		if len(bands) == 0 || frame-last > t.stride {
			bands = append(bands, chart.Band{From: t.seconds[frame], Colour: colour})
		}
		bands[len(bands)-1].To, last = t.seconds[frame+1], frame
	}
	return bands
}

// groundFrames are those that begin on the ground, which is what FOG counts.
func (t timeline) groundFrames() []chart.Band {
	return t.stretches(chart.Shade, func(frame int) bool {
		if frame == 0 {
			return t.States[0].OnGround || t.States[0].Velocity.Z > 0 && t.Start.Velocity.Z == 0
		}
		return t.States[frame-1].OnGround
	})
}

// path has a floor plan unless the world is one floor. Dangers are boxes that
// are not solid.
func (t timeline) path(dangers ...physics.Box) chart.Chart {
	c := chart.Chart{
		Name: "path", Title: "Path from above", X: chart.Axis{Label: "x"}, Y: chart.Axis{Label: "y"}, Height: 280, Legend: strafeLegend(),
		Lines:  t.byStrafe(func(played int) chart.Point { return fromAbove(t.Before(played).Origin) }),
		Labels: []chart.Label{{At: fromAbove(t.Start.Origin), Text: "start", Colour: chart.Green}},
	}
	marks := chart.Line{Colour: chart.White, Stroke: chart.Dots}
	const mostMarks = 100
	if flights := objectives.Flights(t.Trace); len(flights) <= mostMarks {
		for _, flight := range flights {
			marks.Points = append(marks.Points, fromAbove(t.Before(flight.TakeOff).Origin), fromAbove(t.States[flight.Landing].Origin))
		}
	}
	c.Lines = append(c.Lines, marks)
	if t.Map != nil || len(t.Boxes)+len(dangers) > 1 {
		t.addFloorPlan(&c, dangers)
	} else {
		c.Caption = "Dots are take-offs and landings. The axes differ in scale, so that the strafes show."
	}
	return c
}

func (t timeline) curve(value func(plan.State) float64) []chart.Line {
	return t.byStrafe(func(played int) chart.Point { return chart.Point{X: t.seconds[played], Y: value(t.Before(played))} })
}

func (t timeline) speed() chart.Chart {
	c := chart.Chart{
		Name: "speed", Title: "Speed", X: t.axis(), Y: chart.Axis{Label: "units/s"}, Bands: t.groundFrames(),
		Lines:  t.curve(func(s plan.State) float64 { return s.Velocity.Horizontal() }),
		Legend: []chart.Key{{Text: "ground frames", Colour: chart.Shade}},
	}
	if limit, capped := t.Settings.CS16.SpeedCap(); capped && t.Settings.Game == plan.CS16 {
		ends := []chart.Point{{Y: float64(limit)}, {X: t.seconds[len(t.States)], Y: float64(limit)}}
		c.Lines = append(c.Lines, chart.Line{Points: ends, Colour: chart.Red, Stroke: chart.Dashed})
		c.Legend = append(c.Legend, chart.Key{Text: "speed cap of a jump, " + whole(float64(limit)), Colour: chart.Red})
	}
	return c
}

func (t timeline) height() chart.Chart {
	feet := func(s plan.State) float64 {
		if t.Settings.Game == plan.CS16 {
			return float64(t.Feet(s).Z)
		}
		return float64(s.Origin.Z)
	}
	floor := feet(t.Before(0))
	return chart.Chart{
		Name: "height", Title: "Height of the feet", X: t.axis(), Y: chart.Axis{Label: "above the start"}, Height: 170,
		Bands: t.groundFrames(), Lines: t.curve(func(s plan.State) float64 { return feet(s) - floor }),
	}
}

func (t timeline) keys() chart.Chart {
	c := chart.Chart{Name: "keys", Title: "Keys", X: t.axis(), Height: 160, Bands: t.groundFrames()}
	strip := func(name string, colour chart.Colour, held func(physics.Input) bool) {
		row := float64(len(c.Y.Names))
		c.Y.Names = append(c.Y.Names, name)
		for _, band := range t.stretches(colour, func(frame int) bool { return held(t.Inputs[frame]) }) {
			c.Boxes = append(c.Boxes, chart.Box{Min: chart.Point{X: band.From, Y: row - 0.36}, Max: chart.Point{X: band.To, Y: row + 0.36}, Colour: colour})
		}
	}
	q3 := t.Settings.Game == plan.Q3
	strip("duck", chart.Purple, func(in physics.Input) bool { return in.Duck || q3 && in.Up < 0 })
	strip("jump", chart.Green, func(in physics.Input) bool { return in.Jump || q3 && in.Up > 0 })
	direction := func(key objectives.Keys, colour chart.Colour) {
		strip(key.String(), colour, func(in physics.Input) bool { return objectives.KeysOf(in)&key != 0 })
	}
	direction(objectives.Right, chart.Orange)
	direction(objectives.Left, chart.Blue)
	direction(objectives.Back, chart.White)
	direction(objectives.Forward, chart.White)
	return c
}
