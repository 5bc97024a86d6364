package chain

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

const (
	defaultRequestsPerSecond = 3
	maxProxyDepth            = 4
)

// Client reads one chain. It is safe for concurrent use.
type Client struct {
	config    Config
	explorers []explorer
	sourcify  *sourcify
	node      *node

	mutex sync.Mutex
	// existedAt holds, for contracts that discovery has met, a block at which they were there.
	existedAt map[string]uint64
}

func newClient(config Config, paces pacer) *Client {
	c := &Client{config: config, existedAt: map[string]uint64{}}
	id, pace := strconv.FormatUint(config.ID, 10), cmp.Or(config.RequestsPerSecond, defaultRequestsPerSecond)
	if config.Sourcify != "" {
		c.sourcify = &sourcify{paces.endpoint("Sourcify", config.Sourcify, pace), id}
		c.explorers = append(c.explorers, c.sourcify)
	}
	if config.Etherscan != "" {
		c.explorers = append(c.explorers, etherscan{paces.endpoint("Etherscan", config.Etherscan, pace), id, config.EtherscanKey})
	}
	if config.Blockscout != "" {
		c.explorers = append(c.explorers, blockscout{paces.endpoint("Blockscout", config.Blockscout, pace)})
	}
	if config.RPC != "" {
		c.node = &node{endpoint: paces.endpoint("the node of "+config.Name, config.RPC, float64(rate.Inf)), chainID: config.ID}
	}
	return c
}

// Name is the chain's configured name.
func (c *Client) Name() string { return c.config.Name }

// ID is the chain's id.
func (c *Client) ID() uint64 { return c.config.ID }

// Nightly reports whether the operator wants the chain's new tokens scanned.
func (c *Client) Nightly() bool { return c.config.Nightly }

// Contract is a deployed contract's verified source. It survives a round trip through JSON.
type Contract struct {
	Chain   string `json:"chain"`
	Address string `json:"address"`
	// Implementation is where the source is from, if Address is a proxy.
	Implementation string `json:"implementation,omitempty"`
	// Name is the contract to judge, and File, where the explorer says, the source that holds it.
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	// CompilerVersion is such as "0.8.20".
	CompilerVersion string `json:"compiler_version"`
	// StandardJSON holds the sources and remappings as solc's input.
	StandardJSON json.RawMessage `json:"standard_json"`
	// CodeHash is the keccak of the judged runtime code, with 0x. It is empty where only Etherscan
	// was asked, which does not give the code.
	CodeHash string `json:"code_hash,omitempty"`
	// SourceHash is equal for two contracts whose scans are the same but for Report.Input and Notes.
	SourceHash string `json:"source_hash"`
	// Notes belong in the report's Notes.
	Notes []string `json:"notes"`
}

// Input returns the source as a scan takes it, named "CHAIN:0xADDRESS".
func (c *Contract) Input() (*source.Input, error) {
	input, err := project.FromBytes(c.Chain+":"+c.Address, c.StandardJSON)
	if err != nil {
		return nil, err
	}
	input.Contract, input.CompilerVersion = c.Name, c.CompilerVersion
	// Another file may hold a contract of the same name.
	if i := slices.IndexFunc(input.Roots, func(file *source.File) bool { return file.Name == c.File }); i >= 0 {
		input.Roots = input.Roots[i : i+1]
	}
	return input, nil
}

// Fetch returns the verified source of the code that runs at an address, behind any proxies.
func (c *Client) Fetch(ctx context.Context, address string) (*Contract, error) {
	address, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	found, err := c.resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(cmp.Or(found.language, "Solidity"), "Solidity") {
		return nil, errorf(NotSolidity, "%s is written in %.20s; only Solidity can be judged", found.describe(c), found.language)
	}
	contract := &Contract{Chain: c.Name(), Address: address, Name: found.name, File: found.file, Notes: found.notes}
	contract.CompilerVersion = strings.TrimPrefix(found.compiler, "v")
	if end := strings.IndexAny(contract.CompilerVersion, "+-"); end >= 0 {
		contract.CompilerVersion = contract.CompilerVersion[:end]
	}
	if found.address != address {
		contract.Implementation = found.address
	}
	if len(found.code) > 0 {
		sum := abi.Keccak(found.code)
		contract.CodeHash = hexBytes(sum[:]).String()
	}
	contract.StandardJSON, err = json.Marshal(standardJSON{"Solidity", found.sources, settings{found.remappings}})
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%s", contract.Name, contract.File, contract.CompilerVersion, contract.StandardJSON))
	contract.SourceHash = hex.EncodeToString(sum[:])
	contract.Notes = append(contract.Notes, fmt.Sprintf(
		"The source is the one verified on %s. The report judges that code from any deployment, not this contract's live state.", found.explorer))
	return contract, err
}

// resolved is the end of a chain of proxies.
type resolved struct {
	listing
	address string
	proxied bool
	notes   []string
}

func (r resolved) describe(c *Client) string {
	if r.proxied {
		return fmt.Sprintf("the proxy's implementation %s on %s", r.address, c.Name())
	}
	return r.address + " on " + c.Name()
}

// resolve follows proxies: by the node where there is one, else as the explorers report them.
func (c *Client) resolve(ctx context.Context, address string) (resolved, error) {
	at := resolved{address: address}
	for range maxProxyDepth + 1 {
		target, kind, err := c.inspect(ctx, &at)
		if target == "" || err != nil {
			return at, err
		}
		at.notes = append(at.notes, fmt.Sprintf(
			"%s is %s. The report is about its present implementation, %s; the proxy's own code is not judged.", at.address, kind, target))
		at.address, at.proxied = target, true
	}
	return at, errorf(NoContract, "%s on %s leads through more than %d proxies", address, c.Name(), maxProxyDepth)
}

// inspect fills in an address's listing, or says where it leads if it is a proxy.
func (c *Client) inspect(ctx context.Context, at *resolved) (target, kind string, err error) {
	var code hexBytes
	if c.node != nil {
		if err := c.node.checkChain(ctx); err != nil {
			return "", "", err
		}
		if code, err = c.node.code(ctx, at.address, latest); err != nil {
			return "", "", err
		}
		if !isContract(code) {
			return "", "", errorf(NoContract, "%s holds no contract", at.describe(c))
		}
		if target, kind, err = c.node.proxyTarget(ctx, at.address, code); target != "" || err != nil {
			return target, kind, err
		}
	}
	at.listing, err = c.lookUp(ctx, at.address)
	if code != nil {
		at.code = code
	}
	if target := cloneTarget(at.code); target != "" {
		return target, "an EIP-1167 proxy", nil
	}
	// A token with code of its own is judged itself, whatever it poses as.
	if len(at.implementations) == 1 && !outlineOf(at.code).isToken() {
		if target, invalid := ParseAddress(at.implementations[0]); invalid == nil && target != at.address {
			return target, "a proxy, according to " + at.explorer, nil
		}
	}
	if len(at.implementations) > 1 {
		at.notes = append(at.notes, at.address+" is a proxy with several implementations, none of which is judged.")
	}
	if err == nil && len(at.sources) == 0 {
		err = errorf(Unverified, "%s has no verified source on %s", at.describe(c), at.explorer)
	}
	return "", "", err
}

// lookUp asks each explorer until one has source or knows of a proxy. If none does and one failed,
// the contract may well be verified, so the result is that failure.
func (c *Client) lookUp(ctx context.Context, address string) (listing, error) {
	var asked []string
	var failure error
	var code hexBytes
	for _, explorer := range c.explorers {
		entry, err := explorer.lookUp(ctx, address)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		if len(entry.sources) > 0 || len(entry.implementations) > 0 {
			return entry, nil
		}
		if asked = append(asked, entry.explorer); entry.code != nil {
			code = entry.code
		}
	}
	return listing{explorer: strings.Join(asked, " or "), code: code}, failure
}
