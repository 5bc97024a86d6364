package semantic

import (
	"fmt"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"symexplainer/grammar/rules"
)

// The limits on a pack, far above what a standard needs.
const (
	maxPackBytes = 1 << 20
	maxDepth     = 500
	// maxNodes bounds an expression with its definitions expanded.
	maxNodes = 50_000
)

// Error is a mistake in a pack.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Pos.File, e.Pos.Line, e.Pos.Column, e.Message)
}

// failAt stops the parser or the checker at its first error. catch returns that error.
func failAt(pos Pos, format string, args ...any) {
	panic(&Error{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func catch(err *error) {
	switch stop := recover().(type) {
	case nil:
	case *Error:
		*err = stop
	default:
		panic(stop)
	}
}

// shift returns the place of a token of a text that starts at p.
func (p Pos) shift(token antlr.Token) Pos {
	if token.GetLine() == 1 {
		return Pos{p.File, p.Line, p.Column + token.GetColumn()}
	}
	return Pos{p.File, p.Line + token.GetLine() - 1, token.GetColumn() + 1}
}

// draft is a pack that is parsed and not yet checked.
type draft struct {
	id, text string
	origin   Pos
	tree     rules.IPackContext
}

func parseDraft(name, text string) (d *draft, err error) {
	defer catch(&err)
	origin := Pos{File: name, Line: 1, Column: 1}
	if len(text) > maxPackBytes {
		failAt(origin, "the pack is larger than %d bytes", maxPackBytes)
	}
	text = strings.TrimPrefix(text, "\ufeff")
	tree := newParser(text, origin).Pack()
	return &draft{id: tree.Name().GetText(), text: text, origin: origin, tree: tree}, nil
}

func newParser(text string, origin Pos) *rules.RulesParser {
	lexer := rules.NewRulesLexer(antlr.NewInputStream(text))
	parser := rules.NewRulesParser(antlr.NewCommonTokenStream(lexer, antlr.TokenDefaultChannel))
	parser.RemoveErrorListeners()
	parser.SetErrorHandler(&firstError{DefaultErrorStrategy: antlr.NewDefaultErrorStrategy(), origin: origin})
	parser.GetInterpreter().SetPredictionMode(antlr.PredictionModeSLL)
	return parser
}

// firstError is an error strategy that never recovers.
type firstError struct {
	*antlr.DefaultErrorStrategy
	origin Pos
	steps  int
}

// Sync runs before each decision, which makes it the place to bound the nesting.
func (s *firstError) Sync(parser antlr.Parser) {
	if s.steps++; s.steps%256 != 0 {
		return
	}
	depth := 0
	for node := antlr.Tree(parser.GetParserRuleContext()); node != nil; node = node.GetParent() {
		if depth++; depth > maxDepth {
			failAt(s.origin.shift(parser.GetCurrentToken()), "the expression is nested too deeply")
		}
	}
}

func (s *firstError) ReportError(parser antlr.Parser, _ antlr.RecognitionException) { s.stop(parser) }

func (s *firstError) RecoverInline(parser antlr.Parser) antlr.Token {
	s.stop(parser)
	return nil
}

func (s *firstError) stop(parser antlr.Parser) {
	token := parser.GetCurrentToken()
	found := fmt.Sprintf("%.40q", token.GetText())
	switch {
	case token.GetTokenType() == antlr.TokenEOF:
		found = "the end of the text"
	case token.GetText() == `"`:
		failAt(s.origin.shift(token), "the string does not end on its line")
	}
	failAt(s.origin.shift(token), "expected %s, found %s", expectation(parser), found)
}

func expectation(parser antlr.Parser) string {
	var words []string
	for _, interval := range parser.GetExpectedTokens().GetIntervals() {
		for kind := interval.Start; kind < interval.Stop; kind++ {
			switch {
			case kind == antlr.TokenEOF:
				if _, inStory := parser.GetParserRuleContext().(*rules.PlaceholderContext); inStory {
					return "'}'"
				}
				return "an operator or a keyword that starts a statement"
			case kind == rules.RulesParserWord:
				if _, isExpression := parser.GetParserRuleContext().(*rules.ExpressionContext); isExpression {
					return "an expression"
				}
				return "a name"
			case kind < len(parser.GetLiteralNames()) && parser.GetLiteralNames()[kind] != "":
				words = append(words, parser.GetLiteralNames()[kind])
			default:
				words = append(words, "a "+strings.ToLower(parser.GetSymbolicNames()[kind]))
			}
		}
	}
	return strings.Join(words, " or ")
}

// keyword returns the first word of a piece of syntax.
func keyword(node antlr.ParserRuleContext) string { return node.GetStart().GetText() }

// unquote returns the text of a string, in which a backslash makes the next character literal.
func unquote(node antlr.TerminalNode) string {
	text := node.GetText()
	return unescape(text[1 : len(text)-1])
}

func unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, escaped := strings.Cut(text, `\`)
		if !escaped || after == "" {
			return plain.String() + before
		}
		plain.WriteString(before)
		plain.WriteByte(after[0])
		text = after[1:]
	}
}

// Quote writes text as a string of the rule language, on one line.
func Quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Join(strings.Fields(text), " ")) + `"`
}
