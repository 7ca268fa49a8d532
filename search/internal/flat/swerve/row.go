package swerve

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const (
	// headings go once around the compass, from the line of the flight.
	headings       = 720
	radiansPerCell = 2 * math.Pi / headings
)

type row [headings]float32

// sag returns how far a function of some curvature can dip under its chord across a cell.
func sag(curvature float64) float64 { return curvature * radiansPerCell * radiansPerCell / 8 }

var cosines = func() (all row) {
	for cell := range all {
		all[cell] = float32(max(math.Cos(float64(cell)*radiansPerCell), 0))
	}
	return all
}()

// turner takes a row back through one frame of strafing left.
type turner struct {
	// travel is what the frame covers, and lag the most of that which lost speed can already have cost.
	travel, lag float32
	// losses holds what each turn of whole cells costs in speed. From full cells on it costs none.
	losses []float32
	full   float64
	// between is the sag of a row, which a turn of part of a cell may gain.
	between float32
	// arrival and least go on past the end of the compass.
	arrival, least [2*headings + simd.Lanes]float32
}

// prepare returns how much less than the best of its turns any other may cost.
func (t *turner) prepare(fr frame, start, price, curvature float64) float64 {
	t.travel, t.lag, t.between = float32(fr.seconds*fr.speed), float32(fr.seconds*fr.mostLag(start, fr.speed)), float32(sag(curvature))
	// A push that gains is nearly square to the velocity, so it is at most this for each radian of turn.
	perRadian := fr.speed / math.Sqrt(1-fr.Limit*fr.Limit/(start*start-fr.Limit*fr.Limit))
	t.full, t.losses = (fr.Limit-math.Sqrt(max(fr.Limit*fr.Limit-fr.Gain, 0)))/perRadian/radiansPerCell, t.losses[:0]
	for cells := 0.0; cells < t.full; cells++ {
		push := cells * radiansPerCell * perRadian
		t.losses = append(t.losses, float32(price*(fr.Gain-push*(2*fr.Limit-push))))
	}
	return sag(curvature + 2*price*perRadian*perRadian)
}

// turn fills a row with the least loss of the frame's turns, given the row after it.
func (t *turner) turn(before, after *row) {
	arrive(t.arrival[:], after, &cosines, t.travel, t.lag)
	copy(t.arrival[headings:], t.arrival[:headings])
	// Doubling a window finds the least among all the turns that lose no speed. It may reach too far, which is safe.
	whole, from := int(t.full), t.arrival[:]
	for width := 1; whole+width < widestTurn; width *= 2 {
		lesser(t.least[:], from, from[min(width, widestTurn-whole-width):], 0, headings+widestTurn+1)
		from = t.least[:]
	}
	lesserBetween(before, from[whole+1:], t.arrival[whole:], float32(t.full-float64(whole)), t.between)
	for cells, loss := range t.losses {
		lesser(before[:], before[:], t.arrival[cells:], loss, headings)
	}
}

// arriveGo adds what a frame loses by each heading.
//
//vector:loop
func arriveGo(to []float32, after, cosines *row, travel, lag float32) {
	for i := range headings {
		to[i] = after[i] + travel*(1-cosines[i]) - lag*num.Larger(gainShare-cosines[i], 0)
	}
}

//vector:loop
func lesserGo(to, a, b []float32, plus float32, n int) {
	for i := range n {
		to[i] = num.Smaller(a[i], b[i]+plus)
	}
}

//vector:loop
func lesserBetweenGo(to *row, a, b []float32, part, sag float32) {
	for i := range headings {
		to[i] = num.Smaller(a[i], b[i]+part*(b[i+1]-b[i])-sag)
	}
}

// chooseSide fills a row with the least of going on to the left, of the mirror image of the row
// with a change fewer if there is one before it, and of a limit.
func (r *row) chooseSide(leftward []row, limit float32) {
	if *r = leftward[len(leftward)-1]; len(leftward) > 1 {
		lesserMirrored(r, &leftward[0])
	}
	atMost(r, limit)
}

//vector:loop
func lesserMirroredGo(r, other *row) {
	for i := range headings {
		r[i] = num.Smaller(r[i], other[(headings-int32(i))*min(int32(i), 1)])
	}
}

//vector:loop
func atMostGo(r *row, limit float32) {
	for i := range headings {
		r[i] = num.Smaller(r[i], limit)
	}
}
