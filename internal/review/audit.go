package review

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/listing"
	"symexplainer/kb"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

const (
	maxCallsPerTurn = 6
	// maxReturns is how often a run's wrong places are sent back.
	maxReturns = 3
	// maxHistoryBytes is about 80,000 tokens. Beyond it the oldest results of tools are dropped.
	maxHistoryBytes = 256 << 10
)

type auditTurn struct {
	Notes     string     `json:"notes"`
	Calls     []toolCall `json:"calls"`
	Findings  []claim    `json:"findings"`
	Dismissed []struct {
		Suspicion string `json:"suspicion"`
		File      string `json:"file"`
		Line      int    `json:"line"`
		Code      string `json:"code"`
	} `json:"dismissed"`
}

type claim struct {
	File      string `json:"file"`
	Function  string `json:"function"`
	FirstLine int    `json:"first_line"`
	LastLine  int    `json:"last_line"`
	RootCause string `json:"root_cause"`
	Scenario  string `json:"scenario"`
	Loss      string `json:"loss"`
	Severity  string `json:"severity" enum:"low,medium,high"`
}

// agent is one run of an audit.
type agent struct {
	sources   *listing.Sources
	run       int
	findings  []Finding
	dismissed []Dismissal
	sawCode   bool
	answered  bool
}

func (r *reviewer) audit(ctx context.Context, input *source.Input) error {
	sources := listing.Load(input, r.options.Allow)
	if len(sources.Units) == 0 {
		return errors.New("the project has no file of its own to review")
	}
	r.result.Notes = sources.Missing
	instructions := r.options.Instructions
	if instructions == "" {
		instructions = kb.Prompt("audit-" + cmp.Or(r.options.Prompt, ContractPrompt))
	}
	question := llm.Question{Name: "audit", System: kb.Prompt("audit-tools") + "\n\n" + instructions, Turns: []string{r.opening(sources)}}

	var all []Finding
	var failure error
	runs := max(1, r.options.Runs)
	for run := range runs {
		a := &agent{sources: sources, run: run + 1}
		if runs > 1 {
			question.Sample = a.run
		}
		if failure = a.work(ctx, r.job, question, cmp.Or(r.options.Turns, MaxTurns)); failure != nil {
			r.skip(fmt.Sprintf("run %d", a.run), failure)
		}
		if a.answered {
			r.result.Runs++
		}
		all = append(all, a.findings...)
		for _, dismissal := range a.dismissed {
			r.result.Dismissed = addDismissal(r.result.Dismissed, dismissal)
		}
	}
	if r.result.Runs == 0 {
		return failure
	}
	r.merge(ctx, all)
	return nil
}

func addDismissal(list []Dismissal, d Dismissal) []Dismissal {
	if slices.Contains(list, d) {
		return list
	}
	return append(list, d)
}

func (r *reviewer) opening(sources *listing.Sources) string {
	var files, proved output
	for _, unit := range sources.Units {
		if unit.Role == source.Own {
			files.add(describeFile(unit))
		}
	}
	if r.options.Proved != nil {
		for _, contract := range r.options.Proved.Contracts {
			for _, finding := range contract.Findings {
				proved.add(fmt.Sprintf("%s.%s, line %d: %s\n", contract.Name, strings.Join(finding.Functions, ", "), finding.Location.Line, finding.Title))
			}
		}
	}
	text := "Audit these files:\n" + llm.Fence("files", files.String())
	if proved.Len() > 0 {
		text += "\nA symbolic scan has already proved these violations of token standards. Do not report them again:\n" + llm.Fence("proved", proved.String())
	}
	return text
}

// work runs the loop of turns. What was found before an error is kept.
func (a *agent) work(ctx context.Context, job *llm.Job, question llm.Question, turns int) error {
	question.Turns = slices.Clone(question.Turns)
	for turn, returns := 1, 0; ; turn++ {
		status := fmt.Sprintf("\nThis is turn %d of %d.", turn, turns)
		if turn == turns {
			status += " Make no more calls, and report what you have."
		}
		question.Turns[len(question.Turns)-1] += status
		answer, err := llm.Ask[auditTurn](ctx, job, question, nil)
		if err != nil {
			return err
		}
		a.answered = true
		wrong := a.accept(answer)
		if wrong != nil {
			returns++
		}
		switch done := len(answer.Calls) == 0; {
		case wrong != nil && (turn == turns || done && returns > maxReturns):
			return fmt.Errorf("what had no valid place was dropped: %.300s", strings.ReplaceAll(wrong.Error(), "\n", "; "))
		case done && wrong == nil && !a.sawCode:
			return errors.New("the model ended without reading any code")
		case done && wrong == nil:
			return nil
		case turn == turns:
			return fmt.Errorf("the model was not done after %d turns", turns)
		}
		reply := a.callTools(answer.Calls)
		if wrong != nil {
			reply += "These were not accepted. Send them again with their real places, or drop them:\n" + wrong.Error()
		}
		said, err := json.Marshal(answer)
		if err != nil {
			return err
		}
		question.Turns = forget(append(question.Turns, string(said), reply))
	}
}

// forget drops the oldest results of tools from a conversation that has grown too long. It drops
// many at once, because each change costs the server its cache of the prompt.
func forget(turns []string) []string {
	size := 0
	for _, turn := range turns {
		size += len(turn)
	}
	if size <= maxHistoryBytes {
		return turns
	}
	for i := 2; i < len(turns)-1 && size > maxHistoryBytes/2; i += 2 {
		size -= len(turns[i])
		turns[i] = "[These results were dropped to save room.]"
	}
	return turns
}

func (a *agent) callTools(calls []toolCall) string {
	var reply strings.Builder
	for i, call := range calls {
		if i == maxCallsPerTurn {
			fmt.Fprintf(&reply, "The calls after the first %d were not made.\n", i)
			break
		}
		if result, err := runTool(a.sources, call); err != nil {
			fmt.Fprintf(&reply, "Call %d failed: %v\n", i+1, err)
		} else {
			a.sawCode = a.sawCode || call.Tool == "read" || call.Tool == "grep"
			fmt.Fprintf(&reply, "Call %d gave:\n%s\n", i+1, llm.Fence("result", result))
		}
	}
	return reply.String()
}

// accept keeps the findings and dismissals whose places exist, and says what is wrong with the rest.
func (a *agent) accept(answer auditTurn) error {
	var wrong []error
	for _, claim := range answer.Findings {
		finding, err := a.place(claim)
		if err != nil {
			wrong = append(wrong, fmt.Errorf("the finding %.60q: %w", claim.RootCause, err))
		} else if !slices.ContainsFunc(a.findings, func(f Finding) bool { return f.ID == finding.ID }) {
			a.findings = append(a.findings, finding)
		}
	}
	for _, d := range answer.Dismissed {
		if at, err := a.sources.Cite(d.File, d.Line, d.Code); err != nil {
			wrong = append(wrong, fmt.Errorf("the dismissal of %.60q: %w", d.Suspicion, err))
		} else {
			a.dismissed = addDismissal(a.dismissed, Dismissal{Suspicion: d.Suspicion, BlockedAt: at, Code: fmt.Sprintf("%.300s", at.Span.Text())})
		}
	}
	return errors.Join(wrong...)
}

func (a *agent) place(c claim) (Finding, error) {
	finding := Finding{Severity: report.Severity(c.Severity), RootCause: c.RootCause, Scenario: c.Scenario, Loss: c.Loss, FoundBy: []int{a.run}}
	if strings.TrimSpace(c.RootCause) == "" || strings.TrimSpace(c.Loss) == "" {
		return finding, errors.New("it needs a root cause, and who loses what")
	}
	unit, err := a.sources.Named(c.File)
	if err != nil {
		return finding, err
	}
	span, err := unit.Span(c.FirstLine, c.LastLine)
	if err != nil {
		return finding, err
	}
	wanted, _, _ := strings.Cut(c.Function, "(")
	wanted = strings.TrimSpace(wanted[strings.LastIndex(wanted, ".")+1:])
	for line := c.FirstLine; line <= c.LastLine && wanted != ""; line++ {
		finding.Contract, finding.Function = names(unit.Enclosing(line))
		// Where our parser fails, the name has only to be in the file.
		if finding.Function == wanted || unit.Err != nil && strings.Contains(unit.Code.Text, wanted) {
			finding.Function = wanted
			return finding.placed(span), nil
		}
	}
	return finding, fmt.Errorf("lines %d to %d of %s are not in %.60q", c.FirstLine, c.LastLine, unit.Name, c.Function)
}
