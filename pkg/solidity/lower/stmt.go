package lower

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// block stops at a statement that fails: no path gets past it, and later ones may need its names.
func (b *builder) block(block *ast.Block) {
	defer b.closeScope(b.openScope())
	b.statements(block.Stmts)
}

func (b *builder) statements(stmts []ast.Stmt) bool {
	for _, stmt := range stmts {
		if !b.statement(stmt) {
			return false
		}
	}
	return true
}

func (b *builder) statement(stmt ast.Stmt) bool {
	return stmt == nil || b.guard(stmt, func() {
		if b.yul != nil {
			b.yulStatement(stmt)
		} else {
			b.solidityStatement(stmt)
		}
	})
}

// nested lowers the body of a branch or of a loop.
func (b *builder) nested(stmt ast.Stmt) func() {
	return func() {
		defer b.closeScope(b.openScope())
		b.statement(stmt)
	}
}

func (b *builder) solidityStatement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		b.expressionStatement(s.X)
	case *ast.Declare:
		b.isolate = assignsWithin(s.Value)
		b.declare(s)
	case *ast.DoWhile:
		loop := &ir.Loop{At: b.at(), Body: b.loopBody(s.Body)}
		loop.Post = b.capture(func() { b.breakUnless(b.condition(s.Cond)) })
		b.emit(loop)
	case *ast.Return:
		b.returnStatement(s)
	case *ast.Emit:
		b.isolate = assignsWithin(s)
		b.emitStatement(s.Call)
	case *ast.Revert:
		b.revert(lastName(s.Call.Callee))
	case *ast.Try:
		b.isolate = assignsWithin(s.Call)
		b.try(s)
	case *ast.Assembly:
		b.assembly(s)
	default:
		b.controlStatement(stmt)
	}
}

// controlStatement lowers what Solidity and Yul have in common.
func (b *builder) controlStatement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.Block:
		b.unchecked = b.unchecked || s.Unchecked
		b.block(s)
	case *ast.If:
		b.branch(b.condition(s.Cond), b.nested(s.Then), b.nested(s.Else))
	case *ast.For:
		defer b.closeScope(b.openScope())
		if b.statement(s.Init) {
			b.loop(s)
		}
	case *ast.Jump:
		b.jump(s.Kind)
	default:
		b.fail("this kind of statement is not modelled")
	}
}

// condition leaves the builder's span at e, for the If that tests it.
func (b *builder) condition(e ast.Expr) ir.Operand {
	b.span = e.Place()
	if b.yul != nil {
		return b.yulWord(e)
	}
	b.isolate = assignsWithin(e)
	return b.convert(b.rvalue(e), sema.Boolean)
}

func (b *builder) loop(s *ast.For) {
	loop := &ir.Loop{At: b.at()}
	if s.Cond != nil {
		loop.Body = b.capture(func() { b.breakUnless(b.condition(s.Cond)) })
	}
	b.inLoop = false
	loop.Post = b.capture(b.nested(s.Post))
	loop.Body = append(loop.Body, b.loopBody(s.Body)...)
	b.emit(loop)
}

func (b *builder) loopBody(body ast.Stmt) []ir.Stmt {
	b.inLoop = true
	return b.capture(b.nested(body))
}

func (b *builder) jump(kind ast.JumpKind) {
	switch {
	case kind == ast.Throw:
		b.revert("")
	case kind == ast.Leave && b.yul.bridge != nil:
		b.fail("leave stands outside a function")
	case kind == ast.Leave:
		b.emit(&ir.Leave{At: b.at()})
	case !b.inLoop:
		b.fail("%s stands outside a loop", kind)
	case kind == ast.Break:
		b.emit(&ir.Break{At: b.at()})
	default:
		b.emit(&ir.Continue{At: b.at()})
	}
}

func (b *builder) expressionStatement(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Ident:
		if e.Name == "_" && b.placeholder != nil {
			b.placeholder()
			return
		}
	case *ast.Assign:
		_, toTuple := e.Target.(*ast.Tuple)
		b.isolate = toTuple || assignsWithin(e.Target) || assignsWithin(e.Value)
		b.expr(e)
		return
	case *ast.Unary:
		b.isolate = assignsWithin(e.X)
		b.expr(&ast.Unary{At: e.At, Op: e.Op, X: e.X})
		return
	}
	b.isolate = assignsWithin(e)
	b.expr(e)
}

// assignsWithin reports whether evaluating node can change a local variable.
func assignsWithin(node ast.Node) (assigns bool) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Assign:
			assigns = true
		case *ast.Unary:
			assigns = assigns || n.Op == "++" || n.Op == "--" || n.Op == "delete"
		}
		return !assigns
	})
	return assigns
}

func (b *builder) declare(s *ast.Declare) {
	if len(s.Variables) == 0 {
		b.fail("the declaration names no variable")
	}
	if s.Value == nil {
		for _, declared := range s.Variables {
			if declared == nil || declared.Type == nil {
				b.fail("a variable without a type needs a value")
			}
			if variable := b.newVariable(declared, value{}); b.hoisted == nil {
				b.move(variable.id, b.zero(variable.typ))
			}
		}
		return
	}
	values := b.spread(b.rvalue(s.Value), len(s.Variables), s.Variables[0] == nil)
	for i, declared := range s.Variables {
		if declared != nil {
			initial := b.load(values[i])
			b.assignTo(b.variable(b.newVariable(declared, initial)), initial)
		}
	}
}

func (b *builder) newVariable(declared *ast.Variable, initial value) *local {
	variable := b.hoisted[declared]
	if variable == nil {
		variable = &local{id: b.temp()}
		b.bind(declared, variable)
	}
	switch {
	case declared.Type == nil:
		variable.typ = b.mobile(initial)
	case b.version < sema.V05:
		variable.typ = b.scope.TypeOf(declared, ast.Storage)
	default:
		variable.typ = b.scope.TypeOf(declared, ast.Memory)
	}
	return variable
}

// spread returns one value for each of count targets. Solidity 0.4 lets a gap at either end of
// the targets stand for any number of values.
func (b *builder) spread(v value, count int, gapFirst bool) []value {
	values := v.parts()
	if len(values) != count && (b.version >= sema.V05 || len(values) < count-1 || len(values) == 0) {
		b.fail("%d values are given where %d are wanted", len(values), count)
	}
	padded := append(append([]value{{}}, values...), value{})
	if gapFirst {
		return padded[len(padded)-1-count : len(padded)-1]
	}
	return padded[1 : 1+count]
}

func (b *builder) returnStatement(s *ast.Return) {
	if s.Value != nil {
		b.isolate = len(b.results) > 1 || assignsWithin(s.Value)
		values := b.rvalue(s.Value).parts()
		if len(values) != len(b.results) {
			b.fail("%d values are returned where %d are declared", len(values), len(b.results))
		}
		for i, result := range b.results {
			b.move(result.id, b.convert(values[i], result.typ))
		}
	}
	b.emit(&ir.Leave{At: b.at()})
}

func (b *builder) emitStatement(call *ast.Call) {
	events := sema.Only[*sema.Event](b.scope.Resolve(call.Callee))
	if len(events) == 0 {
		b.fail("the event %s is not declared", lastName(call.Callee))
	}
	event := &entity{symbols: symbolsOf(events)}
	b.callDeclared(event, b.arguments(event, call), call.Names)
}

func symbolsOf[S sema.Symbol](declarations []S) []sema.Symbol {
	symbols := make([]sema.Symbol, len(declarations))
	for i, declaration := range declarations {
		symbols[i] = declaration
	}
	return symbols
}

func lastName(path ast.Expr) string {
	if member, ok := path.(*ast.Member); ok {
		return member.Name.Name
	}
	return path.Place().Text()
}

func (b *builder) try(s *ast.Try) {
	results, ok := b.rvalue(s.Call).parts(), b.temp()
	var last ir.Stmt
	if len(b.out) > 0 {
		last = b.out[len(b.out)-1]
	}
	switch call := last.(type) {
	case *ir.Invoke:
		call.OK = &ok
	case *ir.Create:
		call.OK = &ok
	default:
		b.fail("try needs an external call or a creation")
	}
	b.span = s.Call.Span
	b.branch(read(ok), func() { b.clause(s.Returns, results, s.Body) }, func() { b.catch(s.Catches) })
}

func (b *builder) clause(params []*ast.Variable, values []value, body *ast.Block) {
	defer b.closeScope(b.openScope())
	if len(params) > len(values) {
		b.fail("this clause declares more values than it gets")
	}
	for i, param := range params {
		b.assignTo(b.variable(b.newVariable(param, values[i])), values[i])
	}
	b.statement(body)
}

// catch tries the clauses for Error and Panic, and then the one for all else.
func (b *builder) catch(clauses []*ast.Catch) {
	handle := func() { b.revert("the call failed") }
	for _, c := range clauses {
		if c.Name == "" {
			handle = func() { b.clause(c.Params, []value{b.returnData()}, c.Body) }
		}
	}
	for _, c := range clauses {
		if otherwise := handle; c.Name != "" {
			handle = func() { b.catchNamed(c, otherwise) }
		}
	}
	handle()
}

func (b *builder) catchNamed(c *ast.Catch, otherwise func()) {
	types := b.scope.TypesOf(c.Params, ast.Memory)
	shortest := selectorBytes + wordBytes
	if c.Name == "Error" {
		shortest += wordBytes
	}
	data := b.load(b.returnData())
	length := b.length(data)
	selector := b.op(ir.OpAnd, b.op(ir.OpMLoad, b.contents(data.op)), highBits(sema.Bytes4.Bits))
	sameSelector := b.op(ir.OpEq, selector, selectorOf(sema.Signature(c.Name, types)))
	b.branch(b.op(ir.OpAnd, sameSelector, b.op(ir.OpGt, length, number(shortest-1))), func() {
		b.clause(c.Params, b.decode(b.copyRange(data, number(selectorBytes), length), types).parts(), c.Body)
	}, otherwise)
}
