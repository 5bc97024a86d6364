package lower

import (
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// value is what an expression gives: something of a type, an entity, or else a tuple.
type value struct {
	typ *sema.Type
	// op is the word, the pointer or the slot. It means nothing for a literal, a text or a place.
	op ir.Operand
	// text is the content of constant bytes that are not in memory yet.
	text *string
	// place is set until the value has been loaded.
	place *place
	// holder is the variable that the value was read from. fresh marks memory made just now.
	holder *local
	fresh  bool

	entity *entity
	tuple  []value
}

// place is where a value can be read and, unless store is nil, written.
type place struct {
	load func() ir.Operand
	// store takes a word of the place's type or, for a reference into storage, any value to copy.
	store func(value)
	// length gives the length of bytes without loading them.
	length func() ir.Operand
	// inStorage is set for a reference whose contents an assignment replaces.
	inStorage bool
}

// entity is what a name means if it is no value.
type entity struct {
	kind entityKind
	name string
	// symbols are the declarations that the name may mean.
	symbols []sema.Symbol
	// typ is the type that is named, created or described.
	typ *sema.Type
	// receiver is what stands before the dot.
	receiver *value
	// ether, gas and salt are call options.
	ether, gas, salt *ir.Operand
}

type entityKind uint8

const (
	// declared is an event, an error or a function that is called just as it is named.
	declared entityKind = iota
	// virtual is a function that the deployed contract may override.
	virtual
	// inherited is a function that is reached through super.
	inherited
	// external is a function of the contract in receiver.
	external
	module
	typeName
	// typeInfo is "type(T)".
	typeInfo
	creation
	// global is a built-in name, such as "msg" or "abi.encode".
	global
	// method is a built-in function of the receiver.
	method
)

func named(e entity) value { return value{entity: &e} }

func (v value) isTuple() bool { return v.typ == nil && v.entity == nil }

// parts returns a tuple's values, or else the one value.
func (v value) parts() []value {
	if v.isTuple() {
		return v.tuple
	}
	return []value{v}
}

// valuesOf returns the results of a call as one value.
func valuesOf(types []*sema.Type, words []ir.Operand) value {
	values := make([]value, len(types))
	for i, t := range types {
		values[i] = value{typ: t, op: words[i]}
	}
	if len(values) == 1 {
		return values[0]
	}
	return value{tuple: values}
}

func (v value) knownBytes() (string, bool) {
	switch {
	case v.text != nil:
		return *v.text, true
	case v.typ != nil && v.typ.Kind == sema.Text:
		return v.typ.Data, true
	}
	return "", false
}

// load reads a place, and makes a value of a function's name.
func (b *builder) load(v value) value {
	switch {
	case v.place != nil:
		v.op, v.place = v.place.load(), nil
	case v.entity != nil:
		return b.functionValue(v.entity)
	}
	return v
}

// single loads a value that must be one value.
func (b *builder) single(v value) value {
	if v = b.load(v); v.typ == nil {
		b.fail("one value is wanted here")
	}
	return v
}

// mobile returns the type that v has where nothing asks for one.
func (b *builder) mobile(v value) *sema.Type {
	t := b.single(v).typ.Mobile()
	if t == nil {
		b.fail("this number fits no integer type")
	}
	return t
}

// word returns v in its own type.
func (b *builder) word(v value) ir.Operand {
	v = b.single(v)
	return b.convert(v, b.mobile(v))
}

// assignTo stores v and returns the value of the assignment.
func (b *builder) assignTo(target, v value) value {
	if target.place == nil || target.place.store == nil {
		b.fail("this cannot be assigned to")
	}
	if target.place.inStorage {
		target.place.store(b.single(v))
		return b.load(target)
	}
	stored := value{typ: target.typ, op: b.convert(v, target.typ), fresh: v.fresh}
	target.place.store(stored)
	return stored
}

func (b *builder) variable(variable *local) value {
	if variable.typ == nil {
		b.fail("this variable is used before its type is known")
	}
	return value{typ: variable.typ, holder: variable, place: &place{
		load: func() ir.Operand {
			if b.isolate {
				return b.copyOf(read(variable.id))
			}
			return read(variable.id)
		},
		store: func(v value) {
			variable.borrowed = variable.borrowed || !v.fresh
			b.move(variable.id, v.op)
		},
	}}
}
