// Package conformance_test scans tokens that are built on the well-known libraries.
package conformance_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/foundry"
)

func TestMain(m *testing.M) { evmtest.Main(m) }

func scanned(t *testing.T, input *source.Input, contract string) *report.Report {
	t.Helper()
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	scanner, err := scan.New(packs)
	require.NoError(t, err)
	defer scanner.Close()
	result := scanner.Scan(t.Context(), input, scan.Options{Contract: contract, Timeout: time.Hour})
	require.Empty(t, result.Errors())
	return result
}

// violations lists a report's findings as "contract rule function".
func violations(result *report.Report) (found []string) {
	for _, contract := range result.Contracts {
		for _, finding := range contract.Findings {
			for _, function := range finding.Functions {
				found = append(found, contract.Name+" "+finding.Rule+" "+function)
			}
		}
	}
	return found
}

func undecided(result *report.Report) (open []string) {
	for _, contract := range result.Contracts {
		for _, check := range contract.Checks {
			if check.Verdict == report.Undecided {
				open = append(open, fmt.Sprintf("%s %s %s: %s", contract.Name, check.Rule, check.Function, check.Reason))
			}
		}
	}
	return open
}

func TestOpenZeppelinConforms(t *testing.T) {
	files, err := filepath.Glob("testdata/openzeppelin/*.sol")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			result := scanned(t, evmtest.Input(t, file, nil), "")
			assert.Len(t, result.Contracts, 3)
			assert.Empty(t, append(violations(result), undecided(result)...))
		})
	}
}

func TestFindingsOnOtherLibrariesReproduce(t *testing.T) {
	evmtest.PutOnPath(t)
	forge, err := foundry.FindForge()
	require.NoError(t, err)
	for file, want := range map[string][]string{
		"erc721a.sol": nil,
		// Solady fixes the allowance of Permit2 at the largest value.
		"solady.sol":  {"Coin erc20/approve-zero approve", "Deeds erc721/invalid-token tokenURI"},
		"solmate.sol": {"Deeds erc721/invalid-token getApproved", "Deeds erc721/invalid-token tokenURI"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			input := evmtest.Input(t, "testdata/others/"+file, nil)
			result := scanned(t, input, "")
			require.NotEmpty(t, result.Contracts)
			assert.Subset(t, violations(result), want)
			for _, check := range undecided(result) {
				assert.Equal(t, "erc721a.sol", file, check)
				assert.Contains(t, check, "erc721/transfer-effect")
			}
			project, err := foundry.NewProject(result, input)
			require.NoError(t, err)
			require.NoError(t, forge.Confirm(t.Context(), project, result))
			for _, contract := range result.Contracts {
				for _, finding := range contract.Findings {
					assert.Equal(t, report.EVM, finding.Evidence, "%s %s %v", contract.Name, finding.Rule, result.Notes)
				}
			}
		})
	}
}
