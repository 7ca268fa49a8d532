// Package simd says whether the generated vector kernels run, or their Go twins.
package simd

// AVX2 says that the kernels run. Only a test changes it, to compare them with the twins.
var AVX2 = hasAVX2()

// Lanes is how many a kernel takes in a pass, and so the multiple to which its arrays are padded.
const Lanes = 8

// Padded rounds a number of lanes up to whole passes.
func Padded(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }
