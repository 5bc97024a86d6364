package review

import (
	"cmp"
	"fmt"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/pkg/report/render"
)

// Text words a result for a terminal.
func (r *Result) Text() string {
	var out strings.Builder
	// A line break in a model's text could pass for a line of ours.
	say := func(indent, format string, args ...any) {
		out.WriteString(indent + strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ") + "\n")
	}
	say("", "%s: the opinion of the model %s; none of it is proved", r.Input, r.Model.Name)
	for _, f := range r.Findings {
		say("\n", "opinion[%s]: %s", cmp.Or(f.SWC, string(f.Severity)), f.RootCause)
		say("  ", "--> %s:%d %s", f.Location.File, f.Location.Line, strings.Trim(f.Contract+"."+f.Function, "."))
		for i, text := range f.Excerpt.Lines {
			fmt.Fprintf(&out, "%5d | %s\n", f.Excerpt.FirstLine+i, text)
		}
		say("  ", "= why: %s", f.Scenario)
		if f.Loss != "" {
			say("  ", "= loss: %s", f.Loss)
		}
		if r.Runs > 1 {
			say("  ", "= found by %d of %d runs", len(f.FoundBy), r.Runs)
		}
	}
	out.WriteString("\n")
	for _, file := range r.Files {
		if !file.Vulnerable {
			say("", "%s: no weakness seen. %s", file.File, file.Reason)
		}
	}
	for _, d := range r.Dismissed {
		say("", "dismissed: %s", d.Suspicion)
		say("  ", "blocked at %s:%d: %s", d.BlockedAt.File, d.BlockedAt.Line, d.Code)
	}
	for _, note := range r.Notes {
		say("", "note: %s", note)
	}
	for _, skipped := range r.Model.Skipped {
		say("", "skipped: %s", skipped)
	}
	usage := llm.Usage{PromptTokens: r.Model.PromptTokens, CompletionTokens: r.Model.CompletionTokens, CostUSD: r.Model.CostUSD, Unpriced: r.Model.Unpriced}
	say("", "opinions: %d; %s", len(r.Findings), usage)
	return render.Printable(out.String())
}
