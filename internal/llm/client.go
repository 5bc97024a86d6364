// Package llm is the one client for language models, on any OpenAI-compatible endpoint.
//
// A [Client] is the connection, and lives as long as the process. A [Job] is one piece of work
// with its cache, its spending cap and its count of tokens. [Ask] puts a question to a job's model
// and returns a checked Go value.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sashabaranov/go-openai"
)

// The defaults of a Config.
const (
	DefaultBaseURL     = "https://api.openai.com/v1"
	DefaultTimeout     = 2 * time.Minute
	DefaultReplyTokens = 8192
	DefaultParallel    = 4
	DefaultMaxCostUSD  = 5
)

const (
	maxTries     = 4
	maxRetryWait = time.Minute
)

// The errors that callers tell apart.
var (
	ErrNoModel = errors.New("no model is configured: pass --llm-model NAME with OPENAI_API_KEY set, or with --llm-base-url URL for another server")
	ErrCap     = errors.New("the spending cap is reached")
	// ErrUnavailable means that the server is down, too slow, or does not accept the key or the model.
	ErrUnavailable = errors.New("the model is unavailable")
	// ErrRejected means that the model gave no answer that passed the checks.
	ErrRejected = errors.New("the model's answer was rejected")
)

// Config says which model to use. Zero fields take the defaults.
type Config struct {
	Model, BaseURL string
	APIKey         string `json:"-"`
	// Timeout is for one request.
	Timeout     time.Duration
	ReplyTokens int
	// Parallel limits the requests in flight.
	Parallel int
	// Price is nil where it is not known.
	Price *Price
	// MaxCostUSD is the spending cap of one job.
	MaxCostUSD float64
	// Extra is added to the body of each request.
	Extra map[string]json.RawMessage
	// Backoff is the first wait before a retry, where the server names none.
	Backoff time.Duration
}

// Price is in dollars for a million tokens.
type Price struct{ Input, Output float64 }

func (p Price) of(promptTokens, completionTokens int) float64 {
	return (p.Input*float64(promptTokens) + p.Output*float64(completionTokens)) / 1e6
}

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	config Config
	api    *openai.Client
	slots  chan struct{}
	// reasons is set for models that take no temperature, and max_completion_tokens for max_tokens.
	reasons atomic.Bool
}

// New returns a client, or ErrNoModel if config names no model, whatever else it holds.
func New(config Config) (*Client, error) {
	if config.Model == "" {
		return nil, ErrNoModel
	}
	config.BaseURL = strings.TrimRight(cmp.Or(config.BaseURL, DefaultBaseURL), "/")
	config.APIKey = strings.TrimSpace(config.APIKey)
	if base, err := url.Parse(config.BaseURL); err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the model's base URL must look like http://127.0.0.1:11434/v1")
	}
	if config.BaseURL == DefaultBaseURL && config.APIKey == "" {
		return nil, errors.New("the model needs OPENAI_API_KEY, or --llm-base-url for another server")
	}
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	config.ReplyTokens = cmp.Or(config.ReplyTokens, DefaultReplyTokens)
	config.MaxCostUSD = cmp.Or(config.MaxCostUSD, DefaultMaxCostUSD)
	config.Backoff = cmp.Or(config.Backoff, time.Second/2)
	return newClient(config), nil
}

func newClient(config Config) *Client {
	api := openai.DefaultConfig(config.APIKey)
	api.BaseURL = config.BaseURL
	api.HTTPClient = &transport{extra: config.Extra}
	client := &Client{config: config, api: openai.NewClientWithConfig(api), slots: make(chan struct{}, cmp.Or(config.Parallel, DefaultParallel))}
	client.reasons.Store(openai.NewReasoningValidator().Validate(openai.ChatCompletionRequest{Model: config.Model, MaxTokens: 1}) != nil)
	return client
}

// Model returns the model's name.
func (c *Client) Model() string { return c.config.Model }

// complete sends a request, and again after a failure that may pass.
func (c *Client) complete(ctx context.Context, request openai.ChatCompletionRequest) (openai.ChatCompletionResponse, error) {
	for try := 1; ; try++ {
		reasons := c.reasons.Load()
		response, err := c.send(ctx, request, reasons)
		if err == nil || ctx.Err() != nil {
			return response, ctx.Err()
		}
		status, message := c.describe(err)
		if status == http.StatusBadRequest && !reasons && (strings.Contains(message, "max_completion_tokens") || strings.Contains(message, "temperature")) {
			c.reasons.Store(true)
			continue
		}
		if status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusUnprocessableEntity {
			return response, fmt.Errorf("the server refused the request: %s", message)
		}
		passing := status == 0 && !errors.Is(err, context.DeadlineExceeded) ||
			status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		wait := retryAfter(response.Header(), c.config.Backoff<<(try-1))
		if wait > maxRetryWait {
			return response, fmt.Errorf("%w: %s, and it asks for a wait of %s", ErrUnavailable, message, wait.Round(time.Second))
		}
		if !passing || try >= maxTries {
			return response, fmt.Errorf("%w: %s", ErrUnavailable, message)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return response, ctx.Err()
		}
	}
}

func (c *Client) send(ctx context.Context, request openai.ChatCompletionRequest, reasons bool) (openai.ChatCompletionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	if reasons {
		request.MaxCompletionTokens, request.Temperature = c.config.ReplyTokens, 0
	} else {
		request.MaxTokens = c.config.ReplyTokens //nolint:staticcheck // Ollama ignores its successor.
	}
	response, err := c.api.CreateChatCompletion(ctx, request)
	if err == nil && len(response.Choices) == 0 {
		err = errors.New("the reply has no message")
	}
	return response, err
}

// describe returns a failure's HTTP status, or 0, and a short text with no key and no URL in it.
func (c *Client) describe(err error) (status int, message string) {
	var (
		bare    *openai.RequestError
		stated  *openai.APIError
		network *url.Error
	)
	switch {
	case errors.As(err, &bare):
		status, message = bare.HTTPStatusCode, fmt.Sprintf("HTTP %d %s", bare.HTTPStatusCode, bare.Body)
	case errors.As(err, &stated):
		status, message = stated.HTTPStatusCode, fmt.Sprintf("HTTP %d %s", stated.HTTPStatusCode, stated.Message)
	case errors.Is(err, context.DeadlineExceeded):
		message = fmt.Sprintf("no reply within %s", c.config.Timeout)
	case errors.As(err, &network):
		message = network.Err.Error()
	default:
		message = err.Error()
	}
	if status == http.StatusUnauthorized {
		// Servers echo part of a wrong key.
		message = "HTTP 401, the key was not accepted"
	}
	return status, fmt.Sprintf("%.300s", strings.Join(strings.Fields(c.redact(message)), " "))
}

// redact removes the key. A short one is a local server's placeholder, such as "none".
func (c *Client) redact(text string) string {
	if len(c.config.APIKey) < 8 {
		return text
	}
	return strings.ReplaceAll(text, c.config.APIKey, "[key]")
}

func retryAfter(header http.Header, backoff time.Duration) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if when, err := http.ParseTime(value); err == nil {
		return time.Until(when)
	}
	return backoff + rand.N(backoff)
}
