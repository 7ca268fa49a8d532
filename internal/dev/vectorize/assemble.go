package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanesPerVector = 8
	vectorBytes    = lanesPerVector * laneBytes
)

// assembler writes the kernels of one package.
type assembler struct {
	*build.Context
	functions map[*types.Func]function
	data      map[string]operand.Mem

	// params holds the kernel's pointers and whole numbers, and scratch points to its aligned stack.
	params  map[string]reg.Register
	scratch reg.Register
}

func assemble(kernels []kernel, functions map[*types.Func]function) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			refusal, ok := cause.(unsupported)
			if !ok {
				panic(cause)
			}
			err = refusal.error
		}
	}()
	a := &assembler{Context: build.NewContext(), functions: functions, data: map[string]operand.Mem{}}
	a.ConstraintExpr("!purego")
	for _, k := range kernels {
		a.kernel(k)
	}
	file, err := a.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "internal/dev/vectorize"}).Print(file)
}

// kernel compiles all the loops before it writes any, to know how much stack they need.
func (a *assembler) kernel(k kernel) {
	a.Function(k.name() + "AVX2")
	a.SignatureExpr(frameOf(k.signature()))
	var loops []*loop
	var result string
	for _, s := range k.Body.List {
		switch s := s.(type) {
		case *ast.RangeStmt:
			loops = append(loops, a.compile(k, s))
		case *ast.ReturnStmt:
			result = types.ExprString(s.Results[0])
		default:
			a.newCompiler(k).fail(s, "anything but loops and a return")
		}
	}
	a.params, a.scratch = map[string]reg.Register{}, a.GP64()
	for param := range k.signature().Params().Variables() {
		switch name := param.Name(); param.Type().Underlying().(type) {
		case *types.Slice:
			a.params[name] = a.Load(a.Param(name).Base(), a.GP64())
		default:
			if sizes.Sizeof(param.Type()) > laneBytes {
				a.params[name] = a.Load(a.Param(name), a.GP64())
			}
		}
	}
	a.LEAQ(a.AllocLocal(0).Offset(vectorBytes-1), a.scratch)
	a.ANDQ(operand.I8(-vectorBytes), a.scratch)
	slots := 0
	for i, l := range loops {
		slots = max(slots, l.write(fmt.Sprint("loop", i)))
	}
	a.AllocLocal((slots + 1) * vectorBytes)
	if result != "" {
		a.Store(a.params[result], a.ReturnIndex(0))
	}
	a.VZEROUPPER()
	a.RET()
}

// frameOf returns a signature of the same layout that names no package.
func frameOf(signature *types.Signature) string {
	var params []string
	for param := range signature.Params().Variables() {
		typ := param.Type().Underlying().String()
		switch param.Type().Underlying().(type) {
		case *types.Pointer:
			typ = "*byte"
		case *types.Slice:
			typ = "[]byte"
		}
		params = append(params, param.Name()+" "+typ)
	}
	return fmt.Sprintf("func(%s) %s", strings.Join(params, ", "), strings.Repeat("int", signature.Results().Len()))
}

func (a *assembler) newCompiler(k kernel) *compiler {
	c := &compiler{
		graph: &graph{known: map[node]*node{}}, functions: a.functions, positions: k.pkg.Fset,
		pointers: map[address]*address{}, paired: map[types.Object]bool{}, info: k.pkg.TypesInfo, vars: variables{},
	}
	c.notePairs(k.function)
	for param := range k.signature().Params().Variables() {
		at := address{param: param.Name()}
		switch typ := param.Type().Underlying().(type) {
		case *types.Pointer:
			c.vars[param] = value{target: &place{at, typ.Elem()}}
		case *types.Slice:
			// Its length is the caller's business, so it may only be read by lane.
			c.vars[param] = value{target: &place{at, types.NewArray(typ.Elem(), 1)}}
		default:
			if kindOf(typ) == types.Int {
				c.vars[param] = value{count: param.Name()}
			} else {
				c.vars[param] = value{node: c.add(node{op: uniform, at: at}), kind: kindOf(typ)}
			}
		}
	}
	return c
}

// compile returns a loop whose vectors take turns, instruction by instruction, so that each
// hides the others' latency.
func (a *assembler) compile(k kernel, s *ast.RangeStmt) *loop {
	l := &loop{assembler: a, step: k.vectors * lanesPerVector}
	var vectors [][]*node
	// The vectors share what is the same in every lane.
	shared, pointers := map[node]*node{}, map[address]*address{}
	for vector := range k.vectors {
		c := a.newCompiler(k)
		if c.pointers = pointers; vector > 0 {
			maps.Copy(c.known, shared)
		}
		if n, fixed := c.wholeNumber(s.X); fixed {
			l.end = operand.U32(n)
		} else if l.endParam = c.eval(s.X).count; l.endParam == "" {
			c.fail(s, "a range that is no constant or parameter")
		}
		c.lane = c.add(node{op: laneNumber, imm: uint64(vector * lanesPerVector)})
		c.vars[c.info.Defs[s.Key.(*ast.Ident)]] = value{node: c.lane, kind: types.Int}
		c.run(s.Body.List)
		nodes := slices.DeleteFunc(c.live(), (*node).remade)
		maps.DeleteFunc(c.known, func(_ node, n *node) bool { return !n.invariant() })
		vectors, shared = append(vectors, nodes), c.known
	}
	for i := range vectors[0] {
		for _, nodes := range vectors {
			if l.nodes = append(l.nodes, nodes[i]); nodes[i].op == advance && k.vectors > 1 {
				a.newCompiler(k).fail(s, "a count in a loop of two vectors")
			}
		}
	}
	return l
}

// table returns some constant data, which is written once for each name.
func (a *assembler) table(name string, words ...uint64) operand.Mem {
	if _, ok := a.data[name]; !ok {
		a.data[name] = a.StaticGlobal(name)
		a.DataAttributes(readOnly)
		for i, word := range words {
			a.AddDatum(8*i, operand.U64(word))
		}
	}
	return a.data[name]
}
