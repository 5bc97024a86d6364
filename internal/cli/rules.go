package cli

import (
	"github.com/spf13/cobra"
)

func newRulesCommand() *cobra.Command {
	return newGroupCommand("rules", "List, explain, check and extract rule packs")
}

// ruleFlags is the --rules flag, which every command that judges contracts takes.
type ruleFlags struct {
	dirs []string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.dirs, "rules", nil, "load the rule packs in `DIR` beside the shipped ones (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("rules"))
}
