// Package cs16 is the movement of Counter-Strike 1.6, exact to the bit: a
// [Player] and one frame's input go in, and the next Player comes out.
//
// It matches ReGameDLL_CS on ReHLDS built for x86-64. Engine function names in
// comments are landmarks only. docs/physics.md says what is covered.
package cs16
