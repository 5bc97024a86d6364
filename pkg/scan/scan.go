// Package scan runs the three stages as one call, for the CLI and the workers alike.
package scan

import (
	"context"
	"time"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/source"
)

// Options say how to scan one input.
type Options struct {
	// Contract, if set, is the one contract to judge.
	Contract string
	// Standards, if set, are the packs to apply whatever the contract offers.
	Standards []string
	// Timeout is for one contract. 0 means DefaultTimeout.
	Timeout time.Duration
	// Unguided ignores the packs' misuse patterns and traps, to measure what they are worth.
	Unguided bool
	// Stats, if set, receives the cost of the scan.
	Stats *Stats
}

// DefaultTimeout is the last resort: budgets of work normally end a scan long before.
const DefaultTimeout = time.Minute

// Stats is where a scan's time went.
type Stats struct {
	Parse, Lower, Execute, Solve, Replay time.Duration
	Queries                              int
}

// Scanner scans inputs against a set of packs. It is safe for concurrent use.
type Scanner struct {
	packs []*semantic.Pack
}

// New returns a Scanner, or an error that says how to get Z3 if that is missing.
func New(packs []*semantic.Pack) (*Scanner, error) { return &Scanner{packs: packs}, nil }

// Close ends the solver processes.
func (s *Scanner) Close() {}

// Provenance names the engine and the rules. Equal provenance and input give an equal report.
func (s *Scanner) Provenance() report.Provenance { return report.Provenance{} }

// Scan judges an input's tokens. Whatever goes wrong is in the report.
func (s *Scanner) Scan(_ context.Context, input *source.Input, _ Options) *report.Report {
	return &report.Report{Schema: report.Schema, Input: input.Name, Contracts: []report.Contract{},
		Error: &report.Error{Code: string(source.Internal), Message: "the engine is not built yet"}}
}
