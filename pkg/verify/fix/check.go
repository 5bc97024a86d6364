package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Checker tries fixes on one input.
type Checker struct {
	Input *source.Input
	// Report is the input's, and Scan must scan with the options that made it.
	Report *report.Report
	Scan   func(context.Context, *source.Input) *report.Report
}

// Check scans the source with a fix for one of the report's findings made, and sets the fix's
// Checked or Rejected. To pass, the finding must be gone, with no new one, and no check may have
// become undecided. The fix need not be the finding's own.
func (c Checker) Check(ctx context.Context, finding *report.Finding, fix *report.Fix) {
	_, err := c.try(ctx, fix.Edits, finding)
	fix.Checked, fix.Rejected = err == nil, ""
	if err != nil {
		fix.Rejected = err.Error()
	}
}

// CheckAll checks each finding's fix, unless that is done already.
func (c Checker) CheckAll(ctx context.Context) {
	for _, finding := range c.fixable() {
		if !finding.Fix.Checked && finding.Fix.Rejected == "" && ctx.Err() == nil {
			c.Check(ctx, finding, finding.Fix)
		}
	}
}

func (c Checker) fixable() []*report.Finding {
	var found []*report.Finding
	for _, contract := range c.Report.Contracts {
		for i := range contract.Findings {
			if finding := &contract.Findings[i]; finding.Fix != nil && finding.Suppressed == nil {
				found = append(found, finding)
			}
		}
	}
	return found
}

// Patched returns the input with a fix made.
func Patched(input *source.Input, fix *report.Fix) *source.Input {
	_, patched := newOverlay(input, fix.Edits)
	return patched
}

// try returns the patched files if the edits remove the findings and do no harm.
func (c Checker) try(ctx context.Context, edits []report.Edit, findings ...*report.Finding) (*overlay, error) {
	files, input := newOverlay(c.Input, edits)
	if files.err != nil {
		return nil, files.err
	}
	after := c.Scan(ctx, input)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case after.Error != nil:
		return nil, fmt.Errorf("the patched source cannot be read: %s", after.Error.Message)
	case len(after.FileErrors) > len(c.Report.FileErrors):
		return nil, errors.New("the patch breaks a file of the project")
	}
	if err := files.failure(); err != nil {
		return nil, err
	}
	return files, compare(c.Report, after, findings)
}

// subject is one rule against one function of one contract. Findings are compared by it and not by
// their ids, which depend on the text that a fix changes.
type subject struct{ file, contract, rule, function string }

func subjectsOf(contract *report.Contract, rule string, functions ...string) []subject {
	subjects := make([]subject, len(functions))
	for i, function := range functions {
		subjects[i] = subject{contract.Location.File, contract.Name, rule, function}
	}
	return subjects
}

// tally is a report by subject.
type tally struct {
	findings map[subject]int
	verdicts map[subject]report.Verdict
}

func newTally(result *report.Report) tally {
	t := tally{map[subject]int{}, map[subject]report.Verdict{}}
	for c := range result.Contracts {
		contract := &result.Contracts[c]
		for _, finding := range contract.Findings {
			for _, s := range subjectsOf(contract, finding.Rule, finding.Functions...) {
				t.findings[s]++
			}
		}
		for _, check := range contract.Checks {
			t.verdicts[subjectsOf(contract, check.Rule, check.Function)[0]] = check.Verdict
		}
	}
	return t
}

func compare(before, after *report.Report, removed []*report.Finding) error {
	was, is := newTally(before), newTally(after)
	allowed := newTally(before).findings
	for c := range before.Contracts {
		contract := &before.Contracts[c]
		for f := range contract.Findings {
			if finding := &contract.Findings[f]; isAmong(finding, removed) {
				for _, s := range subjectsOf(contract, finding.Rule, finding.Functions...) {
					allowed[s]--
				}
			}
		}
		for _, check := range contract.Checks {
			if s := subjectsOf(contract, check.Rule, check.Function)[0]; is.verdicts[s] == "" && check.Verdict == report.Violated {
				return fmt.Errorf("%s is no longer checked on %s.%s", s.rule, s.contract, s.function)
			}
		}
	}
	for c := range after.Contracts {
		contract := &after.Contracts[c]
		for _, finding := range contract.Findings {
			for _, s := range subjectsOf(contract, finding.Rule, finding.Functions...) {
				if is.findings[s] > was.findings[s] {
					return fmt.Errorf("the patched %s newly breaks %s", s.function, s.rule)
				}
				if is.findings[s] > allowed[s] {
					return fmt.Errorf("the patched %s still breaks %s, at line %d", s.function, s.rule, finding.Location.Line)
				}
			}
		}
		for _, check := range contract.Checks {
			if s := subjectsOf(contract, check.Rule, check.Function)[0]; check.Verdict == report.Undecided && was.verdicts[s] != report.Undecided {
				return fmt.Errorf("%s is undecided on the patched %s: %s", s.rule, s.function, check.Reason)
			}
		}
	}
	return nil
}

// isAmong goes by id, so that a caller may hold a copy of a finding.
func isAmong(finding *report.Finding, others []*report.Finding) bool {
	return slices.ContainsFunc(others, func(other *report.Finding) bool { return other.ID == finding.ID })
}
