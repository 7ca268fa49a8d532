// Package server is one whole frame of a CS 1.6 server with one player: the
// command, what it touches, the use key, and then the step of the world's doors,
// lifts and timers. Replays and the searches on maps all call [Server.Frame].
//
// A [Level] is a map made ready to run, and never changes. A [State] is all that
// one frame hands to the next, and is a plain value: copy it to try two inputs.
// A [Server] steps states, and serves one goroutine at a time.
//
// It matches ReGameDLL_CS on ReHLDS to the bit. docs/server.md says what is covered.
//
// A Quake 3 level has the same frame, over package q3.
package server
