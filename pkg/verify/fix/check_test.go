package fix_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
)

// scanWords stands in for the engine, so that a test can make any report follow from a patch: the
// words "first" and "second" in the source each break the rule of that name.
func scanWords(_ context.Context, input *source.Input) *report.Report {
	text, contract := input.Roots[0].Text, report.Contract{Name: "C"}
	for _, rule := range []string{"first", "second"} {
		check := report.Check{Rule: rule, Function: "f", Verdict: report.Holds}
		if strings.Contains(text, rule) {
			check.Verdict = report.Violated
			contract.Findings = append(contract.Findings, report.Finding{ID: rule, Rule: rule, Functions: []string{"f"}})
		} else if strings.Contains(text, "opaque") {
			check.Verdict = report.Undecided
		}
		contract.Checks = append(contract.Checks, check)
	}
	if strings.Contains(text, "gone") {
		return &report.Report{}
	}
	return &report.Report{Contracts: []report.Contract{contract}}
}

func checkerOn(t *testing.T, text string) (fix.Checker, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "C.sol")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o640))
	input, err := project.Open(path)
	require.NoError(t, err)
	return fix.Checker{Input: input, Report: scanWords(t.Context(), input), Scan: scanWords}, path
}

func replacing(t *testing.T, file *source.File, old, text string) *report.Fix {
	t.Helper()
	start := int32(strings.Index(file.Text, old))
	made, err := fix.New("replace", fix.Change{Span: source.Span{File: file, Start: start, End: start + int32(len(old))}, Text: text})
	require.NoError(t, err)
	return made
}

func TestCheck(t *testing.T) {
	checker, _ := checkerOn(t, "contract C { uint first; }\n")
	for text, rejected := range map[string]string{
		"fine": "", "firstly": "still breaks first", "second": "newly breaks second", "opaque": "undecided", "gone": "no longer checked",
	} {
		made := replacing(t, checker.Input.Roots[0], "first", text)
		checker.Check(t.Context(), &checker.Report.Contracts[0].Findings[0], made)
		assert.Equal(t, rejected == "", made.Checked, text)
		assert.Contains(t, made.Rejected, rejected)
		assert.Contains(t, made.Diff, "+contract C { uint "+text+"; }")
	}
	for _, edit := range []report.Edit{{File: "Other.sol"}, {File: checker.Input.Roots[0].Path, Start: 5, End: 500}} {
		made := &report.Fix{Edits: []report.Edit{edit}}
		checker.Check(t.Context(), &checker.Report.Contracts[0].Findings[0], made)
		assert.Contains(t, made.Rejected, filepath.Base(edit.File))
	}
}

func TestApplyKeepsTheOtherBytes(t *testing.T) {
	const text = source.ByteOrderMark + "// caf\xe9\r\ncontract C { uint first; uint second; }\r\n"
	checker, path := checkerOn(t, text)
	file, findings := checker.Input.Roots[0], checker.Report.Contracts[0].Findings
	findings[0].Fix = replacing(t, file, "first", "one")
	findings[1].Fix = replacing(t, file, "first; uint second", "first; uint two")

	applied, err := checker.Apply(t.Context())
	require.NoError(t, err)
	assert.Len(t, applied, 1, "the second fix overlaps the first")
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(text, "first", "one", 1), string(saved))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())

	_, err = checker.Apply(t.Context())
	assert.ErrorContains(t, err, "has changed since it was scanned")
}

func TestDependenciesAreNotEdited(t *testing.T) {
	_, err := fix.New("edit", fix.Change{Span: source.Span{File: &source.File{Path: "lib/A.sol", Role: source.Dependency}}, Text: "x"})
	assert.ErrorContains(t, err, "is a dependency")
}
