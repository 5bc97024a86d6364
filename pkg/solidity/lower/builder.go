package lower

import (
	"math/big"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// builder writes the body of one ir.Func.
type builder struct {
	*lowerer
	fn  *ir.Func
	out []ir.Stmt
	frame

	names    map[string]*local
	shadowed []shadowedName
	// hoisted has the variables of Solidity 0.4, which live from the start of their function.
	hoisted map[*ast.Variable]*local
	results []*local
	// placeholder lowers a modifier's "_".
	placeholder func()
}

// frame is the state of a builder that follows the nesting of the source.
type frame struct {
	scope sema.Scope
	// span is given to each new statement.
	span              source.Span
	unchecked, inLoop bool
	// isolate makes each read of a variable a copy, where the statement may assign it meanwhile.
	isolate bool
	yul     *yulScope
}

// local is a named variable. Those of Yul have no type.
type local struct {
	id  ir.Local
	typ *sema.Type
	// borrowed is set if the variable may point at memory that was not made for it.
	borrowed bool
}

type shadowedName struct {
	name  string
	outer *local
}

// build has a function's body lowered in its turn.
func (l *lowerer) build(fn *ir.Func, scope sema.Scope, body func(*builder)) {
	l.pending = append(l.pending, func() { l.buildNow(fn, scope, body) })
}

func (l *lowerer) buildNow(fn *ir.Func, scope sema.Scope, body func(*builder)) {
	fn.Locals = fn.Params + fn.Results
	b := &builder{lowerer: l, fn: fn, frame: frame{scope: scope, span: fn.Span}}
	b.guard(b.here(), func() { body(b) })
	fn.Body = b.out
}

// helper returns the generated function of a key, and has it built if it is new.
func (b *builder) helper(name, key string, params, results int, body func(*builder)) *ir.Func {
	fn, isNew := b.declareHelper(name, key, params, results)
	if isNew {
		b.build(fn, b.scope, body)
	}
	return fn
}

// lastHelper is helper for a body that depends on all the rest of the contract.
func (b *builder) lastHelper(name, key string, params, results int, body func(*builder)) *ir.Func {
	fn, isNew := b.declareHelper(name, key, params, results)
	if scope := b.scope; isNew {
		b.last = append(b.last, func() { b.buildNow(fn, scope, body) })
	}
	return fn
}

func (b *builder) declareHelper(name, key string, params, results int) (fn *ir.Func, isNew bool) {
	key = name + " " + key
	if b.helpers[key] != nil {
		return b.helpers[key], false
	}
	b.helpers[key] = &ir.Func{Name: name, Params: params, Results: results, Span: b.span, Helper: true}
	return b.helpers[key], true
}

// guard lowers a statement. If that fails, Unsupported takes its place and guard returns false.
func (b *builder) guard(node ast.Node, lower func()) bool {
	out, outer := b.out, b.frame
	b.span = node.Place()
	err := sema.Try(node, lower)
	b.frame = outer
	if err != nil {
		b.out = out
		b.emit(&ir.Unsupported{At: ir.At{Span: node.Place()}, Reason: err.Message})
	}
	return err == nil
}

func (b *builder) here() ast.Node { return ast.At{Span: b.span} }
func (b *builder) at() ir.At      { return ir.At{Span: b.span} }

func (b *builder) fail(format string, args ...any) { sema.Fail(b.here(), format, args...) }

func (b *builder) emit(stmts ...ir.Stmt) { b.out = append(b.out, stmts...) }

// capture returns what lower emits, in place of emitting it.
func (b *builder) capture(lower func()) []ir.Stmt {
	outer := b.out
	b.out = nil
	if lower != nil {
		lower()
	}
	inner := b.out
	b.out = outer
	return inner
}

func (b *builder) openScope() int { return len(b.shadowed) }

func (b *builder) closeScope(mark int) {
	for i := len(b.shadowed) - 1; i >= mark; i-- {
		b.names[b.shadowed[i].name] = b.shadowed[i].outer
	}
	b.shadowed = b.shadowed[:mark]
}

func (b *builder) bindName(name string, variable *local) {
	if b.names == nil {
		b.names = map[string]*local{}
	}
	b.shadowed = append(b.shadowed, shadowedName{name, b.names[name]})
	b.names[name] = variable
}

func (b *builder) bind(declared *ast.Variable, variable *local) {
	switch {
	case declared.Name != nil:
		b.bindName(declared.Name.Name, variable)
	case declared.Location == ast.Calldata && b.version < sema.V05:
		b.bindName(string(ast.Calldata), variable)
	}
}

func (b *builder) temp() ir.Local {
	b.fn.Locals++
	return ir.Local(b.fn.Locals - 1)
}

func (b *builder) temps(count int) []ir.Local {
	locals := make([]ir.Local, count)
	for i := range locals {
		locals[i] = b.temp()
	}
	return locals
}

func read(id ir.Local) ir.Operand { return ir.Operand{Local: id} }

func readAll(ids []ir.Local) []ir.Operand {
	operands := make([]ir.Operand, len(ids))
	for i, id := range ids {
		operands[i] = read(id)
	}
	return operands
}

func (b *builder) parameters() []ir.Operand {
	params := make([]ir.Operand, b.fn.Params)
	for i := range params {
		params[i] = read(ir.Local(i))
	}
	return params
}

func (b *builder) setResult(index int, src ir.Operand) { b.move(ir.Local(b.fn.Params+index), src) }

func (b *builder) move(dst ir.Local, src ir.Operand) {
	b.emit(&ir.Move{At: b.at(), Dst: dst, Src: src})
}

// copyOf returns a new local that holds src.
func (b *builder) copyOf(src ir.Operand) ir.Operand {
	dst := b.temp()
	b.move(dst, src)
	return read(dst)
}

// op emits an instruction, unless its result is plain from constants.
func (b *builder) op(op ir.Op, args ...ir.Operand) ir.Operand {
	if folded, ok := fold(op, args); ok {
		return folded
	}
	return b.instruction(op, args)
}

func (b *builder) instruction(op ir.Op, args []ir.Operand) ir.Operand {
	stmt := &ir.Builtin{At: b.at(), Op: op, Args: args}
	if ir.Ops[op].Results > 0 {
		stmt.Dst = b.temp()
	}
	b.emit(stmt)
	return read(stmt.Dst)
}

func (b *builder) add(x, y ir.Operand) ir.Operand { return b.op(ir.OpAdd, x, y) }
func (b *builder) not(x ir.Operand) ir.Operand    { return b.op(ir.OpIsZero, x) }

func (b *builder) alloc() ir.Operand {
	dst := b.temp()
	b.emit(&ir.Alloc{At: b.at(), Dst: dst})
	return read(dst)
}

// allocWords returns new memory that holds the words.
func (b *builder) allocWords(words ...ir.Operand) ir.Operand {
	pointer := b.alloc()
	for i, word := range words {
		b.op(ir.OpMStore, b.add(pointer, number(i*wordBytes)), word)
	}
	return pointer
}

func (b *builder) callFunc(fn *ir.Func, args ...ir.Operand) []ir.Operand {
	dsts := b.temps(fn.Results)
	b.emit(&ir.Call{At: b.at(), Dsts: dsts, Func: fn, Args: args})
	return readAll(dsts)
}

// branch emits an If. Either side may be nil.
func (b *builder) branch(cond ir.Operand, then, otherwise func()) {
	at := b.at()
	thenStmts, elseStmts := b.capture(then), b.capture(otherwise)
	b.emit(&ir.If{At: at, Cond: cond, Then: thenStmts, Else: elseStmts})
}

func (b *builder) revert(reason string) { b.emit(&ir.Revert{At: b.at(), Reason: reason}) }

// check reverts where cond is 0.
func (b *builder) check(cond ir.Operand, reason string) {
	if cond.Const == nil || cond.Const.Sign() == 0 {
		b.branch(cond, nil, func() { b.revert(reason) })
	}
}

func (b *builder) breakUnless(cond ir.Operand) {
	b.branch(cond, nil, func() { b.emit(&ir.Break{At: b.at()}) })
}

// count runs body for each index from first up to, but without, end.
func (b *builder) count(first, end ir.Operand, body func(index ir.Operand)) {
	index := b.copyOf(first)
	loop := &ir.Loop{At: b.at()}
	loop.Body = b.capture(func() {
		b.breakUnless(b.op(ir.OpLt, index, end))
		body(index)
	})
	loop.Post = b.capture(func() { b.move(index.Local, b.add(index, number(1))) })
	b.emit(loop)
}

const (
	wordBits  = sema.WordBits
	wordBytes = wordBits / 8
)

func number(n int) ir.Operand { return ir.Operand{Const: big.NewInt(int64(n))} }

func truth(holds bool) ir.Operand {
	if holds {
		return number(1)
	}
	return number(0)
}

// wrapped returns n in two's complement.
func wrapped(n *big.Int) ir.Operand {
	if n.Sign() >= 0 && n.BitLen() <= wordBits {
		return ir.Operand{Const: n}
	}
	return ir.Operand{Const: new(big.Int).And(n, lowBits(wordBits).Const)}
}

func lowBits(bits int) ir.Operand {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	return ir.Operand{Const: mask.Sub(mask, big.NewInt(1))}
}

func highBits(bits int) ir.Operand {
	return ir.Operand{Const: new(big.Int).Lsh(lowBits(bits).Const, uint(wordBits-bits))}
}

// leftAligned returns the word that starts with data.
func leftAligned(data []byte) ir.Operand {
	var word [wordBytes]byte
	copy(word[:], data)
	return ir.Operand{Const: new(big.Int).SetBytes(word[:])}
}

func is(x ir.Operand, n int64) bool {
	return x.Const != nil && x.Const.IsInt64() && x.Const.Int64() == n
}

// fold knows the instructions that addresses and conversions are made of. The executor folds all.
func fold(op ir.Op, args []ir.Operand) (ir.Operand, bool) {
	if len(args) != 2 {
		return ir.Operand{}, false
	}
	x, y := args[0], args[1]
	switch {
	case op == ir.OpAdd && is(y, 0), op == ir.OpMul && is(y, 1):
		return x, true
	case (op == ir.OpShl || op == ir.OpShr) && is(x, 0):
		return y, true
	case x.Const == nil || y.Const == nil:
		return ir.Operand{}, false
	}
	z := foldConstants(op, x.Const, y.Const)
	if z == nil {
		return ir.Operand{}, false
	}
	return wrapped(z), true
}

func foldConstants(op ir.Op, x, y *big.Int) *big.Int {
	z, small := new(big.Int), uint(wordBits)
	if x.BitLen() <= 8 {
		small = uint(x.Uint64())
	}
	switch op {
	case ir.OpAdd:
		return z.Add(x, y)
	case ir.OpMul:
		return z.Mul(x, y)
	case ir.OpAnd:
		return z.And(x, y)
	case ir.OpOr:
		return z.Or(x, y)
	case ir.OpXor:
		return z.Xor(x, y)
	case ir.OpLt:
		return truth(x.Cmp(y) < 0).Const
	case ir.OpShl:
		return z.Lsh(y, small)
	case ir.OpShr:
		return z.Rsh(y, small)
	case ir.OpSignExtend:
		bits := 8 * int(small+1)
		if y.Bit(bits-1) == 0 {
			return z.And(y, lowBits(bits).Const)
		}
		return z.Or(y, z.Not(lowBits(bits).Const))
	}
	return nil
}
