package geom

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Corridor is the space around a path. A nil one is everywhere.
type Corridor struct {
	// shadow holds the cells with their height left out.
	cells, shadow map[cell]bool
	last          cell
}

type cell [3]int32

// A corridor reaches corridorCells cells from its path, on each axis.
const cellSize, corridorCells = 64, 2

// CorridorReach is the farthest that a corridor reaches along an axis.
const CorridorReach = cellSize * (corridorCells + 1)

func cellOf(p physics.Vec3) (c cell) {
	for axis := range c {
		c[axis] = int32(math.Floor(float64(p.Axis(axis)) / cellSize))
	}
	return c
}

// NewCorridor returns the one around some paths.
func NewCorridor(paths ...[]physics.Vec3) *Corridor {
	c := &Corridor{cells: map[cell]bool{}, shadow: map[cell]bool{}}
	for _, path := range paths {
		for _, p := range path {
			c.Add(p)
		}
	}
	return c
}

// Add widens it by the next point of a path.
func (c *Corridor) Add(p physics.Vec3) {
	const side = 2*corridorCells + 1
	at := cellOf(p)
	if at == c.last && len(c.cells) > 0 {
		return
	}
	c.last = at
	for n := range int32(side * side * side) {
		x, y := at[0]+n%side-corridorCells, at[1]+n/side%side-corridorCells
		c.cells[cell{x, y, at[2] + n/side/side - corridorCells}], c.shadow[cell{x, y}] = true, true
	}
}

// Contains reports whether a point is in it.
func (c *Corridor) Contains(p physics.Vec3) bool { return c == nil || c.cells[cellOf(p)] }

// Covers reports whether a point is in it at some height.
func (c *Corridor) Covers(p XY) bool { return c == nil || c.shadow[cellOf(p.At(0))] }
