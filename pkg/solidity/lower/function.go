package lower

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// function returns f's outermost layer: its first modifier, or else its body.
func (l *lowerer) function(f *sema.Function) *ir.Func {
	if l.funcs[f] != nil {
		return l.funcs[f]
	}
	layer := func(name *ast.Ident) *ir.Func {
		fn := &ir.Func{Name: name.Name, Params: len(f.Params), Results: len(f.Returns), Span: name.Span}
		fn.Helper = f.Mutability == ast.Pure
		l.effectless[fn] = fn.Helper
		return fn
	}
	fn := layer(f.Name)
	if f.Kind != ast.KindFunction {
		fn.Name = string(f.Kind)
	}
	l.build(fn, f.Scope, func(b *builder) {
		if f.Body == nil {
			b.fail("the function %s has no body", f.Name.Name)
		}
		b.enter(f)
		b.body(f.Body)
	})
	for i := len(f.Modifiers) - 1; i >= 0; i-- {
		invocation, inner := f.Modifiers[i], fn
		modifier := l.modifier(f, invocation)
		switch {
		case modifier != nil:
			fn = layer(modifier.Name)
		case f.Kind == ast.KindConstructor && f.ResolveContract(invocation.Name) != nil:
			continue
		default:
			fn = layer(f.Name)
		}
		l.build(fn, f.Scope, func(b *builder) { b.applyModifier(f, invocation, modifier, inner) })
	}
	l.funcs[f] = fn
	return fn
}

// modifier returns the modifier that is in force, or nil if the name is none's.
func (l *lowerer) modifier(f *sema.Function, invocation *ast.Invocation) *sema.Function {
	for _, m := range sema.Only[*sema.Function](f.Resolve(invocation.Name)) {
		if m.Kind != ast.KindModifier {
			continue
		}
		if _, unqualified := invocation.Name.(*ast.Ident); unqualified {
			return l.override(m)
		}
		return m
	}
	return nil
}

// override returns what a call of f by its bare name runs in the deployed contract.
func (l *lowerer) override(f *sema.Function) *sema.Function {
	if f.Contract == nil || f.Contract.Kind == ast.KindLibrary {
		return f
	}
	return sema.Implementation(f, l.bases)
}

// enter names f's parameters and results.
func (b *builder) enter(f *sema.Function) {
	t := f.Type()
	for i, param := range f.Params {
		b.bind(param, &local{id: ir.Local(i), typ: t.Params[i], borrowed: true})
	}
	for i, declared := range f.Returns {
		result := &local{id: ir.Local(len(f.Params) + i), typ: t.Returns[i]}
		b.bind(declared, result)
		b.results = append(b.results, result)
		overwritten := declared.Name == nil && len(f.Modifiers) == 0 && endsInReturn(f.Body)
		if result.typ.IsReference() && !result.typ.InStorage() && !overwritten {
			b.move(result.id, b.zero(result.typ))
		}
	}
}

func endsInReturn(body *ast.Block) bool {
	if body == nil || len(body.Stmts) == 0 {
		return false
	}
	last, ok := body.Stmts[len(body.Stmts)-1].(*ast.Return)
	return ok && last.Value != nil
}

func (b *builder) applyModifier(f *sema.Function, invocation *ast.Invocation, modifier *sema.Function, inner *ir.Func) {
	b.span = invocation.Span
	if modifier == nil || modifier.Body == nil {
		b.fail("the modifier %s is not defined", invocation.Name.Place().Text())
	}
	functionNames := b.openScope()
	b.enter(f)
	arguments := b.invocationArguments(invocation, modifier)
	b.closeScope(functionNames)
	for i, param := range modifier.Params {
		b.bind(param, &local{id: b.copyOf(arguments[i]).Local, typ: modifier.Type().Params[i], borrowed: true})
	}
	var results []ir.Local
	for _, result := range b.results {
		results = append(results, result.id)
	}
	b.scope, b.results = modifier.Scope, nil
	b.placeholder = func() { b.emit(&ir.Call{At: b.at(), Dsts: results, Func: inner, Args: b.parameters()}) }
	b.body(modifier.Body)
}

func (b *builder) invocationArguments(invocation *ast.Invocation, callee *sema.Function) []ir.Operand {
	b.isolate = assignsWithin(invocation)
	_, arguments := b.choose([]sema.Symbol{callee}, b.rvalues(invocation.Args), nil)
	return b.convertAll(arguments, callee.Type().Params)
}

func (b *builder) body(body *ast.Block) {
	if b.version < sema.V05 {
		b.hoist(body)
	}
	b.block(body)
}

// hoist declares all of a body's variables at its start, as Solidity 0.4 does.
func (b *builder) hoist(body *ast.Block) {
	b.hoisted = map[*ast.Variable]*local{}
	ast.Inspect(body, func(node ast.Node) bool {
		declared, ok := node.(*ast.Variable)
		if !ok {
			return true
		}
		variable := &local{id: b.temp()}
		b.hoisted[declared] = variable
		b.bind(declared, variable)
		initial := number(0)
		if declared.Type != nil {
			// An unknown type fails again at its declaration.
			_ = sema.Try(declared, func() {
				variable.typ = b.scope.TypeOf(declared, ast.Storage)
				initial = b.zero(variable.typ)
			})
		}
		b.move(variable.id, initial)
		return false
	})
}

// constant is a constant's value, or else a function that computes it.
type constant struct {
	value value
	fn    *ir.Func
	ready bool
}

func (b *builder) constant(v *sema.Variable) value {
	c := b.constants[v]
	if c == nil {
		c = &constant{fn: &ir.Func{Name: v.Name.Name, Results: 1, Span: v.Name.Span, Helper: true}}
		b.constants[v], b.effectless[c.fn] = c, true
		b.buildNow(c.fn, v.Scope, func(b *builder) { c.value = b.computeConstant(v) })
		c.ready = true
	}
	if !c.ready {
		b.fail("the value of %s depends on itself", v.Name.Name)
	}
	if c.value.typ != nil {
		return c.value
	}
	if unsupported, failed := c.fn.Body[0].(*ir.Unsupported); failed {
		b.fail("%s", unsupported.Reason)
	}
	return value{typ: v.Type(), op: b.callFunc(c.fn)[0]}
}

// computeConstant returns the constant if it takes no code, and else the zero value.
func (b *builder) computeConstant(v *sema.Variable) value {
	if v.Value == nil {
		b.fail("the constant %s has no value", v.Name.Name)
	}
	computed := b.rvalue(v.Value)
	if text, ok := computed.knownBytes(); ok && v.Type().IsBytes() && len(b.out) == 0 {
		return value{typ: v.Type(), text: &text}
	}
	result := b.convert(computed, v.Type())
	if result.Const != nil && len(b.out) == 0 {
		return value{typ: v.Type(), op: result}
	}
	b.setResult(0, result)
	return value{}
}

// functionPointers numbers, from 1, the internal functions that are used as values.
type functionPointers struct {
	ids    map[*sema.Function]int
	byType map[string][]*sema.Function
}

func (b *builder) pointerTo(f *sema.Function) value {
	p := &b.pointers
	if p.ids == nil {
		p.ids, p.byType = map[*sema.Function]int{}, map[string][]*sema.Function{}
	}
	if p.ids[f] == 0 {
		p.byType[f.Type().ID()] = append(p.byType[f.Type().ID()], f)
		p.ids[f] = len(p.ids) + 1
		b.function(f)
	}
	return value{typ: f.Type(), op: number(p.ids[f])}
}

// dispatcher takes a pointer and then the arguments, and calls the function that it points to.
func (b *builder) dispatcher(t *sema.Type) *ir.Func {
	return b.lastHelper("dispatch", t.ID(), 1+len(t.Params), len(t.Returns), func(b *builder) {
		params := b.parameters()
		for _, f := range b.pointers.byType[t.ID()] {
			b.branch(b.op(ir.OpEq, params[0], number(b.pointers.ids[f])), func() {
				for i, result := range b.callFunc(b.function(f), params[1:]...) {
					b.setResult(i, result)
				}
				b.emit(&ir.Leave{At: b.at()})
			}, nil)
		}
		b.revert("call of a function variable that is not set")
	})
}
