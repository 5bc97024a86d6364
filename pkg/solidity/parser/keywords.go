package parser

import gen "symexplainer/grammar/solidity"

// keywordContext is what the scanner knows of the place of a token.
type keywordContext struct {
	braces, parens int
	// yulDepth counts the open braces of an assembly block.
	yulDepth             int
	afterAssembly, using bool
}

// classify makes an identifier of a word that is no keyword in its place. Solidity gained many
// keywords over the years, and older code uses them as names.
func (s *scanner) classify(t *token) {
	c, text := &s.keywords, s.text(0)
	if t.kind != gen.SolidityLexerIdentifier && isName(t.kind, text) && !s.isKeyword(text) {
		t.kind = gen.SolidityLexerIdentifier
		return
	}
	switch text {
	case "assembly":
		c.afterAssembly = true
	case "using", ";":
		c.using = text == "using"
	case "(":
		c.parens++
	case ")":
		c.parens--
	case "{":
		c.braces++
		if c.afterAssembly || c.yulDepth > 0 {
			c.afterAssembly = false
			c.yulDepth++
		} else if s.text(2) == ":" && s.text(-1) != "(" {
			t.kind = gen.SolidityParserOptionsBrace
		}
	case "}":
		c.braces--
		c.yulDepth = max(0, c.yulDepth-1)
	}
}

func (s *scanner) isKeyword(word string) bool {
	c, previous, next := &s.keywords, s.text(-1), s.text(1)
	if previous == "." {
		return false
	}
	switch word {
	case "function", "if", "for", "break", "continue", "true", "false":
		return true
	case "let", "switch", "case", "default", "leave":
		return c.yulDepth > 0
	}
	if c.yulDepth > 0 {
		return false
	}
	startsStatement := previous == "" || previous == "{" || previous == "}" || previous == ";" ||
		s.tokens[s.settled-1].kind == gen.SolidityLexerPragma
	switch word {
	case "from":
		return next != "" && (next[0] == '"' || next[0] == '\'')
	case "emit", "revert", "transient":
		return isWord(next)
	case "error":
		return startsStatement && isWord(next) && s.text(2) == "("
	case "constructor", "fallback", "receive":
		return startsStatement && c.braces == 1 && next == "("
	case "unchecked":
		return next == "{"
	case "virtual", "override", "immutable":
		return c.braces <= 1 && c.parens == 0 && previous != "function" && next != "="
	case "calldata":
		return (previous == "]" || isWord(previous)) && (isWord(next) || next == "," || next == ")")
	case "global":
		return c.using && next == ";"
	case "layout":
		return next == "at"
	case "at":
		return previous == "layout"
	}
	if s.tokens[s.settled].kind == gen.SolidityLexerUnit {
		return s.settled > 0 && s.tokens[s.settled-1].kind == gen.SolidityLexerNumber
	}
	return true
}

// isName reports whether a token is spelled like an identifier.
func isName(kind int32, text string) bool {
	return isWord(text) && kind != gen.SolidityLexerPragma && kind != gen.SolidityLexerTextString &&
		kind != gen.SolidityLexerHexString
}

func isWord(text string) bool {
	if text == "" {
		return false
	}
	first := text[0]
	return first >= 'a' && first <= 'z' || first >= 'A' && first <= 'Z' || first == '_' || first == '$'
}
