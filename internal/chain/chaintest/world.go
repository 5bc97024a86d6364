package chaintest

import (
	_ "embed"
	"testing"

	"symexplainer/internal/chain"
	"symexplainer/internal/evmtest"
)

//go:embed world.sol
var worldSource string

// World is a chain with tokens on it, and explorers that refuse every third request with a 429.
// Each token is written to break one rule.
type World struct {
	*Anvil
	*Explorer
	// Direct breaks erc20/zero-transfer.
	Direct string
	// FromFactory, which Factory made, breaks erc20/approval-event.
	FromFactory, Factory string
	// Proxy is an EIP-1967 proxy of Implementation, which breaks erc20/return-value. Discovery
	// finds both.
	Proxy, Implementation string
	// Silent emits no Transfer, which breaks erc20/transfer-event.
	Silent string
	// Unverified breaks erc20/approve-zero. Publish(w.Unverified, "UnverifiedToken") verifies it.
	Unverified string
	// NonToken is verified, and calls tokens.
	NonToken string

	contracts map[string]evmtest.Contract
}

// NewWorld starts the chain and the explorers, and deploys and verifies the contracts.
func NewWorld(t testing.TB) *World {
	t.Helper()
	w := &World{Anvil: StartAnvil(t), Explorer: NewExplorer(t), contracts: evmtest.MustCompile(t, worldSource)}
	w.Direct = w.Publish(w.New("DirectToken"), "DirectToken")
	w.Factory = w.Publish(w.New("Factory"), "Factory")
	w.FromFactory = w.Publish(w.Create(w.Factory, "make()"), "FactoryToken")
	w.Implementation = w.Publish(w.New("ProxiedToken"), "ProxiedToken")
	w.Proxy = w.New("Proxy", w.Implementation)
	proxy := w.listing(w.Proxy, "Proxy")
	proxy.Implementation = w.Implementation
	w.Verify(proxy)
	w.Silent = w.Publish(w.New("SilentToken"), "SilentToken")
	w.Unverified = w.New("UnverifiedToken")
	w.NonToken = w.Publish(w.New("Sweeper"), "Sweeper")
	w.ThrottleEvery(3)
	return w
}

// Config returns the chain with its node and all three explorers, nightly, from block 1.
func (w *World) Config() chain.Config {
	config := w.Explorer.Config()
	config.RPC = w.URL
	return config
}

// New deploys one more of world.sol's contracts, unverified.
func (w *World) New(name string, args ...string) string {
	w.t.Helper()
	return w.Deploy(w.contracts[name].Creation, args...)
}

// Publish verifies the contract at an address as one of world.sol's, and returns the address.
func (w *World) Publish(address, name string) string {
	w.t.Helper()
	w.Verify(w.listing(address, name))
	return address
}

func (w *World) listing(address, name string) Verified {
	return Verified{Address: address, Name: name, Sources: map[string]string{"src/World.sol": worldSource}, Code: w.Code(address), Block: w.Head()}
}
