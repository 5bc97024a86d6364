// Package lower turns a contract into IR. It checks types as it goes, and only in the functions
// that the contract can reach. A statement that it cannot lower becomes [ir.Unsupported].
//
// Where solc's two code generators differ, the order of evaluation is the legacy one's.
package lower

import (
	"slices"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// Linker returns a function that lowers a contract which another one creates.
type Linker func(*sema.Contract) func() *ir.Contract

// lowerer holds what the functions of one deployed contract share.
type lowerer struct {
	contract *sema.Contract
	bases    []*sema.Contract
	version  sema.Version
	link     Linker
	result   *ir.Contract

	layout    map[*sema.Variable]sema.Position
	layoutErr *source.Error

	events    map[*sema.Event]*ir.Event
	funcs     map[*sema.Function]*ir.Func
	helpers   map[string]*ir.Func
	constants map[*sema.Variable]*constant
	// constantDepth counts the constants that are being lowered.
	constantDepth int
	// effectless are the functions that only compute a result.
	effectless map[*ir.Func]bool
	pointers   functionPointers
	writes     []memoryWrite

	// pending bodies are lowered in turn. The last ones need to have seen all the others.
	pending, last []func()
}

// Outline returns the contract's entries, without their functions, and its declared events.
func Outline(c *sema.Contract) *ir.Contract {
	l := newLowerer(c, nil)
	l.outline(func(*ir.Entry, sema.Symbol, *source.Error) {})
	return l.result
}

// Contract lowers a contract whose inheritance is sound.
func Contract(c *sema.Contract, link Linker) *ir.Contract {
	l := newLowerer(c, link)
	l.placeVariables()
	l.outline(l.implement)
	l.result.Constructor = l.constructor()
	l.result.Fallback, l.result.Receive = l.special(ast.KindFallback), l.special(ast.KindReceive)
	for len(l.pending)+len(l.last) > 0 {
		if len(l.pending) == 0 {
			l.pending, l.last = l.last, nil
		}
		next := l.pending[0]
		l.pending = l.pending[1:]
		next()
	}
	return l.result
}

func newLowerer(c *sema.Contract, link Linker) *lowerer {
	return &lowerer{
		contract: c, bases: c.Linearization(), version: c.Unit.Version, link: link,
		result:     &ir.Contract{Name: c.Name.Name, Span: c.Name.Span},
		events:     map[*sema.Event]*ir.Event{},
		funcs:      map[*sema.Function]*ir.Func{},
		helpers:    map[string]*ir.Func{},
		constants:  map[*sema.Variable]*constant{},
		effectless: map[*ir.Func]bool{},
	}
}

func (l *lowerer) placeVariables() {
	l.layoutErr = sema.Try(l.contract, func() {
		l.layout = l.contract.StateLayout()
		for _, v := range l.contract.StateVariables() {
			l.result.Variables = append(l.result.Variables, ir.Variable{
				Name: v.Name.Name, Space: spaceOf(v), Slot: l.layout[v].Slot, Slots: v.Type().Slots(), Offset: l.layout[v].Offset, Span: v.Name.Span,
			})
		}
	})
}

func spaceOf(v *sema.Variable) ir.Space {
	switch {
	case v.Immutable:
		return ir.Immutable
	case v.Transient:
		return ir.Transient
	}
	return ir.Persistent
}

// outline lists the entries and the events, the most derived first. It calls found with each
// entry, and with the reason if its types are unknown.
func (l *lowerer) outline(found func(*ir.Entry, sema.Symbol, *source.Error)) {
	seen := map[string]bool{}
	for _, base := range l.bases {
		for _, symbol := range base.Symbols {
			if event, ok := symbol.(*sema.Event); ok {
				// An event with unknown types fails where it is emitted.
				_ = sema.Try(event, func() { l.event(event) })
			}
			name := exposedName(symbol)
			if name == nil {
				continue
			}
			entry := &ir.Entry{Name: name.Name, Span: name.Span}
			signature := name.Name
			hidden := false
			err := sema.Try(name, func() {
				v, isVariable := symbol.(*sema.Variable)
				signature, hidden = describe(entry, symbol), isVariable && v.IsGetterHidden()
			})
			if !seen[signature] && !hidden {
				seen[signature] = true
				entry.Selector = abi.Selector(signature)
				l.result.Entries = append(l.result.Entries, entry)
				found(entry, symbol, err)
			}
		}
	}
}

// exposedName returns the name of a public variable or of a callable function with a body.
func exposedName(symbol sema.Symbol) *ast.Ident {
	switch s := symbol.(type) {
	case *sema.Function:
		if s.IsExposed() && s.Body != nil {
			return s.Name
		}
	case *sema.Variable:
		if s.Visibility == ast.Public {
			return s.Name
		}
	}
	return nil
}

// describe fills in an entry's types, and returns its signature.
func describe(entry *ir.Entry, symbol sema.Symbol) string {
	s := signatureOf(symbol)
	var results []*ast.Variable
	if f, ok := symbol.(*sema.Function); ok {
		results = f.Returns
	}
	entry.Params, entry.Returns = abiParams(s.typ.Params, s.params), abiParams(s.typ.Returns, results)
	switch s.typ.Mutability {
	case ast.Payable:
		entry.Mutability = ir.Payable
	case ast.View, ast.Constant:
		entry.Mutability = ir.View
	case ast.Pure:
		entry.Mutability = ir.Pure
	}
	return sema.Signature(entry.Name, s.typ.Params)
}

func abiParams(types []*sema.Type, declared []*ast.Variable) []abi.Param {
	var params []abi.Param
	for i, t := range types {
		param := abi.Param{Type: t.ABI()}
		if declared != nil {
			param.Name, param.Indexed = declared[i].Identifier(), declared[i].Indexed
		}
		params = append(params, param)
	}
	return params
}

func (l *lowerer) implement(entry *ir.Entry, symbol sema.Symbol, err *source.Error) {
	if err != nil {
		entry.Func = Failed(entry.Name, entry.Span, err)
		return
	}
	if v, ok := symbol.(*sema.Variable); ok {
		entry.Func = l.getter(v)
	} else {
		entry.Func = l.function(symbol.(*sema.Function))
	}
}

// Failed returns a function that stands for one which an error kept from being lowered at all.
func Failed(name string, span source.Span, err *source.Error) *ir.Func {
	return &ir.Func{Name: name, Span: span, Body: []ir.Stmt{&ir.Unsupported{At: ir.At{Span: span}, Reason: err.Message}}}
}

func (l *lowerer) special(kind ast.FunctionKind) *ir.Entry {
	for _, base := range l.bases {
		if f := base.Special(kind); f != nil && f.Body != nil {
			entry := &ir.Entry{Name: string(kind), Span: f.Name.Span}
			l.implement(entry, f, sema.Try(f, func() { describe(entry, f) }))
			return entry
		}
	}
	return nil
}

func (l *lowerer) event(e *sema.Event) *ir.Event {
	if l.events[e] == nil {
		params := abiParams(signatureOf(e).typ.Params, e.Params)
		l.events[e] = &ir.Event{Name: e.Name.Name, Params: params, Anonymous: e.Anonymous, Span: e.Name.Span}
		l.result.Events = append(l.result.Events, l.events[e])
	}
	return l.events[e]
}

func (l *lowerer) constructor() *ir.Entry {
	entry := &ir.Entry{Name: string(ast.KindConstructor), Span: l.contract.Name.Span}
	if own := l.contract.Special(ast.KindConstructor); own != nil {
		entry.Span = own.Name.Span
		if err := sema.Try(own, func() { describe(entry, own) }); err != nil {
			l.implement(entry, own, err)
			return entry
		}
		entry.Returns = nil // A deployment has no result, whatever is declared.
	}
	entry.Func = &ir.Func{Name: entry.Name, Params: len(entry.Params), Span: entry.Span}
	l.build(entry.Func, l.contract.Scope(), (*builder).construct)
	return entry
}

// construct runs all initialisers, then works out each base's arguments from the most derived on,
// and then runs the constructors from the most basic on.
func (b *builder) construct() {
	for _, v := range b.contract.StateVariables() {
		if v.Value != nil {
			b.scope = v.Scope
			b.guard(v, func() { b.assignTo(b.stateVariable(v), b.rvalue(v.Value)) })
		}
	}
	arguments := map[*sema.Contract][]ir.Operand{b.contract: b.parameters()}
	for _, base := range b.bases[1:] {
		if constructor := base.Special(ast.KindConstructor); constructor != nil && len(constructor.Params) > 0 {
			arguments[base] = b.baseArguments(constructor, arguments)
		}
	}
	for _, base := range slices.Backward(b.bases) {
		if constructor := base.Special(ast.KindConstructor); constructor != nil && constructor.Body != nil {
			b.span = constructor.Name.Span
			b.callFunc(b.function(constructor), arguments[base]...)
		}
	}
}

func (b *builder) baseArguments(constructor *sema.Function, known map[*sema.Contract][]ir.Operand) []ir.Operand {
	heir, invocation := b.contract.BaseArguments(constructor.Contract)
	if invocation == nil {
		sema.Fail(b.contract.Name, "nothing gives the constructor of %s its arguments", constructor.Contract.Name.Name)
	}
	defer b.closeScope(b.openScope())
	b.scope, b.span = heir.Scope(), invocation.Span
	if own := heir.Special(ast.KindConstructor); own != nil {
		for i, argument := range known[heir] {
			b.bind(own.Params[i], &local{id: argument.Local, typ: own.Type().Params[i], borrowed: true})
		}
	}
	arguments := b.invocationArguments(invocation, constructor)
	for i, argument := range arguments {
		arguments[i] = b.copyOf(argument)
	}
	return arguments
}

func (l *lowerer) getter(v *sema.Variable) *ir.Func {
	t, held := v.Getter()
	fn := &ir.Func{Name: v.Name.Name, Params: len(t.Params), Results: len(t.Returns), Span: v.Name.Span}
	l.build(fn, v.Scope, func(b *builder) {
		b.span = v.Span
		current := b.stateVariable(v)
		for i, key := range b.parameters() {
			current = b.element(b.load(current), value{typ: t.Params[i], op: key})
		}
		results := []value{current}
		if held.Kind == sema.Struct {
			results = nil
			for i, field := range held.Def.Fields() {
				if field.InGetter() {
					results = append(results, b.field(b.load(current), i))
				}
			}
		}
		for i, result := range results {
			b.setResult(i, b.convert(result, t.Returns[i]))
		}
	})
	return fn
}
