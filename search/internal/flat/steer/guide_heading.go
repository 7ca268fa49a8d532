package steer

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// turnChoice is a push to the left, at the likely speed.
type turnChoice struct {
	// cells is how far the heading turns, and worth what the lost speed costs.
	cells, worth float32
}

const degreesPerCell = 360.0 / headingCells

func cellHeading(cell int) float64 { return float64(cell-headingCells/2) * degreesPerCell }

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
	var cosines headingRow
	for cell := range headingCells + 1 {
		cosines[cell] = float32(math.Cos(cellHeading(cell) * math.Pi / 180))
	}
	g.frames[len(g.frames)-1].headings[0] = headingRow{}
	var choices []turnChoice
	leftward := make([]headingRow, g.layers)
	for i := len(g.frames) - 1; i > 0; i-- {
		if like := g.borrowFrom(ctx, i-1); like > 0 {
			g.frames[i-1].headings = g.frames[like].headings
			continue
		}
		choices = g.turnChoices(choices[:0], i)
		after := g.frames[i].headings
		for layer := range after {
			arrival := g.arrivalWorth(i, &after[layer], &cosines)
			leftward[layer].bestTurn(&arrival, choices)
		}
		g.chooseSides(i, leftward[:len(after)], limit == 0 || limit > mostLayers)
	}
}

// arrivalWorth adds what frame i itself earns at each heading to a row.
func (g *guide) arrivalWorth(i int, after, cosines *headingRow) headingRow {
	frame, row := &g.script.Frames[i], *after
	alongX, _ := g.speedValue(frame)
	earns, straight := float32(alongX*g.frames[i].likely-g.script.Goal.Distance*frame.Lookahead), float32(frame.Straightness())
	for cell := range headingCells + 1 {
		row[cell] += earns * (cosines[cell] - straight)
		if frame.MaxHeading > 0 {
			row[cell] -= float32(strayCost * max(math.Abs(cellHeading(cell))-frame.MaxHeading, 0))
		}
	}
	return row
}

// bestTurn fills the row with the worth of the best choice from each heading.
func (r *headingRow) bestTurn(arrival *headingRow, choices []turnChoice) {
	// Twice around the compass, so that a turn can run past its end.
	var twice [2*headingCells + 2]float32
	copy(twice[:], arrival[:headingCells])
	copy(twice[headingCells:], arrival[:])
	*r = *arrival
	for cell := range r {
		r[cell] += choices[0].worth
	}
	for _, choice := range choices[1:] {
		whole := int(choice.cells)
		part := choice.cells - float32(whole)
		ahead := twice[min(whole, headingCells-1):][:headingCells+2]
		for cell := range headingCells + 1 {
			r[cell] = num.Larger(r[cell], ahead[cell]+part*(ahead[cell+1]-ahead[cell])+choice.worth)
		}
	}
}

// chooseSides fills the table before frame i, from the worth of going left in it.
func (g *guide) chooseSides(i int, leftward []headingRow, plenty bool) {
	before, top := g.frames[i-1].headings, len(leftward)-1
	free := len(before) == 1 && (!g.script.Frames[i].InFlight || g.script.Frames[i].TakeOff)
	var cost float32
	if g.keyed {
		// Turning the view around costs a human about this many frames of gain.
		framesLost := 2.5
		if g.script.Frames[i].Events[0].Walked {
			framesLost = 0.3
		}
		push := g.likelyPush(i)
		gain := push.Gain / max(2*push.tables.likely, push.Best, 1)
		cost = float32(framesLost * max(push.worth(push.tables.likely)-push.worth(push.tables.likely-gain), 0))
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
		for cell := range headingCells + 1 {
			before[layer][cell] = max(before[layer][cell], leftward[change][headingCells-cell]-cost)
		}
	}
}

// likelyPush is a frame's acceleration as the likely plan meets it.
type likelyPush struct {
	*flat.Drive
	tables *valueTables
	// speed is the one that the push meets, and earns what a unit/s is worth in
	// the frame itself.
	speed, earns float64
	// mostSpeed is the highest that the profile's efficiency lets it end with.
	mostSpeed float64
}

func (g *guide) likelyPush(i int) likelyPush {
	m, frame := g.model, &g.script.Frames[i]
	e := &frame.Events[0]
	alongX, anyWay := g.speedValue(frame)
	p := likelyPush{Drive: m.Drive(e), tables: &g.frames[i], earns: alongX*frame.Straightness() + anyWay}
	p.speed = m.Coast(min(g.frames[i-1].likely, m.Cap(frame)), e)
	p.mostSpeed = math.Sqrt(p.speed*p.speed + p.Allowed)
	return p
}

// result returns the turn in degrees and the speed that a push gives. The wish
// direction has that much of the speed along it, and that sine to the heading.
func (p *likelyPush) result(along, sin float64) (turn, speed float64) {
	push := min(p.Most, p.Limit-along)
	if push <= 0 {
		return 0, p.speed
	}
	ahead, sideways := p.speed+push*along/max(p.speed, 1e-9), push*sin
	speed = math.Sqrt(ahead*ahead + sideways*sideways)
	// Twice the tangent of half the turn is near enough to it, and far cheaper.
	return 2 * sideways / max(speed+ahead, speed/2, 1e-9) * 180 / math.Pi, speed
}

func (p *likelyPush) worth(speed float64) float64 {
	speed = min(speed, p.mostSpeed, float64(p.tables.ceiling))
	return p.earns*speed + float64(p.tables.speedWorth(float32(speed)))
}

// turnChoices lists pushes for frame i. The first is no push at all.
func (g *guide) turnChoices(choices []turnChoice, i int) []turnChoice {
	const fineness, turnSlack = 5, 1.1
	push, mostTurn := g.likelyPush(i), 180.0
	if g.keyed {
		mostTurn = g.script.Profile.MaxTurn * turnSlack
	}
	best := push.worth(push.speed)
	choices = append(choices, turnChoice{0, float32(best)})
	var buffer [32]float64
	alongs := push.Alongs(buffer[:0], push.speed, fineness, g.script.Frames[i].Events[0].Walked)
	// The push that turns as fast as the view can, which at low speed is a gentle one.
	if gentle := push.speed * mostTurn / turnSlack * math.Pi / 180; gentle < push.Limit-push.BestAllowed() {
		alongs = append(alongs, push.Limit-gentle)
	}
	for _, along := range alongs {
		along = min(along, push.speed)
		sin := math.Sqrt(max(1-along*along/max(push.speed*push.speed, 1e-9), 0))
		if turn, speed := push.result(along, sin); turn <= mostTurn {
			best = max(best, push.worth(speed))
			choices = append(choices, turnChoice{float32(turn / degreesPerCell), float32(push.worth(speed))})
		}
	}
	for c := range choices {
		choices[c].worth -= float32(best)
	}
	return choices
}

// counts converts degrees to angle counts.
func counts(degrees float64) float32 { return float32(degrees / physics.DegreesPerCount) }
