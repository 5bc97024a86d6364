package semantic

import (
	"math/big"

	"github.com/antlr4-go/antlr/v4"

	"symexplainer/grammar/rules"
	"symexplainer/pkg/solidity/abi"
)

// maxConstantBits bounds a literal and a folded power.
const maxConstantBits = 1024

func (t Type) String() string {
	return [...]string{"a boolean", "a number", "an address", "text", "a list", "an event or a hook call"}[t]
}

func typeOf(declared *abi.Type) Type {
	switch declared.Kind {
	case abi.Bool:
		return Bool
	case abi.Address:
		return Address
	case abi.Bytes, abi.String:
		return Text
	case abi.Slice:
		return List
	default:
		return Number
	}
}

func isNumeric(t Type) bool { return t == Number || t == Address }

func fits(have, want Type) bool { return have == want || isNumeric(have) && isNumeric(want) }

// declaredType returns the ABI type of an expression that has one, or else nil.
func declaredType(expr Expr) *abi.Type {
	switch e := expr.(type) {
	case *Ref:
		return e.Variable.ABI
	case *Call:
		return e.Decl.Returns[e.Result].Type
	case *Member:
		if e.Param >= 0 {
			return e.Record.Decl.Params[e.Param].Type
		}
	case *Old:
		return declaredType(e.X)
	case *During:
		return declaredType(e.X)
	case *Let:
		return declaredType(e.Body)
	}
	return nil
}

// want checks that an expression can stand where a type is needed.
func (c *checker) want(want Type, expr Expr, node syntax) Expr {
	if have := expr.Info().Type; !fits(have, want) {
		c.fail(node, "expected %s, found %s", want, have)
	}
	return expr
}

func (c *checker) typed(want Type, node rules.IExpressionContext) Expr {
	return c.want(want, c.expression(node), node)
}

func (c *checker) number(node rules.IExpressionContext) Expr {
	expr := c.typed(Number, node)
	if expr.Info().Type == Address {
		c.fail(node, "expected a number, found an address")
	}
	return expr
}

// outermost checks an expression that is part of no other.
func (c *checker) outermost(node rules.IExpressionContext) Expr {
	c.usage = Usage{}
	return c.expression(node)
}

func (c *checker) count(node syntax, more Usage) {
	c.usage.OfCall = c.usage.OfCall || more.OfCall
	if c.usage.Nodes += more.Nodes; c.usage.Nodes > maxNodes {
		c.fail(node, "the expression has more than %d parts once its definitions are expanded", maxNodes)
	}
}

func (c *checker) expression(node rules.IExpressionContext) Expr {
	c.count(node, Usage{Nodes: 1})
	if c.depth++; c.depth > maxDepth {
		c.fail(node, "the expression is nested too deeply")
	}
	var expr Expr
	switch first := node.GetChild(0).(type) {
	case *rules.PrimaryContext:
		expr = c.primary(first)
	case antlr.TerminalNode:
		expr = c.prefix(first.GetText(), node)
	default:
		expr = c.infix(node.GetChild(1).(antlr.TerminalNode).GetText(), node)
	}
	c.depth--
	return expr
}

func (c *checker) prefix(op string, node rules.IExpressionContext) Expr {
	pos := c.pos(node)
	switch op {
	case "can":
		return &Probe{Node: Node{Bool, pos}, Name: op, Call: c.callOnly(node.Primary(), op)}
	case "old":
		c.usage.OfCall = true
		x := c.expression(node.Expression(0))
		return &Old{Node: Node{x.Info().Type, pos}, X: x}
	case "not":
		return &Not{Node: Node{Bool, pos}, X: c.typed(Bool, node.Expression(0))}
	default:
		zero := &Literal{Node: Node{Number, pos}, Value: new(big.Int)}
		return &Binary{Node: zero.Node, Op: "-", X: zero, Y: c.number(node.Expression(0))}
	}
}

func (c *checker) infix(op string, node rules.IExpressionContext) Expr {
	left, right := node.Expression(0), node.Expression(1)
	result := &Binary{Node: Node{Bool, c.pos(node)}, Op: op}
	switch op {
	case "?":
		choice := &Choice{Node: result.Node, Cond: c.typed(Bool, left)}
		choice.Then, choice.Else, choice.Type = c.alike(right, node.Expression(2))
		return choice
	case "**":
		return c.power(left, right)
	case "else":
		result.X, result.Y, result.Type = c.alike(left, right)
	case "==", "!=":
		result.X, result.Y, _ = c.alike(left, right)
	case "and", "or", "implies":
		result.X, result.Y = c.typed(Bool, left), c.typed(Bool, right)
	case "<", "<=", ">", ">=":
		result.X, result.Y = c.typed(Number, left), c.typed(Number, right)
	default:
		result.X, result.Y, result.Type = c.number(left), c.number(right), Number
	}
	return result
}

// alike checks two expressions of one type. A number beside an address is taken for one.
func (c *checker) alike(left, right rules.IExpressionContext) (x, y Expr, common Type) {
	x = c.expression(left)
	y = c.typed(x.Info().Type, right)
	if y.Info().Type == Address {
		return x, y, Address
	}
	return x, y, x.Info().Type
}

func (c *checker) power(left, right rules.IExpressionContext) Expr {
	base, exponent := c.constant(c.number(left), left), c.constant(c.number(right), right)
	if exponent.Sign() < 0 || exponent.Cmp(big.NewInt(maxConstantBits)) > 0 {
		c.fail(right, "the exponent must be from 0 to %d", maxConstantBits)
	}
	return c.literal(left, new(big.Int).Exp(base, exponent, nil))
}

func (c *checker) constant(expr Expr, node syntax) *big.Int {
	switch e := expr.(type) {
	case *Literal:
		return e.Value
	case *Binary:
		var fold func(z, x, y *big.Int) *big.Int
		switch e.Op {
		case "+":
			fold = (*big.Int).Add
		case "-":
			fold = (*big.Int).Sub
		case "*":
			fold = (*big.Int).Mul
		}
		if fold != nil {
			return c.literal(node, fold(new(big.Int), c.constant(e.X, node), c.constant(e.Y, node))).Value
		}
	}
	c.fail(node, "`**` works only between constants")
	return nil
}

func (c *checker) literal(node syntax, value *big.Int) *Literal {
	if value.BitLen() > maxConstantBits {
		c.fail(node, "the number has more than %d bits", maxConstantBits)
	}
	return &Literal{Node: Node{Number, c.pos(node)}, Value: value}
}
