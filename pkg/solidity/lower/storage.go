package lower

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

func (b *builder) stateVariable(v *sema.Variable) value {
	if v.Constant {
		return b.constant(v)
	}
	position := b.position(v)
	field := ir.Field{Space: spaceOf(v), Slot: ir.Operand{Const: position.Slot}, Offset: position.Offset}
	if field.Space != ir.Persistent && !v.Type().IsWord() {
		b.fail("only value types can be immutable or transient")
	}
	return b.stored(v.Type(), field)
}

func (b *builder) position(v *sema.Variable) sema.Position {
	if b.layoutErr != nil {
		panic(b.layoutErr)
	}
	position, ok := b.layout[v]
	if !ok {
		b.fail("%s is not a variable of this contract", v.Name.Name)
	}
	return position
}

// stored returns the place of a value of a type. It works out the field's width.
func (b *builder) stored(t *sema.Type, field ir.Field) value {
	if t.IsReference() {
		t = t.In(ast.Storage)
		return value{typ: t, place: &place{
			inStorage: true,
			load:      func() ir.Operand { return field.Slot },
			store:     func(v value) { b.copyToStorage(value{typ: t, op: field.Slot}, v) },
		}}
	}
	held, at := t, b.at()
	if field.Space == ir.Immutable {
		held = sema.Uint256
	}
	field.Bits = held.Bits
	return value{typ: t, place: &place{
		load: func() ir.Operand {
			dst := b.temp()
			b.emit(&ir.Load{At: at, Dst: dst, Field: field})
			return b.unpack(read(dst), held)
		},
		store: func(v value) {
			src := b.pack(v.op, held)
			b.emit(&ir.Store{At: b.at(), Field: field, Src: src})
		},
	}}
}

func (b *builder) slot(slot ir.Operand) value { return b.stored(sema.Uint256, ir.Field{Slot: slot}) }

// pack turns a clean word into the low bits that storage holds, and unpack turns them back.
func (b *builder) pack(x ir.Operand, t *sema.Type) ir.Operand {
	switch {
	case t.IsLeftAligned():
		return b.op(ir.OpShr, number(wordBits-t.Bits), x)
	case t.Underlying().Kind == sema.Int && t.Bits < wordBits:
		return b.op(ir.OpAnd, x, lowBits(t.Bits))
	}
	return x
}

func (b *builder) unpack(x ir.Operand, t *sema.Type) ir.Operand {
	switch {
	case t.IsLeftAligned():
		return b.op(ir.OpShl, number(wordBits-t.Bits), x)
	case t.Underlying().Kind == sema.Int, t.Underlying().Kind == sema.Bool:
		return b.clean(x, t)
	}
	return x
}

func (b *builder) hashSlot(words ...ir.Operand) ir.Operand {
	dst := b.temp()
	b.emit(&ir.HashSlot{At: b.at(), Dst: dst, Words: words})
	return read(dst)
}

func (b *builder) mappingEntry(mapping, key value) value {
	word := b.readableAs(key, mapping.typ.Key).op
	if !mapping.typ.Key.IsBytes() {
		return b.stored(mapping.typ.Elem, ir.Field{Slot: b.hashSlot(word, mapping.op)})
	}
	dst := b.temp()
	b.emit(&ir.KeccakSlot{At: b.at(), Dst: dst, Key: word, Slot: mapping.op})
	return b.stored(mapping.typ.Elem, ir.Field{Slot: read(dst)})
}

func (b *builder) storedElement(array value, index ir.Operand) value {
	elem, first := array.typ.Elem, array.op
	if array.typ.Len == nil {
		first = b.hashSlot(array.op)
	}
	perSlot := int64(elem.PerSlot())
	switch {
	case perSlot == 1:
		return b.stored(elem, ir.Field{Slot: b.add(first, b.op(ir.OpMul, index, wrapped(elem.Slots())))})
	case index.Const != nil && index.Const.IsInt64():
		i := index.Const.Int64()
		return b.stored(elem, ir.Field{Slot: b.add(first, number(int(i/perSlot))), Offset: int(i%perSlot) * elem.Bits})
	}
	slot := b.slot(b.add(first, b.op(ir.OpDiv, index, number(int(perSlot)))))
	shift := b.op(ir.OpMul, b.op(ir.OpMod, index, number(int(perSlot))), number(elem.Bits))
	return value{typ: elem, place: &place{
		load: func() ir.Operand {
			return b.unpack(b.op(ir.OpAnd, b.op(ir.OpShr, shift, b.word(slot)), lowBits(elem.Bits)), elem)
		},
		store: func(v value) {
			others := b.op(ir.OpAnd, b.word(slot), b.op(ir.OpNot, b.op(ir.OpShl, shift, lowBits(elem.Bits))))
			b.assignTo(slot, uint256(b.op(ir.OpOr, others, b.op(ir.OpShl, shift, b.pack(v.op, elem)))))
		},
	}}
}

func uint256(x ir.Operand) value { return value{typ: sema.Uint256, op: x} }

func (b *builder) loadBytes(slot ir.Operand, lengthOnly bool) ir.Operand {
	dst := b.temp()
	b.emit(&ir.LoadBytes{At: b.at(), Dst: dst, Slot: slot, LengthOnly: lengthOnly})
	return read(dst)
}

// editBytes changes stored bytes by way of a copy in memory.
func (b *builder) editBytes(bytes value, edit func(inMemory value)) {
	inMemory := value{typ: sema.MemoryBytes, op: b.loadBytes(bytes.op, false), fresh: true}
	edit(inMemory)
	b.emit(&ir.StoreBytes{At: b.at(), Slot: bytes.op, Src: inMemory.op})
}

func (b *builder) storedByte(bytes value, index ir.Operand) value {
	return value{typ: sema.Bytes1, place: &place{
		load: func() ir.Operand { return b.word(b.elementAt(b.readable(bytes), index)) },
		store: func(v value) {
			b.editBytes(bytes, func(inMemory value) { b.assignTo(b.elementAt(inMemory, index), v) })
		},
	}}
}

// push appends v, or else a zero, and returns what the version's push returns.
func (b *builder) push(array value, args []value) value {
	index := b.length(array)
	length := b.add(index, number(1))
	b.setLength(array, length)
	element := b.elementAt(array, index)
	if len(args) == 0 {
		return element
	}
	b.assignTo(element, args[0])
	if b.version < sema.V06 {
		return uint256(length)
	}
	return value{}
}

func (b *builder) pop(array value) {
	length := b.length(array)
	b.check(length, "pop from an empty array")
	last := b.op(ir.OpSub, length, number(1))
	if !array.typ.IsBytes() {
		b.clear(b.elementAt(array, last))
	}
	b.setLength(array, last)
}

// setLength leaves the elements of an array as they are.
func (b *builder) setLength(array value, length ir.Operand) {
	if array.typ.IsBytes() {
		b.editBytes(array, func(inMemory value) { b.op(ir.OpMStore, inMemory.op, length) })
	} else {
		b.assignTo(b.slot(array.op), uint256(length))
	}
}

// resize clears the elements from length on, and makes that a dynamic array's length.
func (b *builder) resize(array value, length ir.Operand) {
	t := array.typ
	if t.IsBytes() {
		b.setLength(array, length)
		return
	}
	b.callFunc(b.helper("resize", t.ID(), 2, 0, func(b *builder) {
		array, length := value{typ: t, op: read(0)}, read(1)
		if t.Elem.Kind != sema.Mapping {
			b.count(length, b.length(array), func(i ir.Operand) { b.clear(b.elementAt(array, i)) })
		}
		if t.Len == nil {
			b.setLength(array, length)
		}
	}), array.op, length)
}

// clear lowers "delete".
func (b *builder) clear(target value) {
	if target.place == nil {
		b.fail("this cannot be deleted")
	}
	t := target.typ
	switch {
	case !t.InStorage():
		b.assignTo(target, value{typ: t, op: b.zero(t), fresh: true})
	case !target.place.inStorage:
		b.fail("delete of a storage pointer is not modelled")
	case t.IsBytes():
		b.assignTo(target, value{typ: &sema.Type{Kind: sema.Text}})
	case t.Kind == sema.Array:
		b.resize(b.load(target), number(0))
	case t.Kind == sema.Struct:
		b.callFunc(b.helper("delete", t.ID(), 1, 0, func(b *builder) {
			for i := range t.Def.Fields() {
				b.clear(b.field(value{typ: t, op: read(0)}, i))
			}
		}), b.load(target).op)
	}
}

// copyToStorage assigns to an array, a struct or bytes. It leaves mappings alone.
func (b *builder) copyToStorage(target, v value) {
	to, from := target.typ, v.typ
	switch {
	case to.IsBytes():
		src := b.readableAs(v, to).op
		b.emit(&ir.StoreBytes{At: b.at(), Slot: target.op, Src: src})
		return
	case to.Kind != from.Kind || to.Def != from.Def || to.Kind == sema.Mapping:
		b.fail("%s cannot be assigned to %s", from, to)
	}
	key := from.ID() + " " + string(from.Location) + " " + to.ID()
	b.callFunc(b.helper("store", key, 2, 0, func(b *builder) {
		target, source := value{typ: to, op: read(0)}, value{typ: from, op: read(1)}
		if to.Kind == sema.Array {
			b.resize(target, b.length(source))
		}
		b.copyParts(target, source, func(to, from value) { b.assignTo(to, from) })
	}), target.op, v.op)
}

// copyParts calls assign for each field or element of source that holds no mapping.
func (b *builder) copyParts(target, source value, assign func(to, from value)) {
	if source.typ.Kind == sema.Array {
		b.count(number(0), b.length(source), func(i ir.Operand) { assign(b.elementAt(target, i), b.elementAt(source, i)) })
		return
	}
	for i, field := range source.typ.Def.Fields() {
		if !field.Type.HasMapping() {
			assign(b.field(target, i), b.field(source, i))
		}
	}
}
