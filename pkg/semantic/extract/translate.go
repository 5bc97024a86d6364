package extract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/source"
)

type translation struct {
	Cases      string `json:"cases"`
	Remedy     string `json:"remedy"`
	Impossible string `json:"impossible"`
}

// translate sets a requirement's text, or its note. Only an error that halts the job is returned.
func (e *extractor) translate(ctx context.Context, r *requirement) error {
	about := fmt.Sprintf("%s (%s)\n", r.Clause, r.Level)
	for _, number := range r.Sentences {
		about += "The standard says: " + e.spec.sentences[number].text + "\n"
	}
	about += r.guidance
	prompt := fmt.Sprintf("Declarations:\n%s\nBackground:\n%s\n%s", declare(e.base.Visible), kb.Relevant(about, knowledgeEntries), llm.Fence("rule", about))
	question := llm.Question{Name: "translation", System: kb.Prompt("extract-translate"), Turns: []string{prompt}}
	_, err := llm.Ask(ctx, e.job, question, func(t *translation) (err error) {
		if oneLine(t.Cases) == "" && oneLine(t.Impossible) != "" {
			r.text, r.note = "", "the model could not say it in the rule language: "+oneLine(t.Impossible)
			return nil
		}
		r.text, r.note, err = e.checkRule(ctx, r, t)
		return err
	})
	if llm.Halts(err) {
		return err
	}
	if err != nil {
		r.text, r.note = "", oneLine(err.Error())
	}
	return nil
}

// checkRule returns a rule's text if it passes every check, with a note on what stayed undecided.
func (e *extractor) checkRule(ctx context.Context, r *requirement, t *translation) (text, note string, err error) {
	head := fmt.Sprintf("\nrule %s %s %s\n  title %s\n  clause %s\n  quote %s\n", r.id, r.Severity, r.Level,
		semantic.Quote(r.Title), semantic.Quote(r.Clause), semantic.Quote(e.spec.sentences[r.Sentences[0]].text))
	cases := "  " + strings.ReplaceAll(strings.TrimSpace(t.Cases), "\n", "\n  ") + "\n"
	// The remedy comes last, so that a statement which ends the rule early leaves it without one.
	text = head + cases + r.guidance + "  remedy " + semantic.Quote(t.Remedy) + "\n"
	pack, err := semantic.Parse(e.ID, e.header+text, e.Known)
	if located, ok := errors.AsType[*semantic.Error](err); ok {
		if line := located.Pos.Line - strings.Count(e.header+head, "\n"); line >= 1 && line <= strings.Count(cases, "\n") {
			return "", "", fmt.Errorf("line %d of the cases: %s", line, located.Message)
		}
		return "", "", errors.New(located.Message)
	}
	rule := pack.Rules[0]
	if len(pack.Rules)+len(pack.Traits) > 1 || rule.Cases == nil || rule.Link != pack.Link {
		return "", "", errors.New("give only cases, each starting with `on`")
	}
	for i, c := range rule.Cases {
		if len(c.Story) == 0 {
			return "", "", fmt.Errorf("case %d has no story", i+1)
		}
		if err := checkLogic(ctx, e.solvers, c); err != nil {
			return "", "", fmt.Errorf("case %d %w", i+1, err)
		}
	}
	note, err = e.holdsOnReferences(ctx, pack)
	return text, note, err
}

// checkReferences finds a reference that cannot be read before a model is paid.
func checkReferences(references []*source.Input) error {
	for _, input := range references {
		program := solidity.Load(input)
		if len(program.Broken) > 0 {
			return program.Broken[0]
		}
		if len(program.Contracts) == 0 {
			return fmt.Errorf("the reference %s has no contract that can be deployed", input.Name)
		}
	}
	return nil
}

// holdsOnReferences scans the references with one pack. A violation is an error that tells the
// model its proof.
func (e *extractor) holdsOnReferences(ctx context.Context, pack *semantic.Pack) (note string, err error) {
	if len(e.References) == 0 {
		return "", nil
	}
	scanner, err := scan.New([]*semantic.Pack{pack})
	if err != nil {
		return "", err
	}
	defer scanner.Close()
	for _, input := range e.References {
		result := scanner.Scan(ctx, input, scan.Options{})
		if result.Error != nil {
			return "", fmt.Errorf("the reference cannot be scanned: %s", result.Error.Message)
		}
		if len(result.Contracts) == 0 {
			return "", errors.New("a correct implementation lacks more than a third of what is called required")
		}
		for _, contract := range result.Contracts {
			if len(contract.Findings) > 0 {
				f := contract.Findings[0]
				return "", fmt.Errorf("it accuses a correct implementation, in %s: %s", strings.Join(f.Functions, ", "), f.Why)
			}
			if i := slices.IndexFunc(contract.Checks, func(c report.Check) bool { return c.Verdict == report.Undecided }); i >= 0 {
				note = fmt.Sprintf("undecided on the reference's %s: %s", contract.Checks[i].Function, contract.Checks[i].Reason)
			}
		}
	}
	return note, ctx.Err()
}
