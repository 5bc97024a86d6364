package cli

import (
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"symexplainer/internal/analysis"
	"symexplainer/internal/llm"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/verify/opinion"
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

func addServiceModelFlags(cmd *cobra.Command, model *llmFlags, limit *time.Duration) {
	model.add(cmd)
	model.addReasoning(cmd)
	cmd.Flags().DurationVar(limit, "llm-max-time", 30*time.Minute, "end the model's work on one scan or review after `TIME`, keeping what is done")
}

// analyserArguments hands on the flags that were given and that an analysis process takes too.
func analyserArguments(given *pflag.FlagSet) []string {
	arguments := []string{analyseCommand}
	newAnalyseCommand().Flags().VisitAll(func(own *pflag.Flag) {
		flag := given.Lookup(own.Name)
		if !flag.Changed {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			arguments = append(arguments, "--"+flag.Name+"="+value)
		}
	})
	return arguments
}

const analyseCommand = "analyse"

// newAnalyseCommand is the child process in which a server or a worker analyses code.
func newAnalyseCommand() *cobra.Command {
	var rules ruleFlags
	var model llmFlags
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
			engine.Packs, engine.Opinion = packs, opinion.Options{Strategy: model.strategy, Votes: model.votes}
			engine.Model = func(budgetUSD float64) (*llm.Client, error) {
				model.config.MaxCostUSD = budgetUSD
				return model.client()
			}
			if engine.Scanner, err = scan.New(packs); err != nil {
				return err
			}
			defer engine.Scanner.Close()
			return analysis.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), engine.Handle)
		},
	}
	rules.add(cmd)
	addTimeoutFlag(cmd.Flags(), &engine.Timeout)
	addServiceModelFlags(cmd, &model, &engine.ModelTime)
	return cmd
}
