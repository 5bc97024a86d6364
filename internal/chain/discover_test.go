package chain_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain"
	"symexplainer/internal/chain/chaintest"
)

func catchUp(t *testing.T, client *chain.Client, cursor string, last uint64) (addresses []string, next string) {
	t.Helper()
	for {
		batch, err := client.Discover(t.Context(), cursor, last)
		require.NoError(t, err)
		for _, token := range batch.Tokens {
			addresses = append(addresses, token.Address)
		}
		if cursor = batch.Cursor; batch.Done {
			return addresses, cursor
		}
	}
}

// refusing puts a node in front of anvil that refuses the requests that match a pattern.
func refusing(t *testing.T, anvil, pattern string) string {
	t.Helper()
	target, err := url.Parse(anvil)
	require.NoError(t, err)
	refused, forward := regexp.MustCompile(pattern), httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if refused.Match(body) {
			_, _ = io.WriteString(w, `{"error": {"code": -32000, "message": "not available"}}`)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestDiscoverOverRPC(t *testing.T) {
	for name, refused := range map[string]string{
		"with traces":    "^$",
		"without traces": "debug_trace",
		"pruned":         `debug_trace|eth_getBlockReceipts|eth_getCode","params":\["0x\w+","0x`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			world := chaintest.NewWorld(t)
			config := world.Config()
			config.RPC = refusing(t, world.URL, refused)

			found, cursor := catchUp(t, open(t, config), "", 0)
			assert.Equal(t, []string{world.Direct, world.FromFactory, world.Implementation, world.Proxy, world.Silent, world.Unverified}, found)

			world.Send(world.FromFactory, "mint()")
			world.Call(nil, "anvil_mine", 101)
			want := []string{world.Create(world.Factory, "make()")}
			if quiet := world.Create(world.Factory, "makeQuietly()"); name == "with traces" {
				want = append(want, quiet)
			}
			found, cursor = catchUp(t, open(t, config), cursor, 0)
			assert.Equal(t, want, found, "after a restart, an old token's event is no deployment")

			found, _ = catchUp(t, open(t, config), cursor, 0)
			assert.Empty(t, found)
		})
	}
}

func TestDiscoverFromNowAndBackfill(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	config := world.Config()
	config.Start = 0
	client := open(t, config)

	found, cursor := catchUp(t, client, "", 0)
	assert.Empty(t, found)
	later := world.New("DirectToken")
	found, _ = catchUp(t, client, cursor, 0)
	assert.Equal(t, []string{later}, found)

	batch, err := client.Discover(t.Context(), client.CursorAt(3), 4)
	require.NoError(t, err)
	assert.Equal(t, []chain.Token{{Address: world.FromFactory, Block: 3}, {Address: world.Implementation, Block: 4}}, batch.Tokens)
	assert.True(t, batch.Done)
}

func TestDiscoverWithoutFinality(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	config := world.Config()
	config.RPC, config.Confirmations, config.Start = refusing(t, world.URL, "finalized"), 2, world.Head()+1
	client := open(t, config)
	var snapshot string
	world.Call(&snapshot, "evm_snapshot")

	world.New("Sweeper")
	unconfirmed := world.New("DirectToken")
	world.Call(nil, "anvil_mine", 1)
	found, cursor := catchUp(t, client, "", 0)
	assert.NotContains(t, found, unconfirmed)

	world.Call(nil, "evm_revert", snapshot)
	replacement := world.New("SilentToken")
	world.Call(nil, "anvil_mine", 3)
	found, _ = catchUp(t, client, cursor, 0)
	assert.Equal(t, []string{replacement}, found)
}

func TestDiscoverFromSourcify(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	config := world.Explorer.Config()

	found, cursor := catchUp(t, open(t, config), "", 0)
	assert.Equal(t, []string{world.Direct, world.FromFactory, world.Implementation, world.Proxy, world.Silent}, found)

	config.Start = 0
	_, now := catchUp(t, open(t, config), "", 0)
	assert.Equal(t, cursor, now)

	world.Publish(world.Unverified, "UnverifiedToken")
	world.ThrottleEvery(1)
	_, err := open(t, config).Discover(t.Context(), cursor, 0)
	assert.Equal(t, chain.RateLimited, chain.CodeOf(err))
	world.ThrottleEvery(0)
	found, _ = catchUp(t, open(t, config), cursor, 0)
	assert.Equal(t, []string{world.Unverified}, found)
}
