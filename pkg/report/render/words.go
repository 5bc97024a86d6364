package render

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

const noToken = "No ERC token was found, so nothing was checked."

func plural(many bool, noun string) string {
	if many {
		return noun + "s"
	}
	return noun
}

func count(n int, noun string) string { return fmt.Sprintf("%d %s", n, plural(n != 1, noun)) }

// nonZero joins those of some counts that are not 0, each with its word.
func nonZero(counts []int, words ...string) string {
	var parts []string
	for i, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, words[i]))
		}
	}
	return strings.Join(parts, ", ")
}

func findingsSummary(t *report.Tally) string {
	text := "no findings"
	if total := t.AtLeast(report.Low); total > 0 {
		text = fmt.Sprintf("%s (%s)", count(total, "finding"), nonZero([]int{t.High, t.Medium, t.Low}, "high", "medium", "low"))
	}
	if t.Suppressed > 0 {
		text += fmt.Sprintf(", %d suppressed", t.Suppressed)
	}
	return text
}

// contractSummary never says "no findings" alone of a token with open checks.
func contractSummary(t *report.Tally) string {
	if t.Undecided > 0 {
		return findingsSummary(t) + "; " + count(t.Undecided, "check") + " undecided"
	}
	return findingsSummary(t)
}

func checksSummary(t *report.Tally) string {
	return cmp.Or(nonZero([]int{t.Violated, t.Undecided, t.Bounded, t.Holds},
		"violated", "undecided", "bounded", plural(t.Holds == 1, "hold")), "none")
}

// summary sums up a whole run. What was not checked is always part of it.
func summary(t *report.Tally) string {
	var parts []string
	if t.Tokens > 0 {
		parts = append(parts, count(t.Tokens, "token")+": "+findingsSummary(t))
	}
	if t.Undecided > 0 {
		parts = append(parts, count(t.Undecided, "check")+" undecided")
	}
	if t.Tokenless > 0 {
		parts = append(parts, count(t.Tokenless, "input")+" without a token")
	}
	if t.Errors > 0 {
		parts = append(parts, count(t.Errors, "error"))
	}
	return cmp.Or(strings.Join(parts, "; "), "nothing was scanned")
}

// mood is the worst thing in a tally, as the name of a style.
func mood(t *report.Tally) string {
	switch {
	case t.High > 0 || t.Errors > 0:
		return string(report.High)
	case t.Medium > 0:
		return string(report.Medium)
	case t.Low > 0:
		return string(report.Low)
	case t.Undecided > 0 || t.Tokenless > 0 || t.Tokens == 0:
		return string(report.Undecided)
	}
	return string(report.Holds)
}

func place(at report.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

func standardTitles(ids []string) string {
	titles := slices.Clone(ids)
	for i, id := range ids {
		if number, ok := strings.CutPrefix(id, "erc"); ok {
			titles[i] = "ERC-" + number
		}
	}
	return strings.Join(titles, ", ")
}

func needsPhrase(needs report.Needs) string {
	switch needs {
	case report.Anyone:
		return "anyone can do it"
	case report.Privileged:
		return "it takes a privileged account"
	case report.Deployment:
		return "it takes particular constructor arguments"
	case report.OutsideContract:
		return "it takes a particular answer from an outside contract"
	}
	return string(needs)
}

func evidencePhrase(f *report.Finding) string {
	switch f.Evidence {
	case report.Declaration:
		return "read from the declarations"
	case report.EVM:
		return "replayed from deployment and confirmed on an EVM; " + needsPhrase(f.Needs)
	default:
		return "replayed from deployment; " + needsPhrase(f.Needs)
	}
}

func clauseHead(clause report.Clause) string {
	return strings.TrimSpace(clause.Standard + " " + strings.ToUpper(clause.Level))
}

func fixStatus(fix *report.Fix) string {
	switch {
	case fix.Checked:
		return "checked: a scan of the patched source loses this finding and gains none"
	case fix.Rejected != "":
		return "not to be applied as it is: " + fix.Rejected
	}
	return "not checked"
}

func opinionPhrase(opinion *report.Opinion) string {
	verdict := "takes this for a false alarm"
	if opinion.Upheld {
		verdict = "takes this for a true violation"
	}
	text := opinion.Model + " " + verdict
	if opinion.Votes > 1 {
		text += fmt.Sprintf(" (%d of %d votes)", opinion.Agreeing, opinion.Votes)
	}
	text += ": " + opinion.Reason
	if opinion.BlockedAt != nil {
		text += " It cites " + place(*opinion.BlockedAt) + "."
	}
	return text
}

// findingOpinion words a model's opinion of a finding, which it cannot overturn.
func findingOpinion(opinion *report.Opinion) (label, text string) {
	if opinion.Upheld {
		return "opinion", opinionPhrase(opinion)
	}
	return "dissent", opinionPhrase(opinion) + " The finding stands on its proof."
}

func suppressionPhrase(s *report.Suppression) string {
	text := "suppressed by a " + s.By
	if s.Reason != "" {
		text += ": " + s.Reason
	}
	return text
}

func modelPhrase(use *report.ModelUse) string {
	text := fmt.Sprintf("%s read %d tokens and wrote %d", use.Name, use.PromptTokens, use.CompletionTokens)
	if use.CostUSD > 0 {
		text += fmt.Sprintf(", for $%.4f", use.CostUSD)
	}
	return strings.Join(append([]string{text}, use.Skipped...), "; ")
}

// webLink returns a link if it leads to the web, and otherwise "".
func webLink(link string) string {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return ""
	}
	return parsed.String()
}

// phrase is a run of prose, or of code that stood between backticks.
type phrase struct {
	Text string
	Code bool
}

func phrases(text string) []phrase {
	parts := strings.Split(strings.Join(strings.Fields(Printable(text)), " "), "`")
	var runs []phrase
	for i, part := range parts {
		inside := i%2 == 1
		if inside && (i == len(parts)-1 || part == "") {
			part, inside = "`"+part, false
		}
		if part != "" {
			runs = append(runs, phrase{part, inside})
		}
	}
	return runs
}
