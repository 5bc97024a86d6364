package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"symexplainer/internal/llm"
	"symexplainer/internal/review"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

type reviewCommand struct {
	options review.Options
	model   llmFlags
	rules   ruleFlags
	format  render.Format
	prompt  string

	job     *llm.Job
	scanner *scan.Scanner
}

func newReviewCommand() *cobra.Command {
	r := &reviewCommand{options: review.Options{Mode: review.Audit, Keep: review.Union}, format: render.Text}
	cmd := &cobra.Command{
		Use:   "review INPUT...",
		Short: "Have a language model look for weaknesses outside the ERC rules",
		Long: `Have a language model look for weaknesses outside the ERC rules. What it finds is its opinion,
and is not proved.

An audit lets the model read a project and its dependencies through four read-only tools.
--mode classify asks for each file's most serious weakness, by its SWC class.

The exit status is 2 for an error, 3 if part of a review was not done, and otherwise 0.`,
		Example: `  symexplainer review --llm-model NAME --runs 3 --keep majority .
  symexplainer review --llm-model NAME --mode classify src/*.sol`,
		Args: cobra.MinimumNArgs(1),
		RunE: r.run,
	}
	addChoice(cmd, &r.options.Mode, "mode", []review.Mode{review.Audit, review.Classify}, "the `KIND` of review")
	addChoice(cmd, &r.format, "format", []render.Format{render.Text, render.JSON, render.JSONLines}, "the report's `FORMAT`")
	addChoice(cmd, &r.options.Keep, "keep", []review.Keep{review.Union, review.Majority}, "`WHICH` findings of several runs to keep")
	cmd.Flags().StringVar(&r.prompt, "prompt", review.ContractPrompt, "the audit's prompt: contract, broad, or a `FILE` of your own")
	cmd.Flags().IntVar(&r.options.Runs, "runs", 1, "audit `N` times, and merge the findings by root cause")
	cmd.Flags().IntVar(&r.options.Turns, "turns", review.MaxTurns, "the most turns, `N`, of one audit")
	r.rules.add(cmd)
	r.model.add(cmd)
	r.model.addCache(cmd)
	r.model.addStrategy(cmd)
	return cmd
}

func (r *reviewCommand) setUp() (err error) {
	if r.job, err = r.model.job(); err != nil {
		return err
	}
	r.options.Strategy = r.model.strategy
	if r.options.Instructions, err = readPrompt(r.prompt); err != nil {
		return err
	} else if r.options.Instructions == "" {
		r.options.Prompt = r.prompt
	}
	if err := checkAuditLimits(r.options.Runs, r.options.Turns); err != nil || r.options.Mode == review.Classify {
		return err
	}
	packs, err := r.rules.load()
	if err == nil {
		r.scanner, err = scan.New(packs)
	}
	return err
}

// readPrompt returns the text of a user's prompt, or "" for the name of a built-in one.
func readPrompt(name string) (string, error) {
	if name == review.ContractPrompt || name == review.BroadPrompt {
		return "", nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return "", fmt.Errorf("--prompt takes contract, broad or a file: %w", err)
	}
	if instructions := strings.TrimSpace(strings.TrimPrefix(string(text), source.ByteOrderMark)); instructions != "" {
		return instructions, nil
	}
	return "", fmt.Errorf("the prompt %s is empty", name)
}

func checkAuditLimits(runs, turns int) error {
	if runs == 0 || turns == 0 {
		return errors.New("--runs and --turns must be at least 1")
	}
	return review.Options{Runs: runs, Turns: turns}.Validate()
}

// reviewed is a result, or else a report that holds the error.
type reviewed struct {
	result *review.Result
	failed *report.Report
}

func (r *reviewCommand) run(cmd *cobra.Command, inputs []string) error {
	if err := r.setUp(); err != nil {
		return err
	}
	if r.scanner != nil {
		defer r.scanner.Close()
	}
	status, out := statusClean, cmd.OutOrStdout()
	encoder := json.NewEncoder(out)
	var documents []any
	err := inOrder(cmd.Context(), r.job.Parallel(), inputs, r.reviewOne, func(one reviewed) error {
		var document any = one.result
		if one.failed != nil {
			status, document = statusError, one.failed
			printError(cmd.ErrOrStderr(), fmt.Errorf("%s: %s", one.failed.Input, one.failed.Error.Message))
		} else if !one.result.Complete && status == statusClean {
			status = statusUndecided
		}
		switch {
		case r.format == render.JSONLines:
			return encoder.Encode(document)
		case r.format == render.JSON:
			documents = append(documents, document)
		case one.result != nil:
			_, err := io.WriteString(out, one.result.Text())
			return err
		}
		return nil
	})
	if err == nil && r.format == render.JSON {
		encoder.SetIndent("", "  ")
		if len(inputs) == 1 {
			err = encoder.Encode(documents[0])
		} else {
			err = encoder.Encode(documents)
		}
	}
	if err != nil {
		return err
	}
	return status
}

func (r *reviewCommand) reviewOne(ctx context.Context, name string) reviewed {
	input, err := project.Open(name)
	if err != nil {
		return reviewed{failed: report.Failed(name, err)}
	}
	options := r.options
	if info, err := os.Stat(name); err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(name), ".sol")) {
		options.Allow = review.Confine(input)
	}
	if r.scanner != nil {
		options.Proved = r.scanner.Scan(ctx, input, scan.Options{})
	}
	result, err := review.Run(ctx, r.job, input, options)
	if err != nil {
		failed := report.Failed(name, err)
		failed.Error.Code = "not-reviewed"
		return reviewed{failed: failed}
	}
	return reviewed{result: result}
}
