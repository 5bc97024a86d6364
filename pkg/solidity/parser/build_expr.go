package parser

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/ast"
)

func (b *builder) expression(c gen.IExpressionContext) ast.Expr {
	if c == nil {
		return nil
	}
	rest := operatorChain{b, c.GetOperators(), c.GetOperands()}
	e := rest.climb(b.operand(c.GetHead()), 0)
	switch {
	case c.GetThen() != nil:
		return &ast.Conditional{At: b.at(c), Cond: e, Then: b.expression(c.GetThen()), Else: b.expression(c.GetOtherwise())}
	case c.GetAssign() != nil:
		op := strings.TrimSuffix(b.text(c.GetAssign()), "=")
		return &ast.Assign{At: b.at(c), Op: op, Target: e, Value: b.expression(c.GetValue())}
	}
	return e
}

// operatorChain is the part of "a + b * c" that is not yet in the tree.
type operatorChain struct {
	*builder
	operators []antlr.Token
	operands  []gen.IOperandContext
}

// climb extends left with every operator that binds tighter than floor.
func (c *operatorChain) climb(left ast.Expr, floor int) ast.Expr {
	for len(c.operators) > 0 {
		op := c.text(c.operators[0])
		level := precedence(op)
		if level <= floor {
			break
		}
		right := c.operand(c.operands[0])
		c.operators, c.operands = c.operators[1:], c.operands[1:]
		if op == "**" {
			level--
		}
		right = c.climb(right, level)
		left = &ast.Binary{At: between(left, right), Op: op, X: left, Y: right}
	}
	return left
}

// loosestFirst lists the binary operators by precedence.
var loosestFirst = [...][]string{
	{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"|"}, {"^"}, {"&"}, {"<<", ">>"},
	{"+", "-"}, {"*", "/", "%"}, {"**"},
}

func precedence(op string) int {
	return 1 + slices.IndexFunc(loosestFirst[:], func(level []string) bool { return slices.Contains(level, op) })
}

func (b *builder) operand(c gen.IOperandContext) ast.Expr {
	var e ast.Expr
	suffixes := c.GetSuffixes()
	switch other := c.GetOther(); {
	case other == nil:
		e = b.ident(c.GetName())
	case other.GetCreated() != nil:
		e, suffixes = b.creation(other, suffixes)
	default:
		e = b.primary(other)
	}
	for _, suffix := range suffixes {
		e = b.suffix(e, suffix)
	}
	for _, prefix := range slices.Backward(c.GetPrefixes()) {
		e = &ast.Unary{At: between(b.atToken(prefix), e), Op: b.text(prefix), X: e}
	}
	return e
}

// creation takes the suffixes that belong to the type in "new A.B[](n)", and returns the others.
func (b *builder) creation(c gen.IPrimaryContext, suffixes []gen.ISuffixContext) (ast.Expr, []gen.ISuffixContext) {
	name := b.ident(c.GetCreated())
	var t ast.Expr = name
	if c.GetCreated().GetTokenType() == gen.SolidityLexerElementaryType {
		t = &ast.Elementary{At: name.At, Name: name.Name}
	}
	for ; len(suffixes) > 0; suffixes = suffixes[1:] {
		if opener := b.text(suffixes[0].GetStart()); opener != "." && opener != "[" {
			break
		}
		t = b.suffix(t, suffixes[0])
	}
	return &ast.New{At: between(b.at(c), t), Type: t}, suffixes
}

func (b *builder) suffix(x ast.Expr, c gen.ISuffixContext) ast.Expr {
	at := between(x, b.at(c))
	switch {
	case c.GetMember() != nil:
		return &ast.Member{At: at, X: x, Name: b.ident(c.GetMember())}
	case c.GetArgs() != nil:
		call := &ast.Call{At: at, Callee: x, Args: each(c.GetArgs().GetValues(), b.expression)}
		if named := c.GetArgs().GetNamed(); named != nil {
			call.Names, call.Args = b.namedValues(named)
		}
		return call
	case c.GetSettings() != nil:
		names, values := b.namedValues(c.GetSettings())
		return &ast.Options{At: at, X: x, Names: names, Values: values}
	case c.GetStep() != nil:
		return &ast.Unary{At: at, Op: b.text(c.GetStep()), X: x, Postfix: true}
	case c.GetColon() != nil:
		return &ast.Slice{At: at, X: x, Low: b.expression(c.GetLow()), High: b.expression(c.GetHigh())}
	}
	return &ast.Index{At: at, X: x, Index: b.expression(c.GetLow())}
}

func (b *builder) namedValues(c gen.INamedValuesContext) ([]*ast.Ident, []ast.Expr) {
	return each(c.GetNames(), b.ident), each(c.GetValues(), b.expression)
}

func (b *builder) primary(c gen.IPrimaryContext) ast.Expr {
	at := b.at(c)
	switch {
	case c.GetNumber() != nil:
		return &ast.Number{At: at, Text: b.text(c.GetNumber()), Unit: b.text(c.GetUnit())}
	case c.GetBoolean() != nil:
		return &ast.Bool{At: at, Value: b.text(c.GetBoolean()) == "true"}
	case c.GetTexts() != nil:
		return &ast.String{At: at, Value: strings.Join(each(c.GetTexts(), b.unquote), "")}
	case c.GetBuiltin() != nil:
		return b.builtinType(c.GetBuiltin())
	case c.GetElements() != nil:
		return &ast.Array{At: at, Items: each(c.GetElements(), b.expression)}
	}
	items := each(c.GetComponents(), b.component)
	if len(items) == 1 && items[0] == nil {
		items = nil
	}
	return &ast.Tuple{At: at, Items: items}
}

func (b *builder) component(c gen.IComponentContext) ast.Expr {
	if name := c.GetName(); name != nil {
		panic(syntaxError(b.span(name, name), "expected ')', found "+b.quote(name)))
	}
	return b.expression(c.GetValue())
}

// unquote returns the bytes that a string or a hex literal means.
func (b *builder) unquote(t antlr.Token) string {
	text := b.text(t)
	text = text[strings.IndexAny(text, `"'`)+1 : len(text)-1]
	if t.GetTokenType() == gen.SolidityLexerHexString {
		data, err := hex.DecodeString(strings.ReplaceAll(text, "_", ""))
		if err != nil {
			panic(syntaxError(b.span(t, t), "a hex literal needs an even number of digits"))
		}
		return string(data)
	}
	var value strings.Builder
	for {
		plain, escaped, found := strings.Cut(text, `\`)
		value.WriteString(plain)
		if !found {
			return value.String()
		}
		text = unescape(&value, text[len(plain):], escaped)
	}
}

// unescape writes what the escape at the start of text means, and returns what follows it.
func unescape(value *strings.Builder, text, afterBackslash string) string {
	if afterBackslash[0] == '\r' || afterBackslash[0] == '\n' {
		return strings.TrimPrefix(strings.TrimPrefix(afterBackslash, "\r"), "\n")
	}
	char, isRune, rest, err := strconv.UnquoteChar(text, 0)
	switch {
	case err != nil:
		value.WriteByte(afterBackslash[0])
		return afterBackslash[1:]
	case isRune:
		value.WriteRune(char)
	default:
		value.WriteByte(byte(char))
	}
	return rest
}
