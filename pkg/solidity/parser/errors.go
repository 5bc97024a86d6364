package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/source"
)

// stopAtError words the first syntax error and panics with it.
type stopAtError struct {
	*antlr.DefaultErrorStrategy
	*builder
}

// Sync runs before each decision, and so after each item of a list.
func (s *stopAtError) Sync(p antlr.Parser) { s.harvest(p.GetParserRuleContext()) }

func (s *stopAtError) ReportMatch(antlr.Parser) {}

func (s *stopAtError) RecoverInline(p antlr.Parser) antlr.Token {
	panic(s.describe(p, p.GetCurrentToken()))
}

func (s *stopAtError) ReportError(p antlr.Parser, _ antlr.RecognitionException) {
	stream := p.GetTokenStream().(*tokenStream)
	panic(s.describe(p, stream.Get(stream.furthest)))
}

func (s *stopAtError) describe(p antlr.Parser, found antlr.Token) *source.Error {
	// "f() g()" has got as far as a declaration of g, but the fault is the missing semicolon.
	for parent := antlr.Tree(p.GetParserRuleContext()); parent != nil; parent = parent.GetParent() {
		if statement, ok := parent.(*gen.StatementContext); ok && statement.GetFirst() != nil {
			if first := statement.GetFirst(); first.GetName() != nil {
				s.local(first.GetSubject(), first.GetLocation(), first.GetName())
			}
		}
	}
	expected := expectation(p)
	switch {
	case found != p.GetCurrentToken():
		return source.Errorf(source.Syntax, s.span(found, found), "unexpected %s", s.quote(found))
	case expected == "';'":
		return s.missingSemicolon(found)
	}
	return source.Errorf(source.Syntax, s.span(found, found), "expected %s, found %s", expected, s.quote(found))
}

func expectation(p antlr.Parser) string {
	switch p.GetParserRuleContext().(type) {
	case *gen.SourceUnitContext:
		return "a pragma, an import, a contract or another definition"
	case *gen.OperandContext, *gen.ExpressionContext, *gen.YulExpressionContext:
		return "an expression"
	case *gen.StatementContext:
		if p.GetParserRuleContext().GetStart() == p.GetCurrentToken() {
			return "a statement"
		}
	case *gen.TypeNameContext:
		return "a type"
	}
	var names []string
	for _, interval := range p.GetExpectedTokens().GetIntervals() {
		for kind := max(interval.Start, 1); kind < interval.Stop; kind++ {
			names = append(names, tokenName(p, kind))
		}
	}
	const mostNames = 3
	for _, closer := range []string{"';'", "')'", "']'", "'}'", "'{'", "a name"} {
		if len(names) > mostNames && slices.Contains(names, closer) {
			return closer
		}
	}
	return strings.Join(names, " or ")
}

func tokenName(p antlr.Parser, kind int) string {
	switch kind {
	case gen.SolidityLexerIdentifier:
		return "a name"
	case gen.SolidityLexerTextString, gen.SolidityLexerHexString:
		return "a string"
	case gen.SolidityLexerElementaryType:
		return "a type"
	}
	if literals := p.GetLiteralNames(); kind < len(literals) && literals[kind] != "" {
		return literals[kind]
	}
	return "a " + strings.ToLower(p.GetSymbolicNames()[kind])
}

// missingSemicolon points at the token before found, which is on the line that lacks it.
func (b *builder) missingSemicolon(found antlr.Token) *source.Error {
	previous := &b.tokens[max(0, found.GetTokenIndex()-1)]
	return source.Errorf(source.Syntax, b.span(previous, previous),
		"expected ';' after %s, found %s", b.quote(previous), b.quote(found))
}

func (b *builder) quote(t antlr.Token) string {
	if t.GetTokenType() == antlr.TokenEOF {
		return "the end of the file"
	}
	quoted := fmt.Sprintf("%+.40q", b.text(t))
	return "'" + quoted[1:len(quoted)-1] + "'"
}

func syntaxError(span source.Span, message string) *source.Error {
	return &source.Error{Code: source.Syntax, Span: span, Message: message}
}
