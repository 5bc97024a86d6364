package llm_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/llmtest"
)

type colour struct {
	Why  string `json:"why"`
	Name string `json:"name" enum:"red,blue"`
}

var (
	question = llm.Question{Name: "colour", System: "Pick.", Turns: []string{"Which?"}}
	red      = llmtest.JSON(colour{"warm", "red"})
	blue     = llmtest.JSON(colour{"cool", "blue"})
)

func ask(t *testing.T, job *llm.Job) (colour, error) {
	return llm.Ask[colour](t.Context(), job, question, nil)
}

func TestPassingFailuresAreRetried(t *testing.T) {
	for name, first := range map[string]llmtest.Reply{
		"429":            llmtest.Throttled(),
		"HTML 502":       {Status: 502, Body: "<html>"},
		"HTML 200":       {Body: "<html>"},
		"error in a 200": {Body: `{"error":{"message":"upstream died"}}`},
		"no choices":     {Body: `{"choices":[]}`},
		"broken JSON":    {Content: `{"why": "w`},
		"empty":          {},
		"missing member": {Content: `{"name":"blue"}`},
		"not in enum":    {Content: `{"why":"","name":"green"}`},
		"NUL":            {Content: `{"why":"\u0000","name":"blue"}`},
		"cut off":        {Content: blue.Content, FinishReason: "length"},
	} {
		server := llmtest.New(t, llmtest.Script(first, red))
		answer, err := ask(t, server.Job())
		require.NoError(t, err, name)
		assert.Equal(t, "red", answer.Name, name)
		assert.Len(t, server.Requests(), 2, name)
	}
}

func TestLastingFailures(t *testing.T) {
	const key = "sk-secret-0123456789"
	for want, c := range map[string]struct {
		reply    llmtest.Reply
		requests int
	}{
		"HTTP 429 slow down":           {llmtest.Throttled(), 4},
		"a wait of 1h0m0s":             {llmtest.Reply{Status: 429, RetryAfter: "3600"}, 1},
		"the key was not accepted":     {llmtest.Reply{Status: 401, Body: `{"error":{"message":"bad key sk-secret-***89"}}`}, 1},
		"HTTP 403 Bearer [key]":        {llmtest.Reply{Status: 403, Body: "Bearer " + key}, 1},
		"HTTP 402 no credit":           {llmtest.Reply{Body: `{"error":{"code":402,"message":"no credit"}}`}, 1},
		"refused the request":          {llmtest.Reply{Status: 400, Body: `{"error":{"message":"too long"}}`}, 1},
		"the model refused: no":        {llmtest.Reply{Refusal: "no"}, 1},
		"content filter":               {llmtest.Reply{FinishReason: "content_filter"}, 1},
		"rejected: it is not the JSON": {llmtest.Reply{Content: "red"}, 3},
	} {
		server := llmtest.New(t, llmtest.Script(c.reply))
		_, err := ask(t, server.Client(func(c *llm.Config) { c.APIKey = key }).NewJob(nil))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "sk-secret")
		assert.Len(t, server.Requests(), c.requests, want)
		assert.Equal(t, "Bearer "+key, server.Requests()[0].Header.Get("Authorization"))
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(llmtest.Reply{Status: 429, RetryAfter: "0.2"}, red))
	start := time.Now()
	_, err := ask(t, server.Job())
	require.NoError(t, err)
	assert.GreaterOrEqual(t, time.Since(start), 200*time.Millisecond)
}

func TestAJobGivesUpOnASlowServer(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(llmtest.Reply{Hang: true}))
	job := server.Client(func(c *llm.Config) { c.Timeout = 20 * time.Millisecond }).NewJob(nil)
	for range 6 {
		_, err := ask(t, job)
		require.ErrorIs(t, err, llm.ErrUnavailable)
		require.ErrorContains(t, err, "no reply within 20ms")
	}
	assert.LessOrEqual(t, len(server.Requests()), 3)
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := llmtest.New(t, llmtest.Script(red))
	redirect := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect))
	defer redirect.Close()
	_, err := ask(t, elsewhere.Client(func(c *llm.Config) { c.BaseURL = redirect.URL }).NewJob(nil))
	require.ErrorContains(t, err, "redirect")
	assert.Empty(t, elsewhere.Requests())
}

func TestARejectedAnswerGoesBackAndOnlyTheAcceptedOneIsCached(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(blue, red))
	cache := llm.DirCache(t.TempDir())
	noBlue := func(c *colour) error {
		if c.Name == "blue" {
			return errors.New("blue is taken")
		}
		return nil
	}
	first, second := server.Client().NewJob(cache), server.Client().NewJob(cache)
	for _, job := range []*llm.Job{first.Part(), second} {
		answer, err := llm.Ask(t.Context(), job, question, noBlue)
		require.NoError(t, err)
		assert.Equal(t, "red", answer.Name)
	}
	require.Len(t, server.Requests(), 2)
	assert.Contains(t, server.Requests()[1].Last(), "blue is taken")
	assert.Equal(t, llm.Usage{PromptTokens: 2000, CompletionTokens: 200, CostUSD: 2 * llmtest.CostUSD}, first.Spent())
	assert.Zero(t, second.Spent())
	assert.Equal(t, first.Spent(), second.Worth())

	another := question
	another.Sample = 1
	_, err := llm.Ask[colour](t.Context(), second, another, nil)
	require.NoError(t, err)
	_, err = ask(t, server.Client(func(c *llm.Config) { c.Model = "other" }).NewJob(cache))
	require.NoError(t, err)
	assert.Len(t, server.Requests(), 4, "another sample or model is another key")
}

func TestTheCapHoldsAcrossConcurrentParts(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(red))
	job := server.Client(func(c *llm.Config) { c.MaxCostUSD, c.ReplyTokens = 0.02, 300 }).NewJob(nil)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			var err error
			for err == nil {
				_, err = ask(t, job.Part())
			}
			assert.ErrorIs(t, err, llm.ErrCap)
		})
	}
	group.Wait()
	assert.InDelta(t, 0.018, job.Spent().CostUSD, 1e-9)
}

func TestCostWithoutAPrice(t *testing.T) {
	stated := llmtest.Reply{Body: llmtest.JSON(llmtest.Object{
		"choices": []any{llmtest.Object{"message": llmtest.Object{"content": red.Content}}},
		"usage":   llmtest.Object{"prompt_tokens": 7, "cost": 0.25},
	}).Content}
	server := llmtest.New(t, llmtest.Script(stated, red))
	job := server.Client(func(c *llm.Config) { c.Price, c.MaxCostUSD, c.ReplyTokens = nil, 0.26, 200 }).NewJob(nil)
	_, err := ask(t, job)
	require.NoError(t, err)
	assert.Equal(t, llm.Usage{PromptTokens: 7, CostUSD: 0.25}, job.Spent())
	_, err = ask(t, job)
	require.NoError(t, err)
	assert.True(t, job.Use(nil).Unpriced)
	_, err = ask(t, job)
	assert.ErrorIs(t, err, llm.ErrCap, "unpriced tokens count against the cap")
}

func TestADroppedPromptIsNoticed(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(llmtest.Reply{Body: `{"choices":[{}],"usage":{"prompt_tokens":4096}}`}))
	_, err := llm.Ask[colour](t.Context(), server.Job(), llm.Question{System: "s", Turns: []string{strings.Repeat("word ", 9000)}}, nil)
	assert.ErrorContains(t, err, "raise its context length")
}

func TestRequestBodies(t *testing.T) {
	server := llmtest.New(t, llmtest.Script(red, red, llmtest.Reply{Status: 400, Body: `{"error":{"message":"use max_completion_tokens"}}`}, red))
	thinking := question
	thinking.Strategy = llm.ChainOfThought
	for _, model := range []string{"plain", "gpt-5", "deployment"} {
		client := server.Client(func(c *llm.Config) {
			c.Model, c.Extra = model, map[string]json.RawMessage{"provider": []byte(`{"only":["x"]}`)}
		})
		_, err := llm.Ask[colour](t.Context(), client.NewJob(nil), thinking, nil)
		require.NoError(t, err)
	}
	requests := server.Requests()
	for _, want := range []string{`"max_tokens":8192`, `"temperature":0.01`, `"strict":true`, `"required":["steps","why","name"]`, `"provider":{"only":["x"]}`} {
		assert.Contains(t, requests[0].Body, want)
	}
	for _, request := range []llmtest.Request{requests[1], requests[3]} {
		assert.Contains(t, request.Body, `"max_completion_tokens":8192`)
		assert.NotRegexp(t, "temperature|max_tokens", request.Body)
	}
}

func TestConfigErrors(t *testing.T) {
	_, err := llm.New(llm.Config{APIKey: "stray"})
	assert.ErrorIs(t, err, llm.ErrNoModel)
	_, err = llm.New(llm.Config{Model: "m"})
	assert.ErrorContains(t, err, "OPENAI_API_KEY")
	_, err = llm.New(llm.Config{Model: "m", BaseURL: "localhost:80"})
	assert.ErrorContains(t, err, "base URL")
}
