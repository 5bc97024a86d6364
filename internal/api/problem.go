package api

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"

	"symexplainer/internal/chain"
	"symexplainer/internal/jobs"
	"symexplainer/internal/store"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

const problemType = "application/problem+json"

// problem is an RFC 9457 problem document.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Code is stable, and for a failed scan that of its report's error.
	Code     string           `json:"code"`
	Location *report.Location `json:"location,omitempty"`
	Excerpt  *report.Excerpt  `json:"excerpt,omitempty"`
	// Scan is the failed scan, which is stored like any other.
	Scan *uuid.UUID `json:"scan,omitempty"`
}

func (p *problem) Error() string { return p.Detail }

func refusal(status int, code, format string, arguments ...any) *problem {
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: code, Detail: fmt.Sprintf(format, arguments...)}
}

func badRequest(format string, arguments ...any) *problem {
	return refusal(http.StatusBadRequest, "bad-request", format, arguments...)
}

func unavailable() *problem {
	return refusal(http.StatusServiceUnavailable, "unavailable", "the database cannot be reached; try again")
}

func scanFailure(scan *store.Scan) *problem {
	status, message := http.StatusUnprocessableEntity, scan.Error.Message
	switch source.Code(scan.Error.Code) {
	case source.Internal:
		status = http.StatusInternalServerError
	case chain.RateLimited, chain.Unavailable:
		status = http.StatusBadGateway
	}
	if at := scan.Error.Location; at != nil {
		message = fmt.Sprintf("%s:%d:%d: %s", at.File, at.Line, at.Column, message)
	}
	failure := refusal(status, scan.Error.Code, "%s", message)
	failure.Location, failure.Excerpt, failure.Scan = scan.Error.Location, scan.Error.Excerpt, &scan.ID
	return failure
}

func problemOf(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return refusal(http.StatusNotFound, "not-found", "the organisation has nothing with that id")
	case errors.Is(err, store.ErrQueueFull):
		return refusal(http.StatusTooManyRequests, "queue-full", "the organisation has too many unfinished scans; wait for some to end")
	case errors.Is(err, store.ErrRunExists):
		return refusal(http.StatusConflict, "run-under-way", "%v", err)
	case errors.Is(err, jobs.ErrNoModel):
		return refusal(http.StatusConflict, "no-model", "%v", err)
	case errors.Is(err, jobs.ErrNoOptIn):
		return refusal(http.StatusConflict, "no-opt-in", "%v", err)
	case chain.CodeOf(err) == chain.BadTarget:
		return refusal(http.StatusBadRequest, string(chain.BadTarget), "%v", err)
	case databaseIsDown(err):
		return unavailable()
	}
	return refusal(http.StatusInternalServerError, string(source.Internal), "the server failed; its log says why")
}

func databaseIsDown(err error) bool {
	const operatorIntervention = "57P"
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[net.Error](err)
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return unreachable || broken || pgconn.SafeToRetry(err) || errors.Is(err, io.ErrUnexpectedEOF) ||
		ok && strings.HasPrefix(refused.Code, operatorIntervention)
}

func (p *problem) write(w http.ResponseWriter) {
	switch p.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Del("Content-Disposition")
	writeJSON(w, problemType, p.Status, p)
}
