package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/types/typeutil"
)

func (c *compiler) evalAll(list []ast.Expr) (values []value) {
	for _, e := range list {
		if _, several := c.info.TypeOf(e).(*types.Tuple); several {
			return c.eval(e).fields
		}
		values = append(values, c.eval(e))
	}
	return values
}

func (c *compiler) eval(e ast.Expr) value {
	if known := c.info.Types[e]; known.Value != nil {
		return c.constant(known)
	}
	if p := c.locate(e); p != nil {
		return c.read(e, p)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.eval(e.X)
	case *ast.Ident:
		if v, local := c.vars[c.info.Uses[e]]; local {
			return v
		}
	case *ast.SelectorExpr:
		if selection := c.info.Selections[e]; selection != nil {
			return fieldOf(c.eval(e.X), selection.Index())
		}
	case *ast.UnaryExpr:
		return c.unary(e)
	case *ast.BinaryExpr:
		return c.binary(e, e.Op, c.eval(e.X), c.eval(e.Y))
	case *ast.CompositeLit:
		return c.composite(e)
	case *ast.CallExpr:
		return c.call(e)
	}
	c.fail(e, types.ExprString(e))
	return value{}
}

func fieldOf(v value, path []int) value {
	for _, i := range path {
		v = v.fields[i]
	}
	return v
}

func kindOf(typ types.Type) types.BasicKind {
	if basic, ok := types.Default(typ).Underlying().(*types.Basic); ok {
		return basic.Kind()
	}
	return types.Invalid
}

func (c *compiler) constant(known types.TypeAndValue) value {
	v := value{kind: kindOf(known.Type)}
	switch v.kind {
	case types.Bool:
		if v.node = c.bits(0); constant.BoolVal(known.Value) {
			v.node = c.bits(allBits)
		}
	case types.Float32:
		x, _ := constant.Float32Val(known.Value)
		v.node = c.bits(math.Float32bits(x))
	case types.Float64:
		x, _ := constant.Float64Val(known.Value)
		v.node = c.add(node{op: literal, imm: math.Float64bits(x)})
	default:
		x, _ := constant.Int64Val(constant.ToInt(known.Value))
		v.node = c.bits(uint32(x))
	}
	return v
}

func (c *compiler) wholeNumber(e ast.Expr) (int64, bool) {
	if known := c.info.Types[e].Value; known != nil {
		return constant.Int64Val(constant.ToInt(known))
	}
	return 0, false
}

func (c *compiler) zero(typ types.Type) value {
	record, ok := typ.Underlying().(*types.Struct)
	if !ok {
		return value{node: c.bits(0), kind: kindOf(typ)}
	}
	var v value
	for field := range record.Fields() {
		v.fields = append(v.fields, c.zero(field.Type()))
	}
	return v
}

func (c *compiler) composite(e *ast.CompositeLit) value {
	record, ok := c.info.TypeOf(e).Underlying().(*types.Struct)
	if !ok {
		c.fail(e, "a literal that is no struct")
	}
	v := c.zero(record)
	for i, element := range e.Elts {
		if pair, named := element.(*ast.KeyValueExpr); named {
			for i = 0; record.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
			element = pair.Value
		}
		v.fields[i] = c.eval(element)
	}
	return v
}

func (c *compiler) call(e *ast.CallExpr) value {
	if c.info.Types[e.Fun].IsType() {
		return c.convert(e, c.eval(e.Args[0]), kindOf(c.info.TypeOf(e)))
	}
	arguments := c.evalAll(e.Args)
	callee, ok := typeutil.Callee(c.info, e).(*types.Func)
	if !ok {
		return c.extreme(e, arguments)
	}
	switch callee.Pkg().Name() + "." + callee.Name() {
	case "physics.Sqrt":
		return value{node: c.apply("VSQRTPS", arguments[0].node), kind: types.Float32}
	case "math.Float32bits", "math.Float32frombits":
		return value{node: arguments[0].node, kind: kindOf(c.info.TypeOf(e))}
	}
	f, ok := c.functions[callee.Origin()]
	if !ok {
		c.fail(e, "a call of "+callee.FullName())
	}
	if f.Recv != nil {
		arguments = append([]value{c.receiver(e.Fun.(*ast.SelectorExpr), f)}, arguments...)
	}
	results := c.inline(f, arguments)
	if len(results) == 1 {
		return results[0]
	}
	return value{fields: results}
}

func (c *compiler) receiver(method *ast.SelectorExpr, f function) value {
	path := c.info.Selections[method].Index()
	path = path[:len(path)-1]
	_, byPointer := f.signature().Recv().Type().(*types.Pointer)
	switch p := c.fieldAt(method, c.through(method.X), path); {
	case p != nil && byPointer:
		return value{target: c.dereference(method, p)}
	case p != nil:
		return c.read(method, c.dereference(method, p))
	case byPointer:
		c.fail(method, "a pointer to a local value")
	}
	return fieldOf(c.eval(method.X), path)
}

// extreme is the built-in min or max of signed integers. Those of floats treat NaN and −0 as no instruction does.
func (c *compiler) extreme(e *ast.CallExpr, arguments []value) value {
	op, v := map[string]opcode{"min": "VPMINSD", "max": "VPMAXSD"}[types.ExprString(e.Fun)], arguments[0]
	if op == "" || v.kind == types.Float32 || v.kind == types.Uint32 {
		c.fail(e, types.ExprString(e))
	}
	for _, other := range arguments[1:] {
		v.node = c.apply(op, v.node, other.node)
	}
	return v
}

func (c *compiler) unary(e *ast.UnaryExpr) value {
	if p := c.locate(e.X); e.Op == token.AND && p != nil {
		return value{target: p}
	}
	switch v := c.eval(e.X); {
	case e.Op == token.NOT:
		return value{node: c.not(v.node), kind: v.kind}
	case e.Op == token.SUB && v.kind == types.Float32:
		return value{node: c.apply("VPXOR", v.node, c.bits(signBit)), kind: v.kind}
	case e.Op == token.SUB:
		return c.binary(e, token.SUB, value{node: c.bits(0), kind: v.kind}, v)
	}
	c.fail(e, types.ExprString(e))
	return value{}
}
