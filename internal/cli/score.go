package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/spf13/cobra"

	"symexplainer/internal/llm"
	"symexplainer/internal/review"
	"symexplainer/internal/score"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic/extract"
)

func newScoreCommand() *cobra.Command {
	return newGroupCommand("score", "Measure a language model on a folder with an answer key",
		newScoreScanCommand(),
		newScoreClassifyCommand(),
		newScoreAuditCommand(),
	)
}

type measured interface{ Markdown() string }

// measuring gives a command the flags, the output and the exit that all measurements share.
func measuring(cmd *cobra.Command, model *llmFlags, measure func(context.Context, *score.Bench) (measured, error)) *cobra.Command {
	bench, format := &score.Bench{}, render.Markdown
	addChoice(cmd, &format, "format", []render.Format{render.Markdown, render.JSON}, "the tables' `FORMAT`")
	cmd.Flags().IntVar(&bench.Sample, "sample", 0, "take `N` of the key's files or projects, always the same ones (default: all)")
	model.add(cmd)
	model.addCache(cmd)
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if bench.Job, err = model.job(); err != nil {
			return err
		}
		if bench.Sample < 0 {
			return errors.New("--sample must not be negative")
		}
		var saying sync.Mutex
		bench.Dir, bench.Progress = args[0], func(step string) {
			saying.Lock()
			defer saying.Unlock()
			fmt.Fprintln(cmd.ErrOrStderr(), render.Printable(step))
		}
		bench.Job.KeepRejections()
		result, err := measure(cmd.Context(), bench)
		model.tellSpending(cmd, bench.Job)
		if err != nil {
			return err
		}
		if format == render.JSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), render.Printable(result.Markdown()))
		return err
	}
	return cmd
}

func newScoreScanCommand() *cobra.Command {
	var (
		model   llmFlags
		rules   ruleFlags
		specs   []string
		options score.ScanOptions
	)
	cmd := &cobra.Command{
		Use:     "scan DIR",
		Short:   "Score the second opinion and extraction, with their ablations, against DIR/labels.tsv",
		Example: "  symexplainer score scan --llm-model NAME --spec erc-20.md --spec erc-721.md --spec erc-1155.md tokens",
	}
	cmd.Flags().StringArrayVar(&specs, "spec", nil, "also score the packs extracted from the standard in `FILE` (repeatable)")
	cmd.Flags().DurationVar(&options.Scan.Timeout, "timeout", scan.DefaultTimeout, "the `TIME` for one contract")
	rules.add(cmd)
	model.addReasoning(cmd)
	return measuring(cmd, &model, func(ctx context.Context, bench *score.Bench) (_ measured, err error) {
		for _, path := range specs {
			text, err := readSpec(path)
			if err != nil {
				return nil, err
			}
			options.Specs = append(options.Specs, extract.Options{Name: path, Spec: text})
		}
		if options.Packs, err = rules.load(); err != nil {
			return nil, err
		}
		options.Opinion.Strategy, options.Opinion.Votes = model.strategy, model.votes
		return bench.Scan(ctx, options)
	})
}

func newScoreClassifyCommand() *cobra.Command {
	var model llmFlags
	cmd := &cobra.Command{Use: "classify DIR", Short: "Score review --mode classify against DIR/labels.tsv"}
	var only llm.Strategy
	addChoice(cmd, &only, "strategy", llm.Strategies(), "score one `STRATEGY`, and not each")
	return measuring(cmd, &model, func(ctx context.Context, bench *score.Bench) (measured, error) {
		if only != "" {
			return bench.Classify(ctx, []llm.Strategy{only})
		}
		return bench.Classify(ctx, llm.Strategies())
	})
}

func newScoreAuditCommand() *cobra.Command {
	var (
		model           llmFlags
		rules           ruleFlags
		prompts, judges []string
		options         score.AuditOptions
	)
	cmd := &cobra.Command{
		Use:     "audit DIR",
		Short:   "Score review against DIR/findings.tsv, by the votes of three blind judges",
		Example: "  symexplainer score audit --llm-model NAME --judge OTHER contests",
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&prompts, "prompt", []string{review.ContractPrompt, review.BroadPrompt}, "score the prompt contract, broad, or a `FILE` of your own (repeatable)")
	flags.StringSliceVar(&judges, "judge", nil, "the `MODEL` that judges three times, or three models; they see the key")
	flags.IntVar(&options.Runs, "runs", 3, "audit each project `N` times with each prompt")
	flags.IntVar(&options.Turns, "turns", review.MaxTurns, "the most turns, `N`, of one audit")
	rules.add(cmd)
	return measuring(cmd, &model, func(ctx context.Context, bench *score.Bench) (_ measured, err error) {
		if len(judges) != 1 && len(judges) != score.Judges {
			return nil, errors.New("--judge must name one model or three")
		}
		for seat := range options.Judges {
			options.Judges[seat] = judges[seat%len(judges)]
		}
		if err := checkAuditLimits(options.Runs, options.Turns); err != nil {
			return nil, err
		}
		for _, name := range prompts {
			instructions, err := readPrompt(name)
			if err != nil {
				return nil, err
			}
			options.Prompts = append(options.Prompts, score.Prompt{Name: name, Instructions: instructions})
		}
		if options.Packs, err = rules.load(); err != nil {
			return nil, err
		}
		return bench.Audit(ctx, options)
	})
}
