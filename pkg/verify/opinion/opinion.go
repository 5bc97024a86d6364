// Package opinion is the language model's part of stage 3: a second opinion on each finding and
// suspicion, and an explanation of each finding.
//
// The model only adds. No finding, severity or verdict depends on what it says.
package opinion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/listing"
	"symexplainer/kb"
	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
)

// Options say how to ask. The zero value asks once, with a chain of thought.
type Options struct {
	Strategy llm.Strategy
	// Votes is the number of independent answers. A dismissal needs more than half of them.
	Votes int
	// OpinionsOnly leaves out the explanations.
	OpinionsOnly bool
	// Scan scans a patched input with the options that made the report, to check a model's patch
	// for a finding that has no checked fix. Without it patches are dropped.
	Scan func(context.Context, *source.Input) *report.Report
}

// task is one question, whose answer goes into the report.
type task struct {
	what string
	run  func() error
}

// Add fills in Opinion and Narrative, and sets r.Model to the cost and to what was skipped. It
// never fails: without the model the report stays as it was. Suppressed findings are left alone.
func Add(ctx context.Context, job *llm.Job, r *report.Report, input *source.Input, packs []*semantic.Pack, options Options) {
	options.Strategy, options.Votes = cmp.Or(options.Strategy, llm.ChainOfThought), max(1, options.Votes)
	a := &adviser{job: job.Part(), options: options, rules: map[string]*semantic.Rule{}, checker: fix.Checker{Input: input, Report: r, Scan: options.Scan}}
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			a.rules[rule.ID] = rule
		}
	}
	// Suspicions come first: if the money runs out, they needed the model most.
	var suspicions, findings []task
	for i := range r.Contracts {
		contract := &r.Contracts[i]
		if a.sources == nil && len(contract.Findings)+len(contract.Suspicions) > 0 {
			a.sources = listing.Load(input, nil)
		}
		for j := range contract.Suspicions {
			suspicion := &contract.Suspicions[j]
			suspicions = append(suspicions, task{"second opinion on " + label(contract, suspicion.Rule, suspicion.Function), func() (err error) {
				suspicion.Opinion, err = a.judge(ctx, a.suspicionBrief(contract, suspicion))
				return err
			}})
		}
		for j := range contract.Findings {
			if contract.Findings[j].Suppressed == nil {
				findings = append(findings, a.findingTasks(ctx, contract, &contract.Findings[j])...)
			}
		}
	}
	skipped := runAll(append(suspicions, findings...), job.Parallel())
	r.Model = a.job.Use(append(skipped, runAll(a.patches, 1)...))
}

type adviser struct {
	job     *llm.Job
	options Options
	rules   map[string]*semantic.Rule
	sources *listing.Sources
	checker fix.Checker
	// patches run last, because the checker reads the whole report.
	patches []task
}

func label(contract *report.Contract, rule string, functions ...string) string {
	return fmt.Sprintf("%s in %s.%s", rule, contract.Name, strings.Join(functions, ", "))
}

func (a *adviser) findingTasks(ctx context.Context, contract *report.Contract, finding *report.Finding) []task {
	about, brief := label(contract, finding.Rule, finding.Functions...), a.findingBrief(contract, finding)
	tasks := []task{{"second opinion on " + about, func() (err error) {
		finding.Opinion, err = a.judge(ctx, brief)
		return err
	}}}
	if !a.options.OpinionsOnly {
		var patch []replacement
		tasks = append(tasks, task{"explanation of " + about, func() (err error) {
			patch, err = a.explain(ctx, brief, finding)
			return err
		}})
		a.patches = append(a.patches, task{"patch for " + about, func() error { return a.tryPatch(ctx, brief, finding, patch) }})
	}
	return tasks
}

// runAll returns a line for each task that failed, and one for all that failed with the whole job.
func runAll(tasks []task, parallel int) (skipped []string) {
	failures := make([]error, len(tasks))
	var group errgroup.Group
	group.SetLimit(parallel)
	for i, task := range tasks {
		group.Go(func() error {
			failures[i] = task.run()
			return nil
		})
	}
	_ = group.Wait() // The errors are in failures.
	halted := slices.DeleteFunc(slices.Clone(failures), func(err error) bool { return !llm.Halts(err) })
	if len(halted) > 0 {
		skipped = append(skipped, fmt.Sprintf("%d of %d second opinions and explanations: %v", len(halted), len(tasks), halted[0]))
	}
	for i, err := range failures {
		if err != nil && !llm.Halts(err) {
			skipped = append(skipped, fmt.Sprintf("%s: %v", tasks[i].what, err))
		}
	}
	return skipped
}

type vote struct {
	Reason  string `json:"reason"`
	Verdict string `json:"verdict" enum:"true violation,false positive"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Code    string `json:"code"`
}

func (a *adviser) judge(ctx context.Context, brief *brief) (*report.Opinion, error) {
	var upheld, dismissed []*report.Opinion
	var failure error
	for sample := range a.options.Votes {
		switch opinion, err := a.vote(ctx, brief, sample); {
		case err != nil:
			failure = err
		case opinion.Upheld:
			upheld = append(upheld, opinion)
		default:
			dismissed = append(dismissed, opinion)
		}
		if llm.Halts(failure) {
			break
		}
	}
	side := upheld
	if 2*len(dismissed) > a.options.Votes {
		side = dismissed
	} else if len(upheld) < max(1, len(dismissed)) {
		return nil, failure
	}
	side[0].Votes, side[0].Agreeing = a.options.Votes, len(side)
	return side[0], nil
}

func (a *adviser) vote(ctx context.Context, brief *brief, sample int) (*report.Opinion, error) {
	var blockedAt *report.Location
	question := llm.Question{Name: "opinion", System: kb.Prompt("opinion"), Turns: []string{brief.text}, Strategy: a.options.Strategy, Sample: sample}
	answer, err := llm.Ask(ctx, a.job, question, func(v *vote) error {
		blockedAt = nil
		if err := checkProse(v.Reason); err != nil || v.Verdict == "true violation" {
			return err
		}
		at, err := a.sources.Cite(v.File, v.Line, v.Code)
		if err == nil && !brief.code.shows(a.sources.At(at), v.Line) {
			err = errors.New("that line is not in the code that was shown")
		}
		if err != nil {
			return fmt.Errorf("a false positive must cite the line that blocks the violation, and %w", err)
		}
		blockedAt = &at
		return nil
	})
	return &report.Opinion{Upheld: blockedAt == nil, Reason: answer.Reason, BlockedAt: blockedAt, Model: a.job.Model(), Strategy: string(a.options.Strategy)}, err
}
