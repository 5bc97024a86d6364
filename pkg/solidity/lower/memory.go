package lower

import (
	"slices"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// contents returns the address after a length.
func (b *builder) contents(pointer ir.Operand) ir.Operand { return b.add(pointer, number(wordBytes)) }

// length returns that of bytes, fixed bytes or an array, wherever it is.
func (b *builder) length(v value) ir.Operand {
	if v.place != nil && v.place.length != nil {
		return v.place.length()
	}
	if text, ok := v.knownBytes(); ok {
		return number(len(text))
	}
	switch v = b.load(v); {
	case v.typ.Kind == sema.FixedBytes:
		return number(v.typ.Bits / 8)
	case v.typ.Len != nil:
		return wrapped(v.typ.Len)
	case !v.typ.InStorage():
		return b.op(ir.OpMLoad, v.op)
	case v.typ.IsBytes():
		return b.loadBytes(v.op, true)
	}
	return b.word(b.slot(v.op))
}

// element lowers "container[key]" for a loaded container.
func (b *builder) element(container, key value) value {
	t := container.typ
	switch {
	case t.Kind == sema.Mapping:
		return b.mappingEntry(container, key)
	case container.text != nil:
		container = b.readable(container)
	case t.Kind != sema.Array && t.Kind != sema.Bytes && t.Kind != sema.FixedBytes:
		b.fail("%s cannot be indexed", t)
	}
	index := b.convert(key, sema.Uint256)
	b.check(b.op(ir.OpLt, index, b.length(container)), "index out of bounds")
	return b.elementAt(container, index)
}

// elementAt does not check the index.
func (b *builder) elementAt(container value, index ir.Operand) value {
	t := container.typ
	switch {
	case t.Kind == sema.FixedBytes:
		return value{typ: sema.Bytes1, op: b.unpack(b.op(ir.OpByte, index, container.op), sema.Bytes1)}
	case t.InStorage() && t.IsBytes():
		return b.storedByte(container, index)
	case t.InStorage():
		return b.storedElement(container, index)
	}
	first := container.op
	if t.IsDynamic() {
		first = b.contents(first)
	}
	if !t.IsBytes() {
		return b.memoryWord(container, t.Elem, b.add(first, b.op(ir.OpMul, index, number(wordBytes))))
	}
	address := b.add(first, index)
	return value{typ: sema.Bytes1, place: &place{
		load: func() ir.Operand { return b.clean(b.op(ir.OpMLoad, address), sema.Bytes1) },
		store: func(v value) {
			b.noteWrite(container)
			b.op(ir.OpMStore8, address, b.pack(v.op, sema.Bytes1))
		},
	}}
}

// field returns a field of a loaded struct.
func (b *builder) field(container value, index int) value {
	fields := container.typ.Def.Fields()
	if container.typ.InStorage() {
		position := container.typ.Def.Layout().Positions[index]
		return b.stored(fields[index].Type, ir.Field{Slot: b.add(container.op, wrapped(position.Slot)), Offset: position.Offset})
	}
	if fields[index].Type.HasMapping() {
		b.fail("a struct in memory has no mappings")
	}
	offset := 0
	for _, earlier := range fields[:index] {
		if !earlier.Type.HasMapping() {
			offset += wordBytes
		}
	}
	return b.memoryWord(container, fields[index].Type, b.add(container.op, number(offset)))
}

func (b *builder) memoryWord(container value, t *sema.Type, address ir.Operand) value {
	return value{typ: t.In(container.typ.Location), place: &place{
		load: func() ir.Operand { return b.op(ir.OpMLoad, address) },
		store: func(v value) {
			b.noteWrite(container)
			b.op(ir.OpMStore, address, v.op)
		},
	}}
}

// zero returns the value that a variable of a type starts with.
func (b *builder) zero(t *sema.Type) ir.Operand {
	switch {
	case !t.IsReference() || t.InStorage():
		return number(0)
	case t.IsDynamic() || !hasPointers(t):
		return b.alloc()
	}
	return b.callFunc(b.helper("zero", t.ID(), 0, 1, func(b *builder) {
		made := value{typ: t.In(ast.Memory), op: b.alloc(), fresh: true}
		b.zeroParts(made)
		b.setResult(0, made.op)
	}))[0]
}

// zeroParts gives each pointer in new memory something to point at.
func (b *builder) zeroParts(made value) {
	if hasPointers(made.typ) {
		b.copyParts(made, made, func(part, _ value) {
			if part.typ.IsReference() {
				b.clear(part)
			}
		})
	}
}

func partTypes(t *sema.Type) []*sema.Type {
	if t.Kind == sema.Array {
		return []*sema.Type{t.Elem}
	}
	var types []*sema.Type
	if t.Kind == sema.Struct {
		for _, field := range t.Def.Fields() {
			if !field.Type.HasMapping() {
				types = append(types, field.Type)
			}
		}
	}
	return types
}

func hasPointers(t *sema.Type) bool {
	return slices.ContainsFunc(partTypes(t), (*sema.Type).IsReference)
}

// longestArray is solc's limit on "new T[](n)", in bits of n.
const longestArray = 64

func (b *builder) newArray(t *sema.Type, length ir.Operand) value {
	b.check(b.op(ir.OpLt, length, b.add(lowBits(longestArray), number(1))), "too much memory is allocated")
	made := value{typ: t, op: b.allocWords(length), fresh: true}
	b.zeroParts(made)
	return made
}

func (b *builder) copyFromStorage(v value) ir.Operand {
	t := v.typ
	if t.IsBytes() {
		return b.loadBytes(v.op, false)
	}
	if t.HasMapping() {
		b.fail("a mapping cannot be copied to memory")
	}
	fn := b.helper("load", t.ID(), 1, 1, func(b *builder) { b.setResult(0, b.deepCopy(value{typ: t, op: read(0)})) })
	b.effectless[fn] = true
	return b.callFunc(fn, v.op)[0]
}

func (b *builder) deepCopy(source value) ir.Operand {
	made := value{typ: source.typ.In(ast.Memory), op: b.alloc(), fresh: true}
	if made.typ.IsDynamic() {
		b.op(ir.OpMStore, made.op, b.length(source))
	}
	b.copyParts(made, source, func(to, from value) { b.assignTo(to, from) })
	return made.op
}

// memoryWrite is an assignment to a part of something in memory, by way of a variable or nil.
type memoryWrite struct {
	typ     *sema.Type
	through *local
}

func (b *builder) noteWrite(container value) {
	if !container.fresh {
		b.writes = append(b.writes, memoryWrite{container.typ, container.holder})
	}
}

// copyFromCalldata copies only if the contract ever changes such a value. Calldata is memory in
// the IR, and a copy of unknown length costs the executor much.
func (b *builder) copyFromCalldata(v value) ir.Operand {
	t := v.typ
	fn := b.lastHelper("copy", t.ID(), 1, 1, func(b *builder) {
		source := value{typ: t, op: read(0)}
		switch {
		case !b.mayChange(t, map[string]bool{}):
			b.setResult(0, source.op)
		case t.IsBytes():
			b.setResult(0, b.encode(nil, b.typed([]value{source}, nil), true).op)
		default:
			b.setResult(0, b.deepCopy(source))
		}
	})
	b.effectless[fn] = true
	return b.callFunc(fn, v.op)[0]
}

func (l *lowerer) mayChange(t *sema.Type, seen map[string]bool) bool {
	if !t.IsReference() || seen[t.ID()] {
		return false
	}
	seen[t.ID()] = true
	return slices.ContainsFunc(l.writes, func(w memoryWrite) bool {
		return (w.through == nil || w.through.borrowed) && (w.typ.Same(t) || w.typ.IsBytes() && t.IsBytes())
	}) || slices.ContainsFunc(partTypes(t), func(part *sema.Type) bool { return l.mayChange(part, seen) })
}

func elementBytes(t *sema.Type) ir.Operand {
	if t.IsBytes() {
		return number(1)
	}
	return number(wordBytes)
}

// copyRange returns the elements from low up to high of an array or of bytes in memory.
func (b *builder) copyRange(v value, low, high ir.Operand) value {
	length, size := b.op(ir.OpSub, high, low), elementBytes(v.typ)
	made := b.allocWords(length)
	b.op(ir.OpMCopy, b.contents(made), b.add(b.contents(v.op), b.op(ir.OpMul, low, size)), b.op(ir.OpMul, length, size))
	return value{typ: v.typ, op: made}
}

// outsideBytes are the calldata, the return data or some code. They are copied when first read.
// The account is that of the code.
func (b *builder) outsideBytes(t *sema.Type, sizeOp, copyOp ir.Op, account ...ir.Operand) value {
	length := func() ir.Operand { return b.op(sizeOp, account...) }
	return value{typ: t, place: &place{length: length, load: func() ir.Operand {
		size := length()
		made := b.allocWords(size)
		b.op(copyOp, append(slices.Clone(account), b.contents(made), number(0), size)...)
		return made
	}}}
}

func (b *builder) returnData() value {
	return b.outsideBytes(sema.MemoryBytes, ir.OpReturnDataSize, ir.OpReturnDataCopy)
}
