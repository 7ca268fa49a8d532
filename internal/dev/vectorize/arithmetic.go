package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
)

var (
	floatOps = map[token.Token]opcode{token.ADD: "VADDPS", token.SUB: "VSUBPS", token.MUL: "VMULPS", token.QUO: "VDIVPS"}
	wholeOps = map[token.Token]opcode{
		token.ADD: "VPADDD", token.SUB: "VPSUBD", token.MUL: "VPMULLD", token.OR: "VPOR", token.LOR: "VPOR", token.XOR: "VPXOR",
	}
	predicates = map[token.Token]uint8{token.EQL: equal, token.NEQ: notEqual, token.LSS: less, token.LEQ: lessOrEqual}
	mirrored   = map[token.Token]token.Token{token.GTR: token.LSS, token.GEQ: token.LEQ}
)

func (c *compiler) binary(where ast.Node, op token.Token, a, b value) value {
	if other, ok := mirrored[op]; ok {
		op, a, b = other, b, a
	}
	v := value{kind: a.kind}
	switch _, compares := predicates[op]; {
	case compares:
		return value{node: c.compare(where, op, a, b), kind: types.Bool}
	case a.kind == types.Float64 && op == token.MUL && b.node.op == literal:
		for _, half := range a.fields {
			v.fields = append(v.fields, value{node: c.apply("VMULPD", half.node, b.node)})
		}
		return v
	case a.kind == types.Float32:
		v.node = c.apply(floatOps[op], a.node, b.node)
	case op == token.AND || op == token.LAND:
		v.node = c.and(a.node, b.node)
	case op == token.AND_NOT && b.node.op == literal:
		v.node = c.and(a.node, c.bits(^uint32(b.node.imm)))
	case op == token.SHL || op == token.SHR:
		v.node = c.shift(op, a, b.node)
	case wholeOps[op] != "" && a.kind != types.Float64:
		v.node = c.wrap(c.apply(wholeOps[op], unwrapped(a), unwrapped(b)), a.kind)
	default:
		c.fail(where, "the operator "+op.String())
	}
	return v
}

func (c *compiler) shift(op token.Token, a value, by *node) *node {
	name := opcode("VPSLL")
	if op == token.SHR {
		if name = "VPSRA"; types.Typ[a.kind].Info()&types.IsUnsigned != 0 {
			name = "VPSRL"
		}
	}
	if by.op == literal {
		return c.wrap(c.applyImm(name+"D", uint8(by.imm), a.node), a.kind)
	}
	return c.wrap(c.apply(name+"VD", a.node, by), a.kind)
}

func (c *compiler) compare(where ast.Node, op token.Token, a, b value) *node {
	switch {
	case a.node == nil || a.kind == types.Uint32 && op != token.EQL && op != token.NEQ:
		c.fail(where, "this comparison")
	case a.kind == types.Float32:
		return c.applyImm("VCMPPS", predicates[op], a.node, b.node)
	case op == token.LSS:
		return c.apply("VPCMPGTD", b.node, a.node)
	case op == token.LEQ:
		return c.not(c.apply("VPCMPGTD", a.node, b.node))
	case op == token.NEQ:
		return c.not(c.compare(where, token.EQL, a, b))
	case b.node.is(0) && a.node.op == "VPAND" && a.node.args[1].is(signBit):
		return c.not(c.applyImm("VPSRAD", 31, a.node.args[0]))
	}
	return c.apply("VPCMPEQD", a.node, b.node)
}

// unwrapped spares a 16-bit operand the cut that its result will get.
func unwrapped(v value) *node {
	if v.kind == types.Uint16 && v.node.op == "VPAND" && v.node.args[1].is(math.MaxUint16) {
		return v.node.args[0]
	}
	return v.node
}

// wrap cuts a lane down to a narrow integer.
func (c *compiler) wrap(n *node, kind types.BasicKind) *node {
	spare := uint8(32 - 8*min(sizes.Sizeof(types.Typ[kind]), laneBytes))
	switch kind {
	case types.Uint8, types.Uint16:
		return c.and(n, c.bits(allBits>>spare))
	case types.Int8, types.Int16:
		return c.applyImm("VPSRAD", spare, c.applyImm("VPSLLD", spare, n))
	default:
		return n
	}
}

// convert holds a float64 as two halves, which can only be scaled and rounded back.
func (c *compiler) convert(where ast.Node, v value, to types.BasicKind) value {
	converted := value{kind: to}
	switch from := v.kind; {
	case from == to:
		return v
	case from == types.Float32 && to == types.Float64:
		converted.fields = []value{{node: c.apply("VCVTPS2PD", v.node)}, {node: c.apply("VCVTPS2PD", c.applyImm("VEXTRACTF128", 1, v.node))}}
	case from == types.Float64 && to == types.Float32:
		converted.node = c.applyImm("VINSERTF128", 1, c.apply("VCVTPD2PSY", v.fields[0].node), c.apply("VCVTPD2PSY", v.fields[1].node))
	case from == types.Float32 && to == types.Int32:
		converted.node = c.apply("VCVTTPS2DQ", v.node)
	case from == types.Float32 || from == types.Float64 || to == types.Float64 || from == types.Uint32 && to == types.Float32:
		c.fail(where, "this conversion: go through int32")
	case to == types.Float32:
		converted.node = c.apply("VCVTDQ2PS", v.node)
	default:
		converted.node = c.wrap(v.node, to)
	}
	return converted
}
