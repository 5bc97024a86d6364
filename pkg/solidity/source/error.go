package source

import "fmt"

// Code names a kind of error. Reports and problem documents show it, so it is stable.
type Code string

// The codes.
const (
	Unreadable    Code = "unreadable"
	Empty         Code = "empty"
	Binary        Code = "binary"
	Syntax        Code = "syntax"
	MissingImport Code = "missing-import"
	Invalid       Code = "invalid"
	Limit         Code = "limit"
	Internal      Code = "internal"
)

// Error says why an input could not be read, and where.
type Error struct {
	Code    Code
	Message string
	Span    Span
}

// Errorf builds an Error.
func Errorf(code Code, span Span, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), Span: span}
}

func (e *Error) Error() string {
	if e.Span.File == nil {
		return e.Message
	}
	line, column := e.Span.File.Position(int(e.Span.Start))
	return fmt.Sprintf("%s:%d:%d: %s", e.Span.File.Path, line, column, e.Message)
}
