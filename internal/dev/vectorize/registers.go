package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo never spills, and silently takes AVX-512's registers when it runs short. So the
// vectors are allotted here: when all are taken, the one that is needed last gives way.
var vectorRegisters = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7, reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// registers knows where each node of a pass is.
type registers struct {
	// uses lists the steps that read each node, and now is the present one.
	uses map[*node][]int
	now  int
	held [len(vectorRegisters)]*node
	// busy marks the registers that the present step has been given.
	busy [len(vectorRegisters)]bool
	// hoisted marks those that hold one value for the whole loop.
	hoisted [len(vectorRegisters)]bool
	spilled map[*node]int
	slots   int
}

func newRegisters(nodes []*node) registers {
	r := registers{uses: map[*node][]int{}, spilled: map[*node]int{}}
	for step, n := range nodes {
		for _, arg := range n.args {
			r.uses[arg] = append(r.uses[arg], step)
		}
	}
	return r
}

func (r *registers) begin(step int) { r.now, r.busy = step, r.hoisted }

func (r *registers) holder(n *node) int { return slices.Index(r.held[:], n) }

func (r *registers) isSpilled(n *node) bool {
	_, spilled := r.spilled[n]
	return spilled
}

func (r *registers) nextUse(n *node) int {
	if at, _ := slices.BinarySearch(r.uses[n], r.now); n != nil && at < len(r.uses[n]) {
		return r.uses[n][at]
	}
	return math.MaxInt
}

// hoist gives the registers that a pass leaves spare to its most used invariants.
func (l *loop) hoist() {
	// A gather takes this many at once, and no other step more.
	const forOneStep = 4
	var invariants []*node
	live, most := 0, 0
	for step, n := range l.nodes {
		for i, arg := range n.args {
			switch {
			case arg == nil || slices.Index(n.args[:], arg) < i:
			case arg.invariant() && l.uses[arg][0] == step:
				invariants = append(invariants, arg)
			case !arg.remade() && slices.Max(l.uses[arg]) == step:
				live--
			}
		}
		live += min(len(l.uses[n]), 1)
		most = max(most, live)
	}
	// A literal can often be read where it lies.
	worth := func(n *node) int {
		if n.op == literal {
			return len(l.uses[n])
		}
		return 4 * len(l.uses[n])
	}
	slices.SortStableFunc(invariants, func(a, b *node) int { return worth(b) - worth(a) })
	for _, n := range invariants[:min(len(invariants), max(len(vectorRegisters)-most-forOneStep, 0))] {
		l.register(n)
	}
	l.hoisted = l.busy
}

// take frees a register for the present step.
func (l *loop) take() int {
	// What can be made again gives way first, unless it is needed soon.
	const remakeLead = 20
	best, latest := -1, -1
	for i, n := range l.held {
		use := l.nextUse(n)
		if use < math.MaxInt && n.remade() {
			use += remakeLead
		}
		if !l.busy[i] && use > latest {
			best, latest = i, use
		}
	}
	if n := l.held[best]; latest < math.MaxInt && !n.remade() {
		l.spill(n)
	}
	l.held[best], l.busy[best] = nil, true
	return best
}

func (l *loop) temporary() reg.VecPhysical { return vectorRegisters[l.take()] }

// result returns the register to compute a node into.
func (l *loop) result(n *node) reg.VecPhysical {
	i := l.take()
	l.held[i] = n
	return vectorRegisters[i]
}

// register returns one that holds a node.
func (l *loop) register(n *node) reg.VecPhysical {
	if i := l.holder(n); i >= 0 {
		l.busy[i] = true
		return vectorRegisters[i]
	}
	to := l.result(n)
	if l.isSpilled(n) {
		l.VMOVUPS(l.spill(n), to)
	} else {
		l.remake(n, to)
	}
	return to
}

// operand is register, for an instruction that can also read memory.
func (l *loop) operand(n *node) operand.Op {
	switch {
	case l.holder(n) < 0 && l.isSpilled(n):
		return l.spill(n)
	case l.holder(n) < 0 && n.op == literal:
		return l.literal(n.imm)
	default:
		return l.register(n)
	}
}

// spill returns a node's place on the stack, and first stores it there if need be.
func (l *loop) spill(n *node) operand.Mem {
	if !l.isSpilled(n) {
		i := l.holder(n)
		if i < 0 {
			l.register(n)
			i = l.holder(n)
		}
		l.spilled[n], l.slots = l.slots, l.slots+1
		l.VMOVUPS(vectorRegisters[i], l.spill(n))
	}
	return operand.Mem{Base: l.scratch, Disp: l.spilled[n] * vectorBytes}
}
