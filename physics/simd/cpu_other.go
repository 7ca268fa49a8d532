//go:build !amd64 || purego

package simd

func hasAVX2() bool { return false }
