package chain_test

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain"
	"symexplainer/internal/chain/chaintest"
)

func open(t *testing.T, config chain.Config) *chain.Client {
	t.Helper()
	registry, err := chain.New(config)
	require.NoError(t, err)
	return registry.Clients()[0]
}

func address(digit string) string { return "0x" + strings.Repeat(digit, 40) }

func only(explorer string, config chain.Config) chain.Config {
	for name, endpoint := range map[string]*string{"Sourcify": &config.Sourcify, "Etherscan": &config.Etherscan, "Blockscout": &config.Blockscout} {
		if name != explorer {
			*endpoint = ""
		}
	}
	config.Nightly = false
	return config
}

func TestEachExplorer(t *testing.T) {
	for _, name := range []string{"Sourcify", "Etherscan", "Blockscout"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			explorer := chaintest.NewExplorer(t)
			explorer.Verify(chaintest.Verified{
				Address: address("a"), Name: "Coin", File: "src/Coin.sol", Remappings: []string{"base/=../lib/"},
				Sources: map[string]string{"src/Coin.sol": `import "base/Base"; contract Coin is Base {}`, "../lib/Base": "contract Base {}"},
			})
			explorer.Verify(chaintest.Verified{Address: address("b"), Name: "Old", Compiler: "0.4.11+commit.68ef5810", Sources: map[string]string{"Old.sol": "contract Old {}"}})
			explorer.Verify(chaintest.Verified{Address: address("c"), Name: "V", Language: "Vyper", Sources: map[string]string{"V.vy": "x: uint256"}})
			proxy := map[string]string{"P.sol": "contract P {}"}
			explorer.Verify(chaintest.Verified{Address: address("d"), Name: "P", Sources: proxy, Implementation: address("A")})
			explorer.Verify(chaintest.Verified{Address: address("e"), Name: "P", Sources: proxy, Implementation: address("f")})
			explorer.ThrottleEvery(5)
			client := open(t, only(name, explorer.Config()))

			coin, err := client.Fetch(t.Context(), address("A"))
			require.NoError(t, err)
			assert.Equal(t, []string{"Coin", "src/Coin.sol", "0.8.30", address("a")}, []string{coin.Name, coin.File, coin.CompilerVersion, coin.Address})
			assert.Contains(t, coin.Notes[0], name)
			assert.Contains(t, coin.Notes[0], "live state")

			input, err := coin.Input()
			require.NoError(t, err)
			assert.Equal(t, []string{"local:" + address("a"), "Coin", "0.8.30"}, []string{input.Name, input.Contract, input.CompilerVersion})
			require.Len(t, input.Roots, 1)
			base, err := input.Importer.Import(input.Roots[0], "base/Base")
			require.NoError(t, err)
			assert.Equal(t, "contract Base {}", base.Text)

			old, err := client.Fetch(t.Context(), address("b"))
			require.NoError(t, err)
			assert.Equal(t, "0.4.11", old.CompilerVersion)
			assert.NotEqual(t, coin.SourceHash, old.SourceHash)

			proxied, err := client.Fetch(t.Context(), address("d"))
			require.NoError(t, err)
			assert.Equal(t, coin.Address, proxied.Implementation)
			assert.Equal(t, coin.SourceHash, proxied.SourceHash)

			_, err = client.Fetch(t.Context(), address("c"))
			assert.Equal(t, chain.NotSolidity, chain.CodeOf(err))
			_, err = client.Fetch(t.Context(), address("f"))
			assert.Equal(t, chain.Unverified, chain.CodeOf(err))
			_, err = client.Fetch(t.Context(), address("e"))
			require.ErrorContains(t, err, "implementation "+address("f")+" on local has no verified source")
			_, err = client.Fetch(t.Context(), "0x12/../34")
			assert.Equal(t, chain.BadTarget, chain.CodeOf(err))

			explorer.ThrottleEvery(1)
			_, err = client.Fetch(t.Context(), address("a"))
			assert.Equal(t, chain.RateLimited, chain.CodeOf(err))
		})
	}
}

func TestAFailingExplorerIsNotUnverified(t *testing.T) {
	t.Parallel()
	explorer := chaintest.NewExplorer(t)
	explorer.Verify(chaintest.Verified{Address: address("a"), Name: "C", Sources: map[string]string{"C.sol": "contract C {}"}})
	config := explorer.Config()
	config.Sourcify += "/mistyped"
	config.EtherscanKey = "secret"

	found, err := open(t, config).Fetch(t.Context(), address("a"))
	require.NoError(t, err)
	assert.Contains(t, found.Notes[0], "Blockscout")
	_, err = open(t, config).Fetch(t.Context(), address("b"))
	assert.Equal(t, chain.Unavailable, chain.CodeOf(err))
}

func TestErrorsHoldNoKey(t *testing.T) {
	t.Parallel()
	config := only("Etherscan", chaintest.NewExplorer(t).Config())
	config.EtherscanKey = "secret"
	_, err := open(t, config).Fetch(t.Context(), address("a"))
	require.ErrorContains(t, err, "Invalid API Key")
	assert.NotContains(t, err.Error(), "secret")

	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	config.Etherscan = hangsUp.URL
	_, err = open(t, config).Fetch(t.Context(), address("a"))
	require.ErrorContains(t, err, "cannot be reached")
	assert.NotContains(t, err.Error(), "secret")
}

func TestProxiesOnAnvil(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	client := open(t, world.Config())
	clone, err := hex.DecodeString("3d602d80600a3d3981f3363d3d373d3d3d363d73" + world.Implementation[2:] + "5af43d82803e903d91602b57fd5bf3")
	require.NoError(t, err)
	direct, err := client.Fetch(t.Context(), world.Implementation)
	require.NoError(t, err)
	assert.Len(t, direct.CodeHash, 66)

	for kind, proxy := range map[string]string{
		"EIP-1967": world.New("Proxy", world.Implementation),
		"beacon":   world.New("BeaconProxy", world.New("Beacon", world.Implementation)),
		"EIP-1167": world.Deploy(clone),
	} {
		found, err := client.Fetch(t.Context(), proxy)
		require.NoError(t, err, kind)
		assert.Equal(t, []string{"ProxiedToken", world.Implementation, direct.CodeHash}, []string{found.Name, found.Implementation, found.CodeHash})
		assert.Contains(t, found.Notes[0], kind)
	}

	const slot = "0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc"
	world.Call(nil, "anvil_setStorageAt", world.Direct, slot, "0x"+strings.Repeat("0", 24)+world.Implementation[2:])
	poser, err := client.Fetch(t.Context(), world.Direct)
	require.NoError(t, err)
	assert.Equal(t, "DirectToken", poser.Name, "a token that only fills the proxy's slot is judged itself")

	_, err = client.Fetch(t.Context(), chaintest.Sender)
	assert.Equal(t, chain.NoContract, chain.CodeOf(err))

	config := world.Config()
	config.ID++
	_, err = open(t, config).Fetch(t.Context(), world.Direct)
	assert.ErrorContains(t, err, "serves chain 31337")
}

func TestLoad(t *testing.T) {
	load := func(chains string) (*chain.Registry, error) {
		path := filepath.Join(t.TempDir(), "chains.json")
		require.NoError(t, os.WriteFile(path, []byte("\uFEFF"+`{"chains": [`+chains+`]}`), 0o600))
		return chain.Load(path)
	}
	t.Setenv("EXPLORER", chaintest.NewExplorer(t).Config().Sourcify)
	const good = `{"name": "local", "id": 31337, "sourcify": "${EXPLORER}"}`
	registry, err := load(good)
	require.NoError(t, err)
	client, err := registry.Client("31337")
	require.NoError(t, err)
	_, err = client.Fetch(t.Context(), address("a"))
	assert.Equal(t, chain.Unverified, chain.CodeOf(err))
	_, err = registry.Client("ethereum")
	require.ErrorContains(t, err, "these are: local", "a file replaces the defaults")

	for chains, message := range map[string]string{
		good + "," + good:                                   "listed twice",
		`{"name": "a", "id": 1}`:                            "needs sourcify",
		`{"name": "a", "rcp": ""}`:                          "unknown field",
		`{"name": "a", "id": 1, "sourcify": "${UNSET_42}"}`: "UNSET_42",
		`{"name": "a", "id": 1, "sourcify": "sourcify"}`:    "not an http",
	} {
		_, err := load(chains)
		assert.ErrorContains(t, err, message)
	}
}

func TestSplitTarget(t *testing.T) {
	for text, want := range map[string]bool{"base:" + address("a"): true, "1:0x12": true, "0x12.sol": false, "c:0x12.sol": false, "a/b:0x12": false} {
		_, _, got := chain.SplitTarget(text)
		assert.Equal(t, want, got, text)
	}
}
