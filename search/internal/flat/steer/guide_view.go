package steer

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// A human's view cannot jump, so where it points and how fast it turns are
// worth something too: a view that lags costs the frames it takes to catch up.
// These tables hold that cost, at the likely speed and with heading ignored.
const (
	offsetCells = 96
	// The tables reach this many degrees between view and heading. In a slow
	// flight the two lie much farther apart.
	offsetReach, slowOffsetReach, slowSpeed = 60, 120, 100
	// turnCells is the number of turn rates to each side of standing still.
	turnCells = 4
)

type offsetRow [offsetCells + 2]float32

// viewTable has a row for each turn rate.
type viewTable [2*turnCells + 2]offsetRow

// at interpolates at a place counted in cells. Beyond the ends it is level.
func (r *offsetRow) at(place float32) float32 {
	if place < 0 || place > offsetCells {
		return r[offsetCells*num.Bit(place > 0)]
	}
	cell := int(place)
	return r[cell] + (place-float32(cell))*(r[cell+1]-r[cell])
}

// worth takes the view's offset from the heading in cells, and its turn rate
// as a share of the most allowed.
func (t *viewTable) worth(offset, turn float32) float32 {
	place := offset + offsetCells/2
	row := (turn + 1) * turnCells
	below := min(max(int(row), 0), 2*turnCells-1)
	low := t[below].at(place)
	return low + (row-float32(below))*(t[below+1].at(place)-low)
}

// response is what holding some keys does from one offset.
type response struct {
	worth float32
	// place is the offset afterwards, in cells.
	place float32
}

// The angles from the view to the wish direction that keys can give, in degrees.
var (
	runUpWishes  = []float64{45}
	flightWishes = []float64{90, -90}
	groundWishes = []float64{0, 45, -45, 90, -90}
)

// slowFrames returns the frames until a human is last likely to be slow in the
// air, among those in which a player gathers speed at the start.
func (g *guide) slowFrames() (frames int) {
	const most = 200
	for i := range min(len(g.frames), most) {
		if g.keyed && g.script.Frames[i].InFlight && g.frames[i].likely < slowSpeed {
			frames = i + 1
		}
	}
	return frames
}

func (g *guide) fillViews(ctx context.Context) {
	g.views = resized(g.views, len(g.frames))
	g.frames[len(g.frames)-1].view = new(viewTable)
	profile := g.script.Profile
	g.offsetCell = 2.0 * offsetReach / offsetCells
	if g.slowFrames() > 0 {
		g.offsetCell = 2.0 * slowOffsetReach / offsetCells
	}
	angles := newWishAngles(g.offsetCell)
	cellsPerTurn := float32(profile.MaxTurn / turnCells / g.offsetCell)
	reach := max(int(math.Round(profile.MaxTurnChange/profile.MaxTurn*turnCells)), 1)
	var responses [offsetCells + 1][]response
	var pushed viewTable
	for i := len(g.frames) - 1; i > 0; i-- {
		if like := g.borrowFrom(ctx, i-1); like > 0 {
			g.frames[i-1].view = g.frames[like].view
			continue
		}
		g.respond(&responses, angles, i)
		after, before := g.frames[i].view, &g.views[i-1]
		g.frames[i-1].view = before
		for row := range 2*turnCells + 1 {
			for cell, choices := range &responses {
				best := float32(math.Inf(-1))
				for _, r := range choices {
					best = num.Larger(best, r.worth+after[row].at(r.place))
				}
				pushed[row][cell] = best
			}
		}
		before.chooseTurns(&pushed, reach, cellsPerTurn)
	}
}

// chooseTurns fills the table with the best turn rate within reach of each row.
func (t *viewTable) chooseTurns(pushed *viewTable, reach int, cellsPerTurn float32) {
	var turned viewTable
	top := float32(math.Inf(-1))
	for row := range 2*turnCells + 1 {
		for cell := range offsetCells + 1 {
			turned[row][cell] = pushed[row].at(float32(cell) + float32(row-turnCells)*cellsPerTurn)
			top = num.Larger(top, turned[row][cell])
		}
	}
	for row := range 2*turnCells + 1 {
		for cell := range offsetCells + 1 {
			best := turned[row][cell]
			for to := max(row-reach, 0); to <= min(row+reach, 2*turnCells); to++ {
				best = num.Larger(best, turned[to][cell])
			}
			t[row][cell] = best - top
		}
	}
}

// respond lists what each set of keys does in frame i, from each offset.
func (g *guide) respond(responses *[offsetCells + 1][]response, angles *wishAngles, i int) {
	push, wishes := g.likelyPush(i), groundWishes
	if !g.script.Frames[i].Events[0].Walked {
		wishes = flightWishes
	} else if g.script.Frames[i].RunUp {
		wishes = runUpWishes
	}
	idle, leastAlong := float32(push.worth(push.speed)), math.Inf(-1)
	if push.Limited() && push.speed > push.Limit {
		// A push that gains too much is barred, and so is the turn that it would give.
		leastAlong = push.BestAllowed()
	}
	for cell := range responses {
		responses[cell] = append(responses[cell][:0], response{idle, float32(cell)})
		for _, wish := range wishes {
			angle := angles[int(wish/45)+2][cell]
			if turn, end := push.result(max(push.speed*angle.Cos, leastAlong), angle.Sin); turn != 0 {
				responses[cell] = append(responses[cell], response{float32(push.worth(end)), float32(float64(cell) - turn/g.offsetCell)})
			}
		}
	}
}

// wishAngles holds each offset plus each multiple of 45° from −90° to 90°.
type wishAngles [5][offsetCells + 1]flat.SinCos

func newWishAngles(offsetCell float64) *wishAngles {
	angles := new(wishAngles)
	for step := range angles {
		for cell := range angles[step] {
			angles[step][cell] = flat.SinCosDegrees(float64(cell-offsetCells/2)*offsetCell + float64(step-2)*45)
		}
	}
	return angles
}
