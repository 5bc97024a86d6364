// Package analysis keeps strangers' code out of the service's own process. A [Pool] hands tasks to
// long-lived children of the same binary, each of which runs [Serve], and replaces a child that
// crashes or takes too much memory or time.
package analysis

import (
	"symexplainer/internal/chain"
	"symexplainer/internal/review"
	"symexplainer/pkg/report"
)

// Options are what a request may say about its scan.
type Options struct {
	Contract   string   `json:"contract,omitempty" query:"contract" doc:"The one contract to judge."`
	Standards  []string `json:"standards,omitempty" query:"standard" doc:"The packs to apply, whatever the contract offers."`
	CheckFixes bool     `json:"check_fixes,omitempty" query:"check_fixes" doc:"Scan the source again with each proposed fix, to see that it works."`
}

// ReviewOptions are what a request may say about its review.
type ReviewOptions struct {
	Mode   string `json:"mode" query:"mode" default:"audit" enum:"audit,classify" doc:"An audit of the project, or each file's SWC class."`
	Prompt string `json:"prompt" query:"prompt" default:"contract" enum:"contract,broad" doc:"The audit's prompt."`
	Runs   int    `json:"runs" query:"runs" default:"1" min:"1" max:"10" doc:"How many audits to merge by root cause."`
	Keep   string `json:"keep" query:"keep" default:"union" enum:"union,majority" doc:"Which findings of several audits to keep."`
	Turns  int    `json:"turns" query:"turns" default:"38" min:"1" max:"38" doc:"The most turns of one audit."`
}

// Task is a piece of work for a child.
type Task struct {
	// The code is an upload with its name, or else Deployed.
	Name     string
	Source   []byte
	Deployed *chain.Contract
	Options  Options
	// Consultation, if set, asks the model in place of scanning.
	Consultation *Consultation
}

// Consultation is work for the model: a review if Review is set, or else second opinions and
// explanations for Report.
type Consultation struct {
	// Report is the code's scan. Only a classification goes without.
	Report    *report.Report
	Review    *ReviewOptions
	BudgetUSD float64
}

// Answer is a review, or else a report. Whatever goes wrong is in a report.
type Answer struct {
	Report *report.Report
	Review *review.Result
}
