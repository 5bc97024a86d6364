package cli

import (
	"context"

	"github.com/spf13/cobra"

	"symexplainer/internal/chain"
	"symexplainer/pkg/solidity/source"
)

// chainFlags say which chains there are, for every command that takes an address.
type chainFlags struct {
	path     string
	registry *chain.Registry
}

func (f *chainFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "chains", "", "read the chains and their endpoints from the JSON `FILE` (default: well-known chains on the public explorers)")
}

func (f *chainFlags) load() (err error) {
	f.registry, err = chain.Load(f.path)
	return err
}

// isAddress reports whether an input is CHAIN:0xADDRESS. A file of that name comes first.
func isAddress(name string) bool {
	_, _, ok := chain.SplitTarget(name)
	return ok && !exists(name)
}

// fetch returns the source at CHAIN:0xADDRESS, and what its report must say of it.
func (f *chainFlags) fetch(ctx context.Context, name string) (input *source.Input, notes []string, err error) {
	chainName, address, _ := chain.SplitTarget(name)
	client, err := f.registry.Client(chainName)
	if err != nil {
		return nil, nil, err
	}
	contract, err := client.Fetch(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	if input, err = contract.Input(); err != nil {
		return nil, nil, err
	}
	input.Name = name
	return input, contract.Notes, nil
}
