package parser

import "github.com/antlr4-go/antlr/v4"

// cursor is what ANTLR's character and token streams have in common.
type cursor struct{ index int }

func (c *cursor) Consume()       { c.index++ }
func (c *cursor) Index() int     { return c.index }
func (c *cursor) Seek(index int) { c.index = index }
func (c *cursor) Mark() int      { return -1 }
func (c *cursor) Release(int)    {}

// byteStream feeds the lexer with bytes, so that offsets are those of the saved file.
type byteStream struct {
	cursor
	text string
}

// maxCachedByte is the last character for which the lexer remembers its transitions.
const maxCachedByte = 127

func (s *byteStream) LA(ahead int) int {
	at := s.index + ahead - 1
	if at >= len(s.text) {
		return antlr.TokenEOF
	}
	return int(min(s.text[at], maxCachedByte))
}

func (s *byteStream) Size() int                      { return len(s.text) }
func (s *byteStream) GetSourceName() string          { return "" }
func (s *byteStream) GetText(start, stop int) string { return s.text[start : stop+1] }

func (s *byteStream) GetTextFromTokens(start, end antlr.Token) string {
	return s.GetText(start.GetStart(), end.GetStop())
}

func (s *byteStream) GetTextFromInterval(i antlr.Interval) string { return s.GetText(i.Start, i.Stop) }

// token is a small antlr.Token without pointers, which the garbage collector need not scan.
type token struct{ kind, start, end, index int32 }

func (t *token) GetTokenType() int                           { return int(t.kind) }
func (t *token) GetStart() int                               { return int(t.start) }
func (t *token) GetStop() int                                { return int(t.end) - 1 }
func (t *token) GetTokenIndex() int                          { return int(t.index) }
func (t *token) SetTokenIndex(index int)                     { t.index = int32(index) }
func (t *token) GetChannel() int                             { return antlr.TokenDefaultChannel }
func (t *token) GetLine() int                                { return 0 }
func (t *token) GetColumn() int                              { return 0 }
func (t *token) GetText() string                             { return "" }
func (t *token) SetText(string)                              {}
func (t *token) String() string                              { return "" }
func (t *token) GetSource() *antlr.TokenSourceCharStreamPair { return nil }
func (t *token) GetTokenSource() antlr.TokenSource           { return nil }
func (t *token) GetInputStream() antlr.CharStream            { return nil }

// tokenStream feeds the parser. Its last token is the end of the file.
type tokenStream struct {
	cursor
	tokens []token
	// furthest is where a prediction that has looked ahead and failed came to a stop.
	furthest int
}

func (s *tokenStream) Consume() {
	s.index++
	s.furthest = max(s.furthest, s.index)
}

func (s *tokenStream) LA(ahead int) int {
	return int(s.tokens[min(s.index+ahead-1, len(s.tokens)-1)].kind)
}

func (s *tokenStream) LT(ahead int) antlr.Token {
	if ahead > 0 {
		ahead--
	}
	return s.Get(s.index + ahead)
}

func (s *tokenStream) Get(index int) antlr.Token {
	return &s.tokens[max(0, min(index, len(s.tokens)-1))]
}

func (s *tokenStream) Size() int                                       { return len(s.tokens) }
func (s *tokenStream) Reset()                                          { s.index = 0 }
func (s *tokenStream) GetSourceName() string                           { return "" }
func (s *tokenStream) GetTokenSource() antlr.TokenSource               { return nil }
func (s *tokenStream) SetTokenSource(antlr.TokenSource)                {}
func (s *tokenStream) GetAllText() string                              { return "" }
func (s *tokenStream) GetTextFromInterval(antlr.Interval) string       { return "" }
func (s *tokenStream) GetTextFromRuleContext(antlr.RuleContext) string { return "" }
func (s *tokenStream) GetTextFromTokens(_, _ antlr.Token) string       { return "" }
