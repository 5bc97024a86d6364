package render

import (
	"fmt"
	"io"
	"strings"

	"symexplainer/pkg/report"
)

type markdownWriter struct {
	out   io.Writer
	tally report.Tally
}

// document builds GitHub's Markdown. Text enters it through prose, code or fenced.
type document struct{ strings.Builder }

func (w *markdownWriter) Write(r *report.Report) error {
	var d document
	if w.tally.Inputs == 0 {
		d.block("# SymExplainer report")
	}
	w.tally.Add(r)
	for _, failure := range r.Errors() {
		d.block("## Error in %s", code(r.Input))
		d.block("**%s**: %s", prose(failure.Code), prose(failure.Message))
		if failure.Location != nil {
			d.excerpt(*failure.Location, failure.Excerpt)
		}
	}
	if len(r.Contracts) == 0 && len(r.Errors()) == 0 {
		d.block("## %s", code(r.Input))
		d.block(noToken)
	}
	for i := range r.Contracts {
		d.contract(viewContract(&r.Contracts[i]))
	}
	for _, note := range r.Notes {
		d.field("Note", note)
	}
	if r.Model != nil {
		d.field("Model", modelPhrase(r.Model))
	}
	_, err := io.WriteString(w.out, d.String())
	return err
}

func (w *markdownWriter) Close() error {
	_, err := fmt.Fprintf(w.out, "---\n\n**%s**\n", summary(&w.tally))
	return err
}

func (d *document) contract(c *contractView) {
	d.block("## %s (%s)", prose(c.Name), prose(standardTitles(c.Standards)))
	d.block("%s: **%s**. Checks: %s.", code(place(c.Location)), findingsSummary(&c.Tally), checksSummary(&c.Tally))
	for _, note := range c.Notes {
		d.field("Note", note)
	}
	if len(c.Traits) > 0 {
		d.block("### Traits")
		d.block("Legal, but a holder or an integrator should know.")
		table(d, c.Traits, []string{"Trait", "What it means", "Where"}, func(t report.Trait) []string {
			return []string{code(t.ID), prose(t.Detail), prose(traitPlace(t, c.Location.File))}
		})
	}
	if len(c.Active) > 1 {
		d.block("### Findings")
		table(d, c.Active, []string{"Severity", "Rule", "Finding", "Where"}, func(f *report.Finding) []string {
			return []string{prose(string(f.Severity)), code(f.Rule), prose(f.Title), code(place(f.Location))}
		})
	}
	for _, finding := range c.Active {
		d.finding(c, finding)
	}
	for _, suspicion := range c.Open {
		d.suspicion(suspicion)
	}
	if len(c.Dismissed) > 0 {
		d.fold(count(len(c.Dismissed), "suspicion")+" that a model dismissed", func() {
			table(d, c.Dismissed, []string{"Rule", "Function", "Opinion"}, func(s *report.Suspicion) []string {
				return []string{code(s.Rule), code(s.Function), prose(opinionPhrase(s.Opinion))}
			})
		})
	}
	if len(c.Accepted) > 0 {
		d.fold(count(len(c.Accepted), "suppressed finding"), func() {
			table(d, c.Accepted, []string{"Rule", "Where", "Why"}, func(f *report.Finding) []string {
				return []string{code(f.Rule), code(place(f.Location)), prose(suppressionPhrase(f.Suppressed))}
			})
		})
	}
	d.fold("Checks: "+checksSummary(&c.Tally), func() {
		table(d, c.Groups, []string{"Verdict", "Rule", "Functions", "Reason"}, func(g checkGroup) []string {
			return []string{prose(string(g.Verdict)), code(g.Rule), codes(g.Functions), prose(g.Reason)}
		})
		d.list("Assumed", c.Assumptions)
		d.list("Proved on the way", c.Invariants)
	})
}

func (d *document) finding(c *contractView, f *report.Finding) {
	d.block("### %s: %s", prose(capitalised(string(f.Severity))), prose(f.Title))
	d.block("%s in %s", code(f.Rule), codes(f.Functions))
	d.excerpt(f.Location, f.Excerpt)
	if f.Location.Dependency {
		d.field("Note", inheritedPhrase(c.Name))
	}
	d.field("Why", f.Why)
	if f.Declared != nil {
		d.block("**Expected:** %s", code(f.Declared.Want))
		if f.Declared.Have != "" {
			d.block("**Found:** %s", code(f.Declared.Have))
		}
	}
	if f.Narrative != nil {
		d.field("Story, told by "+f.Narrative.Model, f.Narrative.Story)
	}
	if f.Proof != nil {
		d.field("Proof", evidencePhrase(f)+".")
		d.proof(viewProof(c.Name, f.Proof))
	}
	if f.Opinion != nil {
		label, text := findingOpinion(f.Opinion)
		d.field(capitalised(label), text)
	}
	d.clause(f.Clause)
	d.field("Remedy", f.Remedy)
	if f.Narrative != nil {
		d.field("Remedy, suggested by "+f.Narrative.Model, f.Narrative.Remedy)
	}
	if f.Fix != nil {
		d.field("Fix", fmt.Sprintf("%s (%s)", f.Fix.Summary, fixStatus(f.Fix)))
		var lines []string
		for _, line := range viewDiff(f.Fix.Diff) {
			lines = append(lines, line.Text)
		}
		d.fenced("diff", lines)
	}
}

func (d *document) suspicion(s *report.Suspicion) {
	kind := "Suspicion"
	if s.Opinion != nil {
		kind = "Upheld suspicion"
	}
	d.block("### %s: %s", kind, prose(s.Title))
	d.block("%s in %s. %s", code(s.Rule), code(s.Function), unproven)
	d.excerpt(s.Location, s.Excerpt)
	d.field("Why", s.Why)
	if s.Opinion != nil {
		d.field("Opinion", opinionPhrase(s.Opinion))
	}
	d.clause(s.Clause)
}

func (d *document) proof(proof *proofView) {
	table(d, append(proof.Steps, proof.Probes...), []string{"Step", "Caller", "Call", "Result"}, func(s stepView) []string {
		var results []string
		for _, text := range append([]string{s.Result}, s.Details...) {
			if text != "" {
				results = append(results, prose(text))
			}
		}
		return []string{s.Label, prose(s.Caller), code(s.Call), strings.Join(results, "<br>")}
	})
	table(d, proof.Readings, append([]string{"State"}, proof.Moments...), func(r reading) []string {
		cells := []string{code(r.Call)}
		for _, value := range r.Values {
			cells = append(cells, code(value))
		}
		return cells
	})
	for _, note := range proof.Notes {
		d.field("Note", notePhrase(note))
	}
}

func (d *document) clause(clause report.Clause) {
	head := prose(clauseHead(clause))
	if link := webLink(clause.Link); link != "" {
		head = fmt.Sprintf("[%s](<%s>)", head, strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C").Replace(oneLine(link)))
	}
	if clause.Text != "" {
		d.block("**Rule:** %s: %s", head, prose(clause.Text))
	}
}

func (d *document) excerpt(at report.Location, excerpt *report.Excerpt) {
	if at.File != "" {
		d.block("At %s:", code(place(at)))
	}
	var lines []string
	for _, line := range viewExcerpt(excerpt, at) {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%4d | %s", line.Number, line.text()), " "))
		if line.Number == at.Line {
			lines = append(lines, "     | "+spaces(columns(line.Before))+strings.Repeat("^", max(1, columns(line.Marked))))
		}
	}
	d.fenced("solidity", lines)
}

func (d *document) block(format string, args ...any) { fmt.Fprintf(d, format+"\n\n", args...) }

func (d *document) field(label, text string) {
	if text != "" {
		d.block("**%s:** %s", prose(label), prose(text))
	}
}

func (d *document) list(title string, items []string) {
	if len(items) == 0 {
		return
	}
	d.block("**%s:**", title)
	for _, item := range items {
		fmt.Fprintf(d, "- %s\n", prose(item))
	}
	d.WriteByte('\n')
}

func (d *document) fold(title string, body func()) {
	d.block("<details><summary>%s</summary>", title)
	body()
	d.block("</details>")
}

func (d *document) fenced(language string, lines []string) {
	if len(lines) > 0 {
		text := strings.Join(lines, "\n")
		fence := backticks(text, 3)
		d.block("%s%s\n%s\n%s", fence, language, text, fence)
	}
}

func table[T any](d *document, items []T, head []string, cells func(T) []string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(d, "| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat(" --- |", len(head)))
	for _, item := range items {
		for _, cell := range cells(item) {
			// A bar ends a cell even inside code.
			fmt.Fprintf(d, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		d.WriteString("|\n")
	}
	d.WriteByte('\n')
}

// backticks returns a run of at least least backticks that text does not hold.
func backticks(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func code(text string) string {
	if text = oneLine(text); text == "" {
		return ""
	}
	fence := backticks(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func codes(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = code(text)
	}
	return strings.Join(spans, ", ")
}

// prose escapes text. Words that GitHub would turn into a link or a mention become code.
func prose(text string) string {
	var out strings.Builder
	span := func(text string) {
		// Two spans that touch would read as one run of backticks, and neither would close.
		// And to some renderers a word that touches a span with an @ is a mail address.
		before := out.String()
		if strings.HasSuffix(before, "`") || strings.Contains(text, "@") && before != "" && !strings.HasSuffix(before, " ") {
			out.WriteByte(' ')
		}
		out.WriteString(code(text))
	}
	for _, run := range phrases(text) {
		if run.Code {
			span(run.Text)
			continue
		}
		for i, word := range strings.Split(run.Text, " ") {
			if i > 0 {
				out.WriteByte(' ')
			}
			if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(strings.ToLower(word), "www.") {
				span(word)
				continue
			}
			for _, r := range word {
				if strings.ContainsRune("\\`*_[]<>&~$", r) {
					out.WriteByte('\\')
				}
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

func capitalised(word string) string {
	if word == "" {
		return ""
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
