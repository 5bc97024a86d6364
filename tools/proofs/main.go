// Command proofs measures, on a folder of contracts, how many proofs reproduce under Foundry, or
// with -fixes how many fixes pass their check and make their test pass. Each .sol file is one input.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
	"symexplainer/pkg/verify/foundry"
)

type meter struct {
	scanner *scan.Scanner
	forge   foundry.Forge
	// mechanical holds the rules that name a kind of fix.
	mechanical map[string]bool
	counts     map[string]int
}

func main() {
	fixes := flag.Bool("fixes", false, "measure the fixes instead of the proofs")
	sample := flag.Int("sample", 0, "take only `N` files, at random")
	seed := flag.Uint64("seed", 1, "the seed of that choice")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, choose(flag.Args(), *sample, *seed), *fixes)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "proofs:", err)
		os.Exit(1)
	}
}

func choose(paths []string, sample int, seed uint64) (files []string) {
	for _, path := range paths {
		found, _ := filepath.Glob(filepath.Join(path, "*.sol"))
		if files = append(files, found...); strings.HasSuffix(path, ".sol") {
			files = append(files, path)
		}
	}
	if sample > 0 && sample < len(files) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] }) //nolint:gosec // A sample.
		files = files[:sample]
	}
	return files
}

func run(ctx context.Context, files []string, fixes bool) error {
	if len(files) == 0 {
		return errors.New("usage: proofs [-fixes] [-sample N] FOLDER_OR_FILE")
	}
	m, err := newMeter()
	if err != nil {
		return err
	}
	defer m.scanner.Close()
	stop, err := evmtest.ServeCompilers()
	if err != nil {
		return err
	}
	defer stop()
	measure := m.proofs
	if fixes {
		measure = m.fixes
	}
	done := 0
	for _, file := range files {
		input, err := project.Open(file)
		if err == nil {
			err = measure(ctx, input, m.scan(ctx, input))
		}
		if ctx.Err() != nil {
			break // The counts so far are still of use.
		}
		if done++; err != nil {
			m.count("error", &report.Finding{Location: report.Location{File: file}}, err.Error())
		}
	}
	fmt.Printf("\n%6d of %d files\n", done, len(files))
	for _, outcome := range slices.Sorted(maps.Keys(m.counts)) {
		fmt.Printf("%6d %s\n", m.counts[outcome], outcome)
	}
	return ctx.Err()
}

func newMeter() (*meter, error) {
	m := &meter{mechanical: map[string]bool{}, counts: map[string]int{}}
	packs, err := semantic.Shipped()
	if err != nil {
		return nil, err
	}
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			m.mechanical[rule.ID] = len(rule.Fixes) > 0
		}
	}
	if m.forge, err = foundry.FindForge(); err != nil {
		return nil, err
	}
	m.scanner, err = scan.New(packs)
	return m, err
}

func (m *meter) scan(ctx context.Context, input *source.Input) *report.Report {
	return m.scanner.Scan(ctx, input, scan.Options{})
}

// count also prints a line, if there is something to say.
func (m *meter) count(outcome string, finding *report.Finding, detail string) {
	m.counts[outcome]++
	if detail != "" {
		fmt.Println(render.Printable(fmt.Sprintf("%s:%d %s %v: %s: %s",
			finding.Location.File, finding.Location.Line, finding.Rule, finding.Functions, outcome, detail)))
	}
}

func (m *meter) runTests(ctx context.Context, input *source.Input, result *report.Report) ([]foundry.Result, error) {
	if result.Error != nil {
		return nil, errors.New(result.Error.Message)
	}
	tests, err := foundry.NewProject(result, input)
	if err != nil {
		return nil, err
	}
	return m.forge.Run(ctx, tests)
}

func (m *meter) proofs(ctx context.Context, input *source.Input, result *report.Report) error {
	results, err := m.runTests(ctx, input, result)
	for _, ran := range results {
		m.count(string(ran.Status), ran.Finding, ran.Detail)
	}
	return err
}

func (m *meter) fixes(ctx context.Context, input *source.Input, result *report.Report) error {
	fix.Checker{Input: input, Report: result, Scan: m.scan}.CheckAll(ctx)
	for _, contract := range result.Contracts {
		for _, finding := range contract.Findings {
			switch {
			case !m.mechanical[finding.Rule]:
				m.count("not mechanical", &finding, "")
			case finding.Fix == nil && finding.Declared != nil && finding.Declared.Have == "":
				m.count("not mechanical: a function is missing", &finding, "")
			case finding.Fix == nil:
				m.count("no fix", &finding, finding.Title)
			case !finding.Fix.Checked:
				m.count("rejected", &finding, finding.Fix.Rejected)
			default:
				outcome, detail := m.retest(ctx, fix.Patched(input, finding.Fix), contract.Name, finding)
				m.count("checked, "+outcome, &finding, detail)
			}
		}
	}
	return nil
}

// retest runs a finding's test on the patched source. Where there is no test, it compiles that.
func (m *meter) retest(ctx context.Context, patched *source.Input, contract string, finding report.Finding) (outcome, detail string) {
	if finding.Proof == nil {
		if _, err := evmtest.Compile(ctx, map[string]string{"Patched.sol": patched.Roots[0].Text}); err != nil {
			return "does not compile", err.Error()
		}
		return "compiles", ""
	}
	result := m.scan(ctx, patched)
	for i := range result.Contracts {
		if result.Contracts[i].Findings = nil; result.Contracts[i].Name == contract {
			result.Contracts[i].Findings = []report.Finding{finding}
		}
	}
	results, err := m.runTests(ctx, patched, result)
	switch {
	case len(results) == 0:
		return "test not run", fmt.Sprint(err)
	case results[0].Status == foundry.Passed:
		return "test passes", ""
	}
	return "test is " + string(results[0].Status), results[0].Detail + " " + finding.Fix.Summary
}
