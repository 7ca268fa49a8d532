// Package results is what goes in and out: tapes and traces, and answers as
// text or JSON. docs/formats.md describes the files.
package results
