package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
)

// fixFlags say what to do with the fixes that a scan proposes.
type fixFlags struct{ check, apply bool }

func (f *fixFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.check, "check-fixes", false, "check each proposed fix by scanning the patched source")
	cmd.Flags().BoolVar(&f.apply, "fix", false, "write the fixes that pass that check to your files, and report what remains")
	cmd.MarkFlagsMutuallyExclusive("fix", "write-baseline")
}

func (s *scanCommand) checker(input *source.Input, r *report.Report) fix.Checker {
	return fix.Checker{Input: input, Report: r, Scan: func(ctx context.Context, patched *source.Input) *report.Report {
		return s.scanner.Scan(ctx, patched, s.options)
	}}
}

// applyFixes fixes an input's files before its scan, and returns a note on each fix.
func (s *scanCommand) applyFixes(ctx context.Context, name string) (notes []string, err error) {
	if name == stdinName || isAddress(name) {
		return nil, source.Errorf(source.Unreadable, source.Span{}, "--fix changes files on the disk; for %s use --check-fixes", name)
	}
	input, err := s.open(name)
	if err != nil {
		return nil, err
	}
	r := s.judge(ctx, input)
	s.baseline.Apply(r)
	fixed, err := s.checker(input, r).Apply(ctx)
	for _, finding := range fixed {
		notes = append(notes, fmt.Sprintf("Fixed %s in %s (%s): %s",
			finding.Rule, strings.Join(finding.Functions, ", "), finding.Location.File, finding.Fix.Summary))
	}
	return notes, err
}
