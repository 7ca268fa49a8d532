//go:build !windows

package textfile

// isHeldOpen is false, since here an open file can be replaced.
func isHeldOpen(string) bool { return false }
