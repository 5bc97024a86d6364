package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"symexplainer/pkg/report"
)

// encode writes JSON that is safe on a terminal too: it escapes what [Printable] would.
func encode(value any, prefix, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	data := bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	escaped := make([]byte, 0, len(data)+1)
	for {
		next := bytes.IndexFunc(data, isInvisible)
		if next < 0 {
			return append(escaped, data...), nil
		}
		r, size := utf8.DecodeRune(data[next:])
		escaped = append(escaped, data[:next]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
		data = data[next+size:]
	}
}

// writeJSON writes a value between two pieces of text.
func writeJSON(w io.Writer, before string, value any, prefix, indent, after string) error {
	data, err := encode(value, prefix, indent)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s%s", before, data, after)
	return err
}

// Value writes any value as one line of JSON that is safe on a terminal.
func Value(w io.Writer, value any) error { return writeJSON(w, "", value, "", "", "\n") }

type jsonLinesWriter struct{ out io.Writer }

func (w jsonLinesWriter) Write(r *report.Report) error { return Value(w.out, r) }

func (jsonLinesWriter) Close() error { return nil }

// jsonWriter writes one report as an object, and any other number as an array.
type jsonWriter struct {
	out   io.Writer
	first *report.Report
	count int
}

func (w *jsonWriter) Write(r *report.Report) error {
	if w.count++; w.count == 1 {
		w.first = r
		return nil
	}
	if first := w.first; first != nil {
		w.first = nil
		if err := writeJSON(w.out, "[\n  ", first, "  ", "  ", ""); err != nil {
			return err
		}
	}
	return writeJSON(w.out, ",\n  ", r, "  ", "  ", "")
}

func (w *jsonWriter) Close() error {
	end := "\n]\n"
	switch w.count {
	case 0:
		end = "[]\n"
	case 1:
		return writeJSON(w.out, "", w.first, "", "  ", "\n")
	}
	_, err := io.WriteString(w.out, end)
	return err
}
