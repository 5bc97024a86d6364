package evmtest

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompilePicksTheVersion(t *testing.T) {
	for name, text := range map[string]string{
		"oldest":        "pragma solidity 0.4.11; contract C { function C() {} }",
		"spaced":        "pragma solidity ^ 0.4 .19; contract C { function f() constant { throw; } }",
		"not installed": "pragma solidity 0.8.9; /* pragma solidity 0.5.0; */ contract C { error E(); }",
		"open range":    "pragma solidity >=0.6.0; contract C { uint at = now; }",
		"library":       `pragma solidity ^0.8.0; import "solmate/src/auth/Owned.sol"; contract C is Owned(msg.sender) {}`,
	} {
		t.Run(name, func(t *testing.T) { assert.NotEmpty(t, MustCompile(t, text)["C"].Creation) })
	}
}

func TestCompileReportsErrors(t *testing.T) {
	_, err := Compile(t.Context(), map[string]string{"C.sol": "pragma solidity ^0.7.0; contract C { uint a = b; }"})
	assert.ErrorContains(t, err, "Undeclared identifier")
}

func TestFoundryRuns(t *testing.T) {
	for _, name := range []string{"forge", "anvil"} {
		output, err := exec.CommandContext(t.Context(), Tool(t, name), "--version").Output()
		require.NoError(t, err)
		assert.Contains(t, string(output), name)
	}
}
