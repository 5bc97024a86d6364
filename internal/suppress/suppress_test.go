package suppress_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/suppress"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// scanned pretends that the word "fault" breaks the rule a/b.
func scanned(text string) (*source.Input, *report.Report) {
	file := &source.File{Path: "A.sol", Text: text}
	at := func(word string) report.Location {
		return report.Locate(source.Span{File: file, Start: int32(strings.Index(text, word)), End: int32(strings.Index(text, word))})
	}
	return &source.Input{Roots: []*source.File{file}, Local: true}, &report.Report{Contracts: []report.Contract{{
		Name: "A", Location: at("contract"), Findings: []report.Finding{{ID: "1", Rule: "a/b", Location: at("fault")}},
	}}}
}

func TestComments(t *testing.T) {
	const ignore = "// symexplainer:ignore a/b on purpose"
	cases := map[string]struct {
		text          string
		suppressed    bool
		notes, errors int
	}{
		"after the code":         {text: "contract A {\nfault; " + ignore + "\n}", suppressed: true},
		"before the code":        {text: "contract A {\r\n" + ignore + "\r\n// more\r\n\r\n\tfault;\r\n}", suppressed: true},
		"before the contract":    {text: "\uFEFF" + ignore + "\n/** Doc. */\ncontract A {\nfault;\n}", suppressed: true},
		"in a block":             {text: "contract A {\n/* symexplainer:ignore a/b on purpose */ fault;\n}", suppressed: true},
		"with two rules":         {text: "contract A {\nfault; // symexplainer:ignore a/c,a/b on purpose\n}", suppressed: true, notes: 1},
		"after the line before":  {text: "contract A {\nfine; " + ignore + "\nfault;\n}", notes: 1},
		"at the end of the file": {text: "contract A {\nfault;\n}\n" + ignore, notes: 1},
		"in a string":            {text: "contract A {\nfault('" + ignore + "');\n}"},
		"without a reason":       {text: "contract A {\nfault; // symexplainer:ignore a/b\n}", errors: 1},
		"without a rule":         {text: "contract A {\nfault; // symexplainer:ignore it is fine\n}", errors: 1},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			input, r := scanned(c.text)
			suppress.ByComments(input, r)
			if got := r.Contracts[0].Findings[0].Suppressed; c.suppressed {
				assert.Equal(t, &report.Suppression{By: "comment", Reason: "on purpose"}, got)
			} else {
				assert.Nil(t, got)
			}
			assert.Len(t, r.Notes, c.notes)
			assert.Len(t, r.FileErrors, c.errors)
		})
	}
}

func TestStrangersCommentsDoNothing(t *testing.T) {
	for _, estrange := range []func(*source.Input){
		func(input *source.Input) { input.Local = false },
		func(input *source.Input) { input.Roots[0].Role = source.Dependency },
	} {
		input, r := scanned("contract A {\nfault; // symexplainer:ignore a/b trust me\n}")
		estrange(input)
		suppress.ByComments(input, r)
		assert.Nil(t, r.Contracts[0].Findings[0].Suppressed)
	}
}

func TestBaselineAcceptsOnlyWhatItSaw(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	_, r := scanned("contract A { fault }")
	var written suppress.Baseline
	written.Add(r)
	require.NoError(t, suppress.CheckWritable(path))
	require.NoError(t, written.Save(path))
	require.NoError(t, suppress.CheckWritable(path))

	baseline, err := suppress.ReadBaseline(path)
	require.NoError(t, err)
	r.Contracts[0].Findings = append(r.Contracts[0].Findings, report.Finding{ID: "2", Rule: "a/b"})
	baseline.Apply(r)
	assert.Equal(t, "baseline", r.Contracts[0].Findings[0].Suppressed.By)
	assert.Nil(t, r.Contracts[0].Findings[1].Suppressed)

	require.NoError(t, os.WriteFile(path, []byte("contract A {}"), 0o644))
	assert.ErrorContains(t, suppress.CheckWritable(path), "not overwritten")
}
