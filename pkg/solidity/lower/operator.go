package lower

import (
	"math/big"
	"strings"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

func (b *builder) unary(e *ast.Unary) value {
	operand := b.expr(e.X)
	switch e.Op {
	case "delete":
		b.clear(operand)
		return value{}
	case "++", "--":
		old := b.single(operand)
		if e.Postfix && old.holder != nil {
			old.op = b.copyOf(old.op)
		}
		updated := b.assignTo(operand, b.operate(e.Op[:1], old, value{typ: sema.Number(big.NewRat(1, 1))}))
		if e.Postfix {
			return old
		}
		return updated
	}
	return b.prefix(e.Op, b.single(operand))
}

func (b *builder) prefix(op string, x value) value {
	switch t := x.typ; {
	case t.Kind == sema.Rational:
		if folded := sema.FoldUnary(op, t.Value); folded != nil {
			return value{typ: folded}
		}
	case t.Kind == sema.UserValue:
		return b.userOperator(op, x)
	case op == "!" && t.Kind == sema.Bool:
		return boolean(b.not(x.op))
	case op == "+" && t.IsInteger():
		return x
	case op == "-" && t.IsInteger():
		return b.arith(ir.OpSub, t, number(0), x.op)
	case op == "~" && t.Kind == sema.Int:
		return value{typ: t, op: b.op(ir.OpNot, x.op)}
	case op == "~" && hasBits(t):
		if x.op.Const != nil {
			return value{typ: t, op: b.clean(wrapped(new(big.Int).Not(x.op.Const)), t)}
		}
		return value{typ: t, op: b.clean(b.op(ir.OpNot, x.op), t)}
	}
	b.fail("%s does not apply to %s", op, x.typ)
	return value{}
}

// hasBits includes addresses, which are numbers in Solidity 0.4.
func hasBits(t *sema.Type) bool {
	return t.IsInteger() || t.Kind == sema.FixedBytes || t.Kind == sema.Address
}

func (b *builder) binary(e *ast.Binary) value {
	if e.Op == "&&" || e.Op == "||" {
		return b.shortCircuit(e)
	}
	var x, y value
	right := b.capture(func() { y = b.single(b.expr(e.Y)) })
	// A user-defined operator is a call, whose arguments go from left to right.
	if y.typ.Kind == sema.UserValue {
		x = b.single(b.expr(e.X))
		b.emit(right...)
	} else {
		b.emit(right...)
		x = b.single(b.expr(e.X))
	}
	return b.operate(e.Op, x, y)
}

func (b *builder) shortCircuit(e *ast.Binary) value {
	result := b.copyOf(b.convert(b.expr(e.X), sema.Boolean))
	right := func() { b.move(result.Local, b.convert(b.expr(e.Y), sema.Boolean)) }
	b.span = e.X.Place()
	if e.Op == "&&" {
		b.branch(result, right, nil)
	} else {
		b.branch(result, nil, right)
	}
	return boolean(result)
}

func isComparison(op string) bool { return op == "<" || op == ">" || strings.HasSuffix(op, "=") }

func (b *builder) operate(op string, x, y value) value {
	switch {
	case x.typ.Kind == sema.UserValue:
		return b.userOperator(op, x, y)
	case x.typ.Kind == sema.Rational && y.typ.Kind == sema.Rational:
		return b.operateOnLiterals(op, x.typ.Value, y.typ.Value)
	case op == "**" || op == "<<" || op == ">>":
		t := b.leftType(op, x.typ, y.typ)
		if op == "**" {
			return b.arith(ir.OpExp, t, b.convert(x, t), b.convert(y, sema.Uint256))
		}
		return b.shift(op, t, b.convert(x, t), b.convert(y, sema.Uint256))
	}
	t := b.common(x.typ, y.typ)
	left, right := b.convert(x, t), b.convert(y, t)
	if isComparison(op) && t.IsWord() {
		return boolean(b.compare(op, t, left, right))
	}
	if !hasBits(t) {
		b.fail("%s does not apply to %s", op, t)
	}
	if bitwise := strings.Index("&|^", op); bitwise >= 0 {
		return value{typ: t, op: b.op([]ir.Op{ir.OpAnd, ir.OpOr, ir.OpXor}[bitwise], left, right)}
	}
	return b.arith([]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod}[strings.Index("+-*/%", op)], t, left, right)
}

func (b *builder) operateOnLiterals(op string, x, y *big.Rat) value {
	if isComparison(op) {
		relation := "<=>"[x.Cmp(y)+1:][:1]
		if op == "!=" {
			return boolean(truth(relation != "="))
		}
		return boolean(truth(strings.Contains(op, relation)))
	}
	folded := sema.Fold(b.here(), op, x, y)
	if folded == nil {
		b.fail("%s does not apply to these numbers", op)
	}
	return value{typ: folded}
}

// leftType returns the type of a power or of a shift.
func (b *builder) leftType(op string, x, y *sema.Type) *sema.Type {
	switch {
	case x.Kind == sema.Rational && b.version >= sema.V07 && x.Value.Sign() < 0:
		return sema.Int256
	case x.Kind == sema.Rational && b.version >= sema.V07:
		return sema.Uint256
	case x.Kind == sema.Rational, op == "**" && b.version < sema.V06:
		x = b.common(x, y)
	}
	if !hasBits(x) {
		b.fail("%s does not apply to %s", op, x)
	}
	return x
}

func (b *builder) arith(op ir.Op, t *sema.Type, x, y ir.Operand) value {
	if t.Kind == sema.FixedBytes {
		b.fail("%s is no number", t)
	}
	dst := b.temp()
	b.emit(&ir.Arith{
		At: b.at(), Op: op, Dst: dst, X: x, Y: y,
		Bits: t.Bits, Signed: t.Kind == sema.Int, Checked: b.version >= sema.V08 && !b.unchecked,
	})
	return value{typ: t, op: read(dst)}
}

func (b *builder) shift(op string, t *sema.Type, x, bits ir.Operand) value {
	var shifted ir.Operand
	switch {
	case op == "<<":
		shifted = b.op(ir.OpShl, bits, x)
	case t.Kind != sema.Int:
		shifted = b.op(ir.OpShr, bits, x)
	case b.version < sema.V05:
		shifted = b.op(ir.OpSDiv, x, b.op(ir.OpShl, bits, number(1)))
	default:
		shifted = b.op(ir.OpSar, bits, x)
	}
	if (op == "<<") != t.IsLeftAligned() {
		shifted = b.clean(shifted, t)
	}
	return value{typ: t, op: shifted}
}

func (b *builder) compare(op string, t *sema.Type, x, y ir.Operand) ir.Operand {
	less, greater := ir.OpLt, ir.OpGt
	if t.Kind == sema.Int {
		less, greater = ir.OpSLt, ir.OpSGt
	}
	switch op {
	case "==":
		return b.op(ir.OpEq, x, y)
	case "!=":
		return b.not(b.op(ir.OpEq, x, y))
	case "<":
		return b.op(less, x, y)
	case ">":
		return b.op(greater, x, y)
	case "<=":
		return b.not(b.op(greater, x, y))
	}
	return b.not(b.op(less, x, y))
}

func (b *builder) userOperator(op string, operands ...value) value {
	functions := b.scope.Attached(operands[0].typ, op, b.version)
	if len(functions) == 0 {
		b.fail("%s does not apply to %s", op, operands[0].typ)
	}
	return b.callDeclared(&entity{name: op, symbols: symbolsOf(functions)}, operands, nil)
}
