//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

var avx2 = kernel{"avx2", capAVX2, frictionAVX2, aimAVX2, wishAVX2, flyAVX2, landAVX2, walkAVX2, measureAVX2}

func fastest() *kernel {
	if cpu.X86.HasAVX2 {
		return &avx2
	}
	return &twin
}

//go:noescape
func capAVX2(b *Batch, n int, k *constants)

//go:noescape
func frictionAVX2(b *Batch, n int, k *constants)

//go:noescape
func aimAVX2(b *Batch, n int, k *constants)

//go:noescape
func wishAVX2(b *Batch, n int, k *constants)

//go:noescape
func flyAVX2(b *Batch, n int, k *constants)

//go:noescape
func landAVX2(b *Batch, n int, k *constants)

//go:noescape
func walkAVX2(b *Batch, n int, k *constants)

//go:noescape
func measureAVX2(b *Batch, n int, k *constants)
