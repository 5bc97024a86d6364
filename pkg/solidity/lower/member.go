package lower

import (
	"encoding/binary"
	"math/big"
	"slices"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

func (b *builder) member(x value, name string, arguments int) value {
	if x.entity != nil {
		return b.entityMember(x, name, arguments)
	}
	if x.typ == nil {
		b.fail("a tuple has no members")
	}
	t := x.typ
	if name == "length" && arguments == notCalled && (t.IsBytes() || t.Kind == sema.Array || t.Kind == sema.FixedBytes) {
		return b.lengthMember(x)
	}
	x = b.load(x)
	var exposed []sema.Symbol
	if t.Kind == sema.Instance {
		exposed = exposedMembers(t.Contract, name, arguments)
	}
	if arguments != notCalled {
		if attached := b.attached(t, name, arguments); attached != nil && exposed == nil {
			return named(entity{name: name, symbols: attached, receiver: &x})
		}
	}
	if exposed != nil {
		return named(entity{kind: external, name: name, symbols: exposed, receiver: &x})
	}
	return b.builtinMember(x, name)
}

func (b *builder) lengthMember(x value) value {
	if x.typ.Kind == sema.FixedBytes {
		return value{typ: sema.Uint8, op: b.length(x)}
	}
	if !x.typ.InStorage() || !x.typ.IsDynamic() {
		return uint256(b.length(x))
	}
	array := b.load(x)
	return value{typ: sema.Uint256, place: &place{
		load:  func() ir.Operand { return b.length(array) },
		store: func(length value) { b.resize(array, length.op) },
	}}
}

// exposedMembers returns the functions and getters of a name that take that many arguments.
func exposedMembers(c *sema.Contract, name string, arguments int) []sema.Symbol {
	var exposed []sema.Symbol
	for _, symbol := range c.Lookup(name) {
		f, isFunction := symbol.(*sema.Function)
		if (isFunction && f.IsExposed() || exposedName(symbol) != nil) &&
			(arguments == notCalled || len(signatureOf(symbol).typ.Params) == arguments) {
			exposed = append(exposed, symbol)
		}
	}
	return exposed
}

func (b *builder) attached(t *sema.Type, name string, arguments int) []sema.Symbol {
	var attached []sema.Symbol
	for _, f := range b.scope.Attached(t, name, b.version) {
		if len(f.Params) == arguments+1 {
			attached = append(attached, f)
		}
	}
	if mobile := t.Mobile(); attached == nil && mobile != nil && mobile != t {
		return b.attached(mobile, name, arguments)
	}
	return attached
}

func (b *builder) builtinMember(x value, name string) value {
	switch t := x.typ; {
	case t.Kind == sema.Struct:
		if i := slices.IndexFunc(t.Def.Fields(), func(f sema.Field) bool { return f.Name == name }); i >= 0 {
			return b.field(x, i)
		}
	case t.Kind == sema.Address, t.Kind == sema.Instance:
		switch name {
		case "balance":
			return uint256(b.op(ir.OpBalance, x.op))
		case "codehash":
			return value{typ: sema.Bytes32, op: b.op(ir.OpExtCodeHash, x.op)}
		case "code":
			return b.outsideBytes(sema.MemoryBytes, ir.OpExtCodeSize, ir.OpExtCodeCopy, x.op)
		case "transfer", "send", "call", "staticcall", "delegatecall", "callcode":
			return named(entity{kind: method, name: name, receiver: &x})
		}
	case t.InStorage() && t.IsDynamic() && (name == "push" || name == "pop"):
		return named(entity{kind: method, name: name, receiver: &x})
	case t.External && slices.Contains([]string{"selector", "address", "value", "gas"}, name):
		return b.entityMember(named(entity{kind: external, receiver: &x}), name, notCalled)
	}
	b.fail("%s has no member %s", x.typ, name)
	return value{}
}

func (b *builder) entityMember(x value, name string, arguments int) value {
	switch e := x.entity; {
	case e.kind == global && e.name == "super":
		return b.superMember(name)
	case e.kind == global:
		return b.global(e.name + "." + name)
	case e.kind == module:
		return b.symbol(name, e.symbols[0].(*sema.Unit).Lookup(name), declared, arguments)
	case e.kind == typeName:
		return b.typeMember(e.typ, name, arguments)
	case e.kind == typeInfo:
		return b.typeProperty(e.typ, name)
	case name == "value" || name == "gas":
		return named(entity{kind: method, name: name, receiver: &x})
	case name == "selector" && e.symbols != nil:
		return selectorMember(e.symbols[0])
	case name == "selector" && e.kind == external:
		_, selector := b.splitFunction(e.receiver.op)
		return value{typ: sema.Bytes4, op: selector}
	case name == "address" && e.kind == external:
		target, _ := b.splitFunction(b.word(x))
		return value{typ: sema.Address160, op: target}
	}
	return b.member(b.load(x), name, arguments)
}

func (b *builder) superMember(name string) value {
	var symbols []sema.Symbol
	if b.scope.Contract != nil {
		for _, f := range sema.Only[*sema.Function](b.scope.Contract.Lookup(name)) {
			if f.Contract != b.scope.Contract {
				symbols = append(symbols, f)
			}
		}
	}
	return b.symbol(name, symbols, inherited, 0)
}

func (b *builder) typeMember(t *sema.Type, name string, arguments int) value {
	switch {
	case t.Kind == sema.Instance:
		return b.symbol(name, t.Contract.Lookup(name), declared, arguments)
	case t.Kind == sema.Enum:
		if i := slices.IndexFunc(t.Def.Members(), func(m *ast.Ident) bool { return m.Name == name }); i >= 0 {
			return value{typ: t, op: number(i)}
		}
	case t.Kind == sema.UserValue && name == "wrap":
		return named(entity{kind: typeName, typ: t})
	case t.Kind == sema.UserValue && name == "unwrap":
		return named(entity{kind: typeName, typ: t.Elem})
	case t.IsBytes() && name == "concat":
		return named(entity{kind: global, name: t.String() + ".concat"})
	}
	b.fail("%s has no member %s", t, name)
	return value{}
}

func (b *builder) typeProperty(t *sema.Type, name string) value {
	switch {
	case t.Kind == sema.Instance && name == "name":
		return value{typ: sema.MemoryString, text: &t.Contract.Name.Name}
	case t.Kind == sema.Instance && name == "interfaceId":
		id := number(0)
		for _, f := range sema.Only[*sema.Function](t.Contract.Symbols) {
			if f.IsExposed() {
				id = b.op(ir.OpXor, id, selectorMember(f).op)
			}
		}
		return value{typ: sema.Bytes4, op: id}
	case (t.IsInteger() || t.Kind == sema.Enum) && (name == "min" || name == "max"):
		return value{typ: t, op: bound(t, name == "max")}
	}
	b.fail("type(%s).%s is not modelled", t, name)
	return value{}
}

func bound(t *sema.Type, upper bool) ir.Operand {
	switch {
	case t.Kind == sema.Int && upper:
		return lowBits(t.Bits - 1)
	case t.Kind == sema.Int:
		return wrapped(new(big.Int).Not(lowBits(t.Bits - 1).Const))
	case !upper:
		return number(0)
	case t.Kind == sema.Enum:
		return number(max(0, len(t.Def.Members())-1))
	}
	return lowBits(t.Bits)
}

const selectorBytes = 4

func selectorOf(signature string) ir.Operand {
	return leftAligned(binary.BigEndian.AppendUint32(nil, abi.Selector(signature)))
}

func hashOf(text string) value {
	sum := abi.Keccak([]byte(text))
	return value{typ: sema.Bytes32, op: leftAligned(sum[:])}
}

func selectorMember(symbol sema.Symbol) value {
	s := signatureOf(symbol)
	signature := sema.Signature(s.name, s.typ.Params)
	if _, isEvent := symbol.(*sema.Event); isEvent {
		return hashOf(signature)
	}
	return value{typ: sema.Bytes4, op: selectorOf(signature)}
}

// functionValue returns what a function's name means where it is not called.
func (b *builder) functionValue(e *entity) value {
	switch e.kind {
	case external:
		if e.ether != nil {
			b.fail("a function value with ether attached is not modelled")
		}
		if e.symbols == nil {
			return *e.receiver
		}
		word := b.joinFunction(e.receiver.op, selectorMember(e.symbols[0]).op)
		return value{typ: signatureOf(e.symbols[0]).typ.AsExternal(), op: word}
	case declared, virtual, inherited:
		if f, ok := e.symbols[0].(*sema.Function); ok && e.receiver == nil {
			return b.pointerTo(b.target(e.kind, f))
		}
	case typeName:
		if e.typ.Kind == sema.Instance && e.typ.Contract.Kind == ast.KindLibrary {
			b.fail("the address of a library is not modelled")
		}
	}
	b.fail("a value is wanted here")
	return value{}
}

func (b *builder) joinFunction(target, selector ir.Operand) ir.Operand {
	return b.op(ir.OpOr, b.unpack(target, sema.Bytes20), b.op(ir.OpShr, number(sema.Bytes20.Bits), selector))
}

func (b *builder) splitFunction(word ir.Operand) (target, selector ir.Operand) {
	return b.pack(word, sema.Bytes20), b.op(ir.OpShl, number(sema.Bytes20.Bits), word)
}
