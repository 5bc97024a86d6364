package chain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/time/rate"
)

const (
	maxAnswerBytes = 128 << 20 // A busy block's traces take tens of megabytes.
	maxRedirects   = 5
	maxTries       = 5
	firstRetry     = 200 * time.Millisecond
	longestRetry   = 30 * time.Second
	requestTimeout = time.Minute
)

// pacer shares one limit among the chains that use one explorer.
type pacer map[string]*rate.Limiter

func (p pacer) endpoint(name, base string, perSecond float64) *endpoint {
	if p[base] == nil {
		p[base] = rate.NewLimiter(rate.Limit(perSecond), 1)
	}
	return &endpoint{name: name, base: base, pace: p[base], http: &http.Client{
		Timeout: requestTimeout,
		CheckRedirect: func(next *http.Request, before []*http.Request) error {
			next.Header.Del("Referer") // It would hold the key.
			if len(before) > maxRedirects {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}}
}

// endpoint is one HTTP service.
type endpoint struct {
	name, base string
	pace       *rate.Limiter
	http       *http.Client
}

// reader interprets an answer. If its error is RateLimited, the request is made again.
type reader func(status int, body []byte) error

// get requests a path below the base. The base's own query, which may hold a key, is kept.
func (e *endpoint) get(ctx context.Context, path string, query url.Values, read reader) error {
	target, err := url.Parse(e.base)
	if err != nil {
		return errorf(Unavailable, "%s has a malformed URL", e.name)
	}
	target = target.JoinPath(path)
	target.RawQuery = strings.Trim(target.RawQuery+"&"+query.Encode(), "&")
	return e.request(ctx, http.MethodGet, target.String(), nil, read)
}

func (e *endpoint) request(ctx context.Context, method, target string, body []byte, read reader) error {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = firstRetry, 2
	var failure error
	_, _ = backoff.Retry(ctx, func() (struct{}, error) {
		var next error
		failure, next = e.attempt(ctx, method, target, body, read)
		return struct{}{}, next
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(maxTries))
	if failure != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return failure
}

// attempt makes one request. retry is nil unless another is worth making.
func (e *endpoint) attempt(ctx context.Context, method, target string, body []byte, read reader) (failure, retry error) {
	if e.pace.Wait(ctx) != nil {
		return errorf(RateLimited, "no time is left to wait for a turn at %s", e.name), nil
	}
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(body))
	if err != nil {
		return e.unreachable(err), nil
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "symexplainer")
	response, err := e.http.Do(request)
	if err != nil {
		return e.unreachable(err), err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	switch {
	case err != nil:
		return e.unreachable(err), err
	case len(answer) > maxAnswerBytes:
		return errorf(Unavailable, "%s sent more than %d MB", e.name, maxAnswerBytes>>20), nil
	case response.StatusCode == http.StatusTooManyRequests:
		return e.rateLimited(), e.askedWait(response.Header)
	}
	failure = read(response.StatusCode, answer)
	if CodeOf(failure) == RateLimited || response.StatusCode >= http.StatusInternalServerError {
		return failure, failure
	}
	return failure, nil
}

// askedWait turns a 429's headers into the wait before a retry, or into nil if that is too long.
func (e *endpoint) askedWait(header http.Header) error {
	var wait time.Duration
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if millis, err := strconv.ParseUint(header.Get("X-Ratelimit-Reset"), 10, 32); err == nil {
		wait = time.Duration(millis) * time.Millisecond
	} else {
		return e.rateLimited()
	}
	if wait > longestRetry {
		return nil
	}
	return &backoff.RetryAfterError{Duration: wait}
}

func (e *endpoint) rateLimited() error {
	return errorf(RateLimited, "%s is limiting our rate of requests; try again later", e.name)
}

func (e *endpoint) unreachable(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return errorf(Unavailable, "%s cannot be reached: %v", e.name, err)
}

// decode reads a successful answer's JSON.
func (e *endpoint) decode(status int, body []byte, into any) error {
	if status != http.StatusOK {
		return errorf(Unavailable, "%s answered with HTTP status %d", e.name, status)
	}
	if json.Unmarshal(body, into) != nil {
		return errorf(Unavailable, "%s sent an answer that is not the expected JSON", e.name)
	}
	return nil
}
