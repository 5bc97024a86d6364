package lower

import (
	"slices"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// notCalled is the number of arguments of an expression that is no callee.
const notCalled = -1

// expr lowers e as far as its place, if it has one.
func (b *builder) expr(e ast.Expr) value { return b.callee(e, notCalled) }

// callee lowers e where the number of arguments that it is called with may decide what it names.
func (b *builder) callee(e ast.Expr, arguments int) value {
	if e == nil {
		b.fail("a value is missing")
	}
	outer := b.span
	b.span = e.Place()
	v := b.dispatch(e, arguments)
	b.span = outer
	return v
}

func (b *builder) rvalue(e ast.Expr) value { return b.load(b.expr(e)) }

func (b *builder) rvalues(exprs []ast.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		values[i] = b.single(b.expr(e))
	}
	return values
}

func (b *builder) dispatch(e ast.Expr, arguments int) value {
	switch e := e.(type) {
	case *ast.Ident:
		return b.identifier(e.Name, arguments)
	case *ast.Member:
		return b.member(b.expr(e.X), e.Name.Name, arguments)
	case *ast.Call:
		return b.call(e)
	case *ast.Index:
		return b.index(e)
	case *ast.Binary:
		return b.binary(sema.Associate(e, b.version))
	case *ast.Unary:
		return b.unary(e)
	case *ast.Assign:
		return b.assign(e)
	case *ast.Conditional:
		return b.conditional(e)
	case *ast.Tuple:
		if len(e.Items) == 1 {
			return b.callee(e.Items[0], arguments)
		}
		return b.tuple(e)
	case *ast.Options:
		callee := b.callee(e.X, arguments)
		for i, name := range e.Names {
			callee = b.withOption(callee, name.Name, b.rvalue(e.Values[i]))
		}
		return callee
	case *ast.Slice:
		return b.slice(e)
	case *ast.Array:
		return b.arrayLiteral(b.rvalues(e.Items))
	case *ast.New:
		return named(entity{kind: creation, typ: b.scope.ResolveType(e.Type)})
	}
	return b.literal(e)
}

func (b *builder) literal(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.Number:
		t := sema.Literal(e)
		if t.Bits == sema.Address160.Bits {
			return value{typ: sema.Address160, op: wrapped(t.Value.Num())}
		}
		return value{typ: t}
	case *ast.Bool:
		return boolean(truth(e.Value))
	case *ast.String:
		return value{typ: &sema.Type{Kind: sema.Text, Data: e.Value}}
	}
	return named(entity{kind: typeName, typ: b.scope.ResolveType(e)})
}

func boolean(x ir.Operand) value { return value{typ: sema.Boolean, op: x} }

func (b *builder) identifier(name string, arguments int) value {
	if variable := b.names[name]; variable != nil {
		return b.variable(variable)
	}
	if isGlobal(name) && !b.scope.Shadows(name) {
		return b.global(name)
	}
	return b.symbol(name, b.scope.Lookup(name), virtual, arguments)
}

// symbol gives meaning to the declarations of a name. Before 0.5 they may be of several kinds.
func (b *builder) symbol(name string, symbols []sema.Symbol, kind entityKind, arguments int) value {
	if len(symbols) == 0 {
		b.fail("%s is not declared", name)
	}
	callable := slices.DeleteFunc(slices.Clone(symbols), func(symbol sema.Symbol) bool {
		switch s := symbol.(type) {
		case *sema.Function:
			return s.Kind != ast.KindFunction
		case *sema.Event, *sema.Error:
			return false
		}
		return true
	})
	if arguments == notCalled || len(callable) == 0 {
		for _, symbol := range symbols {
			switch s := symbol.(type) {
			case *sema.Variable:
				return b.stateVariable(s)
			case *sema.Contract:
				return named(entity{kind: typeName, typ: s.Type()})
			case *sema.Definition:
				return named(entity{kind: typeName, typ: s.Type()})
			case *sema.Unit:
				return named(entity{kind: module, symbols: symbols})
			}
		}
	}
	if len(callable) == 0 {
		b.fail("the modifier %s is no value", name)
	}
	return named(entity{kind: kind, name: name, symbols: callable})
}

func (b *builder) index(e *ast.Index) value {
	container := b.expr(e.X)
	if container.entity != nil && container.entity.kind == typeName {
		return named(entity{kind: typeName, typ: b.scope.ResolveType(e)})
	}
	container = b.single(container)
	return b.element(container, b.rvalue(e.Index))
}

func (b *builder) slice(e *ast.Slice) value {
	whole := b.readable(b.expr(e.X))
	if !whole.typ.IsDynamic() {
		b.fail("%s cannot be sliced", whole.typ)
	}
	length := b.length(whole)
	low, high := number(0), length
	if e.Low != nil {
		low = b.convert(b.expr(e.Low), sema.Uint256)
	}
	if e.High != nil {
		high = b.convert(b.expr(e.High), sema.Uint256)
		b.check(b.not(b.op(ir.OpGt, high, length)), "slice out of bounds")
	}
	b.check(b.not(b.op(ir.OpGt, low, high)), "slice out of bounds")
	return b.copyRange(whole, low, high)
}

func (b *builder) tuple(e *ast.Tuple) value {
	var values []value
	for _, item := range e.Items {
		// Solidity 0.4 writes a tuple of one as "(x,)".
		if item != nil || b.version >= sema.V05 {
			values = append(values, b.rvalue(item))
		}
	}
	return value{tuple: values}
}

func (b *builder) arrayLiteral(items []value) value {
	elem := b.mobile(items[0])
	for _, item := range items[1:] {
		elem = b.common(elem, item.typ)
	}
	elem = elem.In(ast.Memory)
	words := b.convertAll(items, slices.Repeat([]*sema.Type{elem}, len(items)))
	t := &sema.Type{Kind: sema.Array, Location: ast.Memory, Elem: elem, Len: number(len(items)).Const}
	return value{typ: t, op: b.allocWords(words...), fresh: true}
}

func (b *builder) common(x, y *sema.Type) *sema.Type {
	t := sema.Common(x, y, b.version)
	if t == nil {
		b.fail("%s and %s have no type in common", x, y)
	}
	return t
}

func (b *builder) conditional(e *ast.Conditional) value {
	cond := b.convert(b.expr(e.Cond), sema.Boolean)
	var then, otherwise []value
	thenStmts := b.capture(func() { then = b.rvalue(e.Then).parts() })
	elseStmts := b.capture(func() { otherwise = b.rvalue(e.Else).parts() })
	if len(then) != len(otherwise) {
		b.fail("the two sides give different numbers of values")
	}
	types, results := make([]*sema.Type, len(then)), b.temps(len(then))
	for i := range types {
		if then[i].typ == nil || otherwise[i].typ == nil {
			b.fail("nested tuples are not modelled here")
		}
		x, y := then[i].typ, otherwise[i].typ
		if x.Mobile() != nil && y.Mobile() != nil {
			types[i] = sema.Common(x.Mobile(), y.Mobile(), b.version)
		}
		if types[i] == nil {
			types[i] = b.common(x, y)
		}
	}
	side := func(stmts []ir.Stmt, values []value) func() {
		return func() {
			b.emit(stmts...)
			for i, word := range b.convertAll(values, types) {
				b.move(results[i], word)
			}
		}
	}
	b.span = e.Cond.Place()
	b.branch(cond, side(thenStmts, then), side(elseStmts, otherwise))
	return valuesOf(types, readAll(results))
}

func (b *builder) assign(e *ast.Assign) value {
	v := b.rvalue(e.Value)
	if targets, ok := ast.Unparen(e.Target).(*ast.Tuple); ok && e.Op == "" {
		// The legacy code generator stores from right to left.
		for _, pair := range slices.Backward(b.pairUp(targets, v)) {
			b.assignTo(pair.target, pair.value)
		}
		return value{}
	}
	target := b.expr(e.Target)
	if e.Op != "" {
		v = b.operate(e.Op, b.single(target), b.single(v))
	}
	return b.assignTo(target, v)
}

type assignment struct{ target, value value }

func (b *builder) pairUp(targets *ast.Tuple, v value) []assignment {
	if len(targets.Items) == 0 {
		return nil
	}
	values := b.spread(v, len(targets.Items), targets.Items[0] == nil)
	for i, item := range targets.Items {
		if item != nil {
			values[i] = b.load(values[i])
		}
	}
	var pairs []assignment
	for i, item := range targets.Items {
		switch item := ast.Unparen(item).(type) {
		case nil:
		case *ast.Tuple:
			pairs = append(pairs, b.pairUp(item, values[i])...)
		default:
			pairs = append(pairs, assignment{b.expr(item), values[i]})
		}
	}
	return pairs
}
