package scan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/verify"
)

// writer turns the checks of one contract into its report.
type writer struct {
	report.Contract
	replays map[*symexec.Witness]*verify.Replayed
}

func (w *writer) addCheck(check *symexec.Check) {
	listed := report.Check{Rule: check.Rule.ID, Function: check.Function, Verdict: verdicts[check.Verdict]}
	if check.Verdict == symexec.Bounded || check.Verdict == symexec.Undecided {
		listed.Reason = check.Reason
		if at := report.Locate(check.Span); at.Line > 0 {
			listed.Reason, listed.Location = fmt.Sprintf("%s (line %d)", check.Reason, at.Line), &at
		}
	}
	w.Checks = append(w.Checks, listed)
	switch {
	case check.Mismatch != nil:
		finding := w.newFinding(check, check.Span)
		finding.Evidence, finding.Needs = report.Declaration, report.Anyone
		finding.Declared, finding.Why = describeMismatch(check.Mismatch)
		finding.ID = w.fingerprint(finding.Rule, check.Function)
		w.Findings = append(w.Findings, finding)
	case check.Witness != nil:
		w.addReplayed(check, w.replays[check.Witness])
	case check.Suspicion != nil:
		rule := check.Rule
		w.Suspicions = append(w.Suspicions, report.Suspicion{ID: w.fingerprint(rule.ID, "suspicion", check.Function), Rule: rule.ID,
			Severity: report.Severity(rule.Severity), Function: check.Function, Location: report.Locate(check.Span), Title: rule.Title,
			Clause: clauseOf(rule), Why: sentence(verify.Describe(check.Suspicion)), Excerpt: report.Quote(check.Span), Path: verify.Path(check.Suspicion.Scene.Run)})
	}
}

func (w *writer) newFinding(check *symexec.Check, span source.Span) report.Finding {
	rule := check.Rule
	return report.Finding{Rule: rule.ID, Severity: report.Severity(rule.Severity), Functions: []string{check.Function},
		Location: report.Locate(span), Title: rule.Title, Clause: clauseOf(rule), Remedy: rule.Remedy, Excerpt: report.Quote(span)}
}

var needsOrder = []report.Needs{report.Anyone, report.Privileged, report.Deployment, report.OutsideContract}

// addReplayed joins violations of one rule that have the same line to change. The proof that
// needs least is the one that is shown.
func (w *writer) addReplayed(check *symexec.Check, replayed *verify.Replayed) {
	finding := w.newFinding(check, replayed.Blame)
	finding.Evidence, finding.Needs, finding.Proof = report.Replayed, replayed.Needs, replayed.Proof
	finding.Why = sentence(cmp.Or(replayed.Why, check.Rule.Title))
	for i, other := range w.Findings {
		if other.Rule != finding.Rule || other.Location != finding.Location {
			continue
		}
		if slices.Index(needsOrder, finding.Needs) < slices.Index(needsOrder, other.Needs) {
			finding.ID, finding.Functions = other.ID, append(finding.Functions, other.Functions...)
			w.Findings[i] = finding
		} else {
			w.Findings[i].Functions = append(w.Findings[i].Functions, check.Function)
		}
		return
	}
	parts := []string{finding.Rule, replayed.Within, layout.ReplaceAllString(replayed.Blame.Text(), "")}
	for finding.ID = w.fingerprint(parts...); slices.ContainsFunc(w.Findings, func(other report.Finding) bool { return other.ID == finding.ID }); {
		parts = append(parts, "again")
		finding.ID = w.fingerprint(parts...)
	}
	w.Findings = append(w.Findings, finding)
}

// layout is what a formatter may change.
var layout = regexp.MustCompile(`(?s)\s+|//[^\n]*|/\*.*?\*/|["']`)

func (w *writer) fingerprint(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(w.Name+"\x00"+strings.Join(parts, "\x00"))))
}

func (w *writer) sortFindings() {
	slices.SortStableFunc(w.Findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity.Rank(), a.Severity.Rank()), cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Line, b.Location.Line))
	})
}

func clauseOf(rule *semantic.Rule) report.Clause {
	return report.Clause{Standard: rule.Pack.Title, Level: strings.ToUpper(rule.Level), Text: rule.Clause, Link: rule.Link}
}

// sentenceStart finds an account such as "the deployer" at the start of a sentence. Names stay as
// the proof's table has them.
var sentenceStart = regexp.MustCompile(`(^|\. )the `)

func sentence(text string) string { return sentenceStart.ReplaceAllString(text, "${1}The ") }
