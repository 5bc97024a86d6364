// Package evmtest gives tests the tools of tools/evm: solc, Foundry and the token libraries.
//
// scripts/setup.sh installs them; so does "npm ci" in tools/evm. Sources may import
//
//	@openzeppelin/contracts/...     and  @openzeppelin/contracts-upgradeable/...     (version 5)
//	@openzeppelin/contracts-v4/...  and  @openzeppelin/contracts-upgradeable-v4/...
//	@openzeppelin/contracts-v3/...  and  @openzeppelin/contracts-upgradeable-v3/...
//	solmate/src/...  solady/src/...  erc721a/contracts/...
package evmtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Found at start, as a test may change its working directory.
var toolsDir = findTools()

func findTools() string {
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		tools := filepath.Join(dir, "tools", "evm")
		if _, err := os.Stat(tools); err == nil || dir == filepath.Dir(dir) {
			return tools
		}
	}
}

// NodeModules returns the folder that holds the libraries. The test fails if it is not installed.
func NodeModules(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(toolsDir, "node_modules")
	require.DirExists(t, filepath.Join(dir, "solc"), "run scripts/setup.sh, or npm ci in tools/evm")
	return dir
}

// Tool returns the path of "solc", "forge" or "anvil". They all work offline.
func Tool(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(filepath.Dir(NodeModules(t)), "bin", name)
}

// PutOnPath makes the tools the first on PATH until the test ends.
func PutOnPath(t testing.TB) {
	t.Helper()
	t.Setenv("PATH", filepath.Dir(Tool(t, "forge"))+string(os.PathListSeparator)+os.Getenv("PATH"))
}
