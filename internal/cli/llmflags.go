package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"symexplainer/internal/llm"
)

// llmFlags are the --llm-* flags, which every command that can use a model takes.
type llmFlags struct {
	config   llm.Config
	price    []float64
	extra    string
	cacheDir string
	strategy llm.Strategy
	votes    int
}

// add adds the flags that choose the model and its limits.
func (f *llmFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.config.Model, "llm-model", "", "send source code to the model `NAME`; the key is read from SYMEXPLAINER_LLM_API_KEY or OPENAI_API_KEY")
	flags.StringVar(&f.config.BaseURL, "llm-base-url", llm.DefaultBaseURL, "the `URL` of an OpenAI-compatible server")
	flags.DurationVar(&f.config.Timeout, "llm-timeout", llm.DefaultTimeout, "time limit for one request to the model")
	flags.IntVar(&f.config.ReplyTokens, "llm-reply-tokens", llm.DefaultReplyTokens, "limit on the tokens of one reply")
	flags.IntVar(&f.config.Parallel, "llm-parallel", llm.DefaultParallel, "requests to the model at a time")
	flags.Float64Var(&f.config.MaxCostUSD, "llm-max-cost", llm.DefaultMaxCostUSD, "spending cap in `DOLLARS`, for one command or one job of the service")
	flags.Float64SliceVar(&f.price, "llm-price", nil, "dollars for a million tokens, as `IN,OUT`")
	flags.Lookup("llm-price").DefValue = ""
	flags.StringVar(&f.extra, "llm-extra", "", "a `JSON` object to add to each request's body")
}

// addCache adds the flag of commands that keep answers on the disk. The service keeps them in its database.
func (f *llmFlags) addCache(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.cacheDir, "llm-cache", "", "keep the model's answers in `DIR`, or nowhere with \"off\" (default: the user's cache folder)")
}

// addReasoning adds the flags of commands that ask the model for a verdict.
func (f *llmFlags) addReasoning(cmd *cobra.Command) {
	f.addStrategy(cmd)
	cmd.Flags().IntVar(&f.votes, "llm-votes", 1, "independent answers for each second opinion")
}

func (f *llmFlags) addStrategy(cmd *cobra.Command) {
	f.strategy, f.votes = llm.ChainOfThought, 1
	addChoice(cmd, &f.strategy, "llm-strategy", llm.Strategies(), "the `STRATEGY` by which the model reasons")
}

// client returns nil if no model is named.
func (f *llmFlags) client() (*llm.Client, error) {
	config := f.config
	if config.Model == "" {
		return nil, nil
	}
	config.APIKey = cmp.Or(os.Getenv("SYMEXPLAINER_LLM_API_KEY"), os.Getenv("OPENAI_API_KEY"))
	switch {
	case config.Timeout <= 0 || config.ReplyTokens <= 0 || config.Parallel <= 0 || !(config.MaxCostUSD > 0):
		return nil, errors.New("--llm-timeout, --llm-reply-tokens, --llm-parallel and --llm-max-cost must be above 0")
	case f.strategy != "" && (f.votes < 1 || f.votes > 15):
		return nil, errors.New("--llm-votes must be from 1 to 15")
	case f.extra != "" && json.Unmarshal([]byte(f.extra), &config.Extra) != nil:
		return nil, errors.New("--llm-extra must be a JSON object")
	case len(f.price) == 2 && f.price[0] >= 0 && f.price[1] >= 0:
		config.Price = &llm.Price{Input: f.price[0], Output: f.price[1]}
	case len(f.price) > 0:
		return nil, errors.New("--llm-price takes two prices, as in 1.25,10")
	}
	return llm.New(config)
}

// job returns the one job of a command, or llm.ErrNoModel.
func (f *llmFlags) job() (*llm.Job, error) {
	client, err := f.client()
	if client == nil {
		return nil, cmp.Or(err, llm.ErrNoModel)
	}
	dir := f.cacheDir
	if home, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(home, "symexplainer", "llm")
	}
	if dir == "" || dir == "off" {
		return client.NewJob(nil), nil
	}
	return client.NewJob(llm.DirCache(dir)), nil
}

// tellSpending ends a long job, which the cache lets the user resume.
func (f *llmFlags) tellSpending(cmd *cobra.Command, job *llm.Job) {
	if job.Spent() != (llm.Usage{}) {
		fmt.Fprintln(cmd.ErrOrStderr(), "spent:", job.Spent())
	}
	if job.Halted() != nil && f.cacheDir != "off" {
		fmt.Fprintln(cmd.ErrOrStderr(), "note: the same command goes on from here")
	}
}
