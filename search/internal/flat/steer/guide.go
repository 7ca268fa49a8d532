package steer

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// guide estimates what the rest of a script is worth after each frame. It is
// the sum of tables that are filled backward: one over speed with heading
// ignored, one over heading and strafes left at the likely speed, and for a
// human one over the view.
type guide struct {
	script *flat.Script
	model  *flat.Model
	// keyed says that the hands are a human's.
	keyed  bool
	frames []valueTables
	// layers is the number of strafes left that the heading tables tell apart.
	layers   int
	headings []headingRow
	// views has room for a table for each frame, for a human only.
	views []viewTable
	// offsetCell is the size of their cells, in degrees.
	offsetCell float64
}

const (
	// mostLayers strafes in hand are as good as any number.
	mostLayers = 12
	// capSlack is kept below the cap's margin, for the rounding of a yaw.
	capSlack = 0.004
	// strayCost is what a degree beyond a frame's maxHeading costs.
	strayCost = 0.5
)

// valueTables is the guide after one frame.
type valueTables struct {
	// likely is the speed of a good plan.
	likely float64
	// ceiling is the highest speed that can still brake in time, and overCost
	// what each unit/s above it costs.
	ceiling, overCost float32
	// brakes says that some plan can pass the ceiling.
	brakes bool
	// landing marks a flight's last frame. like, if above 0, is a later frame that
	// is as far from the next take-off or landing.
	landing bool
	like    int

	low, cellsPerSpeed float32
	speeds             speedRow
	// headings has a row for each number of changes of side left.
	headings []headingRow
	view     *viewTable
}

func (g *guide) build(ctx context.Context, script *flat.Script) {
	g.script, g.keyed, g.model = script, script.Keyed(), flat.NewModel(script.Conditions, script.Likely())
	g.frames = resized(g.frames, len(script.Frames))
	g.matchFrames()
	g.setCeilings()
	g.setSpeedRanges()
	g.fillSpeeds(ctx)
	g.fillHeadings(ctx)
	if g.keyed {
		g.fillViews(ctx)
	}
}

// resized returns a buffer of some length, whose contents are stale. Unlike slices.Grow it
// leaves new memory untouched, which a hurried guide never uses.
func resized[T any](buffer []T, length int) []T {
	if cap(buffer) < length {
		return make([]T, length)
	}
	return buffer[:length]
}

// matchFrames finds the landings, and for each frame a later one that is like it.
func (g *guide) matchFrames() {
	const farthest = 128
	var latest [2][farthest]int
	frames, left := g.script.Frames, 0
	for i := len(frames) - 1; i >= 0; i-- {
		o, flying := &g.frames[i], frames[i].InFlight
		changes := i+1 == len(frames) || frames[i+1].TakeOff || frames[i+1].InFlight != flying
		if left = min(left+1, farthest-1); changes {
			left = 0
		}
		o.landing, o.like = flying && changes, latest[num.Bit(flying)][left]
		// The script's last flight has no future to prepare for, so it is a poor likeness.
		if i < len(frames)-farthest {
			latest[num.Bit(flying)][left] = i
		}
	}
}

// borrowFrom returns a later frame whose tables will do for this one, once ctx
// has ended and there is no time to work them out. Otherwise it returns 0.
func (g *guide) borrowFrom(ctx context.Context, i int) int {
	// Where no frame is alike, every so many in a flight are still worked out.
	const stride = 4
	switch frames := g.script.Frames; {
	case ctx.Err() == nil:
		return 0
	case g.frames[i].like == 0 && i%stride != 0 && frames[i].InFlight && !g.frames[i].landing && !g.frames[i+1].landing:
		return i + 1
	default:
		return g.frames[i].like
	}
}

// setCeilings works back from each jump that must stay under the speed cap.
func (g *guide) setCeilings() {
	frames, ceiling, left := g.script.Frames, math.Inf(1), 0
	for i := len(frames) - 1; i >= 0; i-- {
		frame := &frames[i]
		if frame.Ceiling > 0 && frame.Ceiling < ceiling {
			ceiling, left = frame.Ceiling, 0
		}
		// Far ahead of the jump a human may still find a better brake than the model's.
		const lastCost = 100
		g.frames[i].ceiling, g.frames[i].overCost = float32(ceiling), lastCost
		if g.keyed && left > 0 {
			g.frames[i].overCost = 1 / float32(left)
		}
		left++
		for piece := len(frame.Events) - 1; piece >= 0; piece-- {
			ceiling = g.model.Before(ceiling, &frame.Events[piece]) - 2*capSlack
		}
		if limit := g.model.Cap(frame) - objectives.CapMargin - capSlack/4; frame.Cut {
			ceiling = math.Inf(1)
		} else if limit < ceiling {
			ceiling, left = limit, 0
		}
	}
}

// setSpeedRanges spreads each speed table from a poor plan to a perfect one.
func (g *guide) setSpeedRanges() {
	perfect, poor := flat.NewModel(g.script.Conditions, flat.Perfect), flat.NewModel(g.script.Conditions, g.script.Likely().Scaled(0.5))
	likely := g.script.Start.Velocity.Horizontal()
	high, low := likely, likely
	for i := range g.frames {
		o, frame := &g.frames[i], &g.script.Frames[i]
		high, _ = perfect.Through(high, frame)
		likely, _ = g.model.Through(likely, frame)
		low, _ = poor.Through(low, frame)
		ceiling := float64(o.ceiling)
		o.brakes = high > ceiling
		high, likely, low = min(high, ceiling), min(likely, ceiling), min(low, ceiling)
		const spare = 24
		o.likely, o.low = likely, float32(max(low-spare, 0))
		o.cellsPerSpeed = speedCells / max(float32(high)-o.low, 1)
	}
}

// The tie-breaks are a small reward for speed on frames that earn nothing. Without it
// the beam keeps slow candidates, which later cannot reach the speed that they need.
const (
	speedTieBreak      = 1e-3
	humanSpeedTieBreak = 0.02
	// speedInHand is for a human who is after final speed alone. Up to the last
	// jump any speed that reaches the cap seems enough, and one that barely does fails.
	speedInHand = 0.01
)

// speedValue returns what a unit/s at the end of a frame earns in that frame.
func (g *guide) speedValue(frame *flat.Frame) (alongX, anyWay float64) {
	goal, human := g.script.Goal, g.keyed
	switch {
	case frame.Weight <= 0 && human:
		anyWay = goal.Distance * humanSpeedTieBreak
	case frame.Weight <= 0:
		// Standing still would be the easiest way to avoid a charge for X.
		anyWay = goal.Distance * max(speedTieBreak, -frame.Weight)
	case human:
		anyWay = max(goal.Speed*speedInHand-goal.Distance, 0)
	}
	seconds := g.model.Tau * float64(g.model.Pieces)
	return goal.Distance * (frame.Weight*seconds + frame.Coast), anyWay * seconds
}
