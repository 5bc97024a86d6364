package analysis

import (
	"context"
	"time"

	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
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
	return e.Scanner.Scan(ctx, input, scan.Options{Contract: task.Options.Contract, Standards: task.Options.Standards, Timeout: e.Timeout})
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
