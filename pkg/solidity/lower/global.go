package lower

import (
	"slices"
	"strings"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

func isGlobal(name string) bool {
	switch name {
	case "msg", "block", "tx", "abi", "this", "super", "now", "type", "payable",
		"require", "assert", "revert", "selfdestruct", "suicide", "gasleft", "blockhash", "blobhash",
		"keccak256", "sha3", "sha256", "ripemd160", "ecrecover", "addmod", "mulmod", "erc7201",
		"log0", "log1", "log2", "log3", "log4":
		return true
	}
	return false
}

// environment lists the built-in values that are one instruction.
var environment = [...]struct {
	name string
	op   ir.Op
}{
	{"msg.sender", ir.OpCaller}, {"tx.origin", ir.OpOrigin}, {"block.coinbase", ir.OpCoinbase},
	{"msg.value", ir.OpCallValue}, {"msg.gas", ir.OpGas}, {"tx.gasprice", ir.OpGasPrice},
	{"now", ir.OpTimestamp}, {"block.timestamp", ir.OpTimestamp}, {"block.number", ir.OpNumber},
	{"block.chainid", ir.OpChainID}, {"block.gaslimit", ir.OpGasLimit},
	{"block.difficulty", ir.OpPrevRandao}, {"block.prevrandao", ir.OpPrevRandao},
	{"block.basefee", ir.OpBaseFee}, {"block.blobbasefee", ir.OpBlobBaseFee},
}

func (b *builder) global(name string) value {
	for _, known := range &environment {
		if known.name != name {
			continue
		}
		if known.op == ir.OpCaller || known.op == ir.OpOrigin || known.op == ir.OpCoinbase {
			return value{typ: sema.Address160, op: b.op(known.op)}
		}
		return uint256(b.op(known.op))
	}
	switch {
	case name == "this" && b.scope.Contract != nil:
		return value{typ: b.scope.Contract.Type(), op: b.op(ir.OpAddress)}
	case name == "payable":
		return named(entity{kind: typeName, typ: sema.Address160})
	case name == "msg.sig":
		return value{typ: sema.Bytes4, op: b.clean(b.op(ir.OpCallDataLoad, number(0)), sema.Bytes4)}
	case name == "msg.data":
		return b.outsideBytes(sema.MemoryBytes.In(ast.Calldata), ir.OpCallDataSize, ir.OpCallDataCopy)
	}
	return named(entity{kind: global, name: name})
}

// callGlobal handles the built-ins whose arguments are not all plain values.
func (b *builder) callGlobal(name string, args []ast.Expr) value {
	switch name {
	case "require", "assert":
		b.wantArguments(len(args), 1, 2)
		b.require(name, args)
		return value{}
	case "revert":
		// Whatever the message does is undone.
		reason := ""
		if len(args) > 0 {
			b.capture(func() { b.guard(args[0], func() { reason, _ = b.expr(args[0]).knownBytes() }) })
		}
		b.revert(reason)
		return value{}
	case "type":
		b.wantArguments(len(args), 1, 1)
		return named(entity{kind: typeInfo, typ: b.scope.ResolveType(args[0])})
	case "abi.decode":
		b.wantArguments(len(args), 2, 2)
		var types []*sema.Type
		for _, item := range itemsOf(args[1]) {
			types = append(types, b.scope.ResolveType(item))
		}
		return b.decode(b.rvalue(args[0]), types)
	case "abi.encodeCall":
		b.wantArguments(len(args), 2, 2)
		return b.encodeCall(b.expr(args[0]), args[1])
	}
	if strings.HasPrefix(name, "abi.") || strings.HasSuffix(name, ".concat") {
		return b.callEncoder(name, b.rvalues(args))
	}
	return b.callPlainGlobal(name, b.rvalues(args))
}

func itemsOf(e ast.Expr) []ast.Expr {
	if tuple, ok := e.(*ast.Tuple); ok && !slices.Contains(tuple.Items, nil) {
		return tuple.Items
	}
	return []ast.Expr{e}
}

func (b *builder) require(name string, args []ast.Expr) {
	cond, reason := b.convert(b.expr(args[0]), sema.Boolean), ""
	if name == "assert" {
		reason = "assertion failed"
	}
	if len(args) > 1 {
		message := b.capture(func() { reason, _ = b.rvalue(args[1]).knownBytes() })
		if b.isolate || slices.ContainsFunc(message, b.hasEffect) {
			b.emit(message...)
		}
	}
	failure := b.capture(func() { b.revert(reason) })
	b.emit(&ir.If{At: ir.At{Span: args[0].Place()}, Cond: cond, Else: failure})
}

// hasEffect reports whether a statement of a message does more than to build it.
func (b *builder) hasEffect(stmt ir.Stmt) bool {
	switch s := stmt.(type) {
	case *ir.Move, *ir.Literal, *ir.Encode, *ir.Alloc, *ir.Load, *ir.LoadBytes, *ir.HashSlot, *ir.KeccakSlot:
		return false
	case *ir.Builtin:
		return ir.Ops[s.Op].Results == 0 || s.Op >= ir.OpCreate && s.Op <= ir.OpStaticCall
	case *ir.Call:
		return !b.effectless[s.Func]
	case *ir.If:
		return slices.ContainsFunc(s.Then, b.hasEffect) || slices.ContainsFunc(s.Else, b.hasEffect)
	}
	return true
}

// The precompiled contracts.
const (
	ecrecoverAddress = 1
	sha256Address    = 2
	ripemd160Address = 3
)

func (b *builder) callPlainGlobal(name string, args []value) value {
	words := func(types ...*sema.Type) []ir.Operand {
		b.wantArguments(len(args), len(types), len(types))
		return b.convertAll(args, types)
	}
	switch name {
	case "keccak256", "sha3":
		return b.keccak(b.concatenation(args))
	case "sha256":
		start, size := b.bytesRange(b.concatenation(args))
		return value{typ: sema.Bytes32, op: b.precompile(sha256Address, start, size)}
	case "ripemd160":
		start, size := b.bytesRange(b.concatenation(args))
		return value{typ: sema.Bytes20, op: b.unpack(b.precompile(ripemd160Address, start, size), sema.Bytes20)}
	case "ecrecover":
		input := words(sema.Bytes32, sema.Uint8, sema.Bytes32, sema.Bytes32)
		signer := b.precompile(ecrecoverAddress, b.allocWords(input...), number(len(input)*wordBytes))
		return value{typ: sema.Address160, op: b.clean(signer, sema.Address160)}
	case "addmod", "mulmod":
		operands := words(sema.Uint256, sema.Uint256, sema.Uint256)
		b.check(operands[2], "division by zero")
		return uint256(b.op(instructionNamed(name), operands...))
	case "gasleft":
		return uint256(b.op(ir.OpGas, words()...))
	case "blockhash", "block.blockhash", "blobhash":
		return value{typ: sema.Bytes32, op: b.op(instructionNamed(strings.TrimPrefix(name, "block.")), words(sema.Uint256)...)}
	case "selfdestruct", "suicide":
		b.op(ir.OpSelfDestruct, words(sema.Address160)...)
		return value{}
	case "log0", "log1", "log2", "log3", "log4":
		op := instructionNamed(name)
		operands := words(slices.Repeat([]*sema.Type{sema.Bytes32}, ir.Ops[op].Args-1)...)
		b.op(op, append([]ir.Operand{b.allocWords(operands[0]), number(wordBytes)}, operands[1:]...)...)
		return value{}
	case "erc7201":
		b.wantArguments(len(args), 1, 1)
		if id, ok := args[0].knownBytes(); ok {
			return uint256(wrapped(sema.NamespaceSlot(id)))
		}
	}
	b.fail("%s is not modelled", name)
	return value{}
}

func (b *builder) keccak(bytes value) value {
	if text, ok := bytes.knownBytes(); ok {
		return hashOf(text)
	}
	start, size := b.bytesRange(bytes)
	return value{typ: sema.Bytes32, op: b.op(ir.OpKeccak256, start, size)}
}

func (b *builder) precompile(address int, input, size ir.Operand) ir.Operand {
	output := b.alloc()
	ok := b.op(ir.OpStaticCall, b.op(ir.OpGas), number(address), input, size, output, number(wordBytes))
	b.check(ok, "the precompiled contract failed")
	return b.op(ir.OpMLoad, output)
}

// concatenation returns what a hash function hashes: its bytes, or in 0.4 its packed arguments.
func (b *builder) concatenation(args []value) value {
	if len(args) == 1 && b.mobile(args[0]).IsBytes() {
		return args[0]
	}
	return b.packed(args)
}

func (b *builder) packed(args []value) value {
	var joined strings.Builder
	for _, arg := range args {
		text, ok := arg.knownBytes()
		if !ok || joined.Len()+len(text) > longestFoldedText {
			return b.encode(nil, b.typed(args, nil), true)
		}
		joined.WriteString(text)
	}
	return value{typ: sema.MemoryBytes, text: new(joined.String())}
}

// longestFoldedText stops constants that double each other from filling our own memory.
const longestFoldedText = 4096

func (b *builder) callEncoder(name string, args []value) value {
	switch name {
	case "abi.encode":
		return b.encode(nil, b.typed(args, nil), false)
	case "abi.encodePacked", "bytes.concat":
		return b.packed(args)
	case "string.concat":
		return b.conversion(b.packed(args), sema.MemoryString)
	case "abi.encodeWithSelector", "abi.encodeWithSignature":
		b.wantArguments(len(args), 1, len(args))
		selector := args[0]
		if name == "abi.encodeWithSignature" {
			selector = b.keccak(selector)
		}
		return b.encode(new(b.convert(selector, sema.Bytes4)), b.typed(args[1:], nil), false)
	}
	b.fail("%s is not modelled", name)
	return value{}
}

func (b *builder) encodeCall(function value, arguments ast.Expr) value {
	t := function.typ
	if function.entity != nil && function.entity.symbols != nil {
		t = signatureOf(function.entity.symbols[0]).typ
	}
	if t == nil || t.Kind != sema.Func {
		b.fail("abi.encodeCall needs a function")
	}
	selector := b.word(b.member(function, "selector", notCalled))
	args := b.rvalue(arguments).parts()
	b.wantArguments(len(args), len(t.Params), len(t.Params))
	return b.encode(&selector, b.typed(args, t.Params), false)
}

func (b *builder) encode(selector *ir.Operand, values []ir.Typed, packed bool) value {
	dst := b.temp()
	b.emit(&ir.Encode{At: b.at(), Dst: dst, Selector: selector, Values: values, Packed: packed})
	return value{typ: sema.MemoryBytes, op: read(dst), fresh: true}
}

func (b *builder) decode(data value, types []*sema.Type) value {
	src, dsts := b.readableAs(data, sema.MemoryBytes).op, b.temps(len(types))
	b.emit(&ir.Decode{At: b.at(), Dsts: dsts, Src: src, Types: abiTypes(types)})
	return valuesOf(types, readAll(dsts))
}
