// Package results is the files that go in and out: tapes and traces, maps,
// courses, server settings, demos and scripts for Bunnymod XT. docs/formats.md
// describes them.
package results
