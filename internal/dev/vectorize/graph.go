package main

import "math"

// opcode is an instruction's name, or one of the steps below, which take several.
type opcode string

const (
	// literal is imm in every lane, and uniform is one value from memory in every lane.
	literal opcode = "literal"
	uniform opcode = "uniform"
	// laneNumber is the loop's variable, and laneCount its end.
	laneNumber opcode = "lane number"
	laneCount  opcode = "lane count"
	load       opcode = "load"
	// gather reads memory at the indices in its argument.
	gather opcode = "gather"
	// packOrder is the permutation that brings the lanes of a mask to the front.
	packOrder opcode = "pack order"
	store     opcode = "store"
	// advance adds the lanes of a mask to a count.
	advance opcode = "advance"
)

// node is one vector of a loop's pass, or one effect of it. Arguments are in Intel's order.
type node struct {
	op   opcode
	args [3]*node
	imm  uint64
	// hasImm says that imm is an operand of the instruction.
	hasImm bool
	at     address
	// indices is where a gather without an argument finds its own, of 16 bits each.
	indices *address
}

// graph is a pass as straight-line code, in which nothing is computed twice.
type graph struct {
	nodes []*node
	known map[node]*node
}

func (g *graph) add(n node) *node {
	if old := g.known[n]; old != nil {
		return old
	}
	g.known[n] = g.effect(n)
	return g.known[n]
}

func (g *graph) effect(n node) *node {
	g.nodes = append(g.nodes, &n)
	return &n
}

func (g *graph) apply(op opcode, args ...*node) *node {
	n := node{op: op}
	copy(n.args[:], args)
	return g.add(n)
}

func (g *graph) applyImm(op opcode, imm uint8, args ...*node) *node {
	n := node{op: op, imm: uint64(imm), hasImm: true}
	copy(n.args[:], args)
	return g.add(n)
}

const (
	signBit = 1 << 31
	allBits = math.MaxUint32
)

func (g *graph) bits(pattern uint32) *node {
	return g.add(node{op: literal, imm: uint64(pattern)<<32 | uint64(pattern)})
}

func (n *node) is(pattern uint32) bool { return n.op == literal && uint32(n.imm) == pattern }

// flips reports whether a node is its first argument with some bits flipped.
func (n *node) flips(pattern uint32) bool { return n.op == "VPXOR" && n.args[1].is(pattern) }

func (g *graph) not(mask *node) *node {
	if mask.flips(allBits) {
		return mask.args[0]
	}
	return g.apply("VPXOR", mask, g.bits(allBits))
}

// and takes nil for all lanes.
func (g *graph) and(a, b *node) *node {
	switch {
	case a == nil || a == b:
		return b
	case b.flips(allBits):
		return g.apply("VPANDN", b.args[0], a)
	case a.flips(allBits):
		return g.apply("VPANDN", a.args[0], b)
	default:
		return g.apply("VPAND", a, b)
	}
}

// Predicates of VCMPPS.
const (
	equal       = 0x00
	notEqual    = 0x04
	less        = 0x11
	lessOrEqual = 0x12
)

// choose picks by a mask, with a cheaper instruction than a blend where there is one.
func (g *graph) choose(mask, yes, no *node) *node {
	isLess := mask.op == "VCMPPS" && mask.imm == less
	isSign := mask.op == "VPSRAD" && mask.imm == 31
	switch {
	case yes == no:
		return yes
	case mask.flips(allBits):
		return g.choose(mask.args[0], no, yes)
	case isLess && mask.args[0] == yes && mask.args[1] == no:
		return g.apply("VMINPS", yes, no)
	case isLess && mask.args[0] == no && mask.args[1] == yes:
		return g.apply("VMAXPS", yes, no)
	case no.is(0):
		return g.and(mask, yes)
	case yes.is(0):
		return g.and(no, g.not(mask))
	case !isSign:
		return g.apply("VBLENDVPS", no, yes, mask)
	case !yes.flips(signBit) || yes.args[0] != no:
		return g.apply("VBLENDVPS", no, yes, mask.args[0])
	case mask.args[0] == no:
		return g.and(no, g.bits(signBit-1))
	default:
		return g.apply("VPXOR", no, g.and(mask.args[0], g.bits(signBit)))
	}
}

// live returns the nodes that some effect needs, in order.
func (g *graph) live() (kept []*node) {
	needed := map[*node]bool{}
	for i := len(g.nodes) - 1; i >= 0; i-- {
		if n := g.nodes[i]; needed[n] || n.op == store || n.op == advance {
			needed[n], needed[n.args[0]], needed[n.args[1]], needed[n.args[2]] = true, true, true, true
		}
	}
	for _, n := range g.nodes {
		if needed[n] {
			kept = append(kept, n)
		}
	}
	return kept
}
