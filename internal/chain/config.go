// Package chain fetches the verified source of deployed contracts, and finds newly deployed tokens.
//
// [Load] gives a [Registry] of the operator's chains, and that a [Client] for each. Its two jobs are
// [Client.Fetch] and [Client.Discover]. Callers name a chain and an address, never a URL.
package chain

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// Config is one chain, as the operator describes it. An empty endpoint is not used.
type Config struct {
	Name string `json:"name"`
	ID   uint64 `json:"id"`
	// Sourcify, Etherscan and Blockscout are asked for source, in this order.
	Sourcify     string `json:"sourcify,omitempty"`
	Etherscan    string `json:"etherscan,omitempty"`
	EtherscanKey string `json:"etherscan_key,omitempty"`
	Blockscout   string `json:"blockscout,omitempty"`
	// RPC is a JSON-RPC node. Without one, proxies are followed as the explorers report them, and
	// tokens are discovered from Sourcify's newly verified contracts.
	RPC string `json:"rpc,omitempty"`
	// Nightly asks for the chain's new tokens to be scanned on a schedule.
	Nightly bool `json:"nightly,omitempty"`
	// Start is the block (without a node, Sourcify's match id) at which discovery begins. 0 is now.
	Start uint64 `json:"start,omitempty"`
	// Confirmations is how far discovery stays behind a node that knows no finality. 0 means 64.
	Confirmations uint64 `json:"confirmations,omitempty"`
	// SkipTraces keeps discovery from asking for traces, which providers often charge for.
	SkipTraces bool `json:"skip_traces,omitempty"`
	// RequestsPerSecond paces each explorer. 0 means 3, which is Etherscan's free plan.
	RequestsPerSecond float64 `json:"requests_per_second,omitempty"`
}

// Registry holds the configured chains. It is safe for concurrent use.
type Registry struct {
	clients []*Client
}

// Load reads {"chains": [Config, ...]} from a file, in which ${NAME} stands for a variable's value.
// An empty path gives the well-known chains on the public explorers, none of them nightly.
func Load(path string) (*Registry, error) {
	if path == "" {
		return New(publicChains(os.Getenv("ETHERSCAN_API_KEY"))...)
	}
	text, err := os.ReadFile(path) //nolint:gosec // The operator names the file.
	if err != nil {
		return nil, err
	}
	var file struct {
		Chains []Config `json:"chains"`
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := range file.Chains {
		if err := file.Chains[i].expandVariables(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	registry, err := New(file.Chains...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return registry, nil
}

func publicChains(etherscanKey string) []Config {
	chains := []Config{
		{Name: "ethereum", ID: 1, Blockscout: "https://eth.blockscout.com"},
		{Name: "optimism", ID: 10, Blockscout: "https://optimism.blockscout.com"},
		{Name: "bsc", ID: 56},
		{Name: "gnosis", ID: 100, Blockscout: "https://gnosis.blockscout.com"},
		{Name: "polygon", ID: 137, Blockscout: "https://polygon.blockscout.com"},
		{Name: "base", ID: 8453, Blockscout: "https://base.blockscout.com"},
		{Name: "arbitrum", ID: 42161, Blockscout: "https://arbitrum.blockscout.com"},
		{Name: "avalanche", ID: 43114},
		{Name: "sepolia", ID: 11155111, Blockscout: "https://eth-sepolia.blockscout.com"},
	}
	for i := range chains {
		chains[i].Sourcify = "https://sourcify.dev/server"
		if etherscanKey != "" {
			chains[i].Etherscan, chains[i].EtherscanKey = "https://api.etherscan.io/v2/api", etherscanKey
		}
	}
	return chains
}

func (c *Config) expandVariables() (err error) {
	for _, field := range []*string{&c.Sourcify, &c.Etherscan, &c.EtherscanKey, &c.Blockscout, &c.RPC} {
		*field = os.Expand(*field, func(name string) string {
			value, isSet := os.LookupEnv(name)
			if !isSet {
				err = fmt.Errorf("chain %q uses the variable %s, which is not set", c.Name, name)
			}
			return value
		})
	}
	return err
}

func (c *Config) validate() error {
	switch {
	case !isChainName(c.Name) || c.Name != strings.ToLower(c.Name):
		return errors.New("a name takes lower-case letters, digits and hyphens")
	case c.ID == 0:
		return errors.New("it needs its id")
	case c.Sourcify+c.Etherscan+c.Blockscout == "":
		return errors.New("it needs sourcify, etherscan or blockscout to get source from")
	case c.Nightly && c.RPC+c.Sourcify == "":
		return errors.New("nightly scans need rpc or sourcify")
	case c.RequestsPerSecond < 0:
		return errors.New("requests_per_second is negative")
	}
	for _, endpoint := range []string{c.Sourcify, c.Etherscan, c.Blockscout, c.RPC} {
		parsed, err := url.Parse(endpoint)
		if endpoint != "" && (err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https") {
			return errors.New("an endpoint is not an http or https URL")
		}
	}
	return nil
}

// New returns a Registry of just these chains. It contacts none of them.
func New(chains ...Config) (*Registry, error) {
	registry, paces := &Registry{}, pacer{}
	for _, config := range chains {
		if err := config.validate(); err != nil {
			return nil, fmt.Errorf("chain %q: %w", config.Name, err)
		}
		for _, other := range registry.clients {
			if other.Name() == config.Name || other.ID() == config.ID {
				return nil, fmt.Errorf("chain %q: its name or id is listed twice", config.Name)
			}
		}
		registry.clients = append(registry.clients, newClient(config, paces))
	}
	return registry, nil
}

// Clients returns every chain's client, in the configured order.
func (r *Registry) Clients() []*Client { return r.clients }

// Client finds a chain by its name or its decimal id.
func (r *Registry) Client(chain string) (*Client, error) {
	names := make([]string, len(r.clients))
	for i, client := range r.clients {
		if strings.EqualFold(chain, client.Name()) || chain == strconv.FormatUint(client.ID(), 10) {
			return client, nil
		}
		names[i] = client.Name()
	}
	return nil, errorf(BadTarget, "the chain %.40q is not configured; these are: %s", chain, strings.Join(names, ", "))
}

// SplitTarget splits "CHAIN:0xADDRESS". It reports whether text has that shape, valid or not.
func SplitTarget(text string) (chain, address string, ok bool) {
	chain, address, _ = strings.Cut(text, ":")
	return chain, address, isChainName(chain) && strings.HasPrefix(address, "0x") && !strings.ContainsAny(address, `./\`)
}

func isChainName(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// ParseAddress checks an address and returns it in lower case, as this package always gives them.
func ParseAddress(text string) (string, error) {
	digits, prefixed := strings.CutPrefix(text, "0x")
	if raw, err := hex.DecodeString(digits); !prefixed || err != nil || len(raw) != addressSize {
		return "", errorf(BadTarget, "%.60q is not an address, which is 0x and 40 hex digits", text)
	}
	return strings.ToLower(text), nil
}
