// Package review reads a recording as a server's plugin would, and accounts for
// the distance between two jumps.
//
// A follower runs the exact step one frame ahead of the recording, on a bare
// floor or in open air, which recovers the timers and shows what the physics
// cannot explain. A scanner cuts the frames into flights and names each jump. A
// jump keeps only its figures and its ledger, so memory does not grow with the
// frames.
package review
