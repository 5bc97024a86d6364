package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/foundry"
)

// proofFlags turn a scan's proofs into Foundry tests.
type proofFlags struct {
	dir      string
	useForge bool

	forge foundry.Forge
	// folders has each input's project folder, below dir.
	folders map[string]string
}

func (f *proofFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "pov-dir", "", "write a Foundry project to `DIR`, with a failing test for each proof (for several inputs, one below it for each)")
	cmd.Flags().BoolVar(&f.useForge, "forge", false, "run each proof on a real EVM with Foundry's forge")
}

func (f *proofFlags) setUp(inputs []string) (err error) {
	if f.dir != "" && len(inputs) > 1 {
		f.folders = projectFolders(inputs)
	}
	if f.useForge {
		f.forge, err = foundry.FindForge()
	}
	return err
}

// projectFolders names a folder after each input, and numbers those that would collide.
func projectFolders(inputs []string) map[string]string {
	folders, taken := map[string]string{}, map[string]bool{}
	for _, input := range inputs {
		base := strings.TrimSuffix(foundry.SourceName(absolute(input)), ".sol")
		folder := base
		for n := 2; taken[strings.ToLower(folder)]; n++ {
			folder = fmt.Sprintf("%s_%d", base, n)
		}
		folders[input], taken[strings.ToLower(folder)] = folder, true
	}
	return folders
}

func (f *proofFlags) apply(ctx context.Context, name string, input *source.Input, r *report.Report) error {
	if f.dir == "" && !f.useForge {
		return nil
	}
	project, err := foundry.NewProject(r, input)
	if err != nil || project.Len() == 0 {
		return err
	}
	if f.useForge {
		if err := f.forge.Confirm(ctx, project, r); err != nil {
			return err
		}
	}
	if f.dir == "" {
		return nil
	}
	dir := filepath.Join(f.dir, f.folders[name])
	if err := project.Write(dir); err != nil {
		return err
	}
	r.Notes = append(r.Notes, "The proofs are Foundry tests in "+dir+"; run `forge test` there.")
	return nil
}
