package wanttest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"symexplainer/pkg/report"
)

func TestDifferences(t *testing.T) {
	result := &report.Report{Contracts: []report.Contract{{
		Findings: []report.Finding{{Rule: "a/b", Functions: []string{"f", "g"}, Location: report.Location{Line: 2}, Why: "why"}},
		Checks:   []report.Check{{Rule: "a/c", Function: "f", Verdict: report.Undecided, Reason: "loop"}, {Rule: "a/d", Function: "f", Verdict: report.Holds}},
		Traits:   []report.Trait{{ID: "pausable", Detail: "pause"}},
	}}}
	const exact = "\nx; // want a/b g f // want undecided a/c f\r\n"
	for text, want := range map[string][]string{
		exact: nil,
		exact + "// want trait pausable // want traits exactly": nil,
		exact + "// want traits exactly":                        {"unexpected: trait pausable: pause"},
		exact + "// want trait soulbound":                       {"missing: trait soulbound"},
		exact + "// want undecided a/d f":                       {"missing: undecided a/d f"},
		exact + "// want a/b":                                   {"cannot read the want comment on line 3"},
		"\n// want a/b f g":                                     {"unexpected: undecided a/c f: loop"},
		strings.Replace(exact, "g ", "", 1) + "// want a/b g":   {"missing: finding a/b g on line 3", "unexpected: finding a/b g on line 2: why"},
	} {
		assert.Equal(t, want, Differences(text, result), text)
	}
	assert.Equal(t, []string{"no token was found"}, Differences("", &report.Report{}))
	assert.Equal(t, []string{"not scanned: empty: nothing"}, Differences("", &report.Report{Error: &report.Error{Code: "empty", Message: "nothing"}}))
}
