//go:build !amd64 || purego

package lanes

func fastest() *kernel { return &twin }
