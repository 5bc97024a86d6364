package report

import (
	"strings"

	"symexplainer/pkg/solidity/source"
)

// Location is a range of source. Lines and columns count from 1, and EndColumn is exclusive.
type Location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
	// Dependency is true where the file is not the user's own.
	Dependency bool `json:"dependency,omitempty"`

	// Span is the same range in a scan's own files. A stored report does not have it.
	Span source.Span `json:"-"`
}

// Excerpt is a few lines around a location, so that a report can be shown without its source.
type Excerpt struct {
	FirstLine int      `json:"first_line"`
	Lines     []string `json:"lines"`
}

const (
	excerptContext  = 2
	excerptMaxLines = 10
	excerptMaxBytes = 1000
)

// Locate turns a span into a Location.
func Locate(span source.Span) Location {
	if span.File == nil {
		return Location{}
	}
	at := Location{File: span.File.Path, Dependency: span.File.Role == source.Dependency, Span: span}
	at.Line, at.Column = span.File.Position(int(span.Start))
	at.EndLine, at.EndColumn = span.File.Position(int(span.End))
	return at
}

// Quote returns the lines around a span, or nil for no place.
func Quote(span source.Span) *Excerpt {
	if span.File == nil {
		return nil
	}
	at := Locate(span)
	excerpt := &Excerpt{FirstLine: max(1, at.Line-excerptContext)}
	last := min(at.EndLine+excerptContext, excerpt.FirstLine+excerptMaxLines-1, span.File.LineCount())
	for line := excerpt.FirstLine; line <= last; line++ {
		text := span.File.Line(line)
		excerpt.Lines = append(excerpt.Lines, strings.ToValidUTF8(text[:min(len(text), excerptMaxBytes)], "\uFFFD"))
	}
	return excerpt
}
