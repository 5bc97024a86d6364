// Package render writes reports as text, JSON, JSON Lines, SARIF, Markdown or HTML.
//
// Whatever a report quotes may be a stranger's, so each format keeps it as text.
package render

import (
	"fmt"
	"io"

	"symexplainer/pkg/report"
)

// Format is a way to write reports.
type Format string

// The formats.
const (
	Text      Format = "text"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	SARIF     Format = "sarif"
	Markdown  Format = "markdown"
	HTML      Format = "html"
)

// Formats lists the formats.
var Formats = []Format{Text, JSON, JSONLines, SARIF, Markdown, HTML}

// MediaType returns the format's Content-Type.
func (f Format) MediaType() string {
	switch f {
	case JSON:
		return "application/json"
	case JSONLines:
		return "application/jsonl"
	case SARIF:
		return "application/sarif+json"
	case Markdown:
		return "text/markdown; charset=utf-8"
	case HTML:
		return "text/html; charset=utf-8"
	default:
		return "text/plain; charset=utf-8"
	}
}

// Options adjust a format. The zero value suits a file.
type Options struct {
	// Color turns on the terminal's colours in text.
	Color bool
	// Width is where text wraps. 0 means 100 columns.
	Width int
	// ErrorsApart leaves errors out of text, for a caller that shows them with [Errors].
	ErrorsApart bool
	// Version is the program's.
	Version string
	// BaseDir is the folder that SARIF makes absolute paths relative to.
	BaseDir string
}

// Writer writes one document, a report at a time, and keeps no report that it has written.
type Writer interface {
	Write(*report.Report) error
	// Close ends the document. It does not close the underlying writer.
	Close() error
}

// New returns a Writer, or an error for an unknown format.
func New(format Format, w io.Writer, options Options) (Writer, error) {
	switch format {
	case Text:
		return &textWriter{out: w, options: options}, nil
	case JSON:
		return &jsonWriter{out: w}, nil
	case JSONLines:
		return jsonLinesWriter{w}, nil
	case SARIF:
		return &sarifWriter{out: w, options: options}, nil
	case Markdown:
		return &markdownWriter{out: w}, nil
	case HTML:
		return &htmlWriter{out: w, options: options}, nil
	}
	return nil, fmt.Errorf("unknown format %q; choose one of %v", format, Formats)
}

// One writes a document that holds one report.
func One(format Format, w io.Writer, r *report.Report, options Options) error {
	writer, err := New(format, w, options)
	if err != nil {
		return err
	}
	if err := writer.Write(r); err != nil {
		return err
	}
	return writer.Close()
}
