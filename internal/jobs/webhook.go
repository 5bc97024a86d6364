package jobs

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
)

const (
	// webhookTries last about a day.
	webhookTries   = 300
	webhookTimeout = 15 * time.Second
)

type webhookArgs struct {
	Run uuid.UUID `json:"run"`
}

func (webhookArgs) Kind() string { return "webhook" }

func (q *Queue) workWebhook(ctx context.Context, job *river.Job[webhookArgs]) error {
	if q.WebhookURL == "" {
		return errors.New("this process has no --webhook-url")
	}
	run, err := q.Store.Run(ctx, job.Args.Run)
	if err != nil {
		return err
	}
	body, err := json.Marshal(run)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, q.WebhookURL, bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	// The time is signed too, so that a receiver can refuse a replay.
	now, signature := time.Now().Unix(), hmac.New(sha256.New, []byte(q.WebhookSecret))
	signature.Write(fmt.Appendf(nil, "%d.%s", now, body))
	request.Header.Set("SymExplainer-Signature", fmt.Sprintf("t=%d,sha256=%x", now, signature.Sum(nil)))
	request.Header.Set("Content-Type", "application/json")

	client := http.Client{Timeout: webhookTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the webhook answered %d", response.StatusCode)
	}
	return nil
}

// withoutURL keeps the webhook's URL, which often holds a token, out of logs and jobs' errors.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("posting to the webhook: %w", err)
}
