// Package steer finds the yaw and keys for a flat script, with a beam on the lanes kernel.
//
// The beam's heuristic is the guide: tables, filled backward, of what each speed, heading
// and view is still worth. Nothing is reported as the beam leaves it. A Trial's plan has
// been replayed on the exact step, and checked against the profile.
package steer
