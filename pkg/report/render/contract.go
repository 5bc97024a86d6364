package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

// contractView sorts a token's results into the sections that every format shows.
type contractView struct {
	*report.Contract
	Tally report.Tally
	// Active findings come gravest first.
	Active, Accepted []*report.Finding
	// Open suspicions come with those that a model upholds first.
	Open, Dismissed []*report.Suspicion
	Groups          []checkGroup
}

// checkGroup is the checks of one rule that have one verdict for one reason.
type checkGroup struct {
	Rule      string
	Verdict   report.Verdict
	Reason    string
	Functions []string
}

func viewContract(c *report.Contract) *contractView {
	view := &contractView{Contract: c, Groups: groupChecks(c)}
	view.Tally.AddContract(c)
	for i := range c.Findings {
		if finding := &c.Findings[i]; finding.Suppressed == nil {
			view.Active = append(view.Active, finding)
		} else {
			view.Accepted = append(view.Accepted, finding)
		}
	}
	slices.SortStableFunc(view.Active, func(a, b *report.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })

	var unjudged []*report.Suspicion
	for i := range c.Suspicions {
		switch suspicion := &c.Suspicions[i]; {
		case suspicion.Opinion == nil:
			unjudged = append(unjudged, suspicion)
		case suspicion.Opinion.Upheld:
			view.Open = append(view.Open, suspicion)
		default:
			view.Dismissed = append(view.Dismissed, suspicion)
		}
	}
	view.Open = append(view.Open, unjudged...)
	return view
}

// groupChecks puts the worst verdicts first, and those with one reason together.
func groupChecks(c *report.Contract) []checkGroup {
	var groups []checkGroup
	index := map[[3]string]int{}
	for _, check := range c.Checks {
		if at := check.Location; at != nil && at.File != c.Location.File {
			check.Reason = strings.Replace(check.Reason, fmt.Sprintf("(line %d)", at.Line), fmt.Sprintf("(%s:%d)", at.File, at.Line), 1)
		}
		key := [3]string{check.Rule, string(check.Verdict), check.Reason}
		if _, ok := index[key]; !ok {
			index[key] = len(groups)
			groups = append(groups, checkGroup{Rule: check.Rule, Verdict: check.Verdict, Reason: check.Reason})
		}
		group := &groups[index[key]]
		group.Functions = append(group.Functions, check.Function)
	}
	order := []report.Verdict{report.Violated, report.Undecided, report.Bounded, report.Holds}
	slices.SortStableFunc(groups, func(a, b checkGroup) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Verdict), slices.Index(order, b.Verdict)), cmp.Compare(a.Reason, b.Reason))
	})
	return groups
}

// excerptLine is a line of source, split around the part that a location covers.
type excerptLine struct {
	Number                int
	Before, Marked, After string
	// Covered is true for the location's lines, even where nothing on them is marked.
	Covered bool
}

func (l excerptLine) text() string { return l.Before + l.Marked + l.After }

// viewExcerpt makes the lines printable, with tabs as spaces, and drops blank ones at the ends.
func viewExcerpt(excerpt *report.Excerpt, at report.Location) []excerptLine {
	if excerpt == nil {
		return nil
	}
	clean := func(runes []rune) string { return strings.ReplaceAll(oneLine(string(runes)), "\t", "    ") }
	lastLine := max(at.Line, at.EndLine)
	var lines []excerptLine
	for i, text := range excerpt.Lines {
		runes := []rune(strings.TrimRight(text, " \t"))
		line := excerptLine{Number: excerpt.FirstLine + i}
		line.Covered = at.Line <= line.Number && line.Number <= lastLine
		start, end := len(runes), len(runes)
		if line.Number == at.Line {
			start = min(max(at.Column-1, 0), end)
		} else if line.Covered {
			start -= len([]rune(strings.TrimLeft(string(runes), " \t")))
		}
		if line.Number == at.EndLine {
			end = min(max(at.EndColumn-1, start), end)
		}
		line.Before, line.Marked, line.After = clean(runes[:start]), clean(runes[start:end]), clean(runes[end:])
		if len(lines) > 0 || line.Covered || len(runes) > 0 {
			lines = append(lines, line)
		}
	}
	for len(lines) > 0 && !lines[len(lines)-1].Covered && lines[len(lines)-1].text() == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// diffLine is a line of a unified diff. Kind is "added", "removed", "head" or "".
type diffLine struct{ Kind, Text string }

func viewDiff(diff string) []diffLine {
	var lines []diffLine
	inHunk := false
	for text := range strings.Lines(diff) {
		line := diffLine{Text: oneLine(strings.TrimRight(text, "\r\n"))}
		inHunk = inHunk || strings.HasPrefix(text, "@@")
		switch {
		case !inHunk || strings.HasPrefix(text, "@@"):
			line.Kind = "head"
		case strings.HasPrefix(text, "+"):
			line.Kind = "added"
		case strings.HasPrefix(text, "-"):
			line.Kind = "removed"
		}
		lines = append(lines, line)
	}
	return lines
}
