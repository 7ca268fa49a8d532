package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// value is what an expression gives in each lane: a number, a struct, a pointer or a count.
type value struct {
	node   *node
	kind   types.BasicKind
	fields []value
	target *place
	count  string
}

type variables map[types.Object]value

// compiler runs a loop's body on symbols, and so turns its branches into masks.
type compiler struct {
	*graph
	functions map[*types.Func]function
	positions *token.FileSet
	// pointers makes equal chains of pointers one address, and paired is for notePairs.
	pointers map[address]*address
	paired   map[types.Object]bool
	lane     *node

	// The rest describes the code at hand. active masks the lanes that get there, or is nil for all.
	info   *types.Info
	vars   variables
	active *node
}

// unsupported is the panic for Go that has no vector form.
type unsupported struct{ error }

func (c *compiler) fail(where ast.Node, what string) {
	panic(unsupported{fmt.Errorf("%s: cannot vectorize %s", c.positions.Position(where.Pos()), what)})
}

// run plays statements, and returns what they return.
func (c *compiler) run(list []ast.Stmt) (results []value) {
	for i, s := range list {
		switch s := s.(type) {
		case *ast.ReturnStmt:
			return c.evalAll(s.Results)
		case *ast.BranchStmt:
			if s.Tok != token.CONTINUE {
				c.fail(s, s.Tok.String())
			}
			return nil
		case *ast.BlockStmt:
			return c.run(slices.Concat(s.List, list[i+1:]))
		case *ast.SwitchStmt:
			return c.run(slices.Concat(c.asIfs(s), list[i+1:]))
		case *ast.IfStmt:
			if leaves(s) {
				return c.branch(s, list[i+1:])
			}
			c.branch(s, nil)
		default:
			c.simple(s)
		}
	}
	return nil
}

// leaves reports whether a statement has a return or a continue.
func leaves(s ast.Stmt) bool {
	for n := range ast.Preorder(s) {
		switch n.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
	}
	return false
}

// branch plays both sides of an if, each followed by the rest, and merges what they leave.
func (c *compiler) branch(s *ast.IfStmt, rest []ast.Stmt) []value {
	if s.Init != nil {
		c.simple(s.Init)
	}
	mask, active, before := c.eval(s.Cond).node, c.active, maps.Clone(c.vars)
	c.active = c.and(active, mask)
	yes, yesVars := c.run(slices.Concat(s.Body.List, rest)), c.vars
	c.active, c.vars = c.and(active, c.not(mask)), before
	if s.Else != nil {
		rest = slices.Concat([]ast.Stmt{s.Else}, rest)
	}
	no := c.run(rest)
	c.active = active
	for _, name := range slices.SortedFunc(maps.Keys(c.vars), func(a, b types.Object) int { return int(a.Pos() - b.Pos()) }) {
		if other, both := yesVars[name]; both {
			c.vars[name] = c.merge(s, mask, other, c.vars[name])
		}
	}
	return c.merge(s, mask, value{fields: yes}, value{fields: no}).fields
}

func (c *compiler) merge(where ast.Node, mask *node, yes, no value) value {
	if yes.target != no.target && *yes.target != *no.target {
		c.fail(where, "a pointer that differs by lane")
	}
	if yes.node != nil {
		yes.node = c.choose(mask, yes.node, no.node)
	}
	yes.fields = slices.Clone(yes.fields)
	for i := range yes.fields {
		yes.fields[i] = c.merge(where, mask, yes.fields[i], no.fields[i])
	}
	return yes
}

// asIfs rewrites a switch, whose default must come last.
func (c *compiler) asIfs(s *ast.SwitchStmt) []ast.Stmt {
	var chain ast.Stmt = &ast.BlockStmt{}
	for _, clause := range slices.Backward(s.Body.List) {
		clause := clause.(*ast.CaseClause)
		switch body := (&ast.BlockStmt{List: clause.Body}); {
		case s.Tag != nil || len(clause.List) > 1:
			c.fail(clause, "a case that is not one condition")
		case clause.List == nil:
			chain = body
		default:
			chain = &ast.IfStmt{If: clause.Pos(), Cond: clause.List[0], Body: body, Else: chain}
		}
	}
	if s.Init != nil {
		return []ast.Stmt{s.Init, chain}
	}
	return []ast.Stmt{chain}
}

// simple plays a statement that has no others in it.
func (c *compiler) simple(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		values := c.evalAll(s.Rhs)
		if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
			values[0] = c.binary(s, s.Tok-token.ADD_ASSIGN+token.ADD, c.eval(s.Lhs[0]), values[0])
		}
		for i, to := range s.Lhs {
			c.assign(to, values[i])
		}
	case *ast.IncDecStmt:
		count := c.eval(s.X).count
		if count == "" || s.Tok != token.INC {
			c.fail(s, "a step of anything but a count")
		}
		c.effect(node{op: advance, args: [3]*node{c.packed()}, at: address{count: count}})
	case *ast.ExprStmt:
		c.eval(s.X)
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			c.declare(spec.(*ast.ValueSpec))
		}
	default:
		c.fail(s, strings.TrimPrefix(fmt.Sprintf("%T", s), "*ast."))
	}
}

func (c *compiler) declare(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if _, variable := c.info.Defs[name].(*types.Var); variable && spec.Values == nil {
			c.assign(name, c.zero(c.info.Defs[name].Type()))
		} else if variable {
			c.assign(name, c.eval(spec.Values[i]))
		}
	}
}

func (c *compiler) assign(to ast.Expr, v value) {
	if name, ok := to.(*ast.Ident); ok {
		if name.Name != "_" {
			c.vars[c.info.ObjectOf(name)] = v
		}
		return
	}
	if p := c.locate(to); p != nil {
		c.write(to, p, v.node)
		return
	}
	field := to.(*ast.SelectorExpr)
	c.assign(field.X, withField(c.eval(field.X), c.info.Selections[field].Index(), v))
}

func withField(whole value, path []int, v value) value {
	if len(path) == 0 {
		return v
	}
	whole.fields = slices.Clone(whole.fields)
	whole.fields[path[0]] = withField(whole.fields[path[0]], path[1:], v)
	return whole
}

// inline plays a function with some arguments, its receiver first.
func (c *compiler) inline(f function, arguments []value) []value {
	info, vars := c.info, c.vars
	defer func() { c.info, c.vars = info, vars }()
	c.notePairs(f)
	c.info, c.vars = f.pkg.TypesInfo, variables{}
	params := slices.Collect(f.signature().Params().Variables())
	if receiver := f.signature().Recv(); receiver != nil {
		params = slices.Insert(params, 0, receiver)
	}
	for i, param := range params {
		c.vars[param] = arguments[i]
	}
	for result := range f.signature().Results().Variables() {
		c.vars[result] = c.zero(result.Type())
	}
	return c.run(f.Body.List)
}
