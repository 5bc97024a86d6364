package parser

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/ast"
)

// block takes the harvested statements of a Solidity or a Yul block.
func (b *builder) block(c antlr.ParserRuleContext) *ast.Block {
	defer delete(b.statements, c)
	return &ast.Block{At: b.at(c), Stmts: b.statements[c]}
}

func (b *builder) statement(c gen.IStatementContext) ast.Stmt {
	if c == nil {
		return nil
	}
	at, value := b.at(c), b.expression(c.GetValue())
	switch keyword := b.text(c.GetKeyword()); keyword {
	case "unchecked":
		return &ast.Block{At: at, Stmts: b.block(c.GetBody()).Stmts, Unchecked: true}
	case "if":
		return &ast.If{At: at, Cond: value, Then: b.statement(c.GetThen()), Else: b.statement(c.GetOtherwise())}
	case "for", "while":
		loop := &ast.For{At: at, Cond: value}
		if first := c.GetFirst(); first != nil {
			loop.Init = b.simpleStatement(first, b.at(first))
		}
		if post := c.GetPost(); post != nil {
			loop.Post = &ast.ExprStmt{At: b.at(post), X: b.expression(post)}
		}
		loop.Body = b.statement(c.GetThen())
		return loop
	case "do":
		return &ast.DoWhile{At: at, Body: b.statement(c.GetThen()), Cond: value}
	case "try":
		return &ast.Try{
			At: at, Call: asCall(value), Returns: b.parameters(c.GetResults()),
			Body: b.block(c.GetBody()), Catches: each(c.GetCatches(), b.catchClause),
		}
	case "assembly":
		return &ast.Assembly{At: at, Body: b.block(c.GetAssembly())}
	case "return":
		return &ast.Return{At: at, Value: value}
	case "emit":
		return &ast.Emit{At: at, Call: asCall(value)}
	case "revert":
		return &ast.Revert{At: at, Call: asCall(value)}
	case "break", "continue", "throw":
		return &ast.Jump{At: at, Kind: ast.JumpKind(keyword)}
	}
	if c.GetBody() != nil {
		return b.block(c.GetBody())
	}
	return b.simpleStatement(c.GetFirst(), at)
}

func asCall(e ast.Expr) *ast.Call {
	call, ok := ast.Unparen(e).(*ast.Call)
	if !ok {
		panic(syntaxError(e.Place(), "expected a call"))
	}
	return call
}

func (b *builder) catchClause(c gen.ICatchClauseContext) *ast.Catch {
	return &ast.Catch{At: b.at(c), Name: b.text(c.GetName()), Params: b.parameters(c.GetParams()), Body: b.block(c.GetBody())}
}

func (b *builder) simpleStatement(c gen.ISimpleStatementContext, at ast.At) ast.Stmt {
	subject := c.GetSubject()
	switch {
	case c.GetIsVar() != nil:
		return &ast.Declare{At: at, Variables: untypedVariables(b.operand(c.GetHead())), Value: b.expression(c.GetValue())}
	case c.GetName() != nil:
		variable := b.local(subject, c.GetLocation(), c.GetName())
		return &ast.Declare{At: at, Variables: []*ast.Variable{variable}, Value: b.expression(c.GetValue())}
	case b.declaresTuple(subject):
		variables := each(subject.GetHead().GetOther().GetComponents(), b.tupleVariable)
		return &ast.Declare{At: at, Variables: variables, Value: b.expression(subject.GetValue())}
	}
	return &ast.ExprStmt{At: at, X: b.expression(subject)}
}

func (b *builder) declaresTuple(c gen.IExpressionContext) bool {
	head := c.GetHead()
	if head.GetOther() == nil || b.text(c.GetAssign()) != "=" ||
		len(c.GetOperands())+len(head.GetPrefixes())+len(head.GetSuffixes()) > 0 {
		return false
	}
	return slices.ContainsFunc(head.GetOther().GetComponents(), func(c gen.IComponentContext) bool {
		return c.GetName() != nil
	})
}

func (b *builder) tupleVariable(c gen.IComponentContext) *ast.Variable {
	if c.GetValue() == nil {
		return nil
	}
	if c.GetName() == nil {
		panic(syntaxError(b.at(c).Span, "expected a type and a name, as in the rest of this declaration"))
	}
	return b.local(c.GetValue(), c.GetLocation(), c.GetName())
}

func (b *builder) local(typ gen.IExpressionContext, location, name antlr.Token) *ast.Variable {
	t := b.expression(typ)
	if !isType(t) {
		panic(b.missingSemicolon(name))
	}
	return &ast.Variable{At: between(t, b.atToken(name)), Type: t, Name: b.ident(name), Location: ast.Location(b.text(location))}
}

func isType(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Elementary, *ast.Ident, *ast.Mapping, *ast.FunctionType:
		return true
	case *ast.Member:
		return isType(e.X)
	case *ast.Index:
		return isType(e.X)
	}
	return false
}

func untypedVariables(names ast.Expr) []*ast.Variable {
	items := []ast.Expr{names}
	if tuple, ok := names.(*ast.Tuple); ok {
		items = tuple.Items
	}
	return each(items, func(item ast.Expr) *ast.Variable {
		if item == nil {
			return nil
		}
		name, ok := item.(*ast.Ident)
		if !ok {
			panic(syntaxError(item.Place(), "expected a name after 'var'"))
		}
		return &ast.Variable{At: name.At, Name: name}
	})
}

func (b *builder) yulStatement(c gen.IYulStatementContext) ast.Stmt {
	at, names, value := b.at(c), b.yulNames(c.GetNames()), b.yulExpression(c.GetValue())
	var body *ast.Block
	if c.GetBody() != nil {
		body = b.block(c.GetBody())
	}
	switch keyword := b.text(c.GetKeyword()); keyword {
	case "let":
		return &ast.YulAssign{At: at, Let: true, Names: names, Value: value}
	case "if":
		return &ast.If{At: at, Cond: value, Then: body}
	case "for":
		return &ast.For{At: at, Init: b.block(c.GetFirst()), Cond: value, Post: b.block(c.GetPost()), Body: body}
	case "switch":
		return &ast.YulSwitch{At: at, Value: value, Cases: each(c.GetCases(), b.yulCase)}
	case "function":
		return &ast.YulFunction{At: at, Name: b.yulName(c.GetName()), Params: names, Returns: b.yulNames(c.GetResults()), Body: body}
	case "break", "continue", "leave":
		return &ast.Jump{At: at, Kind: ast.JumpKind(keyword)}
	}
	subject := b.yulExpression(c.GetSubject())
	switch {
	case body != nil:
		return body
	case c.GetLabel() != nil:
		return &ast.YulLabel{At: at}
	case value == nil:
		return &ast.ExprStmt{At: at, X: subject}
	}
	first, ok := subject.(*ast.Ident)
	if !ok {
		panic(syntaxError(subject.Place(), "expected a variable before ':='"))
	}
	return &ast.YulAssign{At: at, Names: append([]*ast.Ident{first}, names...), Value: value}
}

func (b *builder) yulCase(c gen.IYulCaseContext) *ast.YulCase {
	return &ast.YulCase{At: b.at(c), Value: b.yulExpression(c.GetValue()), Body: b.block(c.GetBody())}
}

func (b *builder) yulNames(c gen.IYulNamesContext) []*ast.Ident {
	if c == nil {
		return nil
	}
	return each(c.GetNames(), b.yulName)
}

func (b *builder) yulName(c gen.IPathContext) *ast.Ident {
	return &ast.Ident{At: b.at(c), Name: strings.Join(each(c.GetNames(), b.text), ".")}
}

func (b *builder) yulExpression(c gen.IYulExpressionContext) ast.Expr {
	if c == nil {
		return nil
	}
	at, literal := b.at(c), c.GetLiteral()
	switch {
	case c.GetOpen() != nil:
		return &ast.Call{At: at, Callee: b.yulName(c.GetName()), Args: each(c.GetArgs(), b.yulExpression)}
	case literal == nil:
		return b.yulName(c.GetName())
	}
	switch literal.GetTokenType() {
	case gen.SolidityLexerNumber:
		return &ast.Number{At: at, Text: b.text(literal)}
	case gen.SolidityLexerTextString, gen.SolidityLexerHexString:
		return &ast.String{At: at, Value: b.unquote(literal)}
	}
	return &ast.Bool{At: at, Value: b.text(literal) == "true"}
}
