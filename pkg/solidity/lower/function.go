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
	var outermost *layer
	link, repeated := &outermost, false
	for _, invocation := range f.Modifiers {
		modifier, name := l.modifier(f, invocation), f.Name
		if modifier != nil {
			name = modifier.Name
		} else if f.Kind == ast.KindConstructor && f.ResolveContract(invocation.Name) != nil {
			continue
		}
		current := l.newLayer(f, name.Name, name, repeated)
		l.build(current.fn, f.Scope, func(b *builder) { b.applyModifier(current, invocation, modifier) })
		*link, link = current, &current.inner
		repeated = repeated || modifier != nil && repeats(modifier)
	}
	name := f.Name.Name
	if f.Kind != ast.KindFunction {
		name = string(f.Kind)
	}
	body := l.newLayer(f, name, f.Name, repeated)
	l.build(body.fn, f.Scope, func(b *builder) {
		if f.Body == nil {
			b.fail("the function %s has no body", f.Name.Name)
		}
		b.enter(body)
		b.body(f.Body)
	})
	*link = body
	l.funcs[f] = outermost.fn
	return outermost.fn
}

// layer is a modifier of a function, or its body.
type layer struct {
	fn       *ir.Func
	function *sema.Function
	inner    *layer
	// repeated is set if a modifier may run the layer twice. The second run then goes on with the
	// parameters and results of the first, so the layer takes and returns them all.
	repeated bool
}

func (l *lowerer) newLayer(f *sema.Function, name string, at ast.Node, repeated bool) *layer {
	fn := &ir.Func{Name: name, Params: len(f.Params), Results: len(f.Returns), Span: at.Place(), Helper: f.Mutability == ast.Pure}
	if repeated {
		fn.Params += fn.Results
		fn.Results = fn.Params
	}
	l.effectless[fn] = fn.Helper
	return &layer{fn: fn, function: f, repeated: repeated}
}

// repeats reports whether a modifier has more than one "_", or one in a loop.
func repeats(modifier *sema.Function) bool {
	placeholders, loopEnd := 0, int32(0)
	ast.Inspect(modifier.Function, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.For, *ast.DoWhile:
			loopEnd = max(loopEnd, n.Place().End)
		case *ast.Ident:
			if n.Name == "_" && n.Span.Start < loopEnd {
				placeholders += 2
			} else if n.Name == "_" {
				placeholders++
			}
		}
		return true
	})
	return placeholders > 1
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

// enter names the function's parameters and results, and returns their locals.
func (b *builder) enter(current *layer) []ir.Local {
	f, first := current.function, 0
	if current.repeated {
		for i, carried := range b.parameters() {
			b.setResult(i, carried)
		}
		first = b.fn.Params
	}
	var ids []ir.Local
	declare := func(declared *ast.Variable, t *sema.Type) *local {
		variable := &local{id: ir.Local(first + len(ids)), typ: t, borrowed: current.repeated || len(ids) < len(f.Params)}
		b.bind(declared, variable)
		ids = append(ids, variable.id)
		return variable
	}
	for i, param := range f.Params {
		declare(param, f.Type().Params[i])
	}
	for i, declared := range f.Returns {
		result := declare(declared, f.Type().Returns[i])
		b.results = append(b.results, result)
		overwritten := declared.Name == nil && current.inner == nil && endsInReturn(f.Body)
		if result.typ.IsReference() && !result.typ.InStorage() && !overwritten && !current.repeated {
			b.move(result.id, b.zero(result.typ))
		}
	}
	return ids
}

func endsInReturn(body *ast.Block) bool {
	if body == nil || len(body.Stmts) == 0 {
		return false
	}
	last, ok := body.Stmts[len(body.Stmts)-1].(*ast.Return)
	return ok && last.Value != nil
}

func (b *builder) applyModifier(current *layer, invocation *ast.Invocation, modifier *sema.Function) {
	b.span = invocation.Span
	if modifier == nil || modifier.Body == nil {
		b.fail("the modifier %s is not defined", invocation.Name.Place().Text())
	}
	functionNames := b.openScope()
	shared := b.enter(current)
	arguments := b.invocationArguments(invocation, modifier)
	b.closeScope(functionNames)
	for i, param := range modifier.Params {
		b.bind(param, &local{id: b.copyOf(arguments[i]).Local, typ: modifier.Type().Params[i], borrowed: true})
	}
	inner := current.inner.fn
	b.scope, b.results = modifier.Scope, nil
	b.placeholder = func() {
		b.emit(&ir.Call{At: b.at(), Dsts: shared[len(shared)-inner.Results:], Func: inner, Args: readAll(shared[:inner.Params])})
	}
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
		if b.constantDepth > sema.MaxDependencies {
			sema.TooDependent(v.Name)
		}
		c = &constant{fn: &ir.Func{Name: v.Name.Name, Results: 1, Span: v.Name.Span, Helper: true}}
		b.constants[v], b.effectless[c.fn] = c, true
		b.constantDepth++
		b.buildNow(c.fn, v.Scope, func(b *builder) { c.value = b.computeConstant(v) })
		b.constantDepth--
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
