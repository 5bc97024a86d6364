package render

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"symexplainer/pkg/report"
)

// style is the parameters of a terminal's escape sequence.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	red     style = "31"
	green   style = "32"
	alarm   style = "1;31"
	good    style = "1;32"
	warning style = "1;33"
	margin  style = "1;34"
	doubt   style = "1;35"
	remark  style = "1;36"
)

// styleOf returns the style of a severity, a verdict, a mood or a diff's line.
func styleOf[T ~string](kind T) style {
	switch string(kind) {
	case string(report.High), string(report.Violated):
		return alarm
	case string(report.Medium):
		return warning
	case string(report.Low):
		return remark
	case string(report.Undecided):
		return doubt
	case string(report.Holds):
		return good
	case string(report.Bounded), "added":
		return green
	case "removed":
		return red
	case "head":
		return faint
	}
	return plain
}

// page lays out text for a terminal. All text reaches it through paint, which makes it printable.
type page struct {
	strings.Builder
	color bool
	width int
	// gutter is the width of the current diagnostic's line numbers.
	gutter int
}

func newPage(options Options) *page {
	const usual, narrowest = 100, 60
	return &page{color: options.Color, width: max(cmp.Or(options.Width, usual), narrowest)}
}

func (p *page) flush(w io.Writer) error {
	if p.Len() == 0 {
		return nil
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) paint(s style, text string) string {
	text = oneLine(text)
	if !p.color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// line writes painted parts.
func (p *page) line(parts ...string) {
	p.WriteString(strings.TrimRight(strings.Join(parts, ""), " "))
	p.WriteByte('\n')
}

// wrap writes a painted lead that is leadWidth wide, and then text, whose further lines hang.
func (p *page) wrap(lead string, leadWidth, hang int, s style, text string) {
	p.fill(lead, leadWidth, hang, s, strings.Fields(Printable(text)))
}

// fill is wrap for pieces of text that must each stay on one line.
func (p *page) fill(lead string, leadWidth, hang int, s style, pieces []string) {
	room := p.width - leadWidth
	var words []string
	used := -1
	for _, word := range pieces {
		if used += 1 + columns(word); used > room && len(words) > 0 {
			p.line(lead, p.paint(s, strings.Join(words, " ")))
			lead, room, words, used = spaces(hang), p.width-hang, nil, columns(word)
		}
		words = append(words, word)
	}
	p.line(lead, p.paint(s, strings.Join(words, " ")))
}

// hanging is wrap with the further lines under the first.
func (p *page) hanging(indent int, labelStyle style, label string, s style, text string) {
	leadWidth := indent + columns(label)
	p.wrap(spaces(indent)+p.paint(labelStyle, label), leadWidth, leadWidth, s, text)
}

// heading starts a diagnostic, with its place and its source.
func (p *page) heading(s style, kind, code, title string, at report.Location, excerpt *report.Excerpt) {
	const hang = 4
	label := kind + "[" + code + "]"
	p.wrap(p.paint(s, label)+p.paint(bold, ": "), columns(label)+2, hang, bold, title)
	lines := viewExcerpt(excerpt, at)
	p.gutter = 2
	if len(lines) > 0 {
		p.gutter = max(p.gutter, len(fmt.Sprint(lines[len(lines)-1].Number)))
	}
	if at.File != "" {
		p.line(spaces(p.gutter), p.paint(margin, "--> "), p.paint(plain, place(at)))
	}
	if len(lines) == 0 {
		return
	}
	bar := spaces(p.gutter) + p.paint(margin, " |")
	p.line(bar)
	for _, line := range lines {
		line = p.clip(line)
		p.line(p.paint(margin, fmt.Sprintf("%*d |", p.gutter, line.Number)), " ", line.text())
		if line.Number == at.Line {
			p.line(bar, " ", spaces(columns(line.Before)), p.paint(s, strings.Repeat("^", max(1, columns(line.Marked)))))
		}
	}
	p.line(bar)
}

// clip shortens a very long line around its marked part, so that the carets stay under it.
func (p *page) clip(line excerptLine) excerptLine {
	const slack, lead = 40, 30
	room := p.width + slack
	before := []rune(line.Before)
	if line.Covered && len(before) > p.width-lead && p.gutter+len(" | ")+columns(line.text()) > p.width+lead {
		before = append([]rune("…"), before[len(before)-lead:]...)
	}
	take := func(runes []rune) string {
		defer func() { room -= len(runes) }()
		switch {
		case room < 0:
			return ""
		case len(runes) > room:
			return string(runes[:room]) + "…"
		}
		return string(runes)
	}
	line.Before, line.Marked, line.After = take(before), take([]rune(line.Marked)), take([]rune(line.After))
	return line
}

// note adds a labelled paragraph to a diagnostic, unless its text is empty.
func (p *page) note(label, text string) { p.styledNote(bold, label, text) }

func (p *page) styledNote(s style, label, text string) {
	if text != "" {
		lead := spaces(p.gutter) + p.paint(margin, " = ") + p.paint(s, label) + ": "
		p.wrap(lead, p.gutter+len(" = : ")+len(label), p.noteIndent(), plain, text)
	}
}

func (p *page) noteIndent() int { return p.gutter + len(" =   ") }

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

func pad(text string, to int) string { return text + spaces(to-columns(text)) }

// columns is how wide text is on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		switch {
		case r <= unicode.MaxASCII:
			n++
		case unicode.Is(unicode.Mn, r):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

func widest[T any](items []T, text func(T) string) int {
	n := 0
	for _, item := range items {
		n = max(n, columns(text(item)))
	}
	return n
}
