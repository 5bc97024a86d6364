package render

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable makes a stranger's text safe to show. Control characters other than line feeds and
// tabs, and the invisible ones that reorder or hide text, are spelled out, as in <U+202E>.
func Printable(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, isInvisible) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isInvisible(r) {
			fmt.Fprintf(&out, "<U+%04X>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isInvisible(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// oneLine is Printable for text that must not start a line of its own.
func oneLine(text string) string {
	return strings.ReplaceAll(Printable(text), "\n", "<U+000A>")
}
