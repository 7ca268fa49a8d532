// Package flat searches CS 1.6 movement over a flat floor.
//
// There, height and the timers depend on the jump and duck buttons alone. So a
// plan splits into a schedule (the buttons) and steering (yaw and keys):
//
//  1. Rank lists the best schedules by a dynamic programme that ignores
//     heading, which also makes its best value an upper bound.
//  2. Script spells a schedule out frame by frame.
//  3. A Solver steers scripts with a beam on the lanes kernel, led by a guide
//     that estimates what each speed and heading is still worth.
//
// Nothing here is reported as it is: callers replay the plans on the exact step.
package flat
