// Package num has the small helpers of the searches' inner loops.
package num

// Larger is max, without its care over NaN and −0.
func Larger[T float32 | float64](a, b T) T {
	if a > b {
		return a
	}
	return b
}

// Smaller is min, without that care.
func Smaller[T float32 | float64](a, b T) T {
	if a < b {
		return a
	}
	return b
}

// Bit is 1 for true and 0 for false.
func Bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
