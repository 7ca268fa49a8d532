// Package flat is the model of CS 1.6 movement over a flat floor.
//
// There, height and the timers depend on the jump and duck buttons alone. So a plan
// splits into a schedule (the buttons) and steering (yaw and keys). A Course is the set
// of schedules that a question allows, a Script is one of them spelled out frame by
// frame, and a Model says how fast any steering of it can be.
//
// Package rank orders the schedules and bounds them, and package steer steers scripts.
package flat
