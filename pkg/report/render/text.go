package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

type textWriter struct {
	out     io.Writer
	options Options
	tally   report.Tally
	// assumed are the assumptions of the last token that was written.
	assumed []string
}

// Errors writes, as text, why a report's input or some of its files could not be read.
func Errors(w io.Writer, r *report.Report, options Options) error {
	p := newPage(options)
	p.errors(r)
	return p.flush(w)
}

func (w *textWriter) Write(r *report.Report) error {
	w.tally.Add(r)
	p := newPage(w.options)
	if !w.options.ErrorsApart {
		p.errors(r)
	}
	for i := range r.Contracts {
		c := &r.Contracts[i]
		p.contract(viewContract(c))
		p.grounds(c, w.assumed)
		w.assumed = c.Assumptions
	}
	length := p.Len()
	if len(r.Contracts) == 0 && len(r.Errors()) == 0 {
		p.wrap(p.paint(doubt, r.Input+": "), columns(r.Input)+2, 2, plain, noToken)
	}
	for _, note := range r.Notes {
		p.hanging(0, bold, "note: ", plain, note)
	}
	if r.Model != nil {
		p.hanging(0, bold, "model: ", plain, modelPhrase(r.Model))
	}
	if p.Len() > length {
		p.line()
	}
	return p.flush(w.out)
}

func (w *textWriter) Close() error {
	p := newPage(w.options)
	p.line(p.paint(styleOf(mood(&w.tally)), summary(&w.tally)))
	return p.flush(w.out)
}

func (p *page) errors(r *report.Report) {
	for _, failure := range r.Errors() {
		at := report.Location{File: r.Input}
		if failure.Location != nil && failure.Location.File != "" {
			at = *failure.Location
		}
		p.heading(alarm, "error", failure.Code, failure.Message, at, failure.Excerpt)
		p.line()
	}
}

func (p *page) contract(c *contractView) {
	p.line(p.paint(bold, fmt.Sprintf("%s (%s)", c.Name, standardTitles(c.Standards))), " at ", p.paint(plain, place(c.Location)),
		": ", p.paint(styleOf(mood(&c.Tally)), contractSummary(&c.Tally)))
	for _, note := range c.Notes {
		p.hanging(2, warning, "note: ", plain, note)
	}
	p.line()
	p.traits(c)
	for _, finding := range c.Active {
		p.finding(c, finding)
	}
	for _, suspicion := range c.Open {
		p.suspicion(suspicion)
	}
	for _, s := range c.Dismissed {
		p.folded("dismissed", s.Rule, s.Location, s.Function+": "+opinionPhrase(s.Opinion))
	}
	for _, f := range c.Accepted {
		p.folded("accepted", f.Rule, f.Location, suppressionPhrase(f.Suppressed))
	}
	if len(c.Dismissed)+len(c.Accepted) > 0 {
		p.line()
	}
	p.checks(c)
}

func (p *page) traits(c *contractView) {
	if len(c.Traits) == 0 {
		return
	}
	p.line(p.paint(bold, "traits"), ": legal, but a holder or an integrator should know")
	column := widest(c.Traits, func(t report.Trait) string { return t.ID }) + 2
	for _, trait := range c.Traits {
		p.hanging(2, warning, pad(trait.ID, column), plain, trait.Detail)
		p.hanging(2+column, plain, "", faint, traitPlace(trait, c.Location.File))
	}
	p.line()
}

// traitPlace says where a trait lies and who can trigger it.
func traitPlace(trait report.Trait, contractFile string) string {
	at := place(trait.Location)
	if trait.Location.File == contractFile {
		at = fmt.Sprintf("line %d", trait.Location.Line)
	}
	parts := []string{strings.Join(trait.Functions, ", "), at, needsPhrase(trait.Needs)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

func (p *page) finding(c *contractView, f *report.Finding) {
	p.heading(styleOf(f.Severity), string(f.Severity), f.Rule, f.Title, f.Location, f.Excerpt)
	p.note("in", strings.Join(f.Functions, ", "))
	if f.Location.Dependency {
		p.note("note", inheritedPhrase(c.Name))
	}
	p.note("why", f.Why)
	if f.Declared != nil {
		p.note("expected", f.Declared.Want)
		p.note("   found", f.Declared.Have)
	}
	if f.Narrative != nil {
		p.note("story", fmt.Sprintf("%s (told by %s)", f.Narrative.Story, f.Narrative.Model))
	}
	if f.Proof != nil {
		p.note("proof", evidencePhrase(f))
		p.proof(viewProof(c.Name, f.Proof))
	}
	if f.Opinion != nil {
		label, text := findingOpinion(f.Opinion)
		p.styledNote(doubt, label, text)
	}
	p.clause(f.Clause)
	p.styledNote(good, "help", f.Remedy)
	if f.Narrative != nil && f.Narrative.Remedy != "" {
		p.styledNote(good, "help", fmt.Sprintf("%s (suggested by %s)", f.Narrative.Remedy, f.Narrative.Model))
	}
	if f.Fix != nil {
		p.styledNote(good, "fix", fmt.Sprintf("%s (%s)", f.Fix.Summary, fixStatus(f.Fix)))
		for _, line := range viewDiff(f.Fix.Diff) {
			p.line(spaces(p.noteIndent()), p.paint(styleOf(line.Kind), line.Text))
		}
	}
	p.line()
}

func inheritedPhrase(contract string) string {
	return "This line is in a dependency that " + contract + " builds on."
}

func (p *page) clause(clause report.Clause) {
	if clause.Text != "" {
		p.note("rule", clauseHead(clause)+": "+clause.Text+" "+clause.Link)
	}
}

func (p *page) proof(proof *proofView) {
	indent := p.noteIndent()
	p.steps(indent, proof.Steps, ". ")
	p.steps(indent, proof.Probes, ", ")
	if len(proof.Readings) > 0 {
		p.readings(indent, proof)
	}
	for _, note := range proof.Notes {
		p.note("note", notePhrase(note))
	}
}

func notePhrase(note report.Note) string {
	if note.Location == nil {
		return note.Text
	}
	return fmt.Sprintf("%s (%s)", note.Text, place(*note.Location))
}

func (p *page) steps(indent int, steps []stepView, separator string) {
	labels := widest(steps, func(s stepView) string { return s.Label + separator })
	callers := widest(steps, func(s stepView) string { return s.Caller + ": " })
	const longestAligned = 16
	for _, step := range steps {
		callStyle, resultStyle := plain, green
		if step.Judged {
			callStyle = bold
		}
		if step.Failed {
			resultStyle = red
		}
		lead := pad(step.Label+separator, labels) + pad(step.Caller+": ", min(callers, longestAligned))
		hang := indent + labels + min(callers, longestAligned) + 2
		switch {
		case indent+columns(lead+step.Call+" "+step.Result) <= p.width:
			p.line(spaces(indent), p.paint(plain, lead), p.paint(callStyle, step.Call), " ", p.paint(resultStyle, step.Result))
		default:
			p.fill(spaces(indent)+p.paint(plain, lead), indent+columns(lead), hang, callStyle, arguments(step.Call))
			if step.Result != "" {
				p.hanging(hang, plain, "", resultStyle, step.Result)
			}
		}
		for _, detail := range step.Details {
			p.wrap(spaces(hang), hang, hang+2, faint, detail)
		}
	}
}

// arguments splits a call after its commas, so that a value stays beside its name.
func arguments(call string) []string {
	pieces := strings.SplitAfter(oneLine(call), ", ")
	for i, piece := range pieces {
		pieces[i] = strings.TrimSuffix(piece, " ")
	}
	return pieces
}

func (p *page) readings(indent int, proof *proofView) {
	rows := append([]reading{{Values: proof.Moments}}, proof.Readings...)
	first := widest(rows, func(r reading) string { return r.Call }) + 2
	for n, row := range rows {
		text := pad(row.Call, first)
		for i, value := range row.Values {
			text += pad(value, widest(rows, func(r reading) string { return r.Values[i] })+2)
		}
		s := plain
		if n == 0 {
			s = faint
		} else if row.Changed {
			s = bold
		}
		p.line(spaces(indent), p.paint(s, strings.TrimRight(text, " ")))
	}
}

const unproven = "No calls from deployment were found that reach this, and it could not be ruled out."

func (p *page) suspicion(s *report.Suspicion) {
	if s.Opinion == nil {
		p.heading(doubt, "suspicion", s.Rule, s.Title, s.Location, nil)
	} else {
		p.heading(warning, "upheld suspicion", s.Rule, s.Title, s.Location, s.Excerpt)
	}
	p.note("in", s.Function)
	p.note("why", s.Why)
	p.note("note", unproven)
	if s.Opinion != nil {
		p.styledNote(warning, "opinion", opinionPhrase(s.Opinion))
		p.clause(s.Clause)
	}
	p.line()
}

func (p *page) folded(kind, rule string, at report.Location, text string) {
	p.wrap("", 0, 2, faint, fmt.Sprintf("%s[%s] %s: %s", kind, rule, place(at), text))
}

func (p *page) checks(c *contractView) {
	const verdictColumn, longList = len("undecided  "), 4
	p.line(p.paint(bold, "checks"), ": ", checksSummary(&c.Tally))
	ruleColumn := widest(c.Groups, func(g checkGroup) string { return g.Rule }) + 2
	indent := 2 + verdictColumn + ruleColumn
	for i, group := range c.Groups {
		text := strings.Join(group.Functions, ", ")
		if i > 0 && len(group.Functions) > longList && slices.Equal(group.Functions, c.Groups[i-1].Functions) {
			text = "the same " + count(len(group.Functions), "function")
		}
		lead := "  " + p.paint(styleOf(group.Verdict), pad(string(group.Verdict), verdictColumn)) + p.paint(plain, pad(group.Rule, ruleColumn))
		p.wrap(lead, indent, indent, plain, text)
		if group.Reason != "" && (i+1 == len(c.Groups) || c.Groups[i+1].Reason != group.Reason) {
			p.hanging(2+verdictColumn, faint, "^ ", faint, group.Reason)
		}
	}
}

// grounds lists what a token's verdicts rest on. Most assumptions are those of every token, so
// the ones that the previous token had are not repeated.
func (p *page) grounds(c *report.Contract, previous []string) {
	added := slices.DeleteFunc(slices.Clone(c.Assumptions), func(text string) bool { return slices.Contains(previous, text) })
	switch {
	case len(previous) == 0 || len(added)+len(previous) != len(c.Assumptions):
		p.list("assumed", c.Assumptions)
	case len(added) == 0:
		p.line(p.paint(bold, "assumed"), ": as above")
	default:
		p.list("assumed as above, and", added)
	}
	p.list("proved on the way", c.Invariants)
	p.line()
}

func (p *page) list(title string, items []string) {
	if len(items) > 0 {
		p.line(p.paint(bold, title), ":")
	}
	for _, item := range items {
		p.hanging(2, faint, "- ", faint, item)
	}
}
