package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const readOnly = attr.RODATA | attr.NOPTR

// loop writes the instructions of one loop.
type loop struct {
	*assembler
	nodes []*node
	// step is the lanes of a pass. The loop ends at a constant or a parameter.
	step     int
	end      operand.Op
	endParam string

	lane reg.Register
	registers
}

// write returns how many vectors of stack the loop uses.
func (l *loop) write(label string) (slots int) {
	if l.endParam != "" {
		l.end = l.params[l.endParam]
	}
	l.lane, l.registers = l.GP64(), newRegisters(l.nodes)
	l.hoist()
	l.XORQ(l.lane, l.lane)
	l.JMP(operand.LabelRef(label + "test"))
	l.Label(label)
	for i, n := range l.nodes {
		if l.begin(i); l.holder(n) < 0 && !l.isSpilled(n) {
			l.emit(n)
		}
	}
	l.ADDQ(operand.U8(l.step), l.lane)
	l.Label(label + "test")
	l.CMPQ(l.lane, l.end)
	l.JL(operand.LabelRef(label))
	return l.slots
}

// remade reports whether a node is as cheap to make again as to keep.
func (n *node) remade() bool { return n.invariant() || n.op == laneNumber }

func (n *node) invariant() bool { return n.op == literal || n.op == uniform || n.op == laneCount }

// halves marks with an x the operands, the result last, that are half a vector.
var halves = map[opcode]string{"VCVTPS2PD": "xy", "VCVTPD2PSY": "yx", "VEXTRACTF128": "yx", "VINSERTF128": "yxy"}

func (l *loop) emit(n *node) {
	switch n.op {
	case load:
		l.VMOVUPS(l.memory(n.at), l.result(n))
	case store:
		l.VMOVUPS(l.register(n.args[0]), l.memory(n.at))
	case gather:
		l.gather(n)
	case packOrder:
		orders := l.GP64()
		l.LEAQ(l.table("packOrders", packOrders()...), orders)
		l.VPMOVZXBD(operand.Mem{Base: orders, Index: l.maskBits(n.args[0]), Scale: lanesPerVector}, l.result(n))
	case advance:
		bits := l.maskBits(n.args[0])
		l.POPCNTQ(bits, bits)
		l.ADDQ(bits, l.params[n.at.count])
	default:
		l.instruction(n)
	}
}

func (l *loop) instruction(n *node) {
	var operands []operand.Op
	for i, arg := range n.args {
		if i == 1 && arg != nil && halves[n.op] == "" {
			operands = append(operands, l.operand(arg))
		} else if arg != nil {
			operands = append(operands, l.register(arg))
		}
	}
	operands = append(operands, l.result(n))
	for i, size := range halves[n.op] {
		if size == 'x' {
			operands[i] = operands[i].(reg.VecPhysical).AsX()
		}
	}
	// Go's assembler has the sources the other way round, and an immediate before them.
	slices.Reverse(operands[:len(operands)-1])
	if n.hasImm {
		operands = slices.Insert(operands, 0, operand.Op(operand.U8(n.imm)))
	}
	var arguments []reflect.Value
	for _, op := range operands {
		arguments = append(arguments, reflect.ValueOf(op))
	}
	reflect.ValueOf(l.Context).MethodByName(string(n.op)).Call(arguments)
}

func (l *loop) maskBits(mask *node) reg.Register {
	bits := l.GP64()
	l.VMOVMSKPS(l.register(mask), bits.As32())
	return bits
}

// packOrders lists, for each mask, the numbers of its lanes as bytes.
func packOrders() []uint64 {
	orders := make([]uint64, 1<<lanesPerVector)
	for mask := range orders {
		for lane := lanesPerVector - 1; lane >= 0; lane-- {
			if mask>>lane&1 != 0 {
				orders[mask] = orders[mask]<<8 | uint64(lane)
			}
		}
	}
	return orders
}

func (l *loop) literal(pattern uint64) operand.Mem {
	return l.table(fmt.Sprintf("all%016x", pattern), pattern, pattern, pattern, pattern)
}

// remake puts a node that needs no arguments into a register.
func (l *loop) remake(n *node, to reg.VecPhysical) {
	repeat := func(whole reg.Register) {
		l.VMOVQ(whole, to.AsX())
		l.VPBROADCASTD(to.AsX(), to)
	}
	switch {
	case n.op == literal:
		l.VMOVUPS(l.literal(n.imm), to)
	case n.op == laneNumber:
		first := n.imm<<32 | n.imm
		repeat(l.lane)
		l.VPADDD(l.table(fmt.Sprint("lanesFrom", n.imm), first+1<<32, first+3<<32+2, first+5<<32+4, first+7<<32+6), to, to)
	case n.op == laneCount:
		end := l.GP64()
		l.MOVQ(l.end, end)
		repeat(end)
	case n.at.size == 0:
		param, _ := l.Param(n.at.param).Resolve()
		l.VBROADCASTSS(param.Addr, to)
	case n.at.size == 1:
		l.VPBROADCASTB(l.memory(n.at), to)
	case n.at.size == 2:
		l.VPBROADCASTW(l.memory(n.at), to)
	default:
		l.VBROADCASTSS(l.memory(n.at), to)
	}
}

func (l *loop) memory(at address) operand.Mem {
	mem := operand.Mem{Base: l.params[at.param], Disp: int(at.offset)}
	if at.pointer != nil {
		mem.Base = l.GP64()
		l.MOVQ(l.memory(*at.pointer), mem.Base)
	}
	if at.byLane {
		return mem.Idx(l.lane, laneBytes)
	} else if at.count != "" {
		return mem.Idx(l.params[at.count], laneBytes)
	}
	return mem
}

// gather reads a table with plain loads and blends, which beat the gather instruction.
// The next entry comes with it, if the loop needs that too.
func (l *loop) gather(n *node) {
	var neighbour *node
	for _, other := range l.nodes[l.now:] {
		next := *n
		if next.at.offset += laneBytes; *other == next && l.holder(other) < 0 && !l.isSpilled(other) {
			neighbour = other
		}
	}
	table, indices := l.memory(n.at), operand.Mem{}
	if n.args[0] == nil {
		indices = l.memory(*n.indices)
	} else {
		indices = l.spill(n.args[0])
	}
	entry := func(lane int) operand.Mem {
		index := l.GP64()
		if n.args[0] == nil {
			l.MOVWQZX(indices.Offset(lane*laneBytes), index)
		} else {
			l.MOVL(indices.Offset(lane*laneBytes), index.As32())
		}
		return table.Idx(index, uint8(n.at.stride))
	}
	first, part := l.result(n), l.temporary()
	if neighbour == nil {
		l.VBROADCASTSS(entry(0), first)
		for lane := 1; lane < lanesPerVector; lane++ {
			l.VBROADCASTSS(entry(lane), part)
			l.VBLENDPS(operand.U8(1<<lane), part, first, first)
		}
		return
	}
	const evens, odds = 0x88, 0xdd
	second, early := l.result(neighbour), l.temporary()
	// These orders put the lanes back in sequence after the shuffles.
	for half, lanes := range [2][4]int{{0, 1, 4, 5}, {2, 3, 6, 7}} {
		pairs := [2]reg.VecPhysical{early, second}[half]
		l.VBROADCASTSD(entry(lanes[0]), pairs)
		for i, lane := range lanes[1:] {
			l.VBROADCASTSD(entry(lane), part)
			l.VBLENDPD(operand.U8(2<<i), part, pairs, pairs)
		}
	}
	l.VSHUFPS(operand.U8(evens), second, early, first)
	l.VSHUFPS(operand.U8(odds), second, early, second)
}
