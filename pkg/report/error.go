package report

import (
	"errors"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// Describe turns an error into a report's form, with the code and the place of a *[source.Error].
func Describe(err error) Error {
	failure, ok := errors.AsType[*source.Error](err)
	if !ok {
		return Error{Code: string(source.Unreadable), Message: err.Error()}
	}
	described := Error{Code: string(failure.Code), Message: failure.Message}
	if failure.Span.File != nil {
		described.Location = new(Locate(failure.Span))
		if failure.Code != source.Binary && strings.TrimSpace(failure.Span.File.Text) != "" {
			described.Excerpt = Quote(failure.Span)
		}
	}
	return described
}

// Failed returns the report for an input that could not be read.
func Failed(input string, err error) *Report {
	return &Report{Schema: Schema, Input: input, Error: new(Describe(err)), Contracts: []Contract{}}
}
