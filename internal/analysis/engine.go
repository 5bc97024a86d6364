package analysis

import (
	"context"
	"time"

	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
)

// Engine does tasks inside a child. Its inputs are built in memory, so no import reaches the disk.
type Engine struct {
	Scanner *scan.Scanner
	// Timeout is for one contract.
	Timeout time.Duration
}

// Handle is a [Handler].
func (e *Engine) Handle(ctx context.Context, task Task) *report.Report {
	input, err := task.input()
	if err != nil {
		return report.Failed(task.Name, err)
	}
	checker := fix.Checker{Input: input, Scan: func(ctx context.Context, input *source.Input) *report.Report {
		return e.Scanner.Scan(ctx, input, scan.Options{Contract: task.Options.Contract, Standards: task.Options.Standards, Timeout: e.Timeout})
	}}
	if checker.Report = checker.Scan(ctx, input); task.Options.CheckFixes {
		checker.CheckAll(ctx)
	}
	return checker.Report
}

func (t Task) input() (*source.Input, error) {
	if t.Deployed != nil {
		return t.Deployed.Input()
	}
	input, err := project.FromBytes(t.Name, t.Source)
	if err == nil {
		project.Include(input, t.Options.Contract)
	}
	return input, err
}
