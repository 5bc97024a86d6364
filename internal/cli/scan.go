package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"symexplainer/internal/llm"
	"symexplainer/internal/suppress"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/opinion"
)

const (
	stdinName                 = "-"
	failNever report.Severity = "never"
)

// scanCommand is the scan command's flags, and what it sets up from them.
type scanCommand struct {
	options        scan.Options
	rules          ruleFlags
	format         render.Format
	jobs           int
	failOn         report.Severity
	allowUndecided bool
	exclude        []string
	baselinePath   string
	newBaseline    string
	configPath     string
	showStats      bool
	chains         chainFlags
	proofs         proofFlags
	fixes          fixFlags
	model          llmFlags

	stdin   io.Reader
	packs   []*semantic.Pack
	scanner *scan.Scanner
	// job is nil unless a model is named.
	job      *llm.Job
	baseline *suppress.Baseline
	// ignored gives the reason for each rule that the configuration accepts.
	ignored map[string]string
	cost    costMeter
}

func newScanCommand() *cobra.Command {
	s := &scanCommand{format: render.Text, failOn: report.Low, baseline: &suppress.Baseline{}}
	cmd := &cobra.Command{
		Use:   "scan INPUT...",
		Short: "Check tokens against their standards",
		Long: `Check tokens against their standards, with one report for each input.

An input is a .sol file with its imports, a project folder or an archive of one, a standard JSON
or build-info file, - for standard input, or CHAIN:0xADDRESS for a deployed contract.

The exit status is the first of these that applies:
  2  a usage error, or an input that could not be read
  1  a finding at or above --fail-on
  3  a check was undecided, or an input has no token
  0  otherwise`,
		Example: `  symexplainer scan .
  symexplainer scan --format sarif . > report.sarif
  symexplainer scan --format jsonl tokens/*.sol`,
		Args: checkInputs,
		RunE: s.run,
	}
	flags := cmd.Flags()
	addChoice(cmd, &s.format, "format", render.Formats, "the report's `FORMAT`")
	addChoice(cmd, &s.failOn, "fail-on", []report.Severity{report.Low, report.Medium, report.High, failNever}, "the least `SEVERITY` that gives exit status 1")
	flags.BoolVar(&s.allowUndecided, "allow-undecided", false, "give exit status 3 only if no input has a token")
	flags.IntVar(&s.jobs, "jobs", runtime.GOMAXPROCS(0), "scan `N` inputs, or tokens of one input, at a time")
	flags.DurationVar(&s.options.Timeout, "timeout", scan.DefaultTimeout, "the `TIME` for one contract, after which its open checks are undecided")
	flags.StringVar(&s.options.Contract, "contract", "", "judge only the contract `NAME`, whatever inherits from it")
	flags.StringSliceVar(&s.options.Standards, "standard", nil, "apply the standard `ID`, such as erc20, whatever a contract offers (repeatable)")
	flags.StringArrayVar(&s.exclude, "exclude", nil, "in a folder, leave out the files at or below `PATH`, which may hold * and ? (repeatable)")
	flags.StringVar(&s.baselinePath, "baseline", "", "accept the findings listed in `FILE`")
	flags.StringVar(&s.newBaseline, "write-baseline", "", "accept this scan's findings, and list them in `FILE`")
	flags.StringVar(&s.configPath, "config", "", "read settings from `FILE` (default: the nearest "+configName+")")
	flags.BoolVar(&s.options.Unguided, "unguided", false, "ignore the rules' misuse patterns and traps, to measure what they are worth")
	flags.BoolVar(&s.showStats, "stats", false, "print the time by stage and the number of solver queries to standard error")
	s.rules.add(cmd)
	s.model.add(cmd)
	s.model.addCache(cmd)
	s.model.addReasoning(cmd)
	s.chains.add(cmd)
	s.proofs.add(cmd)
	s.fixes.add(cmd)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("standard", s.rules.completeStandards))
	return cmd
}

func checkInputs(_ *cobra.Command, inputs []string) error {
	if len(inputs) == 0 {
		return errors.New("name a file or a folder to scan, as in `symexplainer scan .`")
	}
	if first := slices.Index(inputs, stdinName); first >= 0 && slices.Contains(inputs[first+1:], stdinName) {
		return errors.New("standard input can be scanned only once")
	}
	return nil
}

func (s *scanCommand) run(cmd *cobra.Command, inputs []string) error {
	if err := s.setUp(cmd, inputs); err != nil {
		return err
	}
	defer s.scanner.Close()

	out, err := newScanOutput(cmd, s.format, len(inputs))
	if err != nil {
		return err
	}
	var tally report.Tally
	// Jobs that no input takes go to the tokens of each.
	s.options.Jobs = s.jobs / len(inputs)
	err = inOrder(cmd.Context(), s.jobs, inputs,
		func(ctx context.Context, name string) *report.Report {
			defer out.advance()
			return s.scanOne(ctx, name)
		},
		func(r *report.Report) error {
			if s.newBaseline != "" {
				s.baseline.Add(r)
			}
			s.baseline.Apply(r)
			tally.Add(r)
			return out.write(r)
		})
	if err := out.close(err); err != nil {
		return err
	}
	if s.showStats {
		fmt.Fprintln(cmd.ErrOrStderr(), s.cost.String())
	}
	if err := s.saveBaseline(&tally); err != nil {
		return err
	}
	return s.status(&tally)
}

func (s *scanCommand) setUp(cmd *cobra.Command, inputs []string) (err error) {
	if s.ignored, err = readConfig(cmd, s.configPath, inputs); err != nil {
		return err
	}
	packs, err := s.rules.load()
	if err != nil {
		return err
	}
	if err := s.check(packs); err != nil {
		return err
	}
	if s.newBaseline != "" {
		err = suppress.CheckWritable(s.newBaseline)
	} else if s.baselinePath != "" {
		s.baseline, err = suppress.ReadBaseline(s.baselinePath)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(s.chains.load(), s.proofs.setUp(inputs)); err != nil {
		return err
	}
	if s.job, err = s.model.job(); err != nil && !errors.Is(err, llm.ErrNoModel) {
		return err
	}
	if s.fixes.apply {
		s.jobs = 1 // Inputs may share a file.
	}
	tuneCollector(s.jobs)
	s.stdin, s.packs = cmd.InOrStdin(), packs
	s.scanner, err = scan.New(packs)
	return err
}

func (s *scanCommand) check(packs []*semantic.Pack) error {
	switch {
	case s.jobs < 1:
		return errors.New("--jobs must be at least 1")
	case s.options.Timeout <= 0:
		return errors.New("--timeout must be above 0")
	}
	for i, id := range s.options.Standards {
		s.options.Standards[i] = strings.ToLower(id)
		if known := packIDs(packs); !slices.Contains(known, s.options.Standards[i]) {
			return fmt.Errorf("unknown standard %q; choose one of %s", id, strings.Join(known, ", "))
		}
	}
	for id := range s.ignored {
		if _, err := findRule(packs, id); err != nil {
			return fmt.Errorf("%s: %w", configName, err)
		}
	}
	return checkPatterns(s.exclude)
}

// scanOne takes one input from its name to its report. It runs for several inputs at once.
func (s *scanCommand) scanOne(ctx context.Context, name string) *report.Report {
	input, notes, err := s.prepare(ctx, name)
	if err != nil {
		return report.Failed(name, err)
	}
	r := s.judge(ctx, input)
	r.Notes = append(notes, r.Notes...)
	if s.fixes.check || s.fixes.apply {
		s.checker(input, r).CheckAll(ctx)
	}
	if s.job != nil {
		if s.newBaseline == "" {
			s.baseline.Apply(r) // What is accepted is not worth paying for.
		}
		opinion.Add(ctx, s.job, r, input, s.packs, opinion.Options{Strategy: s.model.strategy, Votes: s.model.votes, Scan: s.checker(input, r).Scan})
	}
	if err := s.proofs.apply(ctx, name, input, r); err != nil {
		r.FileErrors = append(r.FileErrors, report.Describe(err))
	}
	return r
}

// prepare returns an input, fixed if that was asked for, and what its report must say of it.
func (s *scanCommand) prepare(ctx context.Context, name string) (input *source.Input, notes []string, err error) {
	if s.fixes.apply {
		if notes, err = s.applyFixes(ctx, name); err != nil {
			return nil, nil, err
		}
	}
	if isAddress(name) {
		return s.chains.fetch(ctx, name)
	}
	input, err = s.open(name)
	return input, notes, err
}

func (s *scanCommand) judge(ctx context.Context, input *source.Input) *report.Report {
	options := s.options
	options.Stats = &scan.Stats{}
	r := s.scanner.Scan(ctx, input, options)
	s.cost.add(options.Stats)

	suppress.ByComments(input, r)
	suppress.ByRules(s.ignored, r)
	return r
}

func (s *scanCommand) open(name string) (*source.Input, error) {
	if name == stdinName {
		// A pipe may bring anyone's source, so it is not local.
		input, err := project.FromReader("stdin", s.stdin)
		if err == nil {
			input.Name = name
		}
		return input, err
	}
	input, err := project.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		project.Exclude(input, func(path string) bool { return excluded(s.exclude, path) })
	}
	project.Include(input, s.options.Contract)
	return input, nil
}

func (s *scanCommand) saveBaseline(tally *report.Tally) error {
	switch {
	case s.newBaseline == "":
		return nil
	case tally.Errors > 0:
		return fmt.Errorf("%s was not written, because it would lack the findings of what could not be read", s.newBaseline)
	}
	return s.baseline.Save(s.newBaseline)
}

func (s *scanCommand) status(tally *report.Tally) exitStatus {
	switch {
	case tally.Errors > 0:
		return statusError
	case s.failOn != failNever && tally.AtLeast(s.failOn) > 0:
		return statusFindings
	case tally.Tokens == 0, !s.allowUndecided && tally.Undecided+tally.Tokenless > 0:
		return statusUndecided
	}
	return statusClean
}
