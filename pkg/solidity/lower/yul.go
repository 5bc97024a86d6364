package lower

import (
	"slices"
	"sync"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// yulScope holds the functions of a Yul block.
type yulScope struct {
	functions map[string]*ir.Func
	parent    *yulScope
	// bridge leads to the Solidity variables. It is nil inside a Yul function, which sees none.
	bridge *bridge
}

var instructions = sync.OnceValue(func() map[string]ir.Op {
	ops := map[string]ir.Op{"sha3": ir.OpKeccak256, "suicide": ir.OpSelfDestruct, "difficulty": ir.OpPrevRandao}
	for op, info := range ir.Ops {
		ops[info.Name] = ir.Op(op)
	}
	return ops
})

func instructionNamed(name string) ir.Op { return instructions()[name] }

func (b *builder) yulStatement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.Block:
		defer b.closeScope(b.openScope())
		b.yulStatements(s)
	case *ast.For:
		defer b.closeScope(b.openScope())
		if b.yulStatements(s.Init.(*ast.Block)) {
			b.loop(s)
		}
	case *ast.ExprStmt:
		if len(b.yulValues(s.X)) > 0 {
			b.fail("assembly that leaves values on the stack is not modelled")
		}
	case *ast.YulAssign:
		b.yulAssign(s)
	case *ast.YulSwitch:
		b.span = s.Value.Place()
		b.yulCases(b.yulWord(s.Value), s.Cases)
	case *ast.YulFunction:
		b.yulFunction(s)
	case *ast.YulLabel:
		b.fail("jump labels and stack assignments in assembly are not modelled")
	default:
		b.controlStatement(stmt)
	}
}

// yulStatements leaves the block's names in scope. Its functions come first, as all of it sees them.
func (b *builder) yulStatements(block *ast.Block) bool {
	var functions, others []ast.Stmt
	scope := &yulScope{functions: map[string]*ir.Func{}, parent: b.yul, bridge: b.yul.bridge}
	for _, stmt := range block.Stmts {
		f, ok := stmt.(*ast.YulFunction)
		if !ok {
			others = append(others, stmt)
			continue
		}
		if scope.functions[f.Name.Name] != nil {
			b.fail("the function %s is defined twice", f.Name.Name)
		}
		scope.functions[f.Name.Name] = &ir.Func{
			Name: f.Name.Name, Params: len(f.Params), Results: len(f.Returns), Span: f.Name.Span, Helper: true,
		}
		functions = append(functions, f)
	}
	if functions != nil {
		b.yul = scope
	}
	return b.statements(functions) && b.statements(others)
}

func (b *builder) yulFunction(f *ast.YulFunction) {
	outer := b.yul
	b.buildNow(outer.functions[f.Name.Name], b.scope, func(b *builder) {
		b.yul = &yulScope{parent: outer}
		for i, name := range slices.Concat(f.Params, f.Returns) {
			b.bindName(name.Name, &local{id: ir.Local(i)})
		}
		b.statement(f.Body)
	})
}

func (b *builder) yulAssign(s *ast.YulAssign) {
	values := slices.Repeat([]ir.Operand{number(0)}, len(s.Names))
	if s.Value != nil {
		values = b.yulValues(s.Value)
	}
	if len(values) != len(s.Names) {
		b.fail("%d values are given where %d are wanted", len(values), len(s.Names))
	}
	for i, name := range s.Names {
		if s.Let {
			b.bindName(name.Name, &local{id: b.copyOf(values[i]).Local})
		} else {
			b.move(b.yulTarget(name.Name), values[i])
		}
	}
}

func (b *builder) yulCases(subject ir.Operand, cases []*ast.YulCase) {
	var rest []ir.Stmt
	for _, c := range slices.Backward(cases) {
		otherwise := rest
		rest = b.capture(func() {
			if c.Value == nil {
				b.statement(c.Body)
			} else {
				b.branch(b.op(ir.OpEq, subject, b.yulWord(c.Value)), b.nested(c.Body), func() { b.emit(otherwise...) })
			}
		})
	}
	b.emit(rest...)
}

func (b *builder) yulWord(e ast.Expr) ir.Operand {
	values := b.yulValues(e)
	if len(values) != 1 {
		b.fail("one value is wanted here")
	}
	return values[0]
}

func (b *builder) yulValues(e ast.Expr) []ir.Operand {
	switch e := e.(type) {
	case *ast.Call:
		args := make([]ir.Operand, len(e.Args))
		for i, arg := range slices.Backward(e.Args) {
			args[i] = b.yulWord(arg)
		}
		return b.yulCall(e, e.Callee.(*ast.Ident).Name, args)
	case *ast.Ident:
		if word, ok := b.yulRead(e.Name); ok {
			return []ir.Operand{word}
		}
		// Before 0.6, an instruction without arguments needs no parentheses.
		return b.yulCall(e, e.Name, nil)
	case *ast.Number:
		return []ir.Operand{b.convert(value{typ: sema.Literal(e)}, sema.Uint256)}
	case *ast.String:
		return []ir.Operand{leftAligned([]byte(e.Value))}
	}
	return []ir.Operand{truth(e.(*ast.Bool).Value)}
}

func (b *builder) yulCall(e ast.Expr, name string, args []ir.Operand) []ir.Operand {
	outer := b.span
	defer func() { b.span = outer }()
	b.span = e.Place()
	for scope := b.yul; scope != nil; scope = scope.parent {
		if fn := scope.functions[name]; fn != nil {
			b.wantArguments(len(args), fn.Params, fn.Params)
			return b.callFunc(fn, args...)
		}
	}
	if name == "pop" && len(args) == 1 {
		return nil
	}
	op, known := instructions()[name]
	if !known || len(args) != ir.Ops[op].Args {
		b.fail("%s with %d arguments is not modelled in assembly", name, len(args))
	}
	return []ir.Operand{b.instruction(op, args)}[:ir.Ops[op].Results]
}
