// Package physics is the vocabulary that every game's step shares: vectors,
// boxes, the 16-bit angle and one frame's input.
//
// Both games round every operation to float32 and fuse none. Go may fuse a
// product into a following sum, so products here and in the packages below are
// wrapped in float32(...), which forbids that.
package physics
