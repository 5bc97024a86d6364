package cli

import (
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"symexplainer/internal/analysis"
	"symexplainer/pkg/scan"
)

func newWorkerCommand() *cobra.Command {
	f := &serviceFlags{}
	f.config.WorkerOnly = true
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do a service's jobs on one more machine",
		Long: `Do a service's jobs on one more machine.

Give it the server's database, and the same rules, chains, limits, model and webhook.`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.config.Listen, "probe-listen", "", "serve /healthz, /readyz and /metrics on `ADDR`")
	f.add(cmd)
	return cmd
}

func addTimeoutFlag(flags *pflag.FlagSet, timeout *time.Duration) {
	flags.DurationVar(timeout, "timeout", scan.DefaultTimeout, "the `TIME` for one contract, after which its open checks are undecided")
}

const analyseCommand = "analyse"

// newAnalyseCommand is the child process in which a server or a worker analyses code.
func newAnalyseCommand() *cobra.Command {
	var rules ruleFlags
	var engine analysis.Engine
	cmd := &cobra.Command{
		Use:    analyseCommand,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			packs, err := rules.load()
			if err != nil {
				return err
			}
			tuneCollector(1)
			if engine.Scanner, err = scan.New(packs); err != nil {
				return err
			}
			defer engine.Scanner.Close()
			return analysis.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), engine.Handle)
		},
	}
	rules.add(cmd)
	addTimeoutFlag(cmd.Flags(), &engine.Timeout)
	return cmd
}
