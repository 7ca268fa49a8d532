package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
)

// address is a place in memory for each lane. It compares by value, so that equal loads meet.
type address struct {
	// The base is a parameter, or else the pointer that is stored at another address.
	param   string
	pointer *address
	offset  int64
	// byLane adds the loop's variable, and count names a parameter to add, both times four.
	byLane bool
	count  string
	// index, if set, is added times stride.
	index  *node
	stride int64
	// size is that of a uniform value. A parameter that is itself the value has 0.
	size int64
}

// place is memory of some type.
type place struct {
	address
	typ types.Type
}

const laneBytes = 4

var sizes = types.SizesFor("gc", "amd64")

// follow returns the address that is stored at one.
func (c *compiler) follow(where ast.Node, at address) address {
	if at.index != nil || at.byLane {
		c.fail(where, "a pointer that differs by lane")
	}
	if c.pointers[at] == nil {
		c.pointers[at] = &at
	}
	return address{pointer: c.pointers[at]}
}

// locate returns the memory that an expression names, or nil if it is a local value.
func (c *compiler) locate(e ast.Expr) *place {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return c.eval(e.X).target
	case *ast.SelectorExpr:
		if selection := c.info.Selections[e]; selection != nil {
			return c.fieldAt(e, c.through(e.X), selection.Index())
		}
	case *ast.IndexExpr:
		return c.element(e)
	}
	return nil
}

// through is locate, which also goes through a pointer or to a slice.
func (c *compiler) through(e ast.Expr) *place {
	if p := c.locate(e); p != nil {
		return c.dereference(e, p)
	}
	return c.eval(e).target
}

func (c *compiler) dereference(where ast.Node, p *place) *place {
	if pointer, ok := p.typ.Underlying().(*types.Pointer); ok {
		return &place{c.follow(where, p.address), pointer.Elem()}
	}
	return p
}

// fieldAt follows a path of fields. It passes on a nil place.
func (c *compiler) fieldAt(where ast.Node, p *place, path []int) *place {
	for ; p != nil && len(path) > 0; path = path[1:] {
		p = c.dereference(where, p)
		var fields []*types.Var
		for field := range p.typ.Underlying().(*types.Struct).Fields() {
			fields = append(fields, field)
		}
		p = &place{p.address, fields[path[0]].Type()}
		p.offset += sizes.Offsetsof(fields)[path[0]]
	}
	return p
}

// element returns the place of a[x].
func (c *compiler) element(e *ast.IndexExpr) *place {
	list := c.through(e.X)
	if list == nil {
		c.fail(e, "an array that is not in memory")
	}
	index, plus := c.splitIndex(e.Index)
	// An x that is read with x+1 has one limit for both, so that they make a pair.
	room := plus
	if name, ok := ast.Unparen(e.Index).(*ast.Ident); ok && c.paired[c.info.Uses[name]] {
		room = 1
	}
	p, last := &place{address: list.address}, (*node)(nil)
	switch typ := list.typ.Underlying().(type) {
	case *types.Array:
		p.typ, last = typ.Elem(), c.bits(uint32(typ.Len()-1-room))
	case *types.Slice:
		length := list.address
		length.offset, length.size = length.offset+sizes.Sizeof(types.Typ[types.Uintptr]), laneBytes
		p.typ, p.address = typ.Elem(), c.follow(e, list.address)
		last = c.apply("VPSUBD", c.add(node{op: uniform, at: length}), c.bits(uint32(1+room)))
	}
	stride := sizes.Sizeof(p.typ)
	p.offset += plus * stride
	switch {
	case index.node == nil && index.count == "":
	case (index.count != "" || index.node.op == laneNumber) && (stride != laneBytes || p.index != nil):
		c.fail(e, "a column whose elements are not four bytes")
	case index.count != "":
		p.count = index.count
	case index.node.op == laneNumber:
		p.byLane, p.offset = true, p.offset+int64(index.node.imm)*laneBytes
	case index.kind == types.Uint16 && last.op == literal && uint32(last.imm) >= math.MaxUint16:
		c.addIndex(p, index.node, stride)
	default:
		c.addIndex(p, c.apply("VPMINUD", index.node, last), stride)
	}
	return p
}

// splitIndex takes a constant off an index, so that neighbours in a table are read together.
func (c *compiler) splitIndex(e ast.Expr) (rest value, plus int64) {
	if plus, ok := c.wholeNumber(e); ok {
		return value{}, plus
	}
	if sum, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		if plus, ok := c.wholeNumber(sum.Y); ok {
			return c.eval(sum.X), plus
		}
	}
	return c.eval(e), 0
}

func (c *compiler) addIndex(p *place, index *node, stride int64) {
	inLanes := func(index *node, stride int64) *node {
		if stride == laneBytes {
			return index
		}
		return c.apply("VPMULLD", index, c.bits(uint32(stride/laneBytes)))
	}
	switch {
	case p.index != nil:
		p.index, p.stride = c.apply("VPADDD", inLanes(p.index, p.stride), inLanes(index, stride)), laneBytes
	case stride == 2*laneBytes:
		p.index, p.stride = index, stride
	default:
		p.index, p.stride = inLanes(index, stride), laneBytes
	}
}

// read returns what a place holds.
func (c *compiler) read(where ast.Node, p *place) value {
	switch typ := p.typ.Underlying().(type) {
	case *types.Pointer:
		return value{target: c.dereference(where, p)}
	case *types.Struct:
		var v value
		for i := range typ.NumFields() {
			v.fields = append(v.fields, c.read(where, c.fieldAt(where, p, []int{i})))
		}
		return v
	case *types.Basic:
		return value{node: c.readBasic(where, p.address, typ), kind: typ.Kind()}
	default:
		return value{target: p}
	}
}

func (c *compiler) readBasic(where ast.Node, at address, typ *types.Basic) *node {
	size := sizes.Sizeof(typ)
	switch {
	case at.count != "" || typ.Kind() == types.Float64 || size != laneBytes && (at.byLane || at.index != nil):
		c.fail(where, "a read that is not of four bytes a lane")
	case at.index != nil:
		index := at.index
		at.index = nil
		if index.op == "VPAND" && index.args[1].is(math.MaxUint16) && index.args[0].op == load && c.known[*index.args[0]] == index.args[0] {
			// Reading a column of angles again is quicker than a trip through the stack.
			return c.add(node{op: gather, at: at, indices: &index.args[0].at})
		}
		return c.add(node{op: gather, args: [3]*node{index}, at: at})
	case at.byLane:
		return c.add(node{op: load, at: at})
	}
	at.size = min(size, laneBytes)
	repeated := c.add(node{op: uniform, at: at})
	if typ.Kind() == types.Bool {
		return c.apply("VPCMPGTD", repeated, c.bits(0))
	}
	return c.wrap(repeated, typ.Kind())
}

// write stores the lanes that have got this far.
func (c *compiler) write(where ast.Node, p *place, v *node) {
	switch loaded := (node{op: load, at: p.address}); {
	case p.count != "":
		v = c.apply("VPERMPS", c.apply(packOrder, c.packed()), v)
	case !p.byLane:
		c.fail(where, "a store that is not by lane")
	case c.active != nil:
		v = c.choose(c.active, v, c.add(loaded))
		fallthrough
	default:
		c.known[loaded] = v
	}
	c.effect(node{op: store, args: [3]*node{v}, at: p.address})
}

// packed returns the lanes that have got this far, less those past the loop's end.
func (c *compiler) packed() *node {
	return c.and(c.active, c.apply("VPCMPGTD", c.apply(laneCount), c.lane))
}

// notePairs finds the variables x of a function that has some a[x+1].
func (c *compiler) notePairs(f function) {
	for n := range ast.Preorder(f.Body) {
		if e, ok := n.(*ast.IndexExpr); ok {
			if sum, ok := e.Index.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
				if name, ok := sum.X.(*ast.Ident); ok {
					c.paired[f.pkg.TypesInfo.Uses[name]] = true
				}
			}
		}
	}
}
