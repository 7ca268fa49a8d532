package steer

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/simd"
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

type offsetRow [offsetCells + simd.Lanes]float32

// viewTable has a row for each turn rate.
type viewTable [2*turnCells + 1]offsetRow

// at interpolates at a place counted in cells. Beyond the ends it is level.
func (r *offsetRow) at(place float32) float32 {
	place = num.Smaller(num.Larger(place, 0), offsetCells)
	cell := min(int32(place), offsetCells-1)
	return r[cell] + (place-float32(cell))*(r[cell+1]-r[cell])
}

// worth takes the view's offset from the heading in cells, and its turn rate
// as a share of the most allowed.
func (t *viewTable) worth(offset, turn float32) float32 {
	place := offset + offsetCells/2
	row := (turn + 1) * turnCells
	below := min(max(int32(row), 0), 2*turnCells-1)
	low := t[below].at(place)
	return low + (row-float32(below))*(t[below+1].at(place)-low)
}

// response is what holding some keys does from each offset.
type response struct {
	// place is the offset afterwards, in cells.
	worth, place offsetRow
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
	var pushed viewTable
	for i := len(g.frames) - 1; i > 0; i-- {
		if like := g.borrowFrom(ctx, i-1); like > 0 {
			g.frames[i-1].view = g.frames[like].view
			continue
		}
		g.pressBest(&pushed, angles, i)
		g.frames[i-1].view = &g.views[i-1]
		g.views[i-1].chooseTurns(&pushed, reach, cellsPerTurn)
	}
}

// pressBest fills a table with the worth of the best keys in frame i.
func (g *guide) pressBest(pushed *viewTable, angles *wishAngles, i int) {
	push, wishes, after := g.likelyPush(i), groundWishes, g.frames[i].view
	if !push.walking {
		wishes = flightWishes
	} else if g.script.Frames[i].RunUp {
		wishes = runUpWishes
	}
	leastAlong := float32(-math.MaxFloat32)
	if g.model.Drive(&g.script.Frames[i].Events[0]).Limited() && push.speed > push.limit {
		// A push that gains too much is barred, and so is the turn that it would give.
		leastAlong = push.bestAlong
	}
	// Worth is counted from the best of an unturning view, so that it never drifts far from 0.
	idle := push.worth(push.speed)
	top := slices.Max(after[turnCells][:offsetCells+1]) + push.worth(push.mostSpeed)
	for row := range pushed {
		raised(&pushed[row], &after[row], idle-top)
	}
	var r response
	for _, wish := range wishes {
		respond(&r, &angles[int(wish/45)+2], &push, leastAlong, float32(1/g.offsetCell), top)
		for row := range pushed {
			orResponse(&pushed[row], &after[row], &r)
		}
	}
}

//vector:loop
func raisedGo(to, from *offsetRow, by float32) {
	for i := range offsetCells + 1 {
		to[i] = from[i] + by
	}
}

//vector:loop
func respondGo(r *response, angles *wishAngle, push *likelyPush, leastAlong, cellsPerDegree, top float32) {
	for i := range offsetCells + 1 {
		turn, speed := push.result(push.speed, num.Larger(push.speed*angles.cos[i], leastAlong), angles.sin[i])
		r.worth[i], r.place[i] = push.worth(speed)-top, float32(i)-turn*cellsPerDegree
	}
}

//vector:loop
func orResponseGo(best, after *offsetRow, r *response) {
	for i := range offsetCells + 1 {
		best[i] = num.Larger(best[i], r.worth[i]+after.at(r.place[i]))
	}
}

// chooseTurns fills the table with the best turn rate within reach of each row.
func (t *viewTable) chooseTurns(pushed *viewTable, reach int, cellsPerTurn float32) {
	var turned viewTable
	for row := range turned {
		shifted(&turned[row], &pushed[row], float32(row-turnCells)*cellsPerTurn)
	}
	for row := range t {
		best := &turned[max(row-reach, 0)]
		for to := max(row-reach, 0) + 1; to <= min(row+reach, 2*turnCells); to++ {
			better(&t[row], best, &turned[to])
			best = &t[row]
		}
	}
}

//vector:loop
func shiftedGo(to, from *offsetRow, cells float32) {
	for i := range offsetCells + 1 {
		to[i] = from.at(float32(i) + cells)
	}
}

//vector:loop
func betterGo(to, a, b *offsetRow) {
	for i := range offsetCells + 1 {
		to[i] = num.Larger(a[i], b[i])
	}
}

// wishAngles holds each offset plus each multiple of 45° from −90° to 90°.
type wishAngles [5]wishAngle

type wishAngle struct{ cos, sin offsetRow }

func newWishAngles(offsetCell float64) *wishAngles {
	angles := new(wishAngles)
	for step := range angles {
		for cell := range offsetCells + 1 {
			angle := degrees(float64(cell-offsetCells/2)*offsetCell + float64(step-2)*45)
			angles[step].cos[cell], angles[step].sin[cell] = angle.X, angle.Y
		}
	}
	return angles
}
