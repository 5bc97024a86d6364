package sema

import (
	"strings"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/source"
)

// maxEncodedParts bounds a struct's signature, which nesting could make exponentially long.
const maxEncodedParts = 10_000

type abiTuple struct {
	typ   *abi.Type
	parts int
}

// ABI returns the type as it crosses a contract's boundary. An external function is a bytes24.
func (t *Type) ABI() *abi.Type {
	switch t.Kind {
	case Uint:
		return &abi.Type{Kind: abi.Uint, Bits: t.Bits}
	case Int:
		return &abi.Type{Kind: abi.Int, Bits: t.Bits}
	case Address, Instance:
		return &abi.Type{Kind: abi.Address, Bits: t.Bits}
	case Bool:
		return &abi.Type{Kind: abi.Bool, Bits: t.Bits}
	case Enum:
		return &abi.Type{Kind: abi.Uint, Bits: t.Bits, Len: len(t.Def.Members())}
	case UserValue:
		return t.Elem.ABI()
	case Bytes:
		return &abi.Type{Kind: abi.Bytes}
	case String:
		return &abi.Type{Kind: abi.String}
	case Struct:
		return t.Def.abiTuple().typ
	case Array:
		if t.Len == nil {
			return &abi.Type{Kind: abi.Slice, Elem: t.Elem.ABI()}
		}
		if t.Len.BitLen() < 32 {
			return &abi.Type{Kind: abi.Array, Len: int(t.Len.Int64()), Elem: t.Elem.ABI()}
		}
	default:
		if t.IsLeftAligned() {
			return &abi.Type{Kind: abi.FixedBytes, Bits: t.Bits}
		}
	}
	panic(source.Errorf(source.Invalid, source.Span{}, "%s cannot be encoded", t))
}

func (d *Definition) abiTuple() abiTuple {
	return d.tuple.get(d.Unit, d.Name, func() abiTuple {
		tuple := abiTuple{typ: &abi.Type{Kind: abi.Tuple}}
		for _, field := range d.Fields() {
			tuple.typ.Fields = append(tuple.typ.Fields, abi.Param{Name: field.Name, Type: field.Type.ABI()})
			inner := field.Type
			for tuple.parts++; inner.Kind == Array; tuple.parts++ {
				inner = inner.Elem
			}
			if inner.Kind == Struct {
				tuple.parts += inner.Def.abiTuple().parts
			}
		}
		if tuple.parts > maxEncodedParts {
			Fail(d.Name, "the struct %s has more than %d parts to encode", d.Name.Name, maxEncodedParts)
		}
		return tuple
	})
}

// Signature returns the text that a selector or an event's topic is the hash of.
func Signature(name string, params []*Type) string {
	names := make([]string, len(params))
	for i, t := range params {
		names[i] = t.canonicalName()
	}
	return name + "(" + strings.Join(names, ",") + ")"
}

func (t *Type) canonicalName() string {
	encoded := t.ABI()
	switch t.Kind {
	case Func:
		return "function"
	case Array:
		return t.Elem.canonicalName() + t.dimension()
	case Struct:
		var fields []*Type
		for _, field := range t.Def.Fields() {
			fields = append(fields, field.Type)
		}
		return Signature("", fields)
	}
	return encoded.String()
}
