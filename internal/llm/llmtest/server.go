// Package llmtest is a scripted stand-in for a hosted model.
package llmtest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
)

// Each reply reports these counts. At the price in Config that makes CostUSD.
const (
	PromptTokens     = 1000
	CompletionTokens = 100
	CostUSD          = 0.003
)

// Request is what the server was asked.
type Request struct {
	// Name is the name of the answer's schema, such as "opinion" or "explanation".
	Name string
	// Messages start with the system prompt.
	Messages []string
	Header   http.Header
	Body     string
}

// Text returns all the messages.
func (r Request) Text() string { return strings.Join(r.Messages, "\n") }

// Last returns the last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1] }

// Reply is what the server answers.
type Reply struct {
	// Content is the model's text.
	Content, Refusal, FinishReason string
	// Body, if set, replaces the whole body.
	Body       string
	Status     int
	RetryAfter string
	// Hang makes the server wait until the client gives up.
	Hang bool
}

// Object is a JSON object.
type Object = map[string]any

// JSON returns the reply of a model that answers with value.
func JSON(value any) Reply {
	content, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Reply{Content: string(content)}
}

// Throttled is a 429 that asks for no wait.
func Throttled() Reply {
	return Reply{Status: http.StatusTooManyRequests, RetryAfter: "0", Body: `{"error":{"message":"slow down"}}`}
}

// Model decides a reply. The server calls it for one request at a time.
type Model func(Request) Reply

// Script gives the replies in order, and the last one for ever.
func Script(replies ...Reply) Model {
	return func(Request) Reply {
		reply := replies[0]
		if len(replies) > 1 {
			replies = replies[1:]
		}
		return reply
	}
}

// ByName passes each request to the model for its schema, and any other to Agreeable.
func ByName(models map[string]Model) Model {
	return func(request Request) Reply {
		if model := models[request.Name]; model != nil {
			return model(request)
		}
		return Agreeable(request)
	}
}

// Story is what Agreeable tells of any finding.
const Story = "The token does what the standard forbids."

// Agreeable upholds and explains every finding and suspicion, and finds nothing in a review.
func Agreeable(request Request) Reply {
	switch request.Name {
	case "opinion":
		return JSON(Object{"reason": "Nothing on the path prevents it.", "verdict": "true violation", "file": "", "line": 0, "code": ""})
	case "explanation":
		return JSON(Object{"story": Story, "remedy": "Do as the clause says.", "patch": []any{}})
	case "classification":
		return JSON(Object{"reason": "Nothing is wrong.", "vulnerable": false, "swc": "", "line": 0})
	case "audit":
		return JSON(Object{"notes": "", "calls": []any{}, "findings": []any{}, "dismissed": []any{}})
	default:
		return Reply{Status: http.StatusBadRequest, Body: `{"error":{"message":"the script has no such answer"}}`}
	}
}

// Server speaks the chat completions protocol on a loopback port until its test ends.
type Server struct {
	// URL is the base URL.
	URL string

	t        testing.TB
	model    Model
	mu       sync.Mutex
	requests []Request
}

// New starts a server.
func New(t testing.TB, model Model) *Server {
	server := &Server{t: t, model: model}
	listener := httptest.NewServer(http.HandlerFunc(server.serve))
	t.Cleanup(listener.Close)
	server.URL = listener.URL + "/v1"
	return server
}

// Config returns the settings of a client for the server.
func (s *Server) Config() llm.Config {
	return llm.Config{Model: "scripted", BaseURL: s.URL, Price: &llm.Price{Input: 2, Output: 10}, Backoff: time.Millisecond}
}

// Client returns a client with Config, after any changes to it.
func (s *Server) Client(changes ...func(*llm.Config)) *llm.Client {
	config := s.Config()
	for _, change := range changes {
		change(&config)
	}
	client, err := llm.New(config)
	require.NoError(s.t, err)
	return client
}

// Job returns a job with no cache.
func (s *Server) Job() *llm.Job { return s.Client().NewJob(nil) }

// Requests returns the requests so far for the schemas with some names, or all if none is given.
func (s *Server) Requests(names ...string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return names != nil && !slices.Contains(names, r.Name) })
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Messages []struct{ Content string }
		Format   struct {
			Schema struct{ Name string } `json:"json_schema"`
		} `json:"response_format"`
	}
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	assert.Equal(s.t, "/v1/chat/completions", r.URL.Path)
	assert.NoError(s.t, json.Unmarshal(data, &body))
	request := Request{Name: body.Format.Schema.Name, Header: r.Header, Body: string(data)}
	for _, message := range body.Messages {
		assert.NotEmpty(s.t, message.Content, "llama.cpp refuses an empty message")
		request.Messages = append(request.Messages, message.Content)
	}
	reply := s.answer(request)
	if reply.Hang {
		<-r.Context().Done()
		return
	}
	if reply.RetryAfter != "" {
		w.Header().Set("Retry-After", reply.RetryAfter)
	}
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	_, _ = io.WriteString(w, cmp.Or(reply.Body, JSON(Object{
		"choices": []Object{{
			"message":       Object{"role": "assistant", "content": reply.Content, "refusal": reply.Refusal},
			"finish_reason": cmp.Or(reply.FinishReason, "stop"),
		}},
		"usage": Object{"prompt_tokens": PromptTokens, "completion_tokens": CompletionTokens},
	}).Content))
}

func (s *Server) answer(request Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return s.model(request)
}
