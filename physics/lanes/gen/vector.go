package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanesPerVector = 8
	laneBytes      = 4
	vectorBytes    = lanesPerVector * laneBytes
)

// wide is one value of every lane in a pass of the loop. Each instruction is
// issued for all its vectors in a row, which hides the latency of the last.
type wide []operand.Op

// generator writes stages in terms of wide values.
type generator struct {
	*build.Context
	literals map[uint64]operand.Mem

	// The rest describes the stage being written.
	vectors                int
	batch, shared, lane, n reg.Register
}

func newGenerator(ctx *build.Context) *generator {
	return &generator{Context: ctx, literals: map[uint64]operand.Mem{}}
}

// begin opens a stage whose loop takes that many vectors a pass. Their lanes
// must divide lanes.Width.
func (g *generator) begin(name string, vectors int) {
	g.Function(name + "AVX2")
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func(b *struct{}, n int, k *struct{})")
	g.vectors = vectors
	g.batch, g.n, g.shared = g.Load(g.Param("b"), g.GP64()), g.Load(g.Param("n"), g.GP64()), g.Load(g.Param("k"), g.GP64())
}

// passes runs body over the lanes.
func (g *generator) passes(label string, body func()) {
	g.lane = g.GP64()
	g.XORQ(g.lane, g.lane)
	g.Label(label)
	body()
	g.ADDQ(operand.U8(g.vectors*lanesPerVector), g.lane)
	g.CMPQ(g.lane, g.n)
	g.JL(operand.LabelRef(label))
}

// loop runs body over the lanes and ends the stage.
func (g *generator) loop(body func()) {
	g.passes("pass", body)
	g.VZEROUPPER()
	g.RET()
}

func (g *generator) each(value func(vector int) operand.Op) wide {
	w := make(wide, g.vectors)
	for vector := range w {
		w[vector] = value(vector)
	}
	return w
}

func (g *generator) same(op operand.Op) wide { return g.each(func(int) operand.Op { return op }) }

// field is an array of the Batch, in memory.
func (g *generator) field(name string) wide {
	return g.each(func(vector int) operand.Op {
		return operand.Mem{Symbol: operand.Symbol{Name: "Batch_" + name}, Disp: vector * vectorBytes, Base: g.batch, Index: g.lane, Scale: laneBytes}
	})
}

func (g *generator) sharedField(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "constants_" + name}, Base: g.shared}
}

// constant is a field of the constants, in a register.
func (g *generator) constant(name string) wide {
	y := g.YMM()
	g.VBROADCASTSS(g.sharedField(name), y)
	return g.same(y)
}

// literal64 is a vector of one repeated 64-bit pattern, in memory.
func (g *generator) literal64(pattern uint64) wide {
	mem, ok := g.literals[pattern]
	if !ok {
		mem = g.StaticGlobal(fmt.Sprintf("literal%d", len(g.literals)))
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		for offset := 0; offset < vectorBytes; offset += 8 {
			g.AddDatum(offset, operand.U64(pattern))
		}
		g.literals[pattern] = mem
	}
	return g.same(mem)
}

func (g *generator) bits(pattern uint32) wide {
	return g.literal64(uint64(pattern)<<32 | uint64(pattern))
}
func (g *generator) number(x float32) wide { return g.bits(math.Float32bits(x)) }

func (g *generator) unary(instruction func(from, to operand.Op), a wide) wide {
	return g.each(func(vector int) operand.Op {
		result := g.YMM()
		instruction(a[vector], result)
		return result
	})
}

// binary computes a ∘ b. Only b may be in memory.
func (g *generator) binary(instruction func(...operand.Op), a, b wide) wide {
	return g.each(func(vector int) operand.Op {
		result := g.YMM()
		instruction(b[vector], a[vector], result)
		return result
	})
}

func variadic(instruction func(a, b, c operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func (g *generator) load(a wide) wide {
	return g.unary(func(from, to operand.Op) { g.VMOVUPS(from, to) }, a)
}

func (g *generator) store(name string, a wide) {
	for vector, to := range g.field(name) {
		g.VMOVUPS(a[vector], to)
	}
}

func (g *generator) sqrt(a wide) wide {
	return g.unary(func(from, to operand.Op) { g.VSQRTPS(from, to) }, a)
}

func (g *generator) add(a, b wide) wide     { return g.binary(g.VADDPS, a, b) }
func (g *generator) sub(a, b wide) wide     { return g.binary(g.VSUBPS, a, b) }
func (g *generator) mul(a, b wide) wide     { return g.binary(g.VMULPS, a, b) }
func (g *generator) div(a, b wide) wide     { return g.binary(g.VDIVPS, a, b) }
func (g *generator) larger(a, b wide) wide  { return g.binary(g.VMAXPS, a, b) }
func (g *generator) smaller(a, b wide) wide { return g.binary(g.VMINPS, a, b) }
func (g *generator) and(a, b wide) wide     { return g.binary(g.VANDPS, a, b) }
func (g *generator) xor(a, b wide) wide     { return g.binary(g.VXORPS, a, b) }

const signBit = 1 << 31

func (g *generator) abs(a wide) wide          { return g.and(a, g.bits(signBit-1)) }
func (g *generator) flipSign(a, by wide) wide { return g.xor(a, g.and(by, g.bits(signBit))) }
func (g *generator) square(x, y wide) wide    { return g.add(g.mul(x, x), g.mul(y, y)) }

// Predicates of VCMPPS.
const (
	less         = 0x11
	greaterEqual = 0x1d
	greater      = 0x1e
)

func (g *generator) compare(a wide, predicate uint8, b wide) wide {
	return g.binary(variadic(func(b, a, result operand.Op) { g.VCMPPS(operand.U8(predicate), b, a, result) }), a, b)
}

// choose takes yes where the mask's sign bit is set. Only yes may be in memory.
func (g *generator) choose(mask, yes, no wide) wide {
	return g.each(func(vector int) operand.Op {
		result := g.YMM()
		g.VBLENDVPS(mask[vector], yes[vector], no[vector], result)
		return result
	})
}
