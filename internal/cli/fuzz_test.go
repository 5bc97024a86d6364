package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"symexplainer/internal/suppress"
	"symexplainer/internal/wanttest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

// FuzzScan takes a token from its text to every format. Changed bytes rarely parse, so each input
// also has one of its lines copied to the place of another.
func FuzzScan(f *testing.F) {
	const examples = "../../kb/examples"
	for _, name := range wanttest.Files(f, examples) {
		if strings.HasSuffix(name, "/transfer-event.bad.sol") {
			text, err := os.ReadFile(filepath.Join(examples, name))
			require.NoError(f, err)
			f.Add(string(text), uint16(0), uint16(0))
		}
	}
	scanner := wanttest.Scanner(f)
	f.Fuzz(func(t *testing.T, text string, from, to uint16) {
		lines := strings.Split(text, "\n")
		lines[int(to)%len(lines)] = lines[int(from)%len(lines)]
		input, err := project.FromBytes("Token.sol", []byte(strings.Join(lines, "\n")))
		if err != nil {
			return
		}
		input.Local = true
		result := scanner.Scan(t.Context(), input, scan.Options{Timeout: 3 * time.Second})
		suppress.ByComments(input, result)
		requireNoInternalError(t, result)
		for _, format := range render.Formats {
			w, err := render.New(format, io.Discard, render.Options{})
			require.NoError(t, err)
			require.NoError(t, w.Write(result))
			require.NoError(t, w.Close())
		}
	})
}

func requireNoInternalError(t *testing.T, result *report.Report) {
	for _, failure := range result.Errors() {
		require.NotEqual(t, string(source.Internal), failure.Code, failure.Message)
	}
	for _, contract := range result.Contracts {
		for _, check := range contract.Checks {
			require.NotContains(t, check.Reason, "internal error")
		}
	}
}
