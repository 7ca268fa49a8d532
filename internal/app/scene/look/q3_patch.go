package look

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/q3"
)

// A patch is drawn to within patchError units, in at most mostSteps to each piece of its curves.
const patchError, mostSteps = 1, 8

// curve makes the triangles of a patch, whose control points are the ends and middles of quadratic Bézier pieces.
func (r *q3Reader) curve(face *Face, record q3.Record) {
	first, width, height := r.ControlPoints(record)
	if !r.spend(width * height) {
		return
	}
	rows := make([][]Corner, height)
	for i := range width * height {
		rows[i/width] = append(rows[i/width], r.corner(first+i))
	}
	if rows = refined(refined(rows)); !r.spend(len(rows) * len(rows[0])) {
		return
	}
	across := uint32(len(rows[0]))
	for y, row := range rows {
		face.Corners = append(face.Corners, row...)
		for x := uint32(1); x < across && y > 0; x++ {
			at := uint32(y)*across + x
			face.Triangles = append(face.Triangles, at-across-1, at-1, at-across, at-across, at-1, at)
		}
	}
}

// refined returns points on the curves that some rows of control points give, with rows and columns exchanged.
func refined(rows [][]Corner) (columns [][]Corner) {
	add := func(piece int, share float32) {
		column := make([]Corner, len(rows))
		for i, row := range rows {
			column[i] = row[piece].toward(row[piece+1], share).toward(row[piece+1].toward(row[piece+2], share), share)
		}
		columns = append(columns, column)
	}
	add(0, 0)
	for piece := 0; piece+2 < len(rows[0]); piece += 2 {
		// A chord is off by half the middle point's distance from it, and by a quarter as much for twice the steps.
		var off float32
		for _, row := range rows {
			off = max(off, row[piece].toward(row[piece+2], 0.5).At.Sub(row[piece+1].At).Length()/2)
		}
		steps := min(max(int(math.Ceil(math.Sqrt(float64(off)/patchError))), 1), mostSteps)
		for step := range steps {
			add(piece, float32(step+1)/float32(steps))
		}
	}
	return columns
}

func (c Corner) toward(other Corner, share float32) Corner {
	c.At = c.At.AddScaled(share, other.At.Sub(c.At))
	for axis := range c.Texel {
		c.Texel[axis] += share * (other.Texel[axis] - c.Texel[axis])
		c.Luxel[axis] += share * (other.Luxel[axis] - c.Luxel[axis])
	}
	return c
}
