package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"symexplainer/kb"
)

// Strategy is how a model is made to reason before it answers.
type Strategy string

// The strategies.
const (
	ZeroShot       Strategy = "zero-shot"
	ChainOfThought Strategy = "cot"
	TreeOfThought  Strategy = "tot"
)

// Strategies lists them all.
func Strategies() []Strategy { return []Strategy{ZeroShot, ChainOfThought, TreeOfThought} }

// maxAnswers is how often a model may answer one question.
const maxAnswers = 3

// Question is one thing to ask.
type Question struct {
	// Name names the answer's schema.
	Name   string
	System string
	// Turns alternate between the user and the model, and start and end with the user.
	Turns []string
	// Strategy is ZeroShot if empty.
	Strategy Strategy
	// Choices gives the words for members of the answer, where an enum tag cannot know them. They
	// steer the server, and are not checked.
	Choices map[string][]string
	// Sample tells apart independent answers to one question. Sample 0 is the most likely one.
	Sample int
}

type cached struct {
	Answer string `json:"answer"`
	Usage  Usage  `json:"usage"`
	// Rejected says why there is no answer.
	Rejected string `json:"rejected,omitempty"`
}

// Ask returns the model's answer as a T: a struct of strings, ints, bools, slices and structs, whose
// json tags, and enum tags such as `enum:"a,b"`, give a strict schema. An answer that does not fit,
// or that check refuses, goes back to the model with the reason. check may be nil.
func Ask[T any](ctx context.Context, job *Job, question Question, check func(*T) error) (T, error) {
	var none T
	request := job.request(question, reflect.TypeFor[T]())
	read := func(text string) (answer T, err error) {
		if err = decode(text, &answer); err == nil && check != nil {
			err = check(&answer)
		}
		return answer, err
	}

	key := job.cacheKey(request, question.Sample)
	if entry, found := job.recall(ctx, key); found {
		if entry.Rejected != "" && job.keepRejections {
			job.count(Usage{}, entry.Usage)
			return none, fmt.Errorf("%w: %s", ErrRejected, entry.Rejected)
		}
		if answer, err := read(entry.Answer); err == nil {
			job.count(Usage{}, entry.Usage)
			return answer, nil
		}
	}

	var total Usage
	var fault error
	asked := slices.Clip(request.Messages)
	for range maxAnswers {
		choice, usage, err := job.exchange(ctx, request)
		if Halts(err) {
			job.halt(err)
		}
		if err != nil {
			return none, err
		}
		total = total.Plus(usage)
		text := job.client.redact(choice.Message.Content)
		if choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter {
			return none, fmt.Errorf("the model refused: %.200s", cmp.Or(job.client.redact(choice.Message.Refusal), "its content filter stopped the reply"))
		}
		var answer T
		if choice.FinishReason == openai.FinishReasonLength {
			text, fault = fmt.Sprintf("%.300s", text), errors.New("it was cut off at the limit of tokens, and has to be shorter")
		} else if answer, fault = read(text); fault == nil {
			job.remember(ctx, key, cached{Answer: text, Usage: total})
			return answer, nil
		}
		request.Messages = append(asked, //nolint:gocritic // Only the latest wrong answer is kept.
			openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, Content: cmp.Or(strings.TrimSpace(text), "{}")},
			openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: fmt.Sprintf("That answer was rejected: %v. Give the whole answer again, mended.", fault)})
	}
	reason := fmt.Sprintf("%.300s", fault.Error())
	if job.keepRejections && ctx.Err() == nil {
		job.remember(ctx, key, cached{Usage: total, Rejected: reason})
	}
	return none, fmt.Errorf("%w: %s", ErrRejected, reason)
}

func (j *Job) request(question Question, answer reflect.Type) openai.ChatCompletionRequest {
	system, parts := question.System, []reflect.Type{answer}
	if thought := thoughtType(question.Strategy); thought != nil {
		system, parts = system+"\n\n"+kb.Prompt("strategy-"+string(question.Strategy)), []reflect.Type{thought, answer}
	}
	request := openai.ChatCompletionRequest{
		Model:    j.Model(),
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleSystem, Content: system}},
		// go-openai does not send 0, and some servers then take 1.
		Temperature: 0.01,
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: question.Name, Strict: true, Schema: objectSchema(question.Choices, parts...)},
		},
	}
	if question.Sample > 0 {
		request.Temperature = 0.7
	}
	roles := [2]string{openai.ChatMessageRoleUser, openai.ChatMessageRoleAssistant}
	for i, turn := range question.Turns {
		request.Messages = append(request.Messages, openai.ChatCompletionMessage{Role: roles[i%2], Content: turn})
	}
	return request
}

// thoughtType gives the members that a strategy puts before the answer's own.
func thoughtType(strategy Strategy) reflect.Type {
	switch strategy {
	case ChainOfThought:
		return reflect.TypeFor[struct {
			Steps []string `json:"steps"`
		}]()
	case TreeOfThought:
		return reflect.TypeFor[struct {
			Hypotheses []struct {
				Hypothesis string `json:"hypothesis"`
				For        string `json:"for"`
				Against    string `json:"against"`
			} `json:"hypotheses"`
			Chosen string `json:"chosen"`
		}]()
	default:
		return nil
	}
}

func (j *Job) cacheKey(request openai.ChatCompletionRequest, sample int) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{j.client.config.BaseURL, j.client.config.Extra, request, sample}) // All of it was JSON before.
	return hex.EncodeToString(hash.Sum(nil))
}

// recall and remember treat a cache that fails as an empty one.
func (j *Job) recall(ctx context.Context, key string) (entry cached, found bool) {
	if j.cache == nil {
		return entry, false
	}
	data, found, err := j.cache.Get(ctx, key)
	return entry, err == nil && found && json.Unmarshal(data, &entry) == nil
}

func (j *Job) remember(ctx context.Context, key string, entry cached) {
	if data, err := json.Marshal(entry); err == nil && j.cache != nil {
		_ = j.cache.Put(ctx, key, data)
	}
}

// Fence sets a stranger's text apart from instructions, between marks that the text cannot contain.
func Fence(label, text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("<%s-%x>\n%s\n</%[1]s-%[2]x>", label, sum[:6], strings.TrimRight(text, "\n"))
}
