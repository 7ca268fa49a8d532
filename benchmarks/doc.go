// Package benchmarks holds no code, only the scenarios that "go test -bench"
// times. docs/performance.md has the current figures and how to compare two
// revisions.
package benchmarks
