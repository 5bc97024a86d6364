package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain"
	"symexplainer/internal/chain/chaintest"
	"symexplainer/internal/evmtest"
	"symexplainer/pkg/report"
)

func scanAsLines(t *testing.T, args ...string) (reports []report.Report, status int) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status = Run(t.Context(), append([]string{"scan", "--format", "jsonl"}, args...), nil, &stdout, &stderr)
	for lines := json.NewDecoder(&stdout); lines.More(); {
		reports = append(reports, report.Report{})
		require.NoError(t, lines.Decode(&reports[len(reports)-1]))
	}
	require.NotEmpty(t, reports, stderr.String())
	return reports, status
}

func TestScanByAddress(t *testing.T) {
	world := chaintest.NewWorld(t)
	config, err := json.Marshal(map[string]any{"chains": []chain.Config{world.Config()}})
	require.NoError(t, err)
	chains := filepath.Join(t.TempDir(), "chains.json")
	require.NoError(t, os.WriteFile(chains, config, 0o600))

	reports, status := scanAsLines(t, "--chains", chains, "local:"+world.Proxy, "31337:"+world.Unverified, "local:0x12", "other:"+world.Direct)
	assert.Equal(t, 2, status)
	require.Len(t, reports[0].Contracts, 1)
	assert.Equal(t, "ProxiedToken", reports[0].Contracts[0].Name)
	assert.Equal(t, "erc20/return-value", reports[0].Contracts[0].Findings[0].Rule)
	assert.Contains(t, strings.Join(reports[0].Notes, " "), "live state")
	for i, code := range []string{"unverified", "bad-target", "bad-target"} {
		assert.Equal(t, code, reports[i+1].Error.Code)
	}
}

func TestProofsFailUntilFixed(t *testing.T) {
	evmtest.PutOnPath(t)
	good, err := os.ReadFile("../../examples/Lantern.sol")
	require.NoError(t, err)
	good = bytes.ReplaceAll(good, []byte("[from][to]"), []byte("[from][msg.sender]"))
	dir := t.TempDir()
	token, proofs := filepath.Join(dir, "Lantern.sol"), filepath.Join(dir, "proofs")
	require.NoError(t, os.WriteFile(token, bytes.Replace(good, []byte(">= value, \"balance"), []byte(">= value && value > 0, \"balance"), 1), 0o600))
	forge := func() (string, error) {
		output, err := exec.CommandContext(t.Context(), "forge", "test", "--root", proofs).CombinedOutput()
		return string(output), err
	}

	reports, _ := scanAsLines(t, "--forge", "--check-fixes", "--pov-dir", proofs, token)
	finding := reports[0].Contracts[0].Findings[0]
	assert.Equal(t, report.EVM, finding.Evidence, reports[0].Notes)
	assert.True(t, finding.Fix.Checked)
	output, err := forge()
	require.Error(t, err)
	assert.Contains(t, output, "Lantern violates erc20/zero-transfer")

	reports, status := scanAsLines(t, "--fix", token)
	assert.Zero(t, status)
	assert.Contains(t, reports[0].Notes[0], "Fixed erc20/zero-transfer")
	repaired, err := os.ReadFile(token)
	require.NoError(t, err)
	assert.Equal(t, string(good), string(repaired))

	require.NoError(t, os.Rename(token, filepath.Join(proofs, "src", "Lantern.sol")))
	output, err = forge()
	assert.NoError(t, err, output)
}

func TestProjectFoldersDoNotCollide(t *testing.T) {
	assert.Equal(t, map[string]string{"a/Coin.sol": "Coin", "b/coin.sol": "coin_2"}, projectFolders([]string{"a/Coin.sol", "b/coin.sol"}))
}
