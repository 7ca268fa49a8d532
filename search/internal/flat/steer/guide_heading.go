package steer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// headingCells go once around the compass.
const headingCells = 144

// headingRow is the cost of each heading while strafing to the left. The right
// is its mirror image.
type headingRow [headingCells + simd.Lanes]float32

// worth takes a heading in angle counts.
func (r *headingRow) worth(heading float32) float32 {
	at := heading*(float32(headingCells)/physics.FullTurn) + headingCells/2
	cell := min(max(int32(at), 0), headingCells-1)
	return r[cell] + (at-float32(cell))*(r[cell+1]-r[cell])
}

// likelyTurn is a push to the left, at the likely speed.
type likelyTurn struct {
	// cells is how far the heading turns, and worth what the lost speed costs.
	cells, worth float32
}

const degreesPerCell = 360.0 / headingCells

func cellHeading(cell int) float32 { return float32(cell-headingCells/2) * degreesPerCell }

var cosines = func() (row headingRow) {
	for cell := range row {
		row[cell] = degrees(float64(cellHeading(cell))).X
	}
	return row
}()

// layersAfter returns how many counts of changes left the frame's table needs.
// Once the flight is over, they no longer matter.
func (g *guide) layersAfter(i int) int {
	if frames := g.script.Frames; i+1 < len(frames) && frames[i+1].InFlight && !frames[i+1].TakeOff {
		return g.layers
	}
	return 1
}

func (g *guide) fillHeadings(ctx context.Context) {
	limit := g.script.Profile.Strafes
	g.layers = min(max(limit, 1), mostLayers)
	total := 0
	for i := range g.frames {
		total += g.layersAfter(i)
	}
	g.headings = resized(g.headings, total)
	rows := g.headings
	for i := range g.frames {
		g.frames[i].headings, rows = rows[:g.layersAfter(i)], rows[g.layersAfter(i):]
	}
	g.frames[len(g.frames)-1].headings[0] = headingRow{}
	var choices []likelyTurn
	var arrival twoRounds
	leftward := make([]headingRow, g.layers)
	for i := len(g.frames) - 1; i > 0; i-- {
		if like := g.borrowFrom(ctx, i-1); like > 0 {
			g.frames[i-1].headings = g.frames[like].headings
			continue
		}
		choices = g.turnChoices(choices[:0], i)
		after := g.frames[i].headings
		for layer := range after {
			g.arrive(&arrival, i, &after[layer])
			leftward[layer].bestTurn(&arrival, choices)
		}
		g.chooseSides(i, leftward[:len(after)], limit == 0 || limit > mostLayers)
	}
}

// twoRounds is a row that goes twice around the compass, so that a turn can run past its end.
type twoRounds [headingCells + len(headingRow{}) + simd.Lanes]float32

// arrive adds what frame i itself earns at each heading to a row.
func (g *guide) arrive(arrival *twoRounds, i int, after *headingRow) {
	frame := &g.script.Frames[i]
	alongX, _ := g.speedValue(frame)
	earns := float32(alongX*g.frames[i].likely - g.script.Goal.Distance*frame.Lookahead)
	earnByHeading(arrival[headingCells:], after, &cosines, earns, float32(frame.Straightness()), float32(cmp.Or(frame.MaxHeading, 360)))
	copy(arrival[:headingCells], arrival[headingCells:])
}

//vector:loop
func earnByHeadingGo(row []float32, after, cosines *headingRow, earns, straight, maxHeading float32) {
	for i := range headingCells + 1 {
		row[i] = after[i] + earns*(cosines[i]-straight) - strayCost*num.Larger(geom.Abs(cellHeading(i))-maxHeading, 0)
	}
}

// bestTurn fills the row with the worth of the best choice from each heading.
func (r *headingRow) bestTurn(arrival *twoRounds, choices []likelyTurn) {
	from := &worthless
	for _, choice := range choices {
		whole := int(choice.cells)
		orTurned(r, from, arrival[min(whole, headingCells-1):], choice.cells-float32(whole), choice.worth)
		from = r
	}
}

var worthless = headingRow(slices.Repeat([]float32{-math.MaxFloat32}, len(headingRow{})))

// orTurnedGo is the better of a row, and of the worth a part of a cell into another.
//
//vector:loop
func orTurnedGo(to, from *headingRow, ahead []float32, part, worth float32) {
	for i := range headingCells + 1 {
		to[i] = num.Larger(from[i], ahead[i]+part*(ahead[i+1]-ahead[i])+worth)
	}
}

// chooseSides fills the table before frame i, from the worth of going left in it.
func (g *guide) chooseSides(i int, leftward []headingRow, plenty bool) {
	before, top := g.frames[i-1].headings, len(leftward)-1
	free := len(before) == 1 && (!g.script.Frames[i].InFlight || g.script.Frames[i].TakeOff)
	var cost float32
	if g.keyed {
		// Turning the view around costs a human about this many frames of gain.
		framesLost := float32(2.5)
		if g.script.Frames[i].Events[0].Walked {
			framesLost = 0.3
		}
		push := g.likelyPush(i)
		likely := float32(push.tables.likely)
		gain := push.gain / max(2*likely, push.best, 1)
		cost = framesLost * max(push.worth(likely)-push.worth(likely-gain), 0)
	}
	for layer := range before {
		stay, change := min(layer, top), min(layer-1, top)
		if free || plenty && layer == g.layers-1 {
			stay, change = top, top
		}
		before[layer] = leftward[stay]
		if change < 0 || g.script.Frames[i].RunUp && g.keyed {
			continue
		}
		orMirrored(&before[layer], &leftward[change], cost)
	}
}

// orMirroredGo raises a row to the mirror image of another, less a cost.
//
//vector:loop
func orMirroredGo(row, other *headingRow, cost float32) {
	for i := range headingCells + 1 {
		row[i] = num.Larger(row[i], other[headingCells-i]-cost)
	}
}

// likelyPush is a frame's acceleration as the likely plan meets it.
type likelyPush struct {
	drive
	tables *valueTables
	// speed is the one that the push meets, and earns what a unit/s is worth in
	// the frame itself.
	speed, earns float32
	// gain is the usual one, and mostSpeed the highest that the frame may end with.
	gain, mostSpeed float32
}

func (g *guide) likelyPush(i int) likelyPush {
	m, frame := g.model, &g.script.Frames[i]
	e := &frame.Events[0]
	alongX, anyWay := g.speedValue(frame)
	speed := m.Coast(min(g.frames[i-1].likely, m.Cap(frame)), e)
	return likelyPush{
		drive: driveOf(m, e), tables: &g.frames[i], speed: float32(speed), earns: float32(alongX*frame.Straightness() + anyWay),
		gain: float32(m.Drive(e).Gain), mostSpeed: min(float32(math.Sqrt(speed*speed+m.Drive(e).Allowed)), g.frames[i].ceiling),
	}
}

func (p *likelyPush) worth(speed float32) float32 {
	speed = num.Smaller(speed, p.mostSpeed)
	return p.earns*(speed-p.speed) + p.tables.speedWorth(speed)
}

// turnChoices lists pushes for frame i. The first is no push at all.
func (g *guide) turnChoices(choices []likelyTurn, i int) []likelyTurn {
	const fineness, turnSlack = 5, 1.1
	push, mostTurn := g.likelyPush(i), float32(180)
	if g.keyed {
		mostTurn = float32(g.script.Profile.MaxTurn * turnSlack)
	}
	best := push.worth(push.speed)
	choices = append(choices, likelyTurn{0, best})
	var buffer [fineness + len(overTurns) + 1]float32
	alongs := push.strengths(buffer[:0], fineness)
	for i := 0; i < len(overTurns) && push.mayOverTurn(push.speed); i++ {
		alongs = append(alongs, push.overTurn(push.speed, overTurns[i]))
	}
	// The push that turns as fast as the view can, which at low speed is a gentle one.
	if gentle := push.speed * mostTurn / turnSlack * math.Pi / 180; gentle < push.limit-push.bestAlong {
		alongs = append(alongs, push.limit-gentle)
	}
	for _, along := range alongs {
		along = num.Smaller(along, push.speed)
		sin := physics.Sqrt(num.Larger(1-along*along/num.Larger(push.speed*push.speed, 1e-9), 0))
		if turn, speed := push.result(push.speed, along, sin); turn <= mostTurn {
			worth := push.worth(speed)
			best, choices = num.Larger(best, worth), append(choices, likelyTurn{turn / degreesPerCell, worth})
		}
	}
	for c := range choices {
		choices[c].worth -= best
	}
	return choices
}

// counts converts degrees to angle counts.
func counts(degrees float64) float32 { return float32(degrees / physics.DegreesPerCount) }
