package lower

import (
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// convert returns v as a value of a type. It takes explicit conversions for implicit ones too:
// they agree wherever both are allowed, and to refuse is the compiler's job.
func (b *builder) convert(v value, to *sema.Type) ir.Operand {
	v = b.single(v)
	text, isText := v.knownBytes()
	switch from := v.typ; {
	case isText && to.Kind == sema.FixedBytes:
		return leftAligned([]byte(text[:min(len(text), to.Bits/8)]))
	case isText && to.IsBytes() && !to.InStorage():
		dst := b.temp()
		b.emit(&ir.Literal{At: b.at(), Dst: dst, Data: []byte(text)})
		return read(dst)
	case isText:
	case from.Kind == sema.Rational && from.Value.IsInt() && to.IsWord():
		return b.convertWord(wrapped(from.Value.Num()), sema.Uint256, to.Underlying())
	case from.IsWord() && to.IsWord():
		return b.convertWord(v.op, from.Underlying(), to.Underlying())
	case from.IsBytes() && to.Kind == sema.FixedBytes:
		return b.firstBytes(b.readable(v), to)
	case from.IsBytes() && to.IsBytes(), from.IsReference() && from.Same(to):
		return b.relocate(v, to.Location)
	}
	b.fail("%s cannot be converted to %s", v.typ, to)
	return ir.Operand{}
}

func (b *builder) convertAll(values []value, types []*sema.Type) []ir.Operand {
	words := make([]ir.Operand, len(values))
	for i, v := range values {
		words[i] = b.convert(v, types[i])
	}
	return words
}

func (b *builder) convertWord(x ir.Operand, from, to *sema.Type) ir.Operand {
	switch {
	case from.IsLeftAligned() && to.IsLeftAligned():
		if to.Bits < from.Bits {
			return b.clean(x, to)
		}
		return x
	case to.IsLeftAligned():
		return b.op(ir.OpShl, number(wordBits-to.Bits), x)
	case from.IsLeftAligned():
		x = b.op(ir.OpShr, number(wordBits-from.Bits), x)
	}
	fromSigned, toSigned := from.Kind == sema.Int, to.Kind == sema.Int
	switch {
	case to.Kind == sema.Enum && from.Def != to.Def:
		b.check(b.op(ir.OpLt, x, number(len(to.Def.Members()))), "enum value out of range")
		return x
	case to.Kind == sema.Bool && from.Kind != sema.Bool:
		return b.clean(x, to)
	case fromSigned == toSigned && from.Bits <= to.Bits, toSigned && from.Bits < to.Bits:
		return x
	}
	return b.clean(x, to)
}

// clean cuts any word down to a type.
func (b *builder) clean(x ir.Operand, t *sema.Type) ir.Operand {
	switch t = t.Underlying(); {
	case t.Bits == wordBits:
		return x
	case t.Kind == sema.Bool:
		return b.not(b.not(x))
	case t.Kind == sema.Int:
		return b.op(ir.OpSignExtend, number(t.Bits/8-1), x)
	case t.IsLeftAligned():
		return b.op(ir.OpAnd, x, highBits(t.Bits))
	}
	return b.op(ir.OpAnd, x, lowBits(t.Bits))
}

// firstBytes pads with zeros what is shorter than the type.
func (b *builder) firstBytes(bytes value, to *sema.Type) ir.Operand {
	beyond := b.op(ir.OpShr, b.op(ir.OpMul, b.length(bytes), number(8)), lowBits(wordBits))
	return b.clean(b.op(ir.OpAnd, b.op(ir.OpMLoad, b.contents(bytes.op)), b.op(ir.OpNot, beyond)), to)
}

func (b *builder) relocate(v value, to ast.Location) ir.Operand {
	switch from := v.typ.Location; {
	case from == to:
		return v.op
	case to == ast.Storage:
		b.fail("a value in %s cannot be used as a reference to storage", from)
	case from == ast.Storage:
		return b.copyFromStorage(v)
	case from == ast.Calldata:
		return b.copyFromCalldata(v)
	}
	return v.op
}

// readable returns v as a word or a pointer to memory, for a use that will not change it.
func (b *builder) readable(v value) value {
	v = b.single(v)
	return b.readableAs(v, b.mobile(v))
}

func (b *builder) readableAs(v value, t *sema.Type) value {
	t = t.In(ast.Calldata)
	return value{typ: t, op: b.convert(v, t)}
}

// typed prepares values for encoding, as the given types or, where those are nil, as their own.
func (b *builder) typed(values []value, types []*sema.Type) []ir.Typed {
	words := make([]ir.Typed, len(values))
	for i, v := range values {
		unpadded := b.isUnpadded(v)
		if types == nil {
			v = b.readable(v)
		} else {
			v = b.readableAs(v, types[i])
		}
		words[i] = ir.Typed{Operand: v.op, Type: v.typ.ABI()}
		if unpadded {
			words[i].Type = &abi.Type{Kind: words[i].Type.Kind, Unpadded: true}
		}
	}
	return words
}

// isUnpadded is true for the bytes that Solidity 0.4 encodes straight from the calldata.
func (b *builder) isUnpadded(v value) bool {
	return b.version < sema.V05 && v.typ != nil && v.typ.IsBytes() && v.typ.Location == ast.Calldata
}

// conversion lowers "T(v)". Bytes and arrays stay where they are.
func (b *builder) conversion(v value, to *sema.Type) value {
	v = b.single(v)
	if text, ok := v.knownBytes(); ok && to.IsBytes() {
		return value{typ: to, text: &text}
	}
	if v.typ.IsReference() {
		to = to.In(v.typ.Location)
	}
	return value{typ: to, op: b.convert(v, to), holder: v.holder, fresh: v.fresh}
}
