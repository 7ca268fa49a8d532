// Package report presents what a search found: as text, as the JSON of a result
// file, as a web page and as plots. It also reads result files back.
package report
