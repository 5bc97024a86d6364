package evmtest

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/pkg/solidity/source"
)

// Contract is what solc made of one contract.
type Contract struct {
	ABI json.RawMessage
	// Creation is empty for an abstract contract, and for one that needs a library linked.
	Creation, Runtime []byte
}

// MustCompile compiles one source, and returns its contracts and those of its imports by name.
func MustCompile(t testing.TB, text string) map[string]Contract {
	t.Helper()
	NodeModules(t)
	contracts, err := Compile(t.Context(), map[string]string{"Source.sol": text})
	require.NoError(t, err)
	return contracts
}

// Compile compiles sources, given by name, with the newest solc that their pragmas allow and that
// accepts them. The optimizer is on only where the stack is too deep without it. Results are kept
// in ~/.cache/symexplainer/solc, or in $SYMEXPLAINER_SOLC_CACHE.
func Compile(ctx context.Context, sources map[string]string) (map[string]Contract, error) {
	contracts, err := compile(ctx, sources, false)
	if err != nil && strings.Contains(err.Error(), "too deep") {
		return compile(ctx, sources, true)
	}
	return contracts, err
}

type solcOutput struct {
	Errors    []struct{ Severity, FormattedMessage string }
	Contracts map[string]map[string]struct {
		ABI json.RawMessage
		EVM struct{ Bytecode, DeployedBytecode struct{ Object string } }
	}
}

func compile(ctx context.Context, sources map[string]string, optimize bool) (map[string]Contract, error) {
	units := map[string]any{}
	for name, text := range sources {
		units[name] = map[string]string{"content": strings.TrimPrefix(text, source.ByteOrderMark)}
	}
	wanted := []string{"abi", "evm.bytecode.object", "evm.deployedBytecode.object"}
	input, err := json.Marshal(map[string]any{"language": "Solidity", "sources": units, "settings": map[string]any{
		"optimizer":       map[string]any{"enabled": optimize, "runs": 200},
		"outputSelection": map[string]any{"*": map[string]any{"*": wanted}},
	}})
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	solc := exec.CommandContext(ctx, filepath.Join(toolsDir, "bin", "solc"), "--standard-json") //nolint:gosec // Our own script.
	solc.Stdin, solc.Stderr = bytes.NewReader(input), &stderr
	answer, err := solc.Output()
	if err != nil {
		return nil, fmt.Errorf("solc: %w: %.2000s", err, stderr.String())
	}
	var output solcOutput
	if err := json.Unmarshal(answer, &output); err != nil {
		return nil, fmt.Errorf("solc: %w", err)
	}
	for _, fault := range output.Errors {
		if fault.Severity == "error" {
			return nil, fmt.Errorf("solc: %s", fault.FormattedMessage)
		}
	}
	contracts := map[string]Contract{}
	for file, unit := range output.Contracts {
		_, given := sources[file]
		for name, made := range unit {
			if _, taken := contracts[name]; given || !taken {
				contracts[name] = Contract{made.ABI, linked(made.EVM.Bytecode.Object), linked(made.EVM.DeployedBytecode.Object)}
			}
		}
	}
	return contracts, nil
}

// linked returns nil for code that still has a library's placeholder in it.
func linked(object string) []byte {
	code, err := hex.DecodeString(object)
	if err != nil {
		return nil
	}
	return code
}
