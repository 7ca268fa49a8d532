// Package rank lists the best schedules of a flat course, by a dynamic programme that
// ignores heading. That makes its best value an upper bound on every plan.
//
// A node is a state on the ground, and an edge a frame of walking or a whole flight. A
// node holds labels: the pairs of speed and distance with which it can be reached, less
// those that are Pareto dominated.
package rank
