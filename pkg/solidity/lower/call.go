package lower

import (
	"slices"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// signature is how a function, a getter, an event, an error or a struct is called.
type signature struct {
	symbol sema.Symbol
	name   string
	typ    *sema.Type
	// params is nil for a getter.
	params []*ast.Variable
}

func signatureOf(symbol sema.Symbol) signature {
	taking := func(name *ast.Ident, scope sema.Scope, params []*ast.Variable) signature {
		return signature{symbol, name.Name, &sema.Type{Kind: sema.Func, Params: scope.TypesOf(params, ast.Memory)}, params}
	}
	switch s := symbol.(type) {
	case *sema.Function:
		return signature{s, s.Name.Name, s.Type(), s.Params}
	case *sema.Event:
		return taking(s.Name, s.Scope, s.Params)
	case *sema.Error:
		return taking(s.Name, s.Scope, s.Params)
	case *sema.Definition:
		return taking(s.Name, s.Scope, slices.DeleteFunc(slices.Clone(s.Decl.(*ast.Struct).Fields), func(f *ast.Variable) bool {
			return s.ResolveType(f.Type).HasMapping()
		}))
	}
	v := symbol.(*sema.Variable)
	getter, _ := v.Getter()
	return signature{symbol: v, name: v.Name.Name, typ: getter}
}

// arrange puts the arguments in the order of the parameters. The last ones have the names.
func (s signature) arrange(args []value, names []*ast.Ident) ([]value, bool) {
	if len(args) != len(s.typ.Params) || names == nil {
		return args, len(args) == len(s.typ.Params)
	}
	arranged, first := slices.Clone(args), len(args)-len(names)
	for i := first; i < len(args); i++ {
		at := slices.IndexFunc(names, func(name *ast.Ident) bool { return s.params != nil && name.Name == s.params[i].Identifier() })
		if at < 0 {
			return nil, false
		}
		arranged[i] = args[first+at]
	}
	return arranged, true
}

// choose resolves overloads, and returns the arguments in the order of the parameters.
func (b *builder) choose(symbols []sema.Symbol, args []value, names []*ast.Ident) (signature, []value) {
	var fitting []signature
	for _, symbol := range symbols {
		s := signatureOf(symbol)
		arranged, ok := s.arrange(args, names)
		if !ok {
			continue
		}
		if slices.EqualFunc(arranged, s.typ.Params, func(v value, t *sema.Type) bool { return v.typ.ConvertsTo(t, b.version) }) {
			return s, arranged
		}
		fitting = append(fitting, s)
	}
	// With no overload to tell it from, a conversion that only another version allows is harmless.
	if len(fitting) == 0 || slices.ContainsFunc(fitting, func(s signature) bool {
		return !slices.EqualFunc(s.typ.Params, fitting[0].typ.Params, (*sema.Type).Same)
	}) {
		b.fail("no declaration of %s takes these arguments", signatureOf(symbols[0]).name)
	}
	arranged, _ := fitting[0].arrange(args, names)
	return fitting[0], arranged
}

func (b *builder) call(e *ast.Call) value {
	var callee value
	calleeStmts := b.capture(func() {
		if callee = b.callee(e.Callee, len(e.Args)); callee.entity == nil {
			callee = b.single(callee)
		}
	})
	if callee.typ != nil && callee.typ.External {
		callee = named(entity{kind: external, receiver: &value{typ: callee.typ, op: callee.op}})
	}
	// An internal call evaluates its arguments before the function, and so before its receiver.
	if callee.entity == nil || callee.entity.kind <= inherited {
		args := b.arguments(callee.entity, e)
		b.emit(calleeStmts...)
		if callee.entity == nil {
			return b.callPointer(callee, args)
		}
		return b.callDeclared(callee.entity, args, e.Names)
	}
	b.emit(calleeStmts...)
	switch target := callee.entity; target.kind {
	case global:
		return b.callGlobal(target.name, e.Args)
	case method:
		return b.callMethod(target, b.rvalues(e.Args))
	case external:
		return b.invoke(target, b.rvalues(e.Args), e.Names)
	case creation:
		return b.create(target, b.rvalues(e.Args), e.Names)
	case typeName:
		return b.callType(target.typ, b.rvalues(e.Args), e.Names)
	}
	b.fail("this cannot be called")
	return value{}
}

// arguments evaluates from left to right, except that an event's indexed ones go first, from right to left.
func (b *builder) arguments(callee *entity, e *ast.Call) []value {
	if callee == nil || len(callee.symbols) == 0 || e.Names != nil {
		return b.rvalues(e.Args)
	}
	event, isEvent := callee.symbols[0].(*sema.Event)
	if !isEvent || len(event.Params) != len(e.Args) {
		return b.rvalues(e.Args)
	}
	args := make([]value, len(e.Args))
	for i, param := range slices.Backward(event.Params) {
		if param.Indexed {
			args[i] = b.single(b.expr(e.Args[i]))
		}
	}
	for i, param := range event.Params {
		if !param.Indexed {
			args[i] = b.single(b.expr(e.Args[i]))
		}
	}
	return args
}

func (b *builder) wantArguments(got, least, most int) {
	if got < least || got > most {
		b.fail("this call has the wrong number of arguments")
	}
}

func (b *builder) callType(t *sema.Type, args []value, names []*ast.Ident) value {
	if t.Kind != sema.Struct {
		b.wantArguments(len(args), 1, 1)
		return b.conversion(args[0], t)
	}
	s, args := b.choose([]sema.Symbol{t.Def}, args, names)
	return value{typ: t, op: b.allocWords(b.convertAll(args, s.typ.Params)...), fresh: true}
}

func (b *builder) callDeclared(e *entity, args []value, names []*ast.Ident) value {
	if e.receiver != nil {
		args = append([]value{*e.receiver}, args...)
	}
	s, args := b.choose(e.symbols, args, names)
	switch symbol := s.symbol.(type) {
	case *sema.Function:
		f := b.target(e.kind, symbol)
		return valuesOf(f.Type().Returns, b.callFunc(b.function(f), b.convertAll(args, f.Type().Params)...))
	case *sema.Event:
		stmt := &ir.Emit{At: b.at(), Event: b.event(symbol)}
		for _, arg := range b.typed(args, s.typ.Params) {
			stmt.Args, stmt.Types = append(stmt.Args, arg.Operand), append(stmt.Types, arg.Type)
		}
		b.emit(stmt)
		return value{}
	}
	// An error is only ever an argument of require, which takes its name for the reason.
	return value{typ: &sema.Type{Kind: sema.Text, Data: s.name}}
}

// target returns the function that runs when f is named in some way.
func (b *builder) target(kind entityKind, f *sema.Function) *sema.Function {
	switch kind {
	case virtual:
		return b.override(f)
	case inherited:
		return sema.Implementation(f, b.bases[slices.Index(b.bases, b.scope.Contract)+1:])
	}
	if f.Body == nil && f.Contract != nil {
		return sema.Implementation(f, f.Contract.Linearization())
	}
	return f
}

func (b *builder) callPointer(pointer value, args []value) value {
	t := pointer.typ
	if t.Kind != sema.Func {
		b.fail("%s cannot be called", t)
	}
	b.wantArguments(len(args), len(t.Params), len(t.Params))
	return valuesOf(t.Returns, b.callFunc(b.dispatcher(t), append([]ir.Operand{pointer.op}, b.convertAll(args, t.Params)...)...))
}

func (b *builder) withOption(callee value, name string, option value) value {
	if callee.typ != nil && callee.typ.External {
		function := b.load(callee)
		callee = named(entity{kind: external, receiver: &function})
	}
	if callee.entity == nil || !slices.Contains([]entityKind{external, creation, method}, callee.entity.kind) {
		b.fail("this call takes no options")
	}
	e := *callee.entity
	switch name {
	case "value":
		e.ether = new(b.convert(option, sema.Uint256))
	case "gas":
		e.gas = new(b.convert(option, sema.Uint256))
	case "salt":
		e.salt = new(b.convert(option, sema.Bytes32))
	default:
		b.fail("%s is no call option", name)
	}
	return named(e)
}

func (e *entity) etherSent() ir.Operand {
	if e.ether == nil {
		return number(0)
	}
	return *e.ether
}

func (b *builder) invoke(e *entity, args []value, names []*ast.Ident) value {
	stmt := &ir.Invoke{At: b.at(), Value: e.etherSent(), Name: e.name}
	t := e.receiver.typ
	if e.symbols == nil {
		b.wantArguments(len(args), len(t.Params), len(t.Params))
		stmt.Target, stmt.Selector = b.splitFunction(e.receiver.op)
	} else {
		var s signature
		s, args = b.choose(e.symbols, args, names)
		t, stmt.Target, stmt.Selector = s.typ.AsExternal(), e.receiver.op, selectorMember(s.symbol).op
	}
	stmt.ReadOnly = t.Mutability != "" && t.Mutability != ast.Payable
	stmt.Args, stmt.Returns, stmt.Dsts = b.typed(args, t.Params), abiTypes(t.Returns), b.temps(len(t.Returns))
	b.emit(stmt)
	return valuesOf(t.Returns, readAll(stmt.Dsts))
}

func abiTypes(types []*sema.Type) []*abi.Type {
	encoded := make([]*abi.Type, len(types))
	for i, t := range types {
		encoded[i] = t.ABI()
	}
	return encoded
}

func (b *builder) create(e *entity, args []value, names []*ast.Ident) value {
	if e.typ.IsDynamic() {
		b.wantArguments(len(args), 1, 1)
		return b.newArray(e.typ, b.convert(args[0], sema.Uint256))
	}
	if e.typ.Kind != sema.Instance || !e.typ.Contract.IsDeployable() {
		b.fail("%s cannot be created", e.typ)
	}
	// A fault in the inheritance must show here, and not when the executor asks for the contract.
	e.typ.Contract.Linearization()
	stmt := &ir.Create{At: b.at(), Dst: b.temp(), Contract: b.link(e.typ.Contract), Value: e.etherSent(), Salt: e.salt}
	if constructor := e.typ.Contract.Special(ast.KindConstructor); constructor != nil {
		s, args := b.choose([]sema.Symbol{constructor}, args, names)
		for _, arg := range b.typed(args, s.typ.Params) {
			stmt.Args = append(stmt.Args, arg.Operand)
		}
	}
	b.emit(stmt)
	return value{typ: e.typ, op: read(stmt.Dst)}
}

// stipend is the gas that transfer and send pass on.
const stipend = 2300

func (b *builder) callMethod(e *entity, args []value) value {
	switch e.name {
	case "value", "gas":
		b.wantArguments(len(args), 1, 1)
		return b.withOption(*e.receiver, e.name, args[0])
	case "push":
		b.wantArguments(len(args), 0, 1)
		return b.push(*e.receiver, args)
	case "pop":
		b.pop(*e.receiver)
		return value{}
	case "transfer", "send":
		b.wantArguments(len(args), 1, 1)
		none := number(0)
		ok := b.op(ir.OpCall, number(stipend), e.receiver.op, b.convert(args[0], sema.Uint256), none, none, none, none)
		if e.name == "send" {
			return boolean(ok)
		}
		b.check(ok, "the transfer of ether failed")
		return value{}
	}
	return b.lowLevelCall(e, args)
}

func (b *builder) lowLevelCall(e *entity, args []value) value {
	input, size := b.bytesRange(b.callData(args))
	if b.version < sema.V05 && len(args) > 0 {
		// Memory is 0 past the end of an object, so the last bytes are padded by sending more.
		if last := args[len(args)-1]; b.mobile(last).IsBytes() && !b.isUnpadded(last) {
			size = b.add(size, b.padding(b.readable(last)))
		}
	}
	gas := e.gas
	if gas == nil {
		gas = new(b.op(ir.OpGas))
	}
	op := instructionNamed(e.name)
	operands := []ir.Operand{*gas, e.receiver.op}
	if op == ir.OpCall || op == ir.OpCallCode {
		operands = append(operands, e.etherSent())
	}
	ok := boolean(b.op(op, append(operands, input, size, number(0), number(0))...))
	if b.version < sema.V05 {
		return ok
	}
	return value{tuple: []value{ok, b.returnData()}}
}

// padding returns how many bytes fill up the last word of some.
func (b *builder) padding(bytes value) ir.Operand {
	return b.op(ir.OpAnd, b.op(ir.OpSub, number(0), b.length(bytes)), number(wordBytes-1))
}

// bytesRange returns where bytes are in memory, and how long.
func (b *builder) bytesRange(v value) (start, size ir.Operand) {
	if text, ok := v.knownBytes(); ok && text == "" {
		return number(0), number(0)
	}
	v = b.readableAs(v, sema.MemoryBytes)
	return b.contents(v.op), b.length(v)
}

// callData returns the one argument of a low-level call. Solidity 0.4 takes any number, and pads
// each in place but a selector at the start. The padding of final bytes is left to the caller.
func (b *builder) callData(args []value) value {
	if len(args) == 0 {
		return value{typ: &sema.Type{Kind: sema.Text}}
	}
	if len(args) == 1 && b.mobile(args[0]).IsBytes() {
		return args[0]
	}
	var selector *ir.Operand
	if t := b.mobile(args[0]); t.IsWord() && t.Bits == sema.Bytes4.Bits {
		selector, args = new(b.convert(args[0], sema.Bytes4)), args[1:]
	}
	var parts []value
	allWords := true
	for i, arg := range args {
		unpadded := b.isUnpadded(arg)
		arg = b.readable(arg)
		allWords = allWords && arg.typ.IsWord()
		parts = append(parts, arg)
		if arg.typ.IsBytes() && !unpadded && i < len(args)-1 {
			parts = append(parts, value{typ: sema.MemoryBytes, op: b.allocWords(b.padding(arg))})
		}
	}
	for i, part := range parts {
		if part.typ.IsWord() && !allWords {
			parts[i] = uint256(part.op)
		}
	}
	return b.encode(selector, b.typed(parts, nil), !allWords)
}
