package fix_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/fix"
)

var update = flag.Bool("update", false, "write the .fixed files anew")

// fixed applies a token's checked fixes until none is left.
func fixed(t *testing.T, text string) string {
	t.Helper()
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	scanner, err := scan.New(packs)
	require.NoError(t, err)
	defer scanner.Close()
	for {
		checker, _ := checkerOn(t, text)
		checker.Scan = func(ctx context.Context, input *source.Input) *report.Report {
			return scanner.Scan(ctx, input, scan.Options{})
		}
		checker.Report = checker.Scan(t.Context(), checker.Input)
		applied, err := checker.Apply(t.Context())
		require.NoError(t, err)
		if len(applied) == 0 {
			return text
		}
		text = read(t, checker.Input.Roots[0].Path)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// A new case is a token in testdata, and its .fixed file from go test -update.
func TestProposedFixes(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.sol")
	require.NoError(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			got := fixed(t, read(t, path))
			if *update {
				require.NoError(t, os.WriteFile(path+".fixed", []byte(got), 0o600))
			}
			assert.Equal(t, read(t, path+".fixed"), got)
			evmtest.MustCompile(t, got)
		})
	}
}

func TestFixesFollowTheFilesHabits(t *testing.T) {
	t.Parallel()
	saved := func(path string) string {
		return source.ByteOrderMark + strings.ReplaceAll("// caf\xe9\n"+read(t, path), "\n", "\r\n")
	}
	assert.Equal(t, saved("testdata/legacy.sol.fixed"), fixed(t, saved("testdata/legacy.sol")))
}

func TestShippedKindsExist(t *testing.T) {
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			for _, name := range rule.Fixes {
				assert.True(t, fix.IsKind(name), "%s names the fix %s", rule.ID, name)
			}
		}
	}
}

func TestMain(m *testing.M) { evmtest.Main(m) }
