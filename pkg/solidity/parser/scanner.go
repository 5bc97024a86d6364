package parser

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/source"
)

// lex yields every token of a file, comments and white space included.
func lex(file *source.File) iter.Seq[token] {
	return func(yield func(token) bool) {
		input := &byteStream{text: file.Text}
		input.index = len(file.Text) - len(strings.TrimPrefix(file.Text, source.ByteOrderMark))
		lexer := gen.NewSolidityLexer(input)
		for input.index < len(file.Text) {
			start := input.index
			kind := lexer.Interpreter.Match(input, antlr.LexerDefaultMode)
			if !yield(token{kind: int32(kind), start: int32(start), end: int32(input.index)}) {
				return
			}
		}
	}
}

// lookahead is how many tokens after a word decide whether it is a keyword.
const lookahead = 2

// scanner prepares the tokens for the parser.
type scanner struct {
	file   *source.File
	tokens []token
	// settled counts the tokens that have their final kind and have passed the nesting check.
	settled  int
	keywords keywordContext
	nesting  nesting
}

func scan(file *source.File) ([]token, *source.Error) {
	s := &scanner{file: file, tokens: make([]token, 0, len(file.Text)/8)}
	for t := range lex(file) {
		switch t.kind {
		case gen.SolidityLexerSpace, gen.SolidityLexerComment:
			continue
		case gen.SolidityLexerOpenComment, gen.SolidityLexerStray:
			return nil, s.badToken(t)
		case gen.SolidityLexerPragma:
			if strings.Contains(s.span(t).Text(), "{") {
				return nil, syntaxError(s.span(t), "expected ';' at the end of this pragma")
			}
		}
		if len(s.tokens) == MaxTokens {
			return nil, source.Errorf(source.Limit, s.span(t), "the file has more than the limit of %d words and symbols", MaxTokens)
		}
		t.index = int32(len(s.tokens))
		s.tokens = append(s.tokens, t)
		if err := s.settle(len(s.tokens) - lookahead); err != nil {
			return nil, err
		}
	}
	if err := s.settle(len(s.tokens)); err != nil {
		return nil, err
	}
	end := int32(len(strings.TrimRight(file.Text, " \t\r\n")))
	return append(s.tokens, token{kind: antlr.TokenEOF, start: end, end: end, index: int32(len(s.tokens))}), nil
}

func (s *scanner) settle(count int) *source.Error {
	for ; s.settled < count; s.settled++ {
		t := &s.tokens[s.settled]
		s.classify(t)
		if s.nesting.add(t.kind, s.text(0), s.text(1), s.keywords.yulDepth > 0) > MaxNesting {
			return source.Errorf(source.Limit, s.span(*t), "the code is nested more than %d levels deep", MaxNesting)
		}
	}
	return nil
}

// text returns a token near the one being settled, or "" beyond the ends of the file.
func (s *scanner) text(offset int) string {
	at := s.settled + offset
	if at < 0 || at >= len(s.tokens) {
		return ""
	}
	return s.span(s.tokens[at]).Text()
}

func (s *scanner) span(t token) source.Span {
	return source.Span{File: s.file, Start: t.start, End: t.end}
}

func (s *scanner) badToken(t token) *source.Error {
	span := s.span(t)
	char, _ := utf8.DecodeRuneInString(s.file.Text[t.start:])
	switch {
	case strings.Contains(s.file.Text, "\x00"):
		return source.Errorf(source.Binary, source.Span{File: s.file},
			"the file holds NUL bytes, so it is binary or UTF-16 and not Solidity text")
	case t.kind == gen.SolidityLexerOpenComment:
		return source.Errorf(source.Syntax, span, "this comment is never closed")
	case char == '"' || char == '\'':
		return source.Errorf(source.Syntax, span, "this string is not closed on its line")
	case char == utf8.RuneError:
		return source.Errorf(source.Syntax, span, "unexpected byte 0x%02x", span.Text()[0])
	}
	return source.Errorf(source.Syntax, span, "unexpected character %+q", char)
}

// nesting bounds the depth of the tree from the tokens alone, before anything recurses.
type nesting struct {
	// open has the depth just inside each open bracket.
	open  []bracket
	depth int
}

type bracket struct {
	depth   int
	isBlock bool
}

// add takes the next token and returns the depth at it.
func (n *nesting) add(kind int32, text, next string, inYul bool) int {
	switch text {
	case "(", "[", "{":
		n.depth++
		n.open = append(n.open, bracket{n.depth, text == "{" && kind != gen.SolidityParserOptionsBrace})
	case ")", "]", "}":
		if len(n.open) == 0 {
			break
		}
		closed := n.open[len(n.open)-1]
		n.open, n.depth = n.open[:len(n.open)-1], closed.depth
		if inYul && next != "case" || !inYul && closed.isBlock && next != "else" {
			n.restart()
		}
	case ",", ";":
		if next != "else" {
			n.restart()
		}
	case "else", "do", "delete":
		n.depth++
	default:
		if !inYul && !isWord(text) && kind != gen.SolidityLexerNumber && kind != gen.SolidityLexerTextString {
			n.depth++
		}
	}
	return n.depth
}

func (n *nesting) restart() {
	n.depth = 0
	if len(n.open) > 0 {
		n.depth = n.open[len(n.open)-1].depth
	}
}
