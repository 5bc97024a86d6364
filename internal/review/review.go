// Package review has a language model look for weaknesses outside the ERC rules. What it finds is
// the model's opinion: only the places are checked, and nothing is proved.
package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Mode is a kind of review.
type Mode string

// The modes.
const (
	// Audit lets the model explore a project with tools.
	Audit Mode = "audit"
	// Classify asks for each file's most serious weakness, by its SWC class.
	Classify Mode = "classify"
)

// Keep says which findings of several runs are kept.
type Keep string

// The choices.
const (
	Union    Keep = "union"
	Majority Keep = "majority"
)

// The names of the built-in prompts for an audit.
const (
	ContractPrompt = "contract"
	BroadPrompt    = "broad"
)

// The limits on an audit.
const (
	MaxTurns = 38
	MaxRuns  = 10
)

// Evidence marks all that a review finds.
const Evidence = "model-opinion"

// Options say how to review. The zero value is one audit with the default prompt.
type Options struct {
	Mode Mode
	// Strategy is for Classify, and is a chain of thought if empty.
	Strategy llm.Strategy

	// Prompt is the name of a built-in prompt. Instructions, if set, stand in its place.
	Prompt, Instructions string
	Runs, Turns          int
	Keep                 Keep
	// Proved is the symbolic scan's report, which the model is told of. It may be nil.
	Proved *report.Report
	// Allow, if set, says which files the model may see.
	Allow func(*source.File) bool
}

// Validate returns what is wrong with options that a user gave.
func (o Options) Validate() error {
	switch {
	case o.Mode != "" && o.Mode != Audit && o.Mode != Classify:
		return fmt.Errorf("the mode must be %s or %s", Audit, Classify)
	case o.Prompt != "" && o.Prompt != ContractPrompt && o.Prompt != BroadPrompt:
		return fmt.Errorf("the prompt must be %s or %s", ContractPrompt, BroadPrompt)
	case o.Keep != "" && o.Keep != Union && o.Keep != Majority:
		return fmt.Errorf("keep must be %s or %s", Union, Majority)
	case o.Runs < 0 || o.Runs > MaxRuns:
		return fmt.Errorf("runs must be from 1 to %d", MaxRuns)
	case o.Turns < 0 || o.Turns > MaxTurns:
		return fmt.Errorf("turns must be from 1 to %d", MaxTurns)
	}
	return nil
}

// Result is a review of one input.
type Result struct {
	Schema int    `json:"schema"`
	Input  string `json:"input"`
	Mode   Mode   `json:"mode"`
	// Complete is false if some of the review was not done. Model.Skipped says what.
	Complete bool `json:"complete"`
	// Runs counts the audits whose findings were merged.
	Runs      int         `json:"runs,omitempty"`
	Findings  []Finding   `json:"findings"`
	Dismissed []Dismissal `json:"dismissed,omitempty"`
	// Files has the answer for each file that was classified.
	Files []Classification `json:"files,omitempty"`
	// Notes name the files that the model could not see.
	Notes []string         `json:"notes,omitempty"`
	Model *report.ModelUse `json:"model"`
}

// Finding is a weakness in a model's opinion.
type Finding struct {
	ID       string `json:"id"`
	Evidence string `json:"evidence"`
	// Severity is given by an audit, and SWC by a classification.
	Severity  report.Severity `json:"severity,omitempty"`
	SWC       string          `json:"swc,omitempty"`
	Contract  string          `json:"contract,omitempty"`
	Function  string          `json:"function,omitempty"`
	Location  report.Location `json:"location"`
	Excerpt   *report.Excerpt `json:"excerpt,omitempty"`
	RootCause string          `json:"root_cause"`
	Scenario  string          `json:"scenario"`
	// Loss says who loses what.
	Loss string `json:"loss,omitempty"`
	// FoundBy lists the runs that found it, from 1.
	FoundBy []int `json:"found_by,omitempty"`
}

// Dismissal is something that the model raised and then ruled out.
type Dismissal struct {
	Suspicion string          `json:"suspicion"`
	BlockedAt report.Location `json:"blocked_at"`
	Code      string          `json:"code"`
}

// Run reviews an input. It returns an error only if nothing could be reviewed.
func Run(ctx context.Context, job *llm.Job, input *source.Input, options Options) (*Result, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	r := &reviewer{job: job.Part(), options: options}
	r.result = &Result{Schema: report.Schema, Input: input.Name, Mode: cmp.Or(options.Mode, Audit), Complete: true, Findings: []Finding{}}
	for _, unread := range input.Unread {
		r.skip("a file", unread)
	}
	work := r.audit
	if options.Mode == Classify {
		work = r.classify
	}
	if err := work(ctx, input); err != nil {
		return nil, err
	}
	r.result.Model = r.job.Use(r.skipped)
	return r.result, nil
}

type reviewer struct {
	job     *llm.Job
	options Options
	result  *Result
	skipped []string
}

func (r *reviewer) skip(what string, why error) {
	r.result.Complete = false
	r.skipped = append(r.skipped, fmt.Sprintf("%s: %v", what, why))
}

// placed fills in what follows from a finding's place.
func (f Finding) placed(span source.Span) Finding {
	sum := sha256.Sum256([]byte(strings.Join([]string{span.File.Name, f.Function, span.Text(), f.RootCause}, "\x00")))
	f.ID, f.Evidence, f.Location, f.Excerpt = fmt.Sprintf("%x", sum[:8]), Evidence, report.Locate(span), report.Quote(span)
	return f
}
