package render

import (
	"strings"
)

// token is a run of a line with one look. Kind is "", "comment", "string", "number", "keyword",
// "type" or "call".
type token struct {
	Kind, Text string
	Marked     bool
}

type highlightedLine struct {
	Number  int
	Covered bool
	Tokens  []token
}

const (
	keywords = " abstract anonymous assembly break calldata case catch constant constructor continue contract default" +
		" delete do else emit enum error event external fallback false for function if immutable import indexed" +
		" interface internal is let library mapping memory modifier new override payable pragma private public pure" +
		" receive return returns revert storage struct super switch this throw true try type unchecked using view virtual while "
	elementaryTypes = " address bool byte bytes int string uint "
)

// highlight colours an excerpt. It only approximates Solidity's tokens, and never changes the text.
func highlight(lines []excerptLine) []highlightedLine {
	highlighted := make([]highlightedLine, len(lines))
	// An excerpt may start inside a comment, whose lines by custom start with a star.
	inComment := len(lines) > 0 && strings.HasPrefix(strings.TrimSpace(lines[0].text()), "*")
	for i, line := range lines {
		highlighted[i] = highlightedLine{Number: line.Number, Covered: line.Covered}
		text := line.text()
		markStart, markEnd := len(line.Before), len(line.Before)+len(line.Marked)
		for at := 0; at < len(text); {
			kind, length := nextToken(text[at:], &inComment)
			// A token that crosses an edge of the mark is split there.
			for end := at + length; at < end; {
				stop := end
				if at < markStart {
					stop = min(end, markStart)
				} else if at < markEnd {
					stop = min(end, markEnd)
				}
				highlighted[i].add(token{kind, text[at:stop], markStart <= at && at < markEnd})
				at = stop
			}
		}
	}
	return highlighted
}

func (l *highlightedLine) add(t token) {
	if n := len(l.Tokens); n > 0 && l.Tokens[n-1].Kind == t.Kind && l.Tokens[n-1].Marked == t.Marked {
		l.Tokens[n-1].Text += t.Text
	} else {
		l.Tokens = append(l.Tokens, t)
	}
}

func nextToken(text string, inComment *bool) (kind string, length int) {
	switch {
	case *inComment:
		end := strings.Index(text, "*/")
		if *inComment = end < 0; *inComment {
			return "comment", len(text)
		}
		return "comment", end + len("*/")
	case strings.HasPrefix(text, "/*"):
		*inComment = true
		return "comment", len("/*")
	case strings.HasPrefix(text, "//"):
		return "comment", len(text)
	case text[0] == '"' || text[0] == '\'':
		end := 1
		for ; end < len(text) && text[end] != text[0]; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		return "string", min(end+1, len(text))
	}
	rest := strings.TrimLeftFunc(text, isWordRune)
	word := text[:len(text)-len(rest)]
	switch {
	case word == "":
		return "", 1
	case '0' <= word[0] && word[0] <= '9':
		return "number", len(word)
	case strings.Contains(keywords, " "+word+" "):
		return "keyword", len(word)
	case strings.Contains(elementaryTypes, " "+strings.TrimRight(word, "0123456789")+" "):
		return "type", len(word)
	case strings.HasPrefix(rest, "("):
		return "call", len(word)
	}
	return "", len(word)
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
