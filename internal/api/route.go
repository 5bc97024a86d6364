package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"reflect"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"symexplainer/internal/store"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/solidity/source"
)

const (
	jsonType         = "application/json"
	maxJSONBodyBytes = 64 << 10
	// stallTimeout is how long a download waits for a client that has stopped reading.
	stallTimeout = time.Minute
)

// route is one operation.
type route struct {
	method, path, summary string
	role                  store.Role
	// statuses are the successful ones, the usual one first.
	statuses            []int
	query, body, result reflect.Type
	// mediaTypes are what a download may be.
	mediaTypes []string
	serve      func(*call) error
}

// call is a request from a known caller.
type call struct {
	context.Context
	caller *store.Caller
	// id is the path's.
	id      uuid.UUID
	status  int
	writer  http.ResponseWriter
	request *http.Request
}

// none stands for no parameters, no body or no result.
type none struct{}

// upload stands for a body that the handler reads itself.
type upload struct{}

// download is a result that is not one JSON value.
type download struct {
	mediaType, fileName string
	write               func(io.Writer) error
}

// newRoute takes the route's parameters, body and result from the handler's type.
func newRoute[Query, Body, Result any](method, path string, role store.Role, summary string, handle func(*call, Query, Body) (Result, error)) route {
	return route{
		method: method, path: path, role: role, summary: summary, statuses: []int{http.StatusOK},
		query: reflect.TypeFor[Query](), body: reflect.TypeFor[Body](), result: reflect.TypeFor[Result](),
		serve: func(c *call) (err error) {
			var query Query
			var body Body
			if id := chi.URLParam(c.request, "id"); id != "" {
				if c.id, err = uuid.Parse(id); err != nil {
					return store.ErrNotFound
				}
			}
			if err := bindQuery(c.request.URL.RawQuery, &query); err != nil {
				return err
			}
			if reflect.TypeFor[Body]().NumField() > 0 {
				if err := c.bindBody(&body); err != nil {
					return err
				}
			}
			result, err := handle(c, query, body)
			if err != nil {
				return err
			}
			return c.respond(result)
		},
	}
}

func (r route) answering(statuses ...int) route {
	r.statuses = statuses
	return r
}

func (r route) giving(mediaTypes ...string) route {
	r.mediaTypes = mediaTypes
	return r
}

func (c *call) readBody(limit int64) ([]byte, error) {
	tooLarge := refusal(http.StatusRequestEntityTooLarge, string(source.Limit), "the body is larger than %d bytes, the limit", limit)
	if c.request.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.writer, c.request.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	if err != nil {
		return nil, badRequest("the body could not be read: %v", err)
	}
	return body, nil
}

func (c *call) bindBody(target any) error {
	body, err := c.readBody(maxJSONBodyBytes)
	if err != nil {
		return err
	}
	if err := decodeStrictly(body, target); err != nil {
		return err
	}
	return checkFields(target)
}

func withoutMark(body []byte) []byte { return bytes.TrimPrefix(body, []byte(source.ByteOrderMark)) }

func decodeStrictly(body []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(withoutMark(body)))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badRequest("the body's %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return badRequest("the body is not the JSON that this route takes: %v", err)
	}
	if decoder.More() {
		return badRequest("the body holds more than one JSON value")
	}
	return nil
}

var errCutShort = errors.New("a download was cut short")

func (c *call) respond(result any) error {
	switch result := result.(type) {
	case none:
		c.writer.WriteHeader(c.status)
	case download:
		c.writer.Header().Set("Content-Type", result.mediaType)
		if result.fileName != "" {
			c.writer.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": result.fileName}))
		}
		body := &stream{writer: c.writer}
		err := result.write(body)
		if err != nil && body.begun {
			return fmt.Errorf("%w: %w", errCutShort, err)
		}
		return err
	default:
		writeJSON(c.writer, jsonType, c.status, result)
	}
	return nil
}

// stream gives each write its own deadline, so that a download may take as long as it moves.
type stream struct {
	writer http.ResponseWriter
	begun  bool
}

func (s *stream) Write(data []byte) (int, error) {
	s.begun = true
	_ = http.NewResponseController(s.writer).SetWriteDeadline(time.Now().Add(stallTimeout))
	return s.writer.Write(data)
}

func writeJSON(w http.ResponseWriter, mediaType string, status int, value any) {
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	// Only a client that has gone makes this fail.
	_ = render.Value(w, value)
}

// list is a whole list, in the form of a page.
type list[T any] struct {
	Items []T `json:"items"`
}

func listOf[T any](items []T) list[T] { return list[T]{Items: append([]T{}, items...)} }
