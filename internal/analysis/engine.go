package analysis

import (
	"context"
	"time"

	"symexplainer/internal/llm"
	"symexplainer/internal/review"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
	"symexplainer/pkg/verify/opinion"
)

// NotReviewed is the code of a review of which nothing could be done.
const NotReviewed source.Code = "not-reviewed"

// Engine does tasks inside a child. Its inputs are built in memory, so no import reaches the disk.
type Engine struct {
	Scanner *scan.Scanner
	Packs   []*semantic.Pack
	// Timeout is for one contract.
	Timeout time.Duration

	// Model returns a client whose jobs may spend that much.
	Model   func(budgetUSD float64) (*llm.Client, error)
	Opinion opinion.Options
	// ModelTime is when a consultation ends with what it has.
	ModelTime time.Duration
}

// Handle is a [Handler].
func (e *Engine) Handle(ctx context.Context, task Task, cache llm.Cache) Answer {
	input, err := task.input()
	if err != nil {
		return Answer{Report: report.Failed(task.Name, err)}
	}
	checker := fix.Checker{Input: input, Scan: func(ctx context.Context, input *source.Input) *report.Report {
		return e.Scanner.Scan(ctx, input, scan.Options{Contract: task.Options.Contract, Standards: task.Options.Standards, Timeout: e.Timeout})
	}}
	if task.Consultation != nil {
		answer, err := e.consult(ctx, task.Consultation, checker, cache)
		if err != nil {
			answer.Report = report.Failed(task.Name, source.Errorf(NotReviewed, source.Span{}, "%v", err))
		}
		return answer
	}
	if checker.Report = checker.Scan(ctx, input); task.Options.CheckFixes {
		checker.CheckAll(ctx)
	}
	return Answer{Report: checker.Report}
}

func (e *Engine) consult(ctx context.Context, asked *Consultation, checker fix.Checker, cache llm.Cache) (Answer, error) {
	client, err := e.Model(asked.BudgetUSD)
	if err != nil {
		return Answer{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, e.ModelTime)
	defer cancel()
	if options := asked.Review; options != nil {
		result, err := review.Run(ctx, client.NewJob(cache), checker.Input, review.Options{
			Mode: review.Mode(options.Mode), Prompt: options.Prompt, Runs: options.Runs, Keep: review.Keep(options.Keep), Turns: options.Turns,
			Strategy: e.Opinion.Strategy, Proved: asked.Report,
		})
		return Answer{Review: result}, err
	}
	options := e.Opinion
	options.Scan = checker.Scan
	opinion.Add(ctx, client.NewJob(cache), asked.Report, checker.Input, e.Packs, options)
	return Answer{Report: asked.Report}, nil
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
