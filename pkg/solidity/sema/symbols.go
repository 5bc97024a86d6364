// Package sema gives meaning to declarations: names, types, inheritance, storage layout and the
// compiler's version. It knows nothing of function bodies.
//
// It works on demand and remembers its answers, so it is not safe for concurrent use. Whatever
// cannot be resolved panics with a *source.Error, which the caller gets through [Try].
package sema

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// Fail abandons the work under the nearest Try.
func Fail(at ast.Node, format string, args ...any) {
	panic(source.Errorf(source.Invalid, at.Place(), format, args...))
}

// Try runs work and returns what stopped it, if anything. Any other panic is an internal error.
func Try(at ast.Node, work func()) (err *source.Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *source.Error:
			err = cause
		default:
			err = source.Errorf(source.Internal, at.Place(), "internal error: %v", cause)
		}
	}()
	work()
	return nil
}

// MaxDependencies is the longest chain of constants or of structs that each need the next.
const MaxDependencies = 300

// TooDependent is Fail for a definition beyond MaxDependencies.
func TooDependent(name *ast.Ident) {
	panic(source.Errorf(source.Limit, name.Span, "%s is in a chain of more than %d definitions", name.Name, MaxDependencies))
}

// lazy is a value that is computed once, and may not depend on itself.
type lazy[T any] struct {
	value         T
	started, done bool
	err           *source.Error
}

func (l *lazy[T]) get(u *Unit, name *ast.Ident, compute func() T) T {
	switch {
	case l.done:
	case l.started:
		Fail(name, "the definition of %s depends on itself", name.Name)
	case u.world.depth > MaxDependencies:
		TooDependent(name)
	default:
		l.started = true
		u.world.depth++
		l.err = Try(name, func() { l.value = compute() })
		u.world.depth--
		l.done = true
	}
	if l.err != nil {
		panic(l.err)
	}
	return l.value
}

// Symbol is what a name means: a *Unit, *Contract, *Definition, *Function, *Variable, *Event or
// *Error.
type Symbol any

// Scope is where a declaration stands. Contract is nil at file level.
type Scope struct {
	Unit     *Unit
	Contract *Contract
}

// Definition is a struct, an enum or a user-defined value type.
type Definition struct {
	Scope
	Name *ast.Ident
	Decl ast.Decl

	id     int
	typ    lazy[*Type]
	fields lazy[[]Field]
	layout lazy[*Layout]
	tuple  lazy[abiTuple]
}

// Function is a function of any kind, or a modifier.
type Function struct {
	Scope
	*ast.Function

	typ       lazy[*Type]
	overloads lazy[string]
}

// Variable is a state variable or a constant.
type Variable struct {
	Scope
	*ast.Variable

	typ    lazy[*Type]
	number lazy[*Type]
}

// Event is an event.
type Event struct {
	Scope
	*ast.Event
}

// Error is a custom error.
type Error struct {
	Scope
	*ast.Error
}

// members are the declarations of one file or one contract.
type members struct {
	// Symbols are in source order.
	Symbols []Symbol
	byName  map[string][]Symbol
	usings  []*ast.Using
}

func (m *members) declare(scope Scope, decls []ast.Decl) {
	m.byName = make(map[string][]Symbol, len(decls))
	for _, decl := range decls {
		if using, ok := decl.(*ast.Using); ok {
			m.usings = append(m.usings, using)
			continue
		}
		name, symbol := newSymbol(scope, decl)
		m.Symbols = append(m.Symbols, symbol)
		if name != nil {
			m.byName[name.Name] = append(m.byName[name.Name], symbol)
		}
	}
}

// newSymbol gives no name to what cannot be called by one.
func newSymbol(scope Scope, decl ast.Decl) (*ast.Ident, Symbol) {
	define := func(name *ast.Ident) (*ast.Ident, Symbol) {
		return name, &Definition{Scope: scope, Name: name, Decl: decl, id: scope.Unit.world.nextID()}
	}
	switch d := decl.(type) {
	case *ast.Contract:
		c := &Contract{Contract: d, Unit: scope.Unit, id: scope.Unit.world.nextID()}
		c.declare(c.Scope(), d.Members)
		return d.Name, c
	case *ast.Function:
		f := &Function{Scope: scope, Function: d}
		if d.Kind != ast.KindFunction && d.Kind != ast.KindModifier {
			return nil, f
		}
		return d.Name, f
	case *ast.Variable:
		return d.Name, &Variable{Scope: scope, Variable: d}
	case *ast.Event:
		return d.Name, &Event{scope, d}
	case *ast.Error:
		return d.Name, &Error{scope, d}
	case *ast.Struct:
		return define(d.Name)
	case *ast.Enum:
		return define(d.Name)
	default:
		return define(decl.(*ast.ValueType).Name)
	}
}

// Only returns the symbols of one kind.
func Only[S Symbol](symbols []Symbol) []S {
	var found []S
	for _, symbol := range symbols {
		if s, ok := symbol.(S); ok {
			found = append(found, s)
		}
	}
	return found
}

// Type returns the type of the function as an internal value.
func (f *Function) Type() *Type {
	return f.typ.get(f.Unit, f.Name, func() *Type {
		location := ast.Memory
		if f.Visibility == ast.External {
			location = ast.Calldata
		}
		return &Type{
			Kind: Func, Bits: internalFunctionBits, Mutability: f.Mutability,
			Params: f.TypesOf(f.Params, location), Returns: f.TypesOf(f.Returns, ast.Memory),
		}
	})
}

// Overload is equal for two functions of one name if one overrides the other.
func (f *Function) Overload() string {
	if f.Kind == ast.KindModifier {
		return "modifier"
	}
	return f.overloads.get(f.Unit, f.Name, func() string { return overloadKey(f.Type().Params) })
}

// IsExposed reports whether other contracts can call the function by its name.
func (f *Function) IsExposed() bool {
	return f.Kind == ast.KindFunction && f.Visibility != ast.Internal && f.Visibility != ast.Private
}

// Type returns the variable's type.
func (v *Variable) Type() *Type {
	return v.typ.get(v.Unit, v.Name, func() *Type {
		if v.Constant {
			return v.TypeOf(v.Variable, ast.Memory)
		}
		return v.TypeOf(v.Variable, ast.Storage)
	})
}

// IsGetterHidden reports whether a function of the same contract takes the place of a state
// variable's getter, as Solidity 0.4 allows.
func (v *Variable) IsGetterHidden() bool {
	for _, f := range Only[*Function](v.Contract.byName[v.Name.Name]) {
		if getter, _ := v.Getter(); f.IsExposed() && f.Body != nil && f.Overload() == overloadKey(getter.Params) {
			return true
		}
	}
	return false
}

// Getter returns the type of a public variable's function, and the type that its keys lead to.
func (v *Variable) Getter() (getter, held *Type) {
	getter = &Type{Kind: Func, Bits: externalFunctionBits, External: true, Mutability: ast.View}
	for held = v.Type(); held.Kind == Mapping || held.Kind == Array; held = held.Elem {
		key := Uint256
		if held.Kind == Mapping {
			key = held.Key.In(ast.Memory)
		}
		getter.Params = append(getter.Params, key)
	}
	if held.Kind != Struct {
		getter.Returns = []*Type{held.In(ast.Memory)}
		return getter, held
	}
	for _, field := range held.Def.Fields() {
		if field.InGetter() {
			getter.Returns = append(getter.Returns, field.Type.In(ast.Memory))
		}
	}
	return getter, held
}
