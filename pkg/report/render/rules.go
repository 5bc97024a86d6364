package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
)

const traitKind = "trait"

// Packs writes, as text, a line for each rule and trait.
func Packs(w io.Writer, packs []*semantic.Pack, options Options) error {
	const kindColumn = len("medium should  ")
	p := newPage(options)
	for i, pack := range packs {
		if i > 0 {
			p.line()
		}
		p.line(p.paint(bold, fmt.Sprintf("%s (%s)", pack.Title, pack.ID)), "  ", p.paint(faint, pack.Link))
		rules := slices.Concat(pack.Rules, pack.Traits)
		idColumn := widest(rules, func(rule *semantic.Rule) string { return rule.ID }) + 2
		for _, rule := range rules {
			kind := traitKind
			if rule.Severity != "" {
				kind = pad(rule.Severity, len("medium ")) + strings.ToUpper(rule.Level)
			}
			indent := 2 + idColumn + kindColumn
			lead := "  " + p.paint(plain, pad(rule.ID, idColumn)) + p.paint(styleOf(rule.Severity), pad(kind, kindColumn))
			p.wrap(lead, indent, indent, plain, rule.Title)
		}
	}
	return p.flush(w)
}

// Examples are the sources of a token that breaks a rule and of one that does not.
type Examples struct {
	Bad, Good string
	// Whole shows all their lines, and not only those around the ones that differ.
	Whole bool
}

// Rule explains a rule or a trait as text.
func Rule(w io.Writer, rule *semantic.Rule, examples Examples, options Options) error {
	p := newPage(options)
	kind := rule.Severity
	if kind == "" {
		kind = traitKind
	}
	p.heading(styleOf(kind), kind, rule.ID, rule.Title, report.Location{}, nil)
	section := func(title, bullet string, paragraphs ...string) {
		paragraphs = slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" })
		if len(paragraphs) > 0 {
			p.line()
			p.line(p.paint(bold, title))
		}
		for _, text := range paragraphs {
			p.hanging(2, plain, bullet, plain, text)
		}
	}
	section(clauseHead(report.Clause{Standard: rule.Pack.Title, Level: rule.Level}), "", rule.Clause, rule.Link)
	section("The standard says", "", rule.Quote)
	var misuses, traps []string
	for _, misuse := range rule.Misuses {
		misuses = append(misuses, misuse.Text)
	}
	for _, trap := range rule.Traps {
		traps = append(traps, trap.Text)
	}
	section("How it is usually broken", "- ", misuses...)
	section("Easy to overlook", "- ", traps...)
	section("Remedy", "", rule.Remedy)

	bad, good := exampleLines(examples.Bad), exampleLines(examples.Good)
	if !examples.Whole {
		bad, good = aroundDifference(bad, good)
	}
	p.example(alarm, "Bad", bad)
	p.example(styleOf(report.Holds), "Good", good)
	return p.flush(w)
}

const wantComment = "// want "

// exampleLines leaves out the lines that speak only to the tests.
func exampleLines(text string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), wantComment)
	})
}

func (p *page) example(s style, title string, lines []string) {
	if len(lines) == 0 {
		return
	}
	p.line()
	p.line(p.paint(s, title))
	for _, line := range lines {
		text, _, flagged := strings.Cut(strings.TrimRight(line, "\r\n"), wantComment)
		text = oneLine(strings.TrimRight(text, " "))
		p.line("  ", text)
		if code := strings.TrimLeft(text, " "); flagged {
			p.line("  ", spaces(len(text)-len(code)), p.paint(s, strings.Repeat("^", columns(code))))
		}
	}
}

// aroundDifference drops the members that two sources share at their start and their end. Blank
// lines set members apart.
func aroundDifference(a, b []string) (shortA, shortB []string) {
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	shorter := min(len(a), len(b))
	start, end := 0, 0
	for i := 0; i < shorter && a[i] == b[i]; i++ {
		if isBlank(a[i]) {
			start = i + 1
		}
	}
	for i := 1; i <= shorter-start && a[len(a)-i] == b[len(b)-i]; i++ {
		if line := a[len(a)-i]; isBlank(line) || start > 0 && strings.HasPrefix(line, "}") {
			end = i
		}
	}
	return a[start : len(a)-end], b[start : len(b)-end]
}
