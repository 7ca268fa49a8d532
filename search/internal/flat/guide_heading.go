package flat

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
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
	if frames := g.script.frames; i+1 < len(frames) && frames[i+1].inFlight && !frames[i+1].takeOff {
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
	g.headings = slices.Grow(g.headings[:0], total)[:total]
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
			copy(g.frames[i-1].headings, g.frames[like].headings)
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
	frame, row := &g.script.frames[i], *after
	alongX, _ := g.speedValue(frame)
	earns, straight := float32(alongX*g.frames[i].likely-g.script.Goal.Distance*frame.lookahead), float32(frame.straightness())
	for cell := range headingCells + 1 {
		row[cell] += earns * (cosines[cell] - straight)
		if frame.maxHeading > 0 {
			row[cell] -= float32(strayCost * max(math.Abs(cellHeading(cell))-frame.maxHeading, 0))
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
			r[cell] = larger(r[cell], ahead[cell]+part*(ahead[cell+1]-ahead[cell])+choice.worth)
		}
	}
}

// chooseSides fills the table before frame i, from the worth of going left in it.
func (g *guide) chooseSides(i int, leftward []headingRow, plenty bool) {
	before, top := g.frames[i-1].headings, len(leftward)-1
	free := len(before) == 1 && (!g.script.frames[i].inFlight || g.script.frames[i].takeOff)
	var cost float32
	if g.script.Profile.Name == objectives.Human {
		// Turning the view around costs a human about this many frames of gain.
		framesLost := 2.5
		if g.script.frames[i].events[0].Walked {
			framesLost = 0.3
		}
		push := g.likelyPush(i)
		gain := push.gain / max(2*push.outlook.likely, push.best, 1)
		cost = float32(framesLost * max(push.worth(push.outlook.likely)-push.worth(push.outlook.likely-gain), 0))
	}
	for layer := range before {
		stay, change := min(layer, top), min(layer-1, top)
		if free || plenty && layer == g.layers-1 {
			stay, change = top, top
		}
		before[layer] = leftward[stay]
		if change < 0 || g.script.frames[i].runUp && g.script.Profile.Name == objectives.Human {
			continue
		}
		for cell := range headingCells + 1 {
			before[layer][cell] = max(before[layer][cell], leftward[change][headingCells-cell]-cost)
		}
	}
}

// likelyPush is a frame's acceleration as the likely plan meets it.
type likelyPush struct {
	*drive
	outlook *outlook
	// speed is the one that the push meets, and earns what a unit/s is worth in
	// the frame itself.
	speed, earns float64
	// mostSpeed is the highest that the profile's efficiency lets it end with.
	mostSpeed float64
}

func (g *guide) likelyPush(i int) likelyPush {
	m, frame := g.model, &g.script.frames[i]
	e := &frame.events[0]
	alongX, anyWay := g.speedValue(frame)
	p := likelyPush{drive: m.drive(e), outlook: &g.frames[i], earns: alongX*frame.straightness() + anyWay}
	p.speed = m.coast(min(g.frames[i-1].likely, m.cap(frame)), e)
	p.mostSpeed = math.Sqrt(p.speed*p.speed + p.allowed)
	return p
}

// result returns the turn in degrees and the speed that a push gives. The wish
// direction has that much of the speed along it, and that sine to the heading.
func (p *likelyPush) result(along, sin float64) (turn, speed float64) {
	push := min(p.most, p.limit-along)
	if push <= 0 {
		return 0, p.speed
	}
	ahead, sideways := p.speed+push*along/max(p.speed, 1e-9), push*sin
	speed = math.Sqrt(ahead*ahead + sideways*sideways)
	// Twice the tangent of half the turn is near enough to it, and far cheaper.
	return 2 * sideways / max(speed+ahead, speed/2, 1e-9) * 180 / math.Pi, speed
}

func (p *likelyPush) worth(speed float64) float64 {
	speed = min(speed, p.mostSpeed, float64(p.outlook.ceiling))
	return p.earns*speed + float64(p.outlook.speedWorth(float32(speed)))
}

// turnChoices lists pushes for frame i. The first is no push at all.
func (g *guide) turnChoices(choices []turnChoice, i int) []turnChoice {
	const fineness, turnSlack = 5, 1.1
	push, mostTurn := g.likelyPush(i), 180.0
	if g.script.Profile.Name == objectives.Human {
		mostTurn = g.script.Profile.MaxTurn * turnSlack
	}
	best := push.worth(push.speed)
	choices = append(choices, turnChoice{0, float32(best)})
	var buffer [32]float64
	alongs := push.alongs(buffer[:0], push.speed, fineness, g.script.frames[i].events[0].Walked)
	// The push that turns as fast as the view can, which at low speed is a gentle one.
	if gentle := push.speed * mostTurn / turnSlack * math.Pi / 180; gentle < push.best {
		alongs = append(alongs, push.limit-gentle)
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

// overTurns are angles past the best one, which trade gain for a tighter turn.
var overTurns = [...]sinCos{sinCosDegrees(1), sinCosDegrees(2.5), sinCosDegrees(5), sinCosDegrees(10), sinCosDegrees(20), sinCosDegrees(45)}

// alongs appends the speeds along the wish direction that are worth trying,
// from the best gain down to almost none, in that many steps.
func (d *drive) alongs(list []float64, speed float64, steps int, walking bool) []float64 {
	first := d.bestAllowed()
	if walking {
		steps = max(steps/4, 2)
	}
	for step := range steps {
		along := first + (d.limit-first)*float64(step)/float64(steps)
		if list = append(list, along); along >= speed {
			break
		}
	}
	// In the air a push past the best turns no tighter, unless the speed is low.
	if walking || speed < 3*d.limit {
		ahead := min(first, speed)
		sideways := math.Sqrt(speed*speed - ahead*ahead)
		for _, turn := range overTurns {
			list = append(list, ahead*turn.cos-sideways*turn.sin)
		}
	}
	return list
}

// bestAllowed returns the speed along the wish direction that gains most
// within the profile's efficiency.
func (d *drive) bestAllowed() float64 {
	if d.allowed >= d.best*(2*d.limit-d.best) {
		return d.along
	}
	// A count of yaw moves it by about this much.
	const yawRounding = 0.05
	return math.Sqrt(d.limit*d.limit-d.allowed) + yawRounding
}

// alongsFor returns the speeds along the wish direction that end a piece at
// the target speed: with a strong push from behind the best angle, and with a
// weak one from ahead of it. A NaN stands for a way that does not exist.
func (d *drive) alongsFor(speed, target float64) (strong, weak float64) {
	gain := target*target - speed*speed
	weak = math.Sqrt(d.limit*d.limit - gain)
	if strong = -weak; d.limit-strong > d.most {
		strong = (gain - d.most*d.most) / (2 * d.most)
	}
	if gain < 0 || weak < d.along {
		weak = math.NaN()
	}
	return strong, weak
}

// counts converts degrees to angle counts.
func counts(degrees float64) float32 { return float32(degrees / physics.DegreesPerCount) }
