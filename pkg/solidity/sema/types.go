package sema

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
)

// Kind is the family of a Type.
type Kind uint8

// The kinds: first those whose values are one word, then references, then literals.
const (
	Uint Kind = iota
	Int
	Address
	Bool
	FixedBytes
	Enum
	Instance
	UserValue
	Func
	Bytes
	String
	Array
	Struct
	Mapping
	Rational
	Text
)

// An external function is a left-aligned address and selector. An internal one is a number.
const (
	externalFunctionBits = 192
	internalFunctionBits = 64
)

// Type is a Solidity type. It is never changed once made.
type Type struct {
	Kind Kind
	// Bits is the width of a one-word type in storage. A Rational written in hex has 4 a digit.
	Bits int
	// Location is that of a reference type. Those of Elem and of fields mean nothing.
	Location ast.Location
	// Elem is an Array's element, a Mapping's value or a UserValue's underlying type.
	Elem, Key *Type
	// Len is nil for a dynamic Array.
	Len      *big.Int
	Def      *Definition
	Contract *Contract

	Params, Returns []*Type
	Mutability      ast.Mutability
	External        bool

	// Value is that of a Rational, and Data that of a Text.
	Value *big.Rat
	Data  string
}

// Types that built-ins have.
var (
	Uint256      = &Type{Kind: Uint, Bits: 256}
	Uint8        = &Type{Kind: Uint, Bits: 8}
	Int256       = &Type{Kind: Int, Bits: 256}
	Address160   = &Type{Kind: Address, Bits: 160}
	Boolean      = &Type{Kind: Bool, Bits: 8}
	Bytes1       = &Type{Kind: FixedBytes, Bits: 8}
	Bytes4       = &Type{Kind: FixedBytes, Bits: 32}
	Bytes20      = &Type{Kind: FixedBytes, Bits: 160}
	Bytes32      = &Type{Kind: FixedBytes, Bits: 256}
	MemoryBytes  = &Type{Kind: Bytes, Location: ast.Memory}
	MemoryString = &Type{Kind: String, Location: ast.Memory}
)

// IsWord reports whether a value of the type is one word and no reference.
func (t *Type) IsWord() bool { return t.Kind <= Func }

// IsReference reports whether the type has a location.
func (t *Type) IsReference() bool { return t.Kind >= Bytes && t.Kind <= Mapping }

// IsInteger reports whether the type is Uint or Int.
func (t *Type) IsInteger() bool { return t.Kind <= Int }

// IsBytes reports whether the type is Bytes or String.
func (t *Type) IsBytes() bool { return t.Kind == Bytes || t.Kind == String }

// IsDynamic reports whether a value of the type starts with its length.
func (t *Type) IsDynamic() bool { return t.IsBytes() || t.Kind == Array && t.Len == nil }

// InStorage reports whether a value of the type is a slot.
func (t *Type) InStorage() bool { return t.Location == ast.Storage }

// IsLeftAligned reports whether a value fills the high end of its word.
func (t *Type) IsLeftAligned() bool { return t.Underlying().Kind == FixedBytes || t.External }

// Underlying unwraps a user-defined value type.
func (t *Type) Underlying() *Type {
	if t.Kind == UserValue {
		return t.Elem
	}
	return t
}

// In returns the type at a location, if it has one.
func (t *Type) In(location ast.Location) *Type {
	if t.Kind == Mapping {
		location = ast.Storage
	}
	if !t.IsReference() || t.Location == location {
		return t
	}
	moved := *t
	moved.Location = location
	return &moved
}

// AsExternal returns a function's type as other contracts see it.
func (t *Type) AsExternal() *Type {
	inMemory := func(types []*Type) []*Type {
		moved := make([]*Type, len(types))
		for i, t := range types {
			moved[i] = t.In(ast.Memory)
		}
		return moved
	}
	return &Type{
		Kind: Func, Bits: externalFunctionBits, External: true, Mutability: t.Mutability,
		Params: inMemory(t.Params), Returns: inMemory(t.Returns),
	}
}

// Same reports whether two types are equal but for their locations and mutabilities.
func (t *Type) Same(other *Type) bool {
	if t.Kind != other.Kind {
		return false
	}
	if t.Kind <= FixedBytes {
		return t.Bits == other.Bits
	}
	return t == other || t.ID() == other.ID()
}

// ID is equal for types that are the Same.
func (t *Type) ID() string { return t.format(true) }

func (t *Type) String() string { return t.format(false) }

func (t *Type) format(unique bool) string {
	named := func(name *ast.Ident, id int) string {
		if unique {
			return name.Name + "#" + strconv.Itoa(id)
		}
		return name.Name
	}
	switch t.Kind {
	case Enum, UserValue, Struct:
		return named(t.Def.Name, t.Def.id)
	case Instance:
		return named(t.Contract.Name, t.Contract.id)
	case Func:
		return fmt.Sprintf("function%d(%s)(%s)", t.Bits, overloadKey(t.Params), overloadKey(t.Returns))
	case Array:
		return t.Elem.format(unique) + t.dimension()
	case Mapping:
		return "mapping(" + t.Key.format(unique) + " => " + t.Elem.format(unique) + ")"
	case Rational:
		return "a number literal"
	case Text:
		return "a string literal"
	}
	return t.ABI().String()
}

func (t *Type) dimension() string {
	if t.Len == nil {
		return "[]"
	}
	return "[" + t.Len.String() + "]"
}

func overloadKey(types []*Type) string {
	var key strings.Builder
	for _, t := range types {
		key.WriteString(t.ID())
		if t.InStorage() {
			key.WriteString(" storage")
		}
		key.WriteByte(',')
	}
	return key.String()
}

// TypeOf returns a variable's type, at its own location or else at the given one.
func (s Scope) TypeOf(v *ast.Variable, location ast.Location) *Type {
	if v.Location != "" {
		location = v.Location
	}
	return s.ResolveType(v.Type).In(location)
}

// TypesOf is TypeOf for each variable.
func (s Scope) TypesOf(variables []*ast.Variable, location ast.Location) []*Type {
	types := make([]*Type, len(variables))
	for i, v := range variables {
		types[i] = s.TypeOf(v, location)
	}
	return types
}

// ResolveType returns the type that e names. A reference type is in memory.
func (s Scope) ResolveType(e ast.Expr) *Type {
	switch e := e.(type) {
	case *ast.Elementary:
		return elementary(e)
	case *ast.Mapping:
		return &Type{Kind: Mapping, Location: ast.Storage, Key: s.ResolveType(e.Key.Type), Elem: s.ResolveType(e.Value.Type)}
	case *ast.Index:
		t := &Type{Kind: Array, Location: ast.Memory, Elem: s.ResolveType(e.X)}
		if e.Index != nil {
			t.Len = s.Natural(e.Index)
		}
		return t
	case *ast.FunctionType:
		t := &Type{
			Kind: Func, Bits: internalFunctionBits, Mutability: e.Mutability,
			Params: s.TypesOf(e.Params, ast.Memory), Returns: s.TypesOf(e.Returns, ast.Memory),
		}
		if e.Visibility == ast.External {
			return t.AsExternal()
		}
		return t
	}
	switch symbol := s.resolveType(e).(type) {
	case *Contract:
		return symbol.Type()
	case *Definition:
		return symbol.Type()
	}
	Fail(e, "the type %.80s is not declared", e.Place().Text())
	return nil
}

func elementary(e *ast.Elementary) *Type {
	switch e.Name {
	case "uint", "uint256":
		return Uint256
	case "address":
		return Address160
	case "bool":
		return Boolean
	case "byte":
		return Bytes1
	case "bytes":
		return MemoryBytes
	case "string":
		return MemoryString
	}
	t, ok := abi.Parse(e.Name)
	if !ok {
		Fail(e, "fixed-point numbers are not modelled")
	}
	switch t.Kind {
	case abi.Int:
		return &Type{Kind: Int, Bits: t.Bits}
	case abi.FixedBytes:
		return &Type{Kind: FixedBytes, Bits: t.Bits}
	}
	return &Type{Kind: Uint, Bits: t.Bits}
}

// Type returns the type that is defined.
func (d *Definition) Type() *Type {
	return d.typ.get(d.Unit, d.Name, func() *Type {
		switch decl := d.Decl.(type) {
		case *ast.Enum:
			bits := big.NewInt(int64(len(decl.Members) - 1)).BitLen()
			return &Type{Kind: Enum, Bits: wholeBytes(bits), Def: d}
		case *ast.ValueType:
			underlying := d.ResolveType(decl.Underlying)
			if underlying.Kind > FixedBytes {
				Fail(decl.Underlying, "a user-defined type must wrap an elementary value type")
			}
			return &Type{Kind: UserValue, Bits: underlying.Bits, Elem: underlying, Def: d}
		}
		return &Type{Kind: Struct, Location: ast.Memory, Def: d}
	})
}

func wholeBytes(bits int) int { return max(8, (bits+7)/8*8) }

// Members returns an enum's members.
func (d *Definition) Members() []*ast.Ident { return d.Decl.(*ast.Enum).Members }

// Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
}

// InGetter reports whether a public variable's function returns the field.
func (f Field) InGetter() bool { return f.Type.Kind != Mapping && f.Type.Kind != Array }

// Fields returns a struct's members.
func (d *Definition) Fields() []Field {
	return d.fields.get(d.Unit, d.Name, func() []Field {
		var fields []Field
		for _, field := range d.Decl.(*ast.Struct).Fields {
			fields = append(fields, Field{Name: field.Identifier(), Type: d.ResolveType(field.Type)})
		}
		return fields
	})
}

// HasMapping reports whether the type is a mapping or an array of them. Memory leaves those out.
func (t *Type) HasMapping() bool {
	return t.Kind == Mapping || t.Kind == Array && t.Elem.HasMapping()
}
