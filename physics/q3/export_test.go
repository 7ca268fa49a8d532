package q3

// DropCells makes every sweep walk the whole tree.
func (w *World) DropCells() { w.grid = grid{} }
