package llm

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/sashabaranov/go-openai"

	"symexplainer/pkg/report"
)

// assumedPrice is what tokens count for against the cap where no price is known. It is on the
// high side, so that the cap still protects.
var assumedPrice = Price{Input: 5, Output: 25}

const (
	// bytesPerToken is on the low side for code and for English.
	bytesPerToken = 3
	// maxFailures is how many requests in a row may find the server unavailable before a job
	// stops sending any.
	maxFailures = 3
	// smallestContext is the least number of tokens to which a server cuts a prompt.
	smallestContext = 2000
)

// Usage counts tokens and their cost.
type Usage struct {
	PromptTokens     int     `json:"prompt_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
	CostUSD          float64 `json:"cost_usd"`
	// Unpriced is set if CostUSD leaves out tokens whose price is not known.
	Unpriced bool `json:"unpriced,omitempty"`
}

// Plus returns the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.PromptTokens + v.PromptTokens, u.CompletionTokens + v.CompletionTokens, u.CostUSD + v.CostUSD, u.Unpriced || v.Unpriced}
}

func (u Usage) String() string {
	cost := fmt.Sprintf("$%.4f", u.CostUSD)
	if u.Unpriced {
		cost = "price unknown"
	}
	return fmt.Sprintf("%d tokens in, %d out, %s", u.PromptTokens, u.CompletionTokens, cost)
}

// Job is one piece of work with a model. It is safe for concurrent use.
type Job struct {
	*account
	client        *Client
	parent        *Job
	spent, reused Usage
	halted        error
}

// account is what a job shares with its parts.
type account struct {
	cache          Cache
	keepRejections bool

	mu sync.Mutex
	// committed is what is spent, and the most that the requests in flight can cost.
	committed   float64
	failures    int
	lastFailure error
}

// NewJob starts a job with a full spending cap. The cache may be nil.
func (c *Client) NewJob(cache Cache) *Job { return &Job{account: &account{cache: cache}, client: c} }

// Part returns a job that counts its own usage, and shares the cache and the cap of j.
func (j *Job) Part() *Job { return &Job{account: j.account, client: j.client, parent: j} }

// PartFor returns a part that asks another model on the same server, whose price is not known.
func (j *Job) PartFor(model string) *Job {
	part := j.Part()
	if model != j.Model() {
		config := j.client.config
		config.Model, config.Price = model, nil
		part.client = newClient(config)
	}
	return part
}

// KeepRejections makes the cache remember the questions that the model failed to answer, so that a
// measurement which is resumed gives it no second chance. Call it before the job is used.
func (j *Job) KeepRejections() { j.keepRejections = true }

// Halted returns the first error in the job or its parts for which Halts is true.
func (j *Job) Halted() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.halted
}

func (j *Job) halt(err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for job := j; job != nil && job.halted == nil; job = job.parent {
		job.halted = err
	}
}

// Model returns the model's name.
func (j *Job) Model() string { return j.client.Model() }

// Parallel returns how many questions are worth asking at once.
func (j *Job) Parallel() int { return cap(j.client.slots) }

// Spent returns what the job and its parts have used.
func (j *Job) Spent() Usage {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.spent
}

// Worth returns what they would have used with an empty cache.
func (j *Job) Worth() Usage {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.spent.Plus(j.reused)
}

// Use returns what was spent, for a report.
func (j *Job) Use(skipped []string) *report.ModelUse {
	spent := j.Spent()
	return &report.ModelUse{
		Name: j.Model(), PromptTokens: spent.PromptTokens, CompletionTokens: spent.CompletionTokens,
		CostUSD: spent.CostUSD, Unpriced: spent.Unpriced, Skipped: skipped,
	}
}

func (j *Job) count(spent, reused Usage) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for job := j; job != nil; job = job.parent {
		job.spent, job.reused = job.spent.Plus(spent), job.reused.Plus(reused)
	}
}

// Halts reports whether an error from Ask is about the job and not about one question, so that
// asking others is of no use.
func Halts(err error) bool {
	return errors.Is(err, ErrCap) || errors.Is(err, ErrUnavailable) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// exchange makes one request, if the most that it can cost is within the cap.
func (j *Job) exchange(ctx context.Context, request openai.ChatCompletionRequest) (choice openai.ChatCompletionChoice, usage Usage, err error) {
	select {
	case j.client.slots <- struct{}{}:
		defer func() { <-j.client.slots }()
	case <-ctx.Done():
		return choice, usage, ctx.Err()
	}
	config, size, words := j.client.config, 0, 0
	for _, message := range request.Messages {
		size, words = size+len(message.Content), words+len(strings.Fields(message.Content))
	}
	price := assumedPrice
	if config.Price != nil {
		price = *config.Price
	}
	most := price.of(size/bytesPerToken, config.ReplyTokens)
	if err := j.reserve(most, config); err != nil {
		return choice, usage, err
	}
	response, err := j.client.complete(ctx, request)
	if err != nil {
		j.settle(-most, err)
		return choice, usage, err
	}

	choice = response.Choices[0]
	usage = Usage{PromptTokens: max(0, response.Usage.PromptTokens), CompletionTokens: max(0, response.Usage.CompletionTokens)}
	if usage == (Usage{}) {
		usage = Usage{PromptTokens: size / bytesPerToken, CompletionTokens: len(choice.Message.Content) / bytesPerToken}
	}
	charge := price.of(usage.PromptTokens, usage.CompletionTokens)
	if stated, err := strconv.ParseFloat(response.Header().Get(costHeader), 64); err == nil && stated >= 0 {
		charge, usage.CostUSD = stated, stated
	} else if usage.Unpriced = config.Price == nil; !usage.Unpriced {
		usage.CostUSD = charge
	}
	j.settle(charge-most, nil)
	j.count(usage, Usage{})

	// Ollama drops what does not fit its context, and says nothing. A word is at least a token.
	if read := response.Usage.PromptTokens; read >= smallestContext && read < words*9/10 {
		return choice, usage, fmt.Errorf("the server read only %d tokens of a prompt of %d words: raise its context length", read, words)
	}
	return choice, usage, nil
}

func (a *account) reserve(most float64, config Config) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.failures >= maxFailures {
		return a.lastFailure
	}
	if a.committed+most > config.MaxCostUSD {
		advice := "raise --llm-max-cost"
		if config.Price == nil {
			advice += ", or give the model's real price with --llm-price"
		}
		return fmt.Errorf("%w: the next request could take the cost above $%g; %s", ErrCap, config.MaxCostUSD, advice)
	}
	a.committed += most
	return nil
}

func (a *account) settle(difference float64, outcome error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.committed += difference
	if errors.Is(outcome, ErrUnavailable) {
		a.failures, a.lastFailure = a.failures+1, outcome
	} else {
		a.failures = 0
	}
}
