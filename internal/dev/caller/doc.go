// Package caller has only tests. They stand in for a user's program: a module of its own that
// imports this one, and holds what the manual and the examples show now and showed in each release.
package caller
